"""A campaign's encounters."""

from bot.records import Encounter
from bot.store.table import Table
from rules import names

_HERE = "FROM encounters WHERE guild = :guild AND campaign = :campaign"


async def sizes(table: Table) -> dict[str, int]:
    return dict(await table.read(f"SELECT name, size {_HERE} ORDER BY key"))


async def stored_bytes(table: Table) -> int:
    ((size,),) = await table.read(f"SELECT total(length(CAST(data AS BLOB))) {_HERE}")
    return int(size)


async def encounter(table: Table, name: str) -> Encounter | None:
    for row, data in await table.read(f"SELECT rowid, CAST(data AS BLOB) {_HERE} AND key = :key", key=names.key(name)):
        try:
            return Encounter.model_validate_json(data)
        except ValueError:
            table.unreadable["encounters", row] = f"the encounter {name}"
    return None
