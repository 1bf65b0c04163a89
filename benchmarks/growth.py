"""What each command costs, and costs every other server, as one server's log or fight grows."""

import os
import shutil
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks import commands, histories, report
from benchmarks.game import playing
from benchmarks.report import MEGABYTE, Figures
from benchmarks.running import bytes_on_disk, ram_disk
from benchmarks.scale import Scale

SHORT = 2000  # Entries.
FIGHT_ROUNDS = 10  # Of each fight of 8.
MOST_HOLD, MOST_MEMORY = 20, 200  # Times /damage's, and megabytes.


async def _round(database: Path, figures: dict[str, Figures]) -> int:
    """A fresh process gives each command once, so /recap includes loading matplotlib. Gives the bytes left."""
    async with playing(database, constants=None) as game:

        @asynccontextmanager
        async def measure(name: str) -> AsyncIterator[None]:
            await game.readings()
            start = time.perf_counter()
            yield
            answer = time.perf_counter() - start
            for gauge, value in {"answer": answer, **await game.readings(), "memory": game.process.megabytes()}.items():
                figures[name][gauge].append(value)

        await commands.repeatable(game, measure)
        await commands.final(game, measure)
        return bytes_on_disk(database)


async def _setting(heading: str, original: Path, folder: Path, rounds: int) -> None:
    figures: dict[str, Figures] = defaultdict(lambda: defaultdict(list))
    left = []
    for _ in range(rounds):
        database = Path(shutil.copy(original, folder))
        os.sync()
        left.append(await _round(database, figures))
    rows = []
    for name, gauges in figures.items():
        answer, hold, stall, memory = (median(gauges[gauge]) for gauge in ("answer", "hold", "stall", "memory"))
        ratio = report.against(hold / median(figures["/damage"]["hold"]), MOST_HOLD, 1)
        times = [f"{answer * 1000:,.0f}", f"{hold * 1000:,.1f}", ratio, f"{stall * 1000:,.0f}"]
        rows.append([name, *times, report.against(memory, MOST_MEMORY)])
    gauged = ["Answer, ms", "Longest hold, ms", "× /damage's", "Longest stall, ms", "Peak memory so far, MB"]
    report.table([heading, *gauged], rows)
    print(
        f"\nErasing took the file from {bytes_on_disk(original) / MEGABYTE:,.1f} to {median(left) / MEGABYTE:,.1f} MB."
    )


async def run(folder: Path, scale: Scale) -> None:
    with ram_disk() as memory:
        await histories.one_fight(memory / "fight.db", FIGHT_ROUNDS)
        for entries in (SHORT, scale.entries):
            database = Path(shutil.copy(memory / "fight.db", memory / f"{entries}.db"))
            await histories.lengthen(database, entries, FIGHT_ROUNDS)
            await _setting(f"{entries:,} entries", database, folder, scale.rounds)
        await histories.crowd(memory / "crowd.db", scale.fight_rounds)
        await _setting(f"100 combatants, {scale.fight_rounds} rounds", memory / "crowd.db", folder, scale.rounds)
