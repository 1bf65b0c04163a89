"""Removing data, a step at a time. A job is stored with the change that orders it, so it outlives a crash."""

from typing import Literal, NamedTuple

from bot.store import codec
from bot.store.database import Database, Statement
from bot.store.table import Table

STEP = 100  # One step handles this many entries.
EVERYTHING = 2**62  # This is above any entry's number.


class Job(NamedTuple):
    """Either forgets the member `subject` up to an entry's number, or erases the campaign `subject` up to a moment."""

    guild: int
    kind: Literal["forget", "erase"]
    subject: int
    upto: int


def order(table: Table, job: Job) -> None:
    table.changes.also.append(("REPLACE INTO jobs VALUES (?, ?, ?, ?)", job))


async def unfinished(database: Database) -> list[Job]:
    return [Job(*row) for row in await database.read("SELECT * FROM jobs")]


async def finish(database: Database, job: Job) -> None:
    await database.write(("DELETE FROM jobs WHERE guild = ? AND kind = ? AND subject = ? AND upto = ?", job))


def clear(table: Table, *, for_good: bool) -> None:
    """Remove all of a campaign but its entries. `for_good` removes the campaign itself, and frees its channels."""
    key = (table.guild, table.id)
    sources = ["characters", "fights", "encounters", "set_aside"]
    if for_good:
        sources.append("places")
    for source in sources:
        table.changes.also.append((f"DELETE FROM {source} WHERE guild = ? AND campaign = ?", key))
    if for_good:
        table.changes.also.append(("DELETE FROM campaigns WHERE guild = ? AND id = ?", key))
    # Open entries are closed now, or the inbox, the clock and the poster would find them until they are erased.
    closing = "UPDATE entries INDEXED BY entries_open SET open = 0 WHERE guild = ? AND campaign = ? AND open"
    table.changes.also.append((closing, key))


async def _delete_some(database: Database, source: str, values: tuple[int, ...]) -> bool:
    rows = await database.read(f"SELECT rowid FROM {source} LIMIT {STEP}", values)
    await database.write(*(("DELETE FROM entries WHERE rowid = ?", row) for row in rows))
    return len(rows) == STEP


async def erase_some(database: Database, job: Job) -> bool:
    """Delete some of a campaign's entries. Return whether more may remain."""
    source = "entries INDEXED BY entries_in_order WHERE guild = ? AND campaign = ? AND moment <= ?"
    return await _delete_some(database, source, (job.guild, job.subject, job.upto))


async def purge_some(database: Database, guild: int) -> bool:
    """Delete some of a server's data. Return whether more may remain.

    The server's own row goes last, so a purge that is cut short begins again.
    """
    if await _delete_some(database, "entries WHERE guild = ?", (guild,)):
        return True
    sources = ("characters", "fights", "encounters", "set_aside", "places", "threads", "jobs", "campaigns", "servers")
    await database.write(*((f"DELETE FROM {name} WHERE guild = ?", (guild,)) for name in sources))
    return False


async def forget_some(database: Database, job: Job, after: int) -> int | None:
    """Take the member out of the entries after a number. Return the last number looked at, or None at the end."""
    guild, member = job.guild, job.subject
    rows = await database.read(
        "SELECT number, people FROM entries WHERE guild = ? AND number > ? AND number <= ? ORDER BY number LIMIT ?",
        (guild, after, job.upto, STEP),
    )
    sql = (
        "UPDATE entries SET people = ?, undoable = undoable AND NOT ?, actor = nullif(actor, ?)"
        " WHERE guild = ? AND number = ?"
    )
    changes: list[Statement] = []
    last_number: int | None = None
    for number, people in rows:
        last_number = number
        if str(member) in people:
            remaining_people, was_owner = codec.without(people, member)
            changes.append((sql, (remaining_people, was_owner, member, guild, number)))
    if not rows:
        sql = "DELETE FROM set_aside WHERE guild = ?1 AND (instr(people, ?2) OR instr(CAST(data AS TEXT), ?2))"
        changes.append((sql, (guild, str(member))))
    await database.write(*changes)
    return last_number
