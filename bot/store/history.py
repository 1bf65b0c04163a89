"""Questions about one server's past entries."""

import json

from bot.records import Entry
from bot.store.table import Table

_VISIBLE = "(audience = 'all' OR (audience = 'gm' AND :gm)) AND channel NOT IN (SELECT value FROM json_each(:closed))"
_LATEST_FIRST = "INDEXED BY entries_in_order WHERE guild = :guild AND {} ORDER BY moment DESC LIMIT :limit"


async def _latest(table: Table, condition: str, **values: object) -> Entry | None:
    found = await table.select(_LATEST_FIRST.format(condition), limit=1, **values)
    return found[0] if found else None


async def last_undoable(table: Table, channel: int, actor: int | None) -> Entry | None:
    condition = "channel = :channel AND (:actor IS NULL OR actor = :actor) AND undoable"
    return await _latest(table, condition, channel=channel, actor=actor)


async def last_to_concern(table: Table, subject: int, kind: str | None = None) -> Entry | None:
    found = await table.select(
        "JOIN concerns USING (guild, number) WHERE guild = :guild AND subject = :subject"
        " AND state = 'applied' AND kind != 'undo' AND kind = coalesce(:kind, kind)"
        " ORDER BY concerns.number DESC LIMIT 1",
        subject=subject,
        kind=kind,
    )
    return found[0] if found else None


async def page(
    table: Table, *, gm: bool, closed: list[int], subject: int, start: int, older: bool, size: int
) -> list[Entry]:
    """Up to `size` entries on one side of entry `start`, nearest first, and none from a `closed` channel."""
    source, number = ("JOIN concerns USING (guild, number)", "concerns.number") if subject else ("", "number")
    return await table.select(
        f"{source} WHERE guild = :guild {'AND subject = :subject' if subject else ''} AND {_VISIBLE}"
        f" AND {number} {'<' if older else '>'} :start ORDER BY {number} {'DESC' if older else ''} LIMIT :size",
        gm=gm,
        closed=json.dumps(closed),
        subject=subject,
        start=start,
        size=size,
    )


async def since_last_act(table: Table, actor: int, *, gm: bool, closed: list[int], limit: int) -> list[Entry]:
    """The newest entries that took effect after the member last acted, oldest first."""
    own = await table.select(
        "WHERE guild = :guild AND actor = :actor AND audience != 'nobody' ORDER BY number DESC LIMIT 1", actor=actor
    )
    condition = f"moment > :since AND {_VISIBLE}"
    since = own[0].made if own else 0
    found = await table.select(
        _LATEST_FIRST.format(condition), gm=gm, closed=json.dumps(closed), since=since, limit=limit
    )
    return found[::-1]


async def last_fight(table: Table, channel: int, before: int) -> list[Entry]:
    """All that took effect in the server during the channel's last fight begun before a moment, in order."""
    in_channel = "channel = :channel AND state = 'applied' AND kind = :kind AND moment < :before"
    start = await _latest(table, in_channel, channel=channel, kind="fight_start", before=before)
    if not start:
        return []
    end = await _latest(
        table, f"moment > :start AND {in_channel}", channel=channel, kind="fight_end", before=before, start=start.moment
    )
    return await table.select(
        "INDEXED BY entries_in_order WHERE guild = :guild AND moment BETWEEN :start AND :end"
        " AND state = 'applied' AND kind != 'undo' AND audience != 'nobody' ORDER BY moment",
        start=start.moment,
        end=end.moment if end else before,
    )


async def behind(table: Table, channel: int, limit: int) -> list[Entry]:
    """Entries whose card is missing or out of date; the missing first."""
    return await table.select(
        "INDEXED BY entries_behind WHERE guild = :guild AND channel = :channel AND revision > shown"
        " ORDER BY message IS NOT NULL, number LIMIT :limit",
        channel=channel,
        limit=limit,
    )


async def naming(table: Table, member: int) -> list[Entry]:
    return await table.select("WHERE guild = :guild AND instr(data, :member)", member=str(member))
