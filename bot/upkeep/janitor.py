"""Removes data in small steps: a member's traces, a campaign's log, or a server that removed the bot."""

import logging
from collections.abc import Callable
from itertools import count

from bot.journal import forgetting
from bot.journal.book import Journal
from bot.store import campaigns, jobs
from bot.store.file import StorageError
from bot.store.jobs import Job
from bot.store.table import Table
from bot.upkeep.chores import Chores

log = logging.getLogger(__name__)

RETRY = 5
PAGES = 100  # Given back to the disk in one step.
CHECKPOINT_EVERY = 10  # Steps.


class Janitor:
    def __init__(self, journal: Journal, chores: Chores, publish: Callable[[Table], None]) -> None:
        self._journal, self._database, self._chores, self._publish = journal, journal.database, chores, publish
        self._waiting_to_wipe = False
        self._steps = count(1)

    async def resume(self) -> None:
        """Finish whatever a crash or a full disk cut short."""
        for job in await jobs.unfinished(self._database):
            await self.do(job)
            log.info("Finished a %s in server %s", job.kind, job.guild)
        await self._wipe()

    async def do(self, job: Job) -> tuple[int, bool]:
        """Gives how many characters it deleted, and whether every trace has left the disk yet."""
        try:
            deleted = await self._forget(job) if job.kind == "forget" else 0
            while job.kind == "erase" and await jobs.erase_some(self._database, job):
                await self._stepped()
            await jobs.finish(self._database, job)
            return deleted, await self._tidy()
        except StorageError:
            self._chores.later(RETRY * 12, self.resume)
            raise

    async def purge(self, guild: int) -> None:
        while await jobs.purge_some(self._database, guild):
            await self._stepped()
        await self._tidy()

    async def _forget(self, job: Job) -> int:
        async with self._journal.reading(job.guild) as table:
            ids = await campaigns.ids(table)
        deleted = 0
        for id_ in ids:
            async with self._journal.sitting(job.guild, campaign=id_) as sitting:
                deleted += forgetting.forget(sitting, job.subject)
            self._publish(sitting.table)
        after: int | None = -jobs.EVERYTHING
        while after is not None:
            # Or a sitting that had read an entry could write the member back into it.
            async with self._journal.lock(job.guild):
                after = await jobs.forget_some(self._database, job, after)
            await self._stepped()
        return deleted

    async def _stepped(self) -> None:
        if next(self._steps) % CHECKPOINT_EVERY == 0:
            await self._database.checkpoint()

    async def _tidy(self) -> bool:
        while await self._database.shrink(PAGES):
            await self._stepped()
        return await self._wipe()

    async def _wipe(self) -> bool:
        wiped = await self._database.wipe_log()
        if not wiped and not self._waiting_to_wipe:
            self._waiting_to_wipe = True
            self._chores.later(RETRY, self._wipe_again)
        return wiped

    async def _wipe_again(self) -> None:
        self._waiting_to_wipe = False
        await self._wipe()
