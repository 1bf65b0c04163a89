"""A campaign's encounters."""

from bot.records import Encounter
from bot.store.table import Table
from rules import names

_IN_CAMPAIGN = "FROM encounters WHERE guild = :guild AND campaign = :campaign"


async def sizes(table: Table) -> dict[str, int]:
    """Return how many characters each encounter holds, by its name."""
    return dict(await table.read(f"SELECT name, size {_IN_CAMPAIGN} ORDER BY key"))


async def stored_bytes(table: Table) -> int:
    ((size,),) = await table.read(f"SELECT total(length(CAST(data AS BLOB))) {_IN_CAMPAIGN}")
    return int(size)


async def encounter(table: Table, name: str) -> Encounter | None:
    rows = await table.read(f"SELECT rowid, CAST(data AS BLOB) {_IN_CAMPAIGN} AND key = :key", key=names.key(name))
    for rowid, data in rows:
        try:
            return Encounter.model_validate_json(data)
        except ValueError:
            table.unreadable["encounters", rowid] = f"the encounter {name}"
    return None
