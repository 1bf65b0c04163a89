"""The first start on a long database of version 1."""

import os
import time
from pathlib import Path

from benchmarks import report, seed
from benchmarks.report import MEGABYTE
from benchmarks.running import bytes_on_disk
from benchmarks.scale import Scale
from tests.loopback.process import Process
from tests.loopback.server import Loopback
from tests.loopback.waiting import until

MOST_SECONDS, MOST_MEMORY = 120, 200


async def run(folder: Path, scale: Scale) -> None:
    """Once, because it is long. The time is until the bot is ready, so it includes the copy and an ordinary start."""
    database = folder / "old.db"
    seed.version_1(database, scale.entries)
    os.sync()
    before = bytes_on_disk(database)
    async with Loopback() as server:
        process, start = Process(server, database), time.perf_counter()
        try:
            await process.spawn()
            await until(lambda: "is ready" in process.output or process.child.returncode is not None, MOST_SECONDS * 5)
            assert process.child.returncode is None, process.output
            seconds, memory = time.perf_counter() - start, process.megabytes()
            assert process.query("SELECT count(*) FROM entries")[0][0] >= scale.entries
        finally:
            await process.kill()
    report.table(
        [f"{scale.entries:,} entries", "Measured", "Target"],
        [
            ["Until the bot is ready, s", report.against(seconds, MOST_SECONDS), f"under {MOST_SECONDS}"],
            ["Peak memory, MB", report.against(memory, MOST_MEMORY), f"under {MOST_MEMORY}"],
            ["The file, MB", f"{before / MEGABYTE:,.0f} → {bytes_on_disk(database) / MEGABYTE:,.0f}", ""],
        ],
    )
