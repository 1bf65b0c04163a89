"""A campaign's library. Encounters and templates share one SQL table, and a template's key begins with its shelf."""

import asyncio
from typing import TypeVar

from bot.records.table import Encounter, Shelf, Template
from bot.store import statements
from bot.store.table import Table
from rules.core import names

_Item = TypeVar("_Item", Encounter, Template)
_IN_CAMPAIGN = "FROM encounters WHERE guild = :guild AND campaign = :campaign"
_IS_TEMPLATE = "instr(key, ' ')"  # No name's key has a space.


def _key(shelf: Shelf, name: str) -> str:
    return names.key(name) if shelf == "encounter" else f"{shelf} {names.key(name)}"


async def sizes(table: Table) -> dict[str, int]:
    """Return how many characters each encounter holds, by its name."""
    return dict(await table.queries.read(f"SELECT name, size {_IN_CAMPAIGN} AND NOT {_IS_TEMPLATE} ORDER BY key"))


async def summaries(table: Table, shelf: Shelf) -> dict[str, str]:
    """Return what to say of each template, by its name. Both are in the name column, so that none has to be opened."""
    rows = await table.queries.read(f"SELECT name {_IN_CAMPAIGN} AND key GLOB :keys ORDER BY key", keys=f"{shelf} *")
    return {name: summary for name, _, summary in (label.partition(names.NOTE) for (label,) in rows)}


async def stored_bytes(table: Table) -> int:
    ((size,),) = await table.queries.read(f"SELECT total(length(CAST(data AS BLOB))) {_IN_CAMPAIGN}")
    return int(size)


async def encounter(table: Table, name: str) -> Encounter | None:
    return await _item(table, Encounter, "encounter", name)


async def template(table: Table, shelf: Shelf, name: str) -> Template | None:
    return await _item(table, Template, shelf, name)


async def item(table: Table, shelf: Shelf, name: str) -> Encounter | Template | None:
    return await encounter(table, name) if shelf == "encounter" else await template(table, shelf, name)


async def _item(table: Table, model: type[_Item], shelf: Shelf, name: str) -> _Item | None:
    rows = await table.queries.read(
        f"SELECT rowid, CAST(data AS BLOB) {_IN_CAMPAIGN} AND key = :key", key=_key(shelf, name)
    )
    return next(iter(_parsed(table, model, rows, f"the {shelf} {name}")), None)


async def templates(table: Table, shelf: Shelf | None = None) -> list[Template]:
    rows = await table.queries.read(
        f"SELECT rowid, CAST(data AS BLOB) {_IN_CAMPAIGN} AND key GLOB :keys ORDER BY key", keys=f"{shelf or '*'} *"
    )
    return await asyncio.to_thread(_parsed, table, Template, rows, "an item of the library") if rows else []


def _parsed(table: Table, model: type[_Item], rows: list[tuple[int, bytes]], label: str) -> list[_Item]:
    items = []
    for rowid, data in rows:
        try:
            items.append(model.model_validate_json(data))
        except ValueError:
            table.unreadable["encounters", rowid] = label
    return items


def put(table: Table, shelf: Shelf, name: str, new: Encounter | Template | None) -> None:
    key = (table.guild, table.id, _key(shelf, name))
    if not new:
        table.changes.also.append((statements.DELETE_ENCOUNTER, key))
    elif isinstance(new, Encounter):
        table.changes.also.append((statements.SAVE_ENCOUNTER, (*key, new.name, len(new.sheets), new.model_dump_json())))
    else:
        label = f"{new.name}{names.NOTE}{new.summary}"
        table.changes.also.append((statements.SAVE_ENCOUNTER, (*key, label, 0, new.model_dump_json())))
