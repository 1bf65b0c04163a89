"""The entries of a campaign that one transaction has in hand, and the way to read more."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from bot.records.entry import Entry
from bot.records.outline import Deed
from bot.store import codec, statements
from bot.store.queries import Queries

_Read = TypeVar("_Read")

BY_NUMBER = "INDEXED BY sqlite_autoindex_entries_1"


class EntryRow(NamedTuple):
    number: int
    message: int | None
    revision: int
    shown: int
    digest: int | None
    people: str
    data: bytes


class EntryLog:
    def __init__(self, queries: Queries) -> None:
        self._queries = queries
        self.entries: dict[int, Entry] = {}  # These are open, or have been read or made since the table was loaded.
        self.sizes: dict[int, int] = {}  # Each entry that was read had this many bytes of JSON.
        self._has_decoded = False

    def _entries_where(self, wanted: Callable[[Entry], bool]) -> list[Entry]:
        return sorted(filter(wanted, self.entries.values()), key=lambda entry: entry.made)

    def waiting(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.waiting)

    def held(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.state == "held")

    def pending(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.pending)

    def inbox(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.needs_gm)

    async def entry(self, number: int) -> Entry | None:
        if number and number not in self.entries:
            await self.select(BY_NUMBER, "number = :number", number=number)
        return self.entries.get(number)

    async def select(self, source: str, condition: str, **values: object) -> list[Entry]:
        """Return the entries that match a query.

        `source` and `condition` continue FROM and WHERE. No other campaign's entry is ever found.
        """
        rows = await self.rows(source, condition, **values)
        return [entry for row in rows if (entry := await self.open(row))]

    async def rows(self, source: str, condition: str, **values: object) -> list[EntryRow]:
        return [
            EntryRow(*row) for row in await self._queries.read(statements.SELECT.format(source, condition), **values)
        ]

    async def open(self, row: EntryRow) -> Entry | None:
        if row.number in self.entries:
            return self.entries[row.number]
        if decoded := await self._decoded(codec.decode_with_size, row):
            entry, self.sizes[row.number] = decoded
            entry.delivery.message = row.message
            entry.delivery.revision = row.revision
            entry.delivery.shown = row.shown
            entry.delivery.digest = row.digest
            self.entries[row.number] = entry
        return self.entries.get(row.number)

    async def outline(self, row: EntryRow) -> Entry | None:
        """Return enough of an entry to list it. It is not kept, so it is never saved."""
        return self.entries.get(row.number) or await self._decoded(codec.decode_outline, row)

    async def deed(self, row: EntryRow) -> Deed | None:
        return await self._decoded(codec.decode_deed, row)

    async def _decoded(self, decode: Callable[[str, bytes], _Read], row: EntryRow) -> _Read | None:
        def read() -> _Read | None:
            return self._queries.parse(
                partial(decode, row.people), row.data, "entries", row.number, f"entry #{row.number}"
            )

        if codec.is_slow(row.data):
            return await asyncio.to_thread(read)
        if self._has_decoded:
            # Even a small entry takes a millisecond or so, and a search opens many, so other servers get a turn.
            await asyncio.sleep(0)
        self._has_decoded = True
        return read()
