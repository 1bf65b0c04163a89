"""Removes data in small steps: a member's traces, a campaign's log, a server that left, or an old copy."""

import logging
from collections.abc import Callable
from itertools import count

from bot.background import BackgroundTasks
from bot.journal.admin import forgetting
from bot.journal.opening import Journal
from bot.store import campaigns, copies, jobs
from bot.store.file import StorageError
from bot.store.jobs import Job
from bot.store.table import Table

log = logging.getLogger(__name__)

RETRY = 5
_RESUME_FACTOR = 12  # A job that the disk cut short waits this many times as long as RETRY.
PAGES = 100  # One step gives this many pages back to the disk.
CHECKPOINT_EVERY = 10  # The database is checkpointed after this many steps.


class Cleaner:
    def __init__(self, journal: Journal, background: BackgroundTasks, publish: Callable[[Table], None]) -> None:
        self._journal = journal
        self._database = journal.database
        self._background = background
        self._publish = publish
        self._waiting_to_wipe = False
        self._steps = count(1)

    async def resume(self) -> None:
        """Finish whatever a crash or a full disk cut short."""
        for job in await jobs.unfinished(self._database):
            await self.do(job)
            log.info("Finished a %s in server %s", job.kind, job.guild)
        await self._wipe()

    async def delete_old_copies(self) -> None:
        if wait := copies.delete_old(self._database.path, self._journal.now()):
            self._background.later(wait, self.delete_old_copies)

    async def do(self, job: Job) -> tuple[int, bool]:
        """Carry out a job. Return how many characters it deleted, and whether every trace has left the disk yet."""
        try:
            deleted = 0
            if job.kind == "forget":
                deleted = await self._forget(job)
            elif job.kind == "erase":
                while await jobs.erase_some(self._database, job):
                    await self._count_step()
            await jobs.finish(self._database, job)
            return deleted, await self._tidy()
        except StorageError:
            self._background.later(RETRY * _RESUME_FACTOR, self.resume)
            raise

    async def purge(self, guild: int) -> None:
        while await jobs.purge_some(self._database, guild):
            await self._count_step()
        await self._tidy()

    async def _forget(self, job: Job) -> int:
        async with self._journal.reading(job.guild) as table:
            campaign_ids = await campaigns.ids(table)
        deleted = 0
        for campaign in campaign_ids:
            async with self._journal.transaction(job.guild, campaign=campaign) as transaction:
                deleted += forgetting.forget(transaction, job.subject)
            self._publish(transaction.table)
        after: int | None = -jobs.EVERYTHING
        while after is not None:
            # Without the lock, a transaction that had read an entry could write the member back into it.
            async with self._journal.lock(job.guild):
                after = await jobs.forget_some(self._database, job, after)
            await self._count_step()
        return deleted

    async def _count_step(self) -> None:
        if next(self._steps) % CHECKPOINT_EVERY == 0:
            await self._database.checkpoint()

    async def _tidy(self) -> bool:
        while await self._database.shrink(PAGES):
            await self._count_step()
        return await self._wipe()

    async def _wipe(self) -> bool:
        wiped = await self._database.wipe_log()
        if not wiped and not self._waiting_to_wipe:
            self._waiting_to_wipe = True
            self._background.later(RETRY, self._wipe_again)
        return wiped

    async def _wipe_again(self) -> None:
        self._waiting_to_wipe = False
        await self._wipe()
