"""Long work gives other servers their turn on the event loop."""

import asyncio
from collections import Counter

import pytest

from bot.play import fixing
from bot.store import codec
from rules.core import names
from tests.simulator.helpers import served_during


@pytest.fixture
def calls_per_turn(monkeypatch):
    """Counts the calls to a function that are made in each turn of the loop."""

    def watch(module, name):
        loop, real, turn, counts = asyncio.get_running_loop(), getattr(module, name), [], Counter()

        def counted(*arguments):
            counts[len(turn)] += 1
            loop.call_soon(turn.append, None)
            return real(*arguments)

        monkeypatch.setattr(module, name, counted)
        return counts

    return watch


async def test_entries_are_opened_one_at_a_time(squad, calls_per_turn):
    for _ in range(5):
        await squad.gm("damage", target="Falke", amount="1")
    counts = calls_per_turn(codec, "decode")
    assert "29/34" in await squad.sam("log")
    assert counts.total() >= 5 and max(counts.values()) == 1


async def test_the_copies_of_an_encounter_are_named_one_at_a_time(game, calls_per_turn):
    await game.gm("create hostile", name="Guard", hp=7)
    await game.gm("encounter save", name="Gate", target="Guard")
    counts = calls_per_turn(names, "next_free")
    assert "Guard 6" in await game.gm("encounter load", name="Gate", count=6)
    assert list(counts.values()) == [1] * 6


async def test_others_are_served_while_a_fix_plays_history_again(squad, monkeypatch):
    served = served_during(squad, monkeypatch, fixing, "fix")
    hit = await squad.gm("damage", target="Falke", amount="4")
    await squad.gm.tap(await squad.gm("fix", entry=hit.number), "Apply")
    assert squad.hp("Falke") == 34 and served == [5, 5, 5]
