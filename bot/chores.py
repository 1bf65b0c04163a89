import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.store.file import StorageError

log = logging.getLogger(__name__)


class Chores:
    """Background tasks. Each starts when there is work and ends when it is done; none polls."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error(
                "A background task failed: %s", error, exc_info=None if isinstance(error, StorageError) else error
            )

    async def stop(self, patience: float) -> None:
        self._stopped = True
        if self._running:
            await asyncio.wait(self._running, timeout=patience)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
