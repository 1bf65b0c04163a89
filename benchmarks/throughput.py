"""/damage across many servers, beside the baseline. On a RAM disk, a shared commit hides nothing."""

import os
import shutil
import time
from collections import defaultdict
from pathlib import Path

from benchmarks import report, seed
from benchmarks.report import Figures
from benchmarks.running import ram_disk, running
from benchmarks.scale import Scale
from benchmarks.traffic import events, send_all
from tests.loopback.server import Loopback

IN_FLIGHT = 20
WARM_UP, TIMED = 300, 2000
BOTS = {"Baseline": "benchmarks.baseline", "Corpsman": "bot.cli"}


async def _measure(database: Path, module: str, servers: int, figures: Figures) -> None:
    server = Loopback(servers, remember=False)
    async with running(server, database, module) as process:
        await send_all(server, events(server, "/damage", WARM_UP), IN_FLIGHT)
        queue, start = events(server, "/damage", TIMED), time.perf_counter()
        await send_all(server, queue, IN_FLIGHT)
        figures["Commands a second"].append(TIMED / (time.perf_counter() - start))
        figures["Peak memory, MB"].append(process.megabytes())


async def run(folder: Path, scale: Scale) -> None:
    with ram_disk() as memory:
        seed.baseline(memory / "Baseline.db", scale.servers)
        await seed.ours(memory / "Corpsman.db", scale.servers)
        shutil.copytree(memory, folder, dirs_exist_ok=True)
        os.sync()
        for disk, place in {"RAM disk": memory, "Real disk": folder}.items():
            columns: dict[str, Figures] = {name: defaultdict(list) for name in BOTS}
            for _ in range(scale.rounds):
                for name, module in BOTS.items():
                    await _measure(place / f"{name}.db", module, scale.servers, columns[name])
            report.comparison(disk, columns)
