"""Reading and writing members' files, which is slow enough to need a thread and a queue."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rules.refusal import Refused

_Result = TypeVar("_Result")


class FileWork:
    """One thread at a time serves every server's files, so that they cannot take the threads that other work needs."""

    def __init__(self) -> None:
        self._thread = asyncio.Lock()
        self._busy: set[int] = set()

    @contextmanager
    def one_for(self, guild: int) -> Iterator[None]:
        """A server has one file in hand at a time, so that it cannot fill the queue."""
        if guild in self._busy:
            raise Refused("I am still busy with another file for this server. Try again when that is done.")
        self._busy.add(guild)
        try:
            yield
        finally:
            self._busy.discard(guild)

    async def run(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        async with self._thread:
            return await asyncio.to_thread(work, *arguments)
