"""Background tasks."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from bot.store.file import StorageError

log = logging.getLogger(__name__)


class BackgroundTasks:
    """Runs tasks in the background. Each starts when there is work and ends when it is done, and none polls."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._timers: set[asyncio.TimerHandle] = set()
        self._stopped = False

    def later(self, delay: float, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        def begin() -> None:
            self._timers.discard(timer)
            self.start(work())

        timer = asyncio.get_running_loop().call_later(delay, begin)
        self._timers.add(timer)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if task.cancelled():
            return
        error = task.exception()
        if error:
            # A storage error says what is wrong by itself, so it needs no traceback.
            traceback = None if isinstance(error, StorageError) else error
            log.error("A background task failed: %s", error, exc_info=traceback)

    async def stop(self, patience: float) -> None:
        self._stopped = True
        for timer in self._timers:
            timer.cancel()
        if self._running:
            await asyncio.wait(self._running, timeout=patience)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
