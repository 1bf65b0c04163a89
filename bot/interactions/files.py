"""Reading and writing members' files, which is slow enough to need a thread and a queue."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rules.core.refusal import Refused

_Result = TypeVar("_Result")
_MOST_FOR_A_SERVER = 4


class FileWork:
    """One thread at a time serves every server's files, so that they cannot take the threads that other work needs."""

    def __init__(self) -> None:
        self._thread = asyncio.Lock()
        self._busy: set[tuple[int, int]] = set()

    @contextmanager
    def one_for(self, guild: int, member: int = 0) -> Iterator[None]:
        """Reserve a place for one file, or refuse if the member or the server has none free.

        A server's GMs have one file in hand at a time, and so has each of a few players, so none fills the queue.
        """
        in_hand = sum(busy == guild for busy, _ in self._busy)
        if (guild, member) in self._busy or in_hand >= _MOST_FOR_A_SERVER:
            raise Refused("I am still busy with another file for this server. Try again when that is done.")
        self._busy.add((guild, member))
        try:
            yield
        finally:
            self._busy.discard((guild, member))

    async def run(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        async with self._thread:
            return await asyncio.to_thread(work, *arguments)
