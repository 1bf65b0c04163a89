"""/damage across many servers, beside the last release and the baseline."""

import os
import shutil
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import report, seed
from benchmarks.report import Figures
from benchmarks.running import checked_out, ram_disk, running
from benchmarks.scale import Scale
from benchmarks.traffic import in_turns
from tests.loopback.process import ROOT
from tests.loopback.server import Loopback

IN_FLIGHT = 20
TURN, TIMED = 250, 2000  # Commands.
BOTS = {"Release": "bot.cli", "Corpsman": "bot.cli", "Baseline": "benchmarks.baseline"}


async def _round(place: Path, release: Path, servers: int, columns: dict[str, Figures]) -> None:
    async with AsyncExitStack() as stack:
        bots = {}
        for name, module in BOTS.items():
            source = release if name == "Release" else ROOT
            process = running(Loopback(servers, remember=False), place / f"{name}.db", module, source=source)
            bots[name] = await stack.enter_async_context(process)
        timings = await in_turns(bots, "/damage", turn=TURN, timed=TIMED, in_flight=IN_FLIGHT)
        for name, bot in bots.items():
            columns[name]["Commands a second"].append(TIMED / timings[name].seconds)
            columns[name]["Peak memory, MB"].append(bot.megabytes())


async def run(folder: Path, scale: Scale) -> None:
    with ram_disk() as memory:
        seed.baseline(memory / "Baseline.db", scale.servers)
        await seed.ours(memory / "Corpsman.db", scale.servers)
        release = checked_out(scale.release, folder)
        seed.by_release(release, memory / "Release.db", scale.servers)
        shutil.copytree(memory, folder, dirs_exist_ok=True)
        os.sync()
        for disk, place in {"RAM disk": memory, "Real disk": folder}.items():
            columns: dict[str, Figures] = {name: defaultdict(list) for name in BOTS}
            for _ in range(scale.rounds):
                await _round(place, release, scale.servers, columns)
            report.comparison(disk, columns)
