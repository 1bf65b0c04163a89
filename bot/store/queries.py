"""Reading one campaign's rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.store.database import Database

_Record = TypeVar("_Record")


@dataclass
class Queries:
    database: Database
    guild: int
    unreadable: dict[tuple[str, int], str]  # This is the table's own record of its damaged rows.
    campaign: int = 0
    floor: int = 0  # The entries up to this moment have been erased, though their rows may still be there.

    async def read(self, sql: str, **values: object) -> list[Any]:
        return await self.database.read(sql, self.values(**values))

    def values(self, **more: object) -> dict[str, object]:
        return {"guild": self.guild, "campaign": self.campaign, "floor": self.floor, **more}

    def parse(
        self, parse: Callable[[bytes], _Record], data: bytes | None, source: str, key: int, label: str
    ) -> _Record | None:
        """Parse a row, or return None if it is missing or damaged. A damaged one is noted, to be set aside."""
        try:
            return None if data is None else parse(data)
        except ValueError:
            self.unreadable[source, key] = label
            return None
