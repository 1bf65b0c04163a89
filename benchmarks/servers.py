"""Ten times the servers. discord.py keeps each connected one in memory, so stored and connected are varied apart."""

import os
import shutil
import statistics
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import report, seed
from benchmarks.report import Figures
from benchmarks.running import running
from benchmarks.scale import Scale
from benchmarks.traffic import in_turns
from tests.loopback.process import Process
from tests.loopback.server import Loopback

ENTRIES = 40
TURN, TIMED = 25, 200  # Commands of one kind.


async def _latency(processes: dict[str, Process], kind: str, columns: dict[str, Figures]) -> None:
    timings = await in_turns(processes, kind, turn=TURN, timed=TIMED, in_flight=1)
    for heading, timing in timings.items():
        percentiles = statistics.quantiles(timing.latencies, n=100)
        columns[heading][f"{kind} median, ms"].append(percentiles[49] * 1000)
        columns[heading][f"{kind} p95, ms"].append(percentiles[94] * 1000)


async def _baseline_memory(database: Path, connected: int) -> float:
    async with running(Loopback(connected, remember=False), database, "benchmarks.baseline") as process:
        return process.megabytes()


async def run(folder: Path, scale: Scale) -> None:
    few, many = scale.servers, scale.servers * 10
    await seed.ours(folder / "few.db", few, ENTRIES)
    await seed.ours(folder / "stored.db", many, ENTRIES)
    shutil.copyfile(folder / "stored.db", folder / "connected.db")
    os.sync()
    settings = {
        f"{few:,} servers": ("few.db", few),
        f"{many:,} stored, {few:,} connected": ("stored.db", few),
        f"{many:,} connected": ("connected.db", many),
    }
    columns: dict[str, Figures] = {heading: defaultdict(list) for heading in settings}
    async with AsyncExitStack() as stack:
        processes = {
            heading: await stack.enter_async_context(running(Loopback(connected, remember=False), folder / name))
            for heading, (name, connected) in settings.items()
        }
        for kind in ("/damage", "autocomplete", "/log", "/undo"):
            await _latency(processes, kind, columns)
        for heading, process in processes.items():
            columns[heading]["Peak memory, MB"].append(process.megabytes())
        ours = [process.megabytes() for process in processes.values()][1:]
    report.comparison("", columns)
    bare = [await _baseline_memory(folder / "baseline.db", connected) for connected in (few, many)]
    costs = [f"{(after - before) * 1024 / (many - few):.1f}" for before, after in (bare, ours)]
    report.table(["", "Bare discord.py", "Corpsman"], [["Memory for each connected server, KB", *costs]])
