"""Questions about one campaign's past. A long search goes a window at a time, and lets other servers in between."""

import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.records.entry import Entry, StoryPlace
from bot.records.outline import Deed
from bot.records.table import Fight
from bot.store import statements
from bot.store.entry_log import BY_NUMBER, EntryRow
from bot.store.table import Table
from rules import games
from rules.core import limits

WINDOW = 1000  # One statement searches this many moments.
_RULED_ON_LATE = 5
OPENED = 25  # One statement reads this many entries.

_IN_ORDER = "entries INDEXED BY entries_in_order WHERE guild = :guild AND campaign = :campaign"
_CONCERNING = (
    "concerns CROSS JOIN entries USING (guild, number, moment)"
    " WHERE guild = :guild AND subject = :subject AND +campaign = :campaign"
)
# Whoever can see a channel can see its threads. A private thread's members are unknown, so it counts as closed.
_READABLE = """
(audience = 'all' OR audience = 'gm' AND :gm) AND (
    :gm OR channel = :here OR channel IN (SELECT value FROM json_each(:visible)) OR EXISTS (
        SELECT 1 FROM threads WHERE threads.guild = :guild AND id = channel
        AND NOT private AND parent IN (SELECT value FROM json_each(:visible))
    )
)
"""
_SET_UP = "(state = 'applied' AND kind IN (SELECT value FROM json_each(:set_up)))"
_FIGHTS = "INDEXED BY entries_fights"
_IN_CHANNEL = "kind IN ('fight_start', 'fight_end') AND channel = :channel AND state = 'applied'"


@dataclass(frozen=True)
class Reader:
    """Someone who reads the log in the channel `here`, and can see the channels in `visible`."""

    gm: bool
    here: int
    visible: Sequence[int] = ()

    @property
    def values(self) -> dict[str, Any]:
        return {"gm": self.gm, "here": self.here, "visible": json.dumps(self.visible)}


async def _search(
    table: Table,
    condition: str,
    limit: int,
    *,
    columns: str = "number",
    subject: int = 0,
    after: int = 0,
    before: int | None = None,
    oldest_first: bool = False,
    **values: object,
) -> list[Any]:
    """Return rows from strictly between two moments. A subject is a character's id, or minus a fight's channel."""
    start = max(after, table.campaign.erased_at) + 1
    end = before or table.last_moment + 1
    window_starts = range(start, end, WINDOW)
    source = _CONCERNING if subject else _IN_ORDER
    direction = "" if oldest_first else "DESC"
    sql = (
        f"SELECT {columns} FROM {source} AND moment >= :low AND moment < :high"
        f" AND {condition} ORDER BY moment {direction} LIMIT :limit"
    )
    rows: list[Any] = []
    for low in window_starts if oldest_first else reversed(window_starts):
        window = {"low": low, "high": min(low + WINDOW, end), "limit": limit - len(rows)}
        rows += await table.queries.read(sql, subject=subject, **window, **values)
        if len(rows) == limit:
            break
    return rows


async def _rows(table: Table, numbers: Sequence[int]) -> AsyncIterator[EntryRow]:
    for start in range(0, len(numbers), OPENED):
        batch = numbers[start : start + OPENED]
        rows = await table.log.rows(
            BY_NUMBER, "number IN (SELECT value FROM json_each(:numbers))", numbers=json.dumps(batch)
        )
        for row in sorted(rows, key=lambda row: batch.index(row.number)):
            yield row


async def opened(table: Table, numbers: Sequence[int], *, keep: bool = True) -> AsyncIterator[Entry]:
    """Yield the entries with these numbers.

    Without `keep`, the table forgets each again, so that memory does not grow with the search.
    """
    already_open = set(table.log.entries)
    async for row in _rows(table, numbers):
        if entry := await table.log.open(row):
            if not keep and row.number not in already_open:
                del table.log.entries[row.number]
            yield entry


async def _find(table: Table, condition: str, limit: int, **values: Any) -> list[Entry]:
    rows = await _search(table, condition, limit, **values)
    return [entry async for entry in opened(table, [number for (number,) in rows])]


async def _outlines(table: Table, condition: str, limit: int, **values: Any) -> list[Entry]:
    """Return the outlines of the entries that match, so that a list costs the same however large its entries are."""
    numbers = [number for (number,) in await _search(table, condition, limit, **values)]
    return [entry async for row in _rows(table, numbers) if (entry := await table.log.outline(row))]


async def _latest(table: Table, condition: str, **values: Any) -> Entry | None:
    entries = await _find(table, condition, 1, **values)
    return entries[0] if entries else None


async def newest_up_to(table: Table, number: int) -> Entry | None:
    """The campaign's last entry among the server's hundred that end with this one."""
    condition = "number BETWEEN max(:number - 100, 1) AND :number ORDER BY number DESC LIMIT 1"
    return next(iter(await table.log.select(BY_NUMBER, condition, number=number)), None)


async def last_undoable(table: Table, channel: int | None, member: int | None) -> Entry | None:
    condition = "channel = coalesce(:channel, channel) AND (:member IS NULL OR actor = :member) AND undoable"
    return await _latest(table, condition, channel=channel, member=member)


async def last_to_concern(table: Table, subject: int, after: int, kind: str | None = None) -> Entry | None:
    condition = "state = 'applied' AND kind != 'undo' AND kind = coalesce(:kind, kind)"
    return await _latest(table, condition, subject=subject, after=after, kind=kind)


async def first_to_concern(table: Table, character: int) -> Entry | None:
    """Return the outline of the entry that brought a character in."""
    entries = await _outlines(table, "state = 'applied'", 1, subject=character, oldest_first=True)
    return entries[0] if entries else None


async def _last_repeatable(table: Table, character: int) -> list[EntryRow]:
    condition = "repeater = :character ORDER BY moment DESC LIMIT 1"
    return await table.log.rows("INDEXED BY entries_repeatable", condition, character=character)


async def last_repeatable(table: Table, character: int) -> Entry | None:
    rows = await _last_repeatable(table, character)
    return await table.log.open(rows[0]) if rows else None


async def last_repeatable_deed(table: Table, character: int) -> Deed | None:
    rows = await _last_repeatable(table, character)
    return await table.log.deed(rows[0]) if rows else None


async def newest_card(table: Table, fight: Fight) -> int | None:
    """Return the number of the newest public card in a fight's channel."""
    rows = await table.database.read(
        f"SELECT number FROM {statements.NEWEST_CARD}", (table.guild, fight.channel, fight.turn)
    )
    return int(rows[0][0]) if rows else None


async def repeatable_since(table: Table, characters: Sequence[int], number: int) -> list[Entry]:
    """Return the outlines of the latest attacks that these characters have made or led since an entry."""
    condition = (
        "repeater IN (SELECT value FROM json_each(:characters))"
        " AND moment > (SELECT moment FROM entries WHERE guild = :guild AND number = :number)"
        " ORDER BY moment DESC LIMIT :limit"
    )
    values = {"characters": json.dumps(characters), "number": number, "limit": limits.GROUP}
    rows = await table.log.rows("INDEXED BY entries_repeatable", condition, **values)
    return [entry for row in rows if (entry := await table.log.outline(row))]


async def story_since(table: Table, start: StoryPlace, limit: int) -> list[Entry] | None:
    """Return the entries after a place in the story that are applied, or that a fix has voided, oldest first.

    Return None if that is more than `limit` entries, or more than `limits.FIX_BYTES` of them.
    """
    condition = "state IN ('applied', 'void') AND audience != 'nobody' AND kind NOT IN ('undo', 'fix')"
    rows = await _search(table, condition, limit + 1, after=start.moment, oldest_first=True)
    if len(rows) > limit:
        return None
    size = 0
    async for entry in opened(table, [number for (number,) in rows]):
        size += table.log.sizes.get(entry.number, 0)
        if size > limits.FIX_BYTES:
            return None
    # The table now has all of those open, and also any that this transaction has applied.
    story = [entry for entry in table.log.entries.values() if _is_in_story(entry) and entry.place > start]
    return sorted(story, key=lambda entry: entry.place)


def _is_in_story(entry: Entry) -> bool:
    counts = entry.state == "applied" or (entry.state == "void" and entry.ruling.fixed_by != 0)
    return counts and entry.event.logged and not entry.event.rewrites


async def unreadable_since(table: Table, moment: int) -> int | None:
    """Return the number of the first later entry that changed this campaign's characters and is now damaged."""
    if just_found := [number for source, number in table.unreadable if source == "entries"]:
        return min(just_found)
    # An entry that has been set aside is in campaign -1, but still lists whom it concerns.
    rows = await table.queries.read(
        "SELECT number FROM entries INDEXED BY entries_in_order WHERE guild = :guild AND campaign = -1"
        " AND moment > :moment AND state = 'applied' AND kind NOT IN ('undo', 'fix') AND EXISTS ("
        "  SELECT 1 FROM json_each(entries.concerns) WHERE value IN (SELECT value FROM json_each(:ids))"
        ") ORDER BY moment LIMIT 1",
        moment=moment,
        ids=json.dumps(list(table.names)),
    )
    if not rows:
        return None
    (number,) = rows[0]
    return int(number)


async def page(table: Table, reader: Reader, *, subject: int, start: int | None, older: bool, size: int) -> list[Entry]:
    """Return up to `size` entries on one side of entry `start`, nearest first."""
    edge = await table.queries.read("SELECT moment FROM entries WHERE guild = :guild AND number = :start", start=start)
    span = {}
    if edge:
        (moment,) = edge[0]
        span["before" if older else "after"] = moment
    return await _outlines(table, _READABLE, size, subject=subject, oldest_first=not older, **span, **reader.values)


async def readable(table: Table, reader: Reader, entry: Entry) -> bool:
    return bool(await _search(table, _READABLE, 1, after=entry.moment - 1, before=entry.moment + 1, **reader.values))


async def last_act(table: Table, member: int, *, rolls: bool = False) -> int:
    """Return the moment at which a member last acted. Plain dice count only with `rolls`."""
    condition = "actor = :member AND audience != 'nobody' AND kind != 'away' AND (:rolls OR kind != 'roll')"
    # A roll takes a new moment when it is ruled on, so the last to be made need not be the very last in order.
    entries = await _outlines(table, condition, _RULED_ON_LATE, member=member, rolls=rolls)
    return max((entry.made for entry in entries), default=0)


async def news(table: Table, reader: Reader, since: int, limit: int, subject: int = 0) -> list[Entry]:
    """Return the newest entries that had something to tell, newest first. Set-up is left out."""
    condition = f"NOT quiet AND NOT {_SET_UP} AND {_READABLE}"
    return await _outlines(table, condition, limit, after=since, subject=subject, set_up=_set_up(), **reader.values)


async def latest(table: Table, channel: int, since: int, limit: int) -> list[Entry]:
    """Return the newest entries of a channel as the GM can read them, newest first, with the turns that began."""
    reader = Reader(gm=True, here=channel)
    entries = await _outlines(table, _READABLE, limit, after=since, **reader.values)
    return [entry for entry in entries if entry.channel == channel]


def _set_up() -> str:
    return json.dumps(["create", "import", "load", "move_in", "shelve", "join", *games.set_up_kinds()])


async def set_up_count(table: Table, reader: Reader, since: int, limit: int) -> int:
    return len(
        await _search(table, f"{_SET_UP} AND {_READABLE}", limit, after=since, set_up=_set_up(), **reader.values)
    )


async def refused(table: Table, reader: Reader, member: int, since: int, limit: int) -> list[Entry]:
    """Return a member's own actions that have been rejected or made void since a moment."""
    condition = f"actor = :member AND state IN ('rejected', 'void') AND {_READABLE}"
    return await _outlines(table, condition, limit, after=since, member=member, **reader.values)


async def quiet_turns(table: Table, reader: Reader, since: int, limit: int) -> int:
    condition = f"quiet AND state = 'applied' AND {_READABLE}"
    return len(await _search(table, condition, limit, after=since, **reader.values))


async def fights(table: Table, channel: int, before: int, limit: int) -> list[Entry]:
    """Return the outlines of the entries that started the channel's last fights, newest first."""
    condition = f"{_IN_CHANNEL} AND kind = 'fight_start' AND moment < :before ORDER BY moment DESC LIMIT :limit"
    rows = await table.log.rows(_FIGHTS, condition, channel=channel, before=before, limit=limit)
    return [entry for row in rows if (entry := await table.log.outline(row))]


async def channels_played_in(table: Table) -> list[int]:
    """Return the channels of the latest fights and of players' latest actions, newest first."""
    condition = "audience = 'all' AND (kind = 'fight_start' OR actor IN (SELECT value FROM json_each(:players)))"
    players = json.dumps(list(table.campaign.players))
    rows = await _search(table, condition, OPENED, columns="channel", players=players)
    return list(dict.fromkeys(channel for (channel,) in rows))


async def last_fight_channel(table: Table) -> int | None:
    rows = await _search(table, "kind = 'fight_start' AND state = 'applied'", 1, columns="channel")
    return int(rows[0][0]) if rows else None


async def end_of(table: Table, start: Entry) -> Entry | None:
    condition = f"{_IN_CHANNEL} AND kind = 'fight_end' AND moment > :start ORDER BY moment LIMIT 1"
    entries = await table.log.select(_FIGHTS, condition, channel=start.channel, start=start.moment)
    return entries[0] if entries else None


class FightRow(NamedTuple):
    moment: int
    number: int
    round: int | None  # Only an entry that starts a turn has a round.
    quiet: bool


async def fight_rows(table: Table, subject: int, after: int, before: int, limit: int) -> list[FightRow]:
    """Return a row for each entry about a character or a fight, newest first, without opening any entry."""
    condition = "state IN ('applied', 'removed') AND kind NOT IN ('undo', 'fix')"
    columns = "moment, number, round, quiet"
    rows = await _search(table, condition, limit, columns=columns, subject=subject, after=after, before=before)
    return [FightRow(*row) for row in rows]
