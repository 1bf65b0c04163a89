"""Changing anything in a campaign's library, within its limits, and taking that back."""

import asyncio
import re
from collections.abc import Iterable

from bot.journal.transaction import Transaction
from bot.records.entry import Entry, LibraryChange
from bot.records.table import Encounter, Shelf, Template
from bot.store import library
from bot.store.table import Table
from rules.core import limits, names
from rules.core.refusal import Refused

OF_TEMPLATES: tuple[Shelf, ...] = ("monster", "weapon", "feature", "hidden feature")
_MEGABYTE = 2**20
LIBRARY_FULL = (
    f"A campaign's encounters hold at most {limits.LIBRARY_CHARACTERS:,} characters in all, and "
    f"{limits.LIBRARY_BYTES // _MEGABYTE} MB of sheets. Make room with /encounter delete."
)


def named(typed: str) -> tuple[str, Shelf | None]:
    """Read a name that may say its shelf, as Goblin (monster) does."""
    name = names.unlabelled(typed)
    for shelf in OF_TEMPLATES:
        if match := re.fullmatch(rf"(.+) \({shelf}\)", name):
            return match[1], shelf
    return name, None


def change(transaction: Transaction, entry: Entry, made: LibraryChange) -> None:
    entry.library.append(made)
    library.put(transaction.table, made.shelf, made.name, made.after)


async def require_room(transaction: Transaction, entry: Entry) -> None:
    """Refuse an entry that would overfill the library, whose export must stay small enough to import again."""
    gained = [one.after for one in entry.library if one.after]
    lost = [one.before for one in entry.library if one.before]
    count = sum((await library.sizes(transaction.table)).values())
    count += _sheet_count(gained) - _sheet_count(lost)
    if count > limits.LIBRARY_CHARACTERS:
        raise Refused(LIBRARY_FULL)
    size = await library.stored_bytes(transaction.table)
    size += await asyncio.to_thread(lambda: _bytes(gained) - _bytes(lost))
    if size > limits.LIBRARY_BYTES:
        raise Refused(LIBRARY_FULL)


def _sheet_count(items: Iterable[Encounter | Template]) -> int:
    return sum(len(item.sheets) for item in items if isinstance(item, Encounter))


def _bytes(items: Iterable[Encounter | Template]) -> int:
    return sum(len(item.model_dump_json().encode()) for item in items)


async def take_back(table: Table, entry: Entry, made: LibraryChange) -> None:
    shelf = made.shelf
    if await library.item(table, shelf, made.name) != made.after:
        raise Refused(f"#{entry.number} cannot be undone: the {shelf} {made.name} has changed since.")
    if not made.after:
        held = await library.sizes(table) if shelf == "encounter" else await library.summaries(table, shelf)
        most = limits.ENCOUNTERS if shelf == "encounter" else limits.SHELF
        if len(held) >= most:
            raise Refused(f"#{entry.number} cannot be undone: a campaign holds at most {most} {shelf}s.")
    library.put(table, shelf, made.name, made.before)
