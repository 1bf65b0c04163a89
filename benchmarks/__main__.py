"""`make bench`: the real process against the loopback server. docs/performance.md has the method."""

import argparse
import asyncio
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from benchmarks import seed
from tests.loopback import payloads
from tests.loopback.process import Process
from tests.loopback.server import Loopback

IN_FLIGHT = 20
TURN, TIMED = 50, 2000  # Commands of one kind. The first turn only warms up.
Event = dict[str, Any]
Figures = dict[str, list[float]]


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


async def throughput(database: Path, module: str, servers: int, figures: Figures) -> None:
    async with Loopback(servers, remember=False) as server:
        process = Process(server, database, module)
        try:
            await process.start()
            await send_all(server, events(server, "/damage", 300), IN_FLIGHT)
            queue, start = events(server, "/damage", 3000), time.perf_counter()
            done = await send_all(server, queue, IN_FLIGHT)
            figures["commands a second"].append(len(done) / (time.perf_counter() - start))
            figures["peak memory, MB"].append(process.megabytes())
        finally:
            await process.kill()


async def latency(sizes: dict[str, tuple[Path, int]], columns: dict[str, Figures]) -> None:
    """The sizes take short turns, so that a machine that speeds up or slows down does so for all of them."""
    async with AsyncExitStack() as stack:
        running = {}
        for heading, (database, connected) in sizes.items():
            server = await stack.enter_async_context(Loopback(connected, remember=False))
            process = running[heading] = Process(server, database)
            stack.push_async_callback(process.kill)
            start = time.perf_counter()
            await process.start()
            columns[heading]["start-up, s"].append(time.perf_counter() - start)
        for kind in ("/damage", "autocomplete", "/log", "/undo"):
            queues = {heading: events(process.server, kind, TURN + TIMED) for heading, process in running.items()}
            times: Figures = defaultdict(list)
            for at in range(0, TURN + TIMED, TURN):
                for heading, process in running.items():
                    times[heading] += await send_all(process.server, queues[heading][at : at + TURN], 1)
            for heading in running:
                columns[heading][f"{kind} p99, ms"].append(
                    statistics.quantiles(times[heading][TURN:], n=100)[98] * 1000
                )
        for heading, process in running.items():
            columns[heading]["peak memory, MB"].append(process.megabytes())


def table(columns: dict[str, Figures]) -> None:
    """Medians over the rounds, each with its ratio to the first column."""
    print(f"\n| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in next(iter(columns.values())):
        first, *others = (statistics.median(figures[name]) for figures in columns.values())
        cells = " | ".join(f"{value:,.1f} (× {value / first:.2f})" for value in others)
        print(f"| {name} | {first:,.1f} | {cells} |", flush=True)


async def baseline_growth(servers: int, rounds: int, folder: Path) -> None:
    """What ten times the connected servers costs discord.py alone."""
    columns: dict[str, Figures] = {}
    for connected in (servers, servers * 10):
        database = folder / f"baseline-{connected}.db"
        seed.baseline(database, connected)
        figures: Figures = defaultdict(list)
        for _ in range(rounds):
            await throughput(database, "benchmarks.baseline", connected, figures)
        columns[f"Baseline, {connected:,} connected"] = {"peak memory, MB": figures["peak memory, MB"]}
    table(columns)


async def main(part: str, servers: int, rounds: int, folder: Path) -> None:
    small, large, plain = (folder / f"{name}.db" for name in ("small", "large", "baseline"))
    await seed.ours(small, servers)
    if part != "scale":
        seed.baseline(plain, servers)
        os.sync()
        base: Figures = defaultdict(list)
        ours: Figures = defaultdict(list)
        for _ in range(rounds):
            await throughput(plain, "benchmarks.baseline", servers, base)
            await throughput(small, "bot.cli", servers, ours)
        table({"Baseline": base, "Corpsman": ours})
    if part != "throughput":
        await seed.ours(large, servers * 10)
        os.sync()
        # discord.py keeps every connected server in memory, whatever the bot stores, so the two are varied apart.
        for connected in (servers, servers * 10):
            sizes = {
                f"{servers:,} servers": (small, servers),
                f"{servers * 10:,} stored, {connected:,} connected": (large, connected),
            }
            columns: dict[str, Figures] = {heading: defaultdict(list) for heading in sizes}
            for _ in range(rounds):
                await latency(sizes, columns)
            table(columns)
        await baseline_growth(servers, rounds, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("part", nargs="?", choices=["all", "throughput", "scale"], default="all")
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    # Beside the project, because /tmp is often in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
        asyncio.run(main(arguments.part, arguments.servers, arguments.rounds, Path(scratch).resolve()))
