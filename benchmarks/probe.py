"""`corpsman run` with seeded dice and gauges. SIGUSR1 makes it write out their highest readings, and reset them."""

import asyncio
import json
import os
import random
import signal
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal
from unittest.mock import patch

from bot import cli, create_bot
from bot.store.database import Database

TICK = 0.002  # Seconds. A stall may be up to this much longer than it reads.

_highest = {"hold": 0.0, "stall": 0.0}


def readings_of(database: Path) -> Path:
    return database.with_suffix(".readings")


def _note(gauge: str, value: float) -> None:
    _highest[gauge] = max(_highest[gauge], value)


class _GaugedLock(asyncio.Lock):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock, self._since = clock, 0.0

    async def acquire(self) -> Literal[True]:
        await super().acquire()
        self._since = self._clock()
        return True

    def release(self) -> None:
        _note("hold", self._clock() - self._since)
        super().release()


def _tick(due: float) -> None:
    loop = asyncio.get_running_loop()
    _note("stall", loop.time() - due)
    loop.call_at(due := loop.time() + TICK, _tick, due)


def _write_out() -> None:
    path = readings_of(Path(os.environ["CORPSMAN_DATABASE"]))
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_text(json.dumps(_highest))
    unfinished.replace(path)
    _highest.update(hold=0, stall=0)


def main(arguments: list[str], clock: Callable[[], float] = time.perf_counter) -> int:
    """`clock` measures each hold of the lock that all servers share."""
    plain_open = Database.open

    async def gauged_open(database: Database) -> None:
        assert not database._lock.locked()
        database._lock = database._reads._lock = database._writes._lock = _GaugedLock(clock)
        await plain_open(database)
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGUSR1, _write_out)
        _tick(loop.time())

    seeded = partial(create_bot, rng=random.Random(0))
    with patch.object(Database, "open", gauged_open), patch.object(cli, "create_bot", seeded):
        return cli.main(arguments)
