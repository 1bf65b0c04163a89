"""Statements that span servers."""

import json
from collections.abc import Iterable

from bot.store.database import Database

KEPT_AFTER_LEAVING = 30 * 24 * 3600


async def due(database: Database, now: float) -> list[tuple[int, int]]:
    """Return each server and campaign whose clock has something to do."""
    return await database.read("SELECT guild, id FROM campaigns INDEXED BY campaigns_due WHERE due <= ?", (now,))


async def with_screens(database: Database) -> list[int]:
    sql = "SELECT guild FROM campaigns WHERE json_valid(data) AND json_extract(data, '$.screen_card')"
    return [guild for (guild,) in await database.read(sql)]


async def expired(database: Database, now: float) -> list[int]:
    sql = "SELECT guild FROM servers WHERE left_at <= ?"
    return [guild for (guild,) in await database.read(sql, (now - KEPT_AFTER_LEAVING,))]


async def next_due(database: Database, now: float) -> float | None:
    ((at,),) = await database.read(
        "SELECT min(at) FROM (SELECT min(due) AS at FROM campaigns WHERE due > :now"
        " UNION ALL SELECT min(left_at) + :kept FROM servers WHERE left_at > :now - :kept)",
        {"now": now, "kept": KEPT_AFTER_LEAVING},
    )
    return None if at is None else float(at)


async def set_left(database: Database, guild: int, at: float | None) -> None:
    await database.write(("UPDATE servers SET left_at = ? WHERE guild = ?", (at, guild)))


async def call_roll(database: Database, present: Iterable[int], shard: int, shards: int, now: float) -> None:
    """Note which of a shard's servers removed the bot, or took it back, while it was away."""
    # Discord puts a server on the shard `(guild >> 22) % shards`.
    sql = (
        "UPDATE servers SET left_at = CASE WHEN left_at IS NULL THEN :now END WHERE (guild >> 22) % :shards = :shard"
        " AND (left_at IS NULL) != (guild IN (SELECT value FROM json_each(:present)))"
    )
    await database.write((sql, {"present": json.dumps(list(present)), "shard": shard, "shards": shards, "now": now}))
