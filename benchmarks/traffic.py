"""Commands spread at random over the servers that seed.py makes."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from benchmarks import seed
from tests.loopback import payloads
from tests.loopback.process import Process
from tests.loopback.server import Loopback

Event = dict[str, Any]


def events(server: Loopback, kind: str, count: int) -> list[Event]:
    chance = random.Random(kind)
    makers: dict[str, Callable[[int], Event]] = {
        "/damage": lambda guild: server.slash_event(
            "damage", guild=guild, target=chance.choice(seed.NAMES), amount="1"
        ),
        "autocomplete": lambda guild: payloads.interaction(
            4, guild, guild + 1, payloads.GM, payloads.command("damage", {"target": "op"}, "target")
        ),
        "/log": lambda guild: server.slash_event("log", guild=guild),
        "/undo": lambda guild: server.slash_event("undo", guild=guild),
    }
    return [makers[kind](chance.choice(server.guilds)) for _ in range(count)]


async def send_all(server: Loopback, queue: list[Event], in_flight: int) -> list[float]:
    latencies = []

    async def send() -> None:
        while queue:
            start = time.perf_counter()
            answer = await server.answer_to(queue.pop())
            latencies.append(time.perf_counter() - start)
            assert answer.get("embeds") or answer.get("choices"), answer

    await asyncio.gather(*(send() for _ in range(in_flight)))
    return latencies


@dataclass
class Timing:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)


async def in_turns(
    processes: dict[str, Process], kind: str, *, turn: int, timed: int, in_flight: int
) -> dict[str, Timing]:
    """Short turns, so that a machine that speeds up or slows down does so for all. The first only warms up."""
    queues = {name: events(process.server, kind, turn + timed) for name, process in processes.items()}
    timings = {name: Timing() for name in processes}
    for at in range(0, turn + timed, turn):
        for name, process in processes.items():
            start = time.perf_counter()
            latencies = await send_all(process.server, queues[name][at : at + turn], in_flight)
            if at:
                timings[name].seconds += time.perf_counter() - start
                timings[name].latencies += latencies
    return timings
