"""The disk that an entry takes, with its indexes, over a fight of 8."""

from pathlib import Path

from benchmarks import classic, report
from benchmarks.game import Game, playing
from benchmarks.running import bytes_on_disk, checkpoint
from benchmarks.scale import Scale

TARGET = 1024
CLASSIC_TARGET = 1536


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


async def classic_growth(database: Path, rounds: int) -> tuple[int, int]:
    async with playing(database) as game:
        await classic.muster(game)
        entries, size = await _settled(game)
        await classic.fight(game, rounds)
        entries_after, size_after = await _settled(game)
    return entries_after - entries, size_after - size


def _row(fight: str, entries: int, size: int, target: int) -> list[str]:
    return [fight, f"{entries:,}", f"{size / 1024:,.0f}", report.against(size / entries, target), f"at most {target:,}"]


async def run(folder: Path, scale: Scale) -> None:
    """The dice are seeded, so one run is enough."""
    rounds = scale.fight_rounds
    operators = await growth(folder / "fight.db", rounds)
    heroes = await classic_growth(folder / "classic.db", rounds)
    report.table(
        ["", "Entries", "The file's growth, KB", "Bytes an entry", "Target"],
        [
            _row(f"4 operators and 4 hostiles, {rounds} rounds", *operators, TARGET),
            _row(f"4 heroes of level 10 and 4 monsters, {rounds} rounds", *heroes, CLASSIC_TARGET),
        ],
    )
