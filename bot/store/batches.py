"""Requests that queue up together share one hand-off to the database's thread, which costs more than they do."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer")


class Batches(Generic[_Request, _Answer]):
    """Serves all the requests that have come by the time that it has the lock, and gives each its own answer."""

    def __init__(self, lock: asyncio.Lock, serve: Callable[[list[_Request]], Awaitable[list[_Answer]]]) -> None:
        self._lock = lock
        self._serve = serve
        self._queued: dict[asyncio.Future[_Answer], _Request] = {}
        self._running: set[asyncio.Task[None]] = set()  # The event loop alone does not keep a task alive.

    def add(self, request: _Request) -> asyncio.Future[_Answer]:
        """Queue a request. It is served even if whoever waits for the answer is cancelled."""
        if not self._queued:
            task = asyncio.create_task(self._run())
            self._running.add(task)
            task.add_done_callback(self._running.discard)
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        self._queued[answer] = request
        return answer

    async def _run(self) -> None:
        async with self._lock:
            batch, self._queued = self._queued, {}
            try:
                answers = await self._serve(list(batch.values()))
            except Exception as fault:
                for waiting in batch:
                    if not waiting.cancelled():
                        waiting.set_exception(fault)
                return
        for waiting, answer in zip(batch, answers, strict=True):
            if not waiting.cancelled():
                waiting.set_result(answer)
