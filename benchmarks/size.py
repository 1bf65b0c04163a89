"""The disk that an entry takes, with its indexes, over a fight of 8."""

from pathlib import Path

from benchmarks import report
from benchmarks.game import Game, playing
from benchmarks.running import bytes_on_disk, checkpoint
from benchmarks.scale import Scale

TARGET = 1024


async def _settled(game: Game) -> tuple[int, int]:
    await game.process.caught_up()
    game.process.query("PRAGMA incremental_vacuum")  # Or free pages would hide some growth.
    checkpoint(game.process.database)
    return game.entries, bytes_on_disk(game.process.database)


async def growth(database: Path, rounds: int) -> tuple[int, int]:
    """The entries and the bytes that one fight adds."""
    async with playing(database) as game:
        await game.muster(4, 4)
        entries, size = await _settled(game)
        await game.begin_fight(4, 4)
        await game.play(4, 4, rounds)
        entries_after, size_after = await _settled(game)
    return entries_after - entries, size_after - size


async def run(folder: Path, scale: Scale) -> None:
    """The dice are seeded, so one run is enough."""
    entries, size = await growth(folder / "fight.db", scale.fight_rounds)
    row = [f"{entries:,}", f"{size / 1024:,.0f}", report.against(size / entries, TARGET), f"at most {TARGET:,}"]
    report.table(
        ["", "Entries", "The file's growth, KB", "Bytes an entry", "Target"],
        [[f"4 operators and 4 hostiles, {scale.fight_rounds} rounds", *row]],
    )
