"""The library of prepared enemies."""

import pytest

from tests.dice import every_die
from tests.reading import conditions

PARTY = {"Falke", "Doc"}


@pytest.fixture
async def gate(squad):
    """The encounter Gate holds Guard 1 to 3 and a Sniper (15 HP) with a Rifle."""
    await squad.gm.create_hostile(name="Sniper", hp=15, hidden=True)
    await squad.gm.weapon_add(target="Sniper", name="Rifle", damage="1d4", magazine=5)
    await squad.gm.encounter_save(name="Gate", target="Guard 1-3, Sniper")
    return squad


def enemies(game):
    return set(game.sheets()) - PARTY


async def test_a_number_that_is_part_of_a_name_survives_the_library(game):
    for name in ("Agent 47", "Agent 86"):
        await game.gm.create_hostile(name=name, hp=9)
    await game.gm.encounter_save(name="Spies", target="Agent 47, Agent 86")
    await game.gm.encounter_load(name="Spies")
    assert enemies(game) == {"Agent 47", "Agent 86"}


async def test_the_board_of_an_ambush_asks_nobody_to_join_who_has_joined(gate):
    with every_die(gate, 10):
        board = await gate.gm.fight_start(encounter="Gate")
    assert "Next" in board and "Everyone taps Join" not in board


async def test_the_encounters_own_kinds_can_be_surprised(gate):
    with every_die(gate, 10):
        await gate.gm.fight_start(encounter="Gate", hide="Sniper", surprised="Guard, Sniper")
    assert {name for name in gate.sheets() if conditions(gate, name)} == enemies(gate)
    assert "Falke's turn" in await gate.gm.fight_next() and "Sniper" not in repr(gate.posts())
