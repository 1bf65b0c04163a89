"""Opens the transactions in which everything is read and changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from bot.journal.settle import settle
from bot.journal.transaction import Caller, Transaction
from bot.records.table import Campaign
from bot.store import campaigns, loading, saving, set_aside, statements, workload
from bot.store.database import Database, Statement
from bot.store.table import Location, Table, name_of
from rules.core.refusal import Refused
from rules.core.rolling.dice import Chance


class Journal:
    def __init__(self, database: Database, chance: Chance, now: Callable[[], float]) -> None:
        self.database = database
        self.now = now
        self._chance = chance
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, guild: int) -> asyncio.Lock:
        """Return the lock that is held from reading a server until its changes are on the disk."""
        return self._locks.setdefault(guild, asyncio.Lock())

    @asynccontextmanager
    async def transaction(
        self, guild: int, caller: Caller | None = None, campaign: int | None = None
    ) -> AsyncIterator[Transaction]:
        """Open one transaction. Without a caller, the bot is acting by itself. An exception changes nothing."""
        async with self.lock(guild):
            transaction = await self._open(guild, caller, campaign)
            try:
                yield transaction
                await self._commit(transaction)
            finally:
                await set_aside.unreadable(transaction.table)

    async def _commit(self, transaction: Transaction) -> None:
        for in_campaign in (transaction, *transaction.others):
            await settle(in_campaign)
        await workload.end_stage()
        changes: list[Statement] = []
        for in_campaign in (transaction, *transaction.others):
            changes += await workload.run(in_campaign.table, list, saving.statements_for(in_campaign.table))
        caller, table = transaction.caller, transaction.table
        if caller and caller.parent and table.changes.added:
            changes.append((statements.SAVE_THREAD, (table.guild, caller.channel, caller.parent, caller.place.private)))
        await self.database.write(*changes)

    @asynccontextmanager
    async def read_only(
        self, guild: int, caller: Caller | None = None, campaign: int | None = None
    ) -> AsyncIterator[Transaction]:
        """Open a transaction that saves nothing and takes no lock. With no campaign, it is the channel's."""
        transaction = await self._open(guild, caller, campaign)
        # A stored sheet follows a new setting, such as the edition, only when something next happens to it.
        transaction.table.shown_under = transaction.settings
        try:
            yield transaction
        finally:
            await set_aside.unreadable(transaction.table)

    async def _open(self, guild: int, caller: Caller | None, campaign: int | None) -> Transaction:
        place = caller.place if caller else Location()
        interaction = caller.interaction if caller else None
        table = await loading.load(self.database, guild, place, campaign, interaction)
        rivals: dict[int, str] = {}
        if caller and campaign is None and table.numbering.server.last_campaign and caller.channel not in table.fights:
            rivals = await _screens_here(table, caller)
            if rivals and table.id not in rivals:
                table = await loading.load(self.database, guild, place, next(iter(rivals)), interaction)
        if caller and not table.exists:
            raise Refused("That card belongs to a campaign that has been deleted.")
        if table.unreadable:
            await set_aside.unreadable(table)
        transaction = Transaction.of(table, caller, self._chance, self.now())
        transaction.rivals = rivals if len(rivals) > 1 else {}
        return transaction

    @asynccontextmanager
    async def reading(self, guild: int, campaign: int = 0) -> AsyncIterator[Table]:
        async with self.read_only(guild, campaign=campaign) as transaction:
            yield transaction.table


async def _screens_here(table: Table, caller: Caller) -> dict[int, str]:
    """Name the campaigns that the caller runs and whose screen is in their channel, or else any one whose screen is."""
    served = {}
    for id_, data in (await campaigns.served_by(table, caller.channel)).items():
        with suppress(ValueError):
            served[id_] = Campaign.model_validate_json(data)
    own = [id_ for id_, campaign in served.items() if caller.runs(campaign, id_)]
    return {id_: name_of(served[id_], id_) for id_ in own or list(served)[:1]}
