"""Servers with a long past. Each has a fight under way in its first channel, and an old, idle one in its second."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.game import Game, playing

IDLER = "Sentry"


async def _leave_a_fight_idle(game: Game) -> None:
    there = {"channel": game.server.channel + 1}
    await game.do("create operator", name=IDLER, con=10, max_hp=40, **there)
    await game.do("fight start", **there)
    await game.do("fight join", target=IDLER, **there)
    await game.do("fight next", **there)
    await game.do("damage", target=IDLER, amount="3", **there)


async def one_fight(database: Path, rounds: int) -> None:
    """A fight of 8 that is over, for `lengthen` to copy."""
    async with playing(database) as game:
        await _leave_a_fight_idle(game)
        await game.muster(4, 4)
        await game.begin_fight(4, 4)
        await game.play(4, 4, rounds)
        await game.server.forbid_charts()
        await game.do("fight end")


def repeat_last_fight(database: Path, entries: int) -> None:
    """Until there are at least this many entries.

    A copy has columns of its own but its original's packed data, so it can be searched, forgotten and erased, but
    not shown. Packing each afresh would take longer than the benchmark.
    """
    with closing(sqlite3.connect(database)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        ((start,),) = db.execute("SELECT max(number) FROM entries WHERE kind = 'fight_start'")
        db.execute("CREATE TEMP TABLE played AS SELECT * FROM entries WHERE number >= ?", (start,))
        ((numbers, moments),) = db.execute("SELECT count(*), max(moment) - min(moment) + 1 FROM played")
        ((stored,),) = db.execute("SELECT count(*) FROM entries")
        db.executemany(
            f"""
            INSERT INTO entries SELECT guild, number + ?1 * {numbers}, campaign, channel, interaction - (?1 << 42),
                moment + ?1 * {moments}, actor, kind, state, audience, undoable, open, quiet, round,
                echoes + ?1 * {numbers}, repeater, revision, shown, digest, message, concerns, people, data
            FROM played
            """,
            [(copy + 1,) for copy, _ in enumerate(range(stored, entries, numbers))],
        )


async def lengthen(database: Path, entries: int, rounds: int) -> None:
    """Copies of its fight, and then one that is really played, so that the entries that commands show are sound."""
    repeat_last_fight(database, entries - rounds * 16)
    async with playing(database) as game:
        await game.begin_fight(4, 4)
        await game.play(4, 4, rounds)


async def crowd(database: Path, rounds: int) -> None:
    """20 operators and 80 hostiles, with an attack on every third turn."""
    async with playing(database) as game:
        await _leave_a_fight_idle(game)
        await game.muster(20, 80)
        await game.begin_fight(20, 80)
        await game.play(20, 80, rounds, attack_every=3)
