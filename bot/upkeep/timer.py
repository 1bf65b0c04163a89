"""One timer, set for the next thing due in any server: a turn's clock, a reminder or a purge."""

import asyncio
import logging
from collections.abc import Callable

from bot.access.presence import Presence
from bot.background import BackgroundTasks
from bot.journal.combat import deadlines
from bot.journal.opening import Journal
from bot.store import servers
from bot.store.file import StorageError
from bot.store.table import Table
from bot.upkeep.cleaner import Cleaner

log = logging.getLogger(__name__)

RETRY = 60
_LATENESS = 0.001  # The timer is set this many seconds late, so that rounding never wakes it before anything is due.


class DeadlineTimer:
    def __init__(
        self,
        journal: Journal,
        background: BackgroundTasks,
        presence: Presence,
        cleaner: Cleaner,
        publish: Callable[[Table], None],
    ) -> None:
        self._journal = journal
        self._background = background
        self._presence = presence
        self._cleaner = cleaner
        self._publish = publish
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._ringing = asyncio.Lock()

    def expect(self, due: float | None) -> None:
        if due is None or (self._timer and self._set_for <= due):
            return
        self.stop()
        self._set_for = due
        delay = max(due - self._journal.now(), 0) + _LATENESS
        self._timer = asyncio.get_running_loop().call_later(delay, self._go_off)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _go_off(self) -> None:
        self._timer = None
        self._background.start(self.ring(after_outage=False))

    async def ring(self, *, after_outage: bool) -> None:
        """Do all that is due. A server that cannot be reached is skipped, and this is called again on its return."""
        database = self._journal.database
        try:
            async with self._ringing:
                now = self._journal.now()
                due = await servers.due(database, now)
                expired = await servers.expired(database, now)
                self.expect(await servers.next_due(database, now))
                for guild, campaign in due:
                    if self._presence.reaches(guild):
                        await self._tick(guild, campaign, after_outage=after_outage)
            for guild in filter(self._presence.absent_from, expired):
                await self._cleaner.purge(guild)
                log.info("Purged server %s, where the bot has not been, or been used, for 30 days", guild)
        except StorageError as error:
            log.error("%s", error)
            self.expect(self._journal.now() + RETRY)

    async def _tick(self, guild: int, campaign: int, *, after_outage: bool) -> None:
        try:
            async with self._journal.transaction(guild, campaign=campaign) as transaction:
                await deadlines.tick(transaction, after_outage=after_outage)
        except StorageError:
            raise
        except Exception:
            log.exception("The clock of server %s failed and was rolled back", guild)
        else:
            self._publish(transaction.table)
