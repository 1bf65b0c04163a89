"""One timer, set for the next thing due in any server: a turn's clock, a reminder or a purge."""

import asyncio
import logging
from typing import TYPE_CHECKING

from bot.journal import deadlines
from bot.store import servers
from bot.store.file import StorageError

if TYPE_CHECKING:
    from bot.client import Corpsman

log = logging.getLogger(__name__)

RETRY = 60


class Alarm:
    def __init__(self, bot: "Corpsman") -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._ringing = asyncio.Lock()

    def expect(self, due: float | None) -> None:
        if due is None or (self._timer and self._set_for <= due):
            return
        self.stop()
        self._set_for = due
        # A hair late, so that rounding never wakes it before anything is due.
        delay = max(due - self._bot.journal.now(), 0) + 0.001
        self._timer = asyncio.get_running_loop().call_later(delay, self._go_off)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _go_off(self) -> None:
        self._timer = None
        self._bot.chores.start(self.ring(after_outage=False))

    async def ring(self, *, after_outage: bool) -> None:
        """A server that cannot be reached is passed over. This is called again when it is back."""
        journal = self._bot.journal
        async with self._ringing:
            now = journal.now()
            try:
                async with journal.database.transaction() as db:
                    due, expired = await servers.due(db, now), await servers.expired(db, now)
                    self.expect(await servers.next_due(db, now))
                for guild in filter(self._bot.reaches, due):
                    await self._tick(guild, after_outage=after_outage)
                for guild in filter(self._bot.was_removed_from, expired):
                    async with journal.database.transaction() as db:
                        await servers.erase(db, guild)
                    await journal.database.wipe_log()
                    log.info("Purged server %s, which removed the bot 30 days ago", guild)
            except StorageError as error:
                log.error("%s", error)
                self.expect(now + RETRY)

    async def _tick(self, guild: int, *, after_outage: bool) -> None:
        try:
            async with self._bot.journal.sitting(guild) as sitting:
                await deadlines.tick(sitting, after_outage=after_outage)
        except StorageError:
            raise
        except Exception:
            log.exception("The clock of server %s failed and was rolled back", guild)
        else:
            self._bot.publish(sitting.table)
