from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.journal import settle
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
        """Without a caller, the bot is acting by itself. An exception leaves everything as it was."""
        async with self.database.transaction() as db:
            table = await Table.load(db, guild, caller.interaction if caller else None)
            sitting = Sitting.of(table, caller, self._chance, self.now())
            yield sitting
            await settle.settle(sitting)
            await table.save()
