"""Knockouts, and healing that takes time."""

import pytest

from tests.dice import every_die
from tests.reading import conditions, refused


@pytest.fixture
async def ward(game):
    """Sam's Falke (100 HP, CON 14, WIS 14), Ana's Doc (100 HP, Medicine +3), and a Guard."""
    await game.sam.create_operator(name="Falke", con=14, wis=14, max_hp=100)
    await game.ana.create_operator(name="Doc", con=10, wis=16, max_hp=100)
    await game.gm.create_hostile(name="Guard", hp=100)
    return game


async def do(game, command, *faces, target="Falke", **options):
    """A GM's command that rolls exactly these faces."""
    game.roll(*faces)
    card = await getattr(game.gm, command)(target=target, **options)
    assert card.card.embeds and not game.dice.faces, (command, options, card)
    return card


async def turn(game, *faces):
    game.roll(*faces)
    card = await game.gm.fight_next()
    assert card.card.embeds and not game.dice.faces, card
    return card


def out_cold(game, name="Falke"):
    return "Unconscious" in conditions(game, name)


@pytest.fixture
async def knocked_out(ward):
    """Falke wakes on a 10."""
    await do(ward, "damage", 9, amount="12 subdual")
    assert out_cold(ward)
    return ward


async def test_the_knocked_out_neither_help_nor_attack_nor_wake_themselves(knocked_out):
    game = knocked_out
    await do(game, "weapon_add", name="Rifle", damage="1d8")
    await do(game, "gm_set", target="Doc", hp=0)
    for command, options in [
        ("heal", {"target": "Doc", "amount": "3"}),
        ("stabilize", {"target": "Doc"}),
        ("attack", {"target": "Guard"}),
        ("condition_remove", {"target": "Falke", "name": "Unconscious"}),
    ]:
        assert refused(await getattr(game.sam, command)(**options)), command


async def test_a_rest_the_gm_or_dropping_to_0_hp_ends_a_knockout(knocked_out):
    game = knocked_out
    for command, options in [
        ("rest_short", {}),
        ("rest_long", {}),
        ("condition_remove", {"name": "Unconscious"}),
        ("damage", {"amount": "100"}),
    ]:
        await do(game, command, **options)
        assert not out_cold(game), command
        await game.gm.undo()
        assert out_cold(game)
    await do(game, "condition_remove", name="Unconscious")
    await game.fight("Falke")
    await turn(game)


@pytest.fixture
async def dosed(ward):
    """Falke is at 12 HP, with three dice of narcotics to come, alone in a fight."""
    await do(ward, "gm_set", hp=10)
    await ward.fight("Falke")
    await do(ward, "heal", 2, source="narcotics")
    assert ward.hp("Falke") == 12
    return ward


async def test_narcotics_heal_a_die_at_each_of_three_turn_starts(dosed):
    for faces, hp in (((6,), 18), ((1,), 19), ((3,), 22), ((), 22)):
        await turn(dosed, *faces)
        assert dosed.hp("Falke") == hp
        await dosed.restart()


async def test_what_remains_is_given_when_the_fight_ends_and_an_undo_puts_it_back(dosed):
    await turn(dosed, 1)
    dosed.roll(2, 3)
    await dosed.gm.fight_end()
    assert dosed.hp("Falke") == 18
    await dosed.gm.undo()
    await turn(dosed, 1)
    assert dosed.hp("Falke") == 14


async def test_narcotics_wake_the_dying_before_a_tick_can_kill(dosed):
    await do(dosed, "gm_set", hp=0, failures=2, bleed="bleed")
    card = await turn(dosed, 4)
    assert dosed.stored("Falke", "hp", "state") == (3, "conscious") and "Roll death save" not in card.buttons


async def test_a_turn_starts_with_healing_then_bleed_then_burning_then_the_save(dosed):
    await do(dosed, "gm_set", hp=90, bleed="major")
    await do(dosed, "damage", 9, amount="12 subdual")
    await do(dosed, "condition_add", name="Burning")
    before = dosed.sheets()
    await turn(dosed, 6, 4, 5, 10)
    assert dosed.hp("Falke") == 87 and not out_cold(dosed)
    await dosed.gm.undo()
    assert dosed.sheets() == before


async def test_a_waiting_dose_holds_the_turn_of_the_dying(ward):
    await do(ward, "gm_set", hp=0)
    await ward.fight("Falke", "Doc")
    with every_die(ward, 2):
        dose = await ward.ana.heal(target="Falke", source="narcotics")
        await ward.gm.fight_next()
        assert "Held" in ward.last
        await ward.gm.confirm(dose)
    assert ward.hp("Falke") == 4


async def test_an_iv_gives_1_hp_every_second_turn_and_25_in_all(ward):
    await do(ward, "gm_set", hp=40)
    await ward.fight("Falke")
    await do(ward, "heal", source="iv")
    for hp in (40, 41, 41, 42, 42):
        await turn(ward)
        assert ward.hp("Falke") == hp
    await ward.restart()
    await ward.gm.fight_end()
    assert ward.hp("Falke") == 65


async def test_outside_a_fight_all_is_given_at_once_and_an_iv_is_no_use_at_red(ward):
    await do(ward, "gm_set", hp=25)
    await do(ward, "character_stock", target="Doc", item="iv", count=1)
    assert refused(await ward.gm.heal(target="Falke", source="iv", by="Doc"))
    await do(ward, "heal", 1, 2, 3, 4, source="narcotics")
    assert ward.hp("Falke") == 35
    await do(ward, "heal", source="iv", by="Doc")
    assert (ward.hp("Falke"), ward.stored("Doc", "stock")) == (60, {"iv": 0})
