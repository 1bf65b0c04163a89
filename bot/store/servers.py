"""Statements that span servers, or remove one."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from aiosqlite import Connection

KEPT_AFTER_LEAVING = 30 * 24 * 3600


class Shown(NamedTuple):
    """What a card now shows. It counts only if the entry's message is still `replacing`."""

    message: int | None
    revision: int
    guild: int
    number: int
    replacing: int | None


async def mark_shown(db: Connection, marks: list[Shown]) -> None:
    await db.executemany(
        "UPDATE entries SET message = ?, shown = ? WHERE guild = ? AND number = ? AND message IS ?", marks
    )


async def give_up_on(db: Connection, guild: int, channel: int) -> None:
    await db.execute_fetchall(
        "UPDATE entries INDEXED BY entries_behind SET shown = revision"
        " WHERE guild = ? AND channel = ? AND revision > shown",
        (guild, channel),
    )


async def channels_behind(db: Connection) -> list[tuple[int, int]]:
    sql = "SELECT DISTINCT guild, channel FROM entries INDEXED BY entries_behind WHERE revision > shown"
    return [(guild, channel) for guild, channel in await db.execute_fetchall(sql)]


async def with_waiting(db: Connection) -> list[int]:
    sql = "SELECT DISTINCT guild FROM entries INDEXED BY entries_open WHERE open AND state = 'waiting'"
    return [guild for (guild,) in await db.execute_fetchall(sql)]


async def due(db: Connection, now: float) -> list[int]:
    return [guild for (guild,) in await db.execute_fetchall("SELECT guild FROM servers WHERE due <= ?", (now,))]


async def expired(db: Connection, now: float) -> list[int]:
    sql = "SELECT guild FROM servers WHERE left_at <= ?"
    return [guild for (guild,) in await db.execute_fetchall(sql, (now - KEPT_AFTER_LEAVING,))]


async def next_due(db: Connection, now: float) -> float | None:
    ((at,),) = await db.execute_fetchall(
        "SELECT min(at) FROM (SELECT min(due) AS at FROM servers WHERE due > :now"
        " UNION ALL SELECT min(left_at) + :kept FROM servers WHERE left_at > :now - :kept)",
        {"now": now, "kept": KEPT_AFTER_LEAVING},
    )
    return None if at is None else float(at)


async def set_left(db: Connection, guild: int, at: float | None) -> None:
    await db.execute_fetchall("UPDATE servers SET left_at = ? WHERE guild = ?", (at, guild))


async def call_roll(db: Connection, present: Iterable[int], shard: int, shards: int, now: float) -> None:
    """Note which of a shard's servers removed the bot, or took it back, while it was away."""
    await db.execute_fetchall(
        "UPDATE servers SET left_at = CASE WHEN left_at IS NULL THEN :now END WHERE (guild >> 22) % :shards = :shard"
        " AND (left_at IS NULL) != (guild IN (SELECT value FROM json_each(:present)))",
        {"present": json.dumps(list(present)), "shard": shard, "shards": shards, "now": now},
    )


async def erase(db: Connection, guild: int) -> None:
    for name in ("servers", "characters", "fights", "entries", "concerns"):
        await db.execute_fetchall(f"DELETE FROM {name} WHERE guild = ?", (guild,))
