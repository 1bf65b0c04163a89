from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.journal.settle import settle
from bot.journal.sitting import Caller, Sitting
from bot.store.database import Database
from bot.store.table import Table
from rules.dice import Chance


class Journal:
    def __init__(self, database: Database, chance: Chance, now: Callable[[], float]) -> None:
        self.database = database
        self.now = now
        self._chance = chance

    @asynccontextmanager
    async def sitting(self, guild: int, caller: Caller | None = None) -> AsyncIterator[Sitting]:
        """One transaction. Without a caller, the bot is acting by itself. An exception changes nothing."""
        async with self.database.transaction() as db:
            table = await Table.load(db, guild, caller.interaction if caller else None)
            sitting = Sitting.of(table, caller, self._chance, self.now())
            yield sitting
            await settle(sitting)
            await table.save()

    @asynccontextmanager
    async def reading(self, guild: int) -> AsyncIterator[Table]:
        async with self.database.transaction() as db:
            yield await Table.load(db, guild)
