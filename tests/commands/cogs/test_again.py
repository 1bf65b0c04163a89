"""Again repeats an attack only when that would work, and says what it will do."""

import pytest

from tests.dice import every_die
from tests.reading import says


def again(card):
    return next((label for label in card.labels if label.startswith("Again")), None)


async def next_round(game, turns):
    for _ in range(turns):
        turn = await game.gm("fight next")
    return turn


@pytest.fixture
async def volley(armed):
    """It is the Guards' turn, and each has shot one of Falke, Doc and Wren for 4."""
    await armed.ana("create operator", name="Wren", con=10)
    await armed.gm("fight join", target="Wren", initiative=9)
    await armed.gm("fight next")
    armed.card = await armed.gm("attack", by="Guard 1-3", target="Falke, Doc, Wren")
    return armed


async def test_a_groups_again_leaves_out_a_target_who_has_gone_down(volley):
    await volley.gm("gm set", target="Doc", hp=0)
    before = volley.hp("Falke") + volley.hp("Wren")
    card = await volley.gm.tap(volley.card, "Again")
    assert volley.stored("Doc", "failures") == 0 and "Doc" not in card
    assert volley.hp("Falke") + volley.hp("Wren") < before


async def test_a_groups_again_after_one_of_it_has_died_is_an_ordinary_attack_by_the_rest(volley):
    await volley.gm("damage", target="Guard 2", amount="99")
    turn = await next_round(volley, 4)
    card = await volley.gm.tap(turn, "Again")
    assert says(card, "Guard 1: AK", "Guard 3: AK") and "Guard 2:" not in card and "out of turn" not in card


async def test_again_keeps_its_place_after_attack(armed):
    card = await armed.sam("attack", target="Guard 1")
    turn = await next_round(armed, 3)
    assert card.buttons[:2] == turn.buttons[:2] == ["Attack", "Again"]


async def test_again_is_not_offered_at_the_dead(armed):
    card = await armed.sam("attack", target="Guard 1")
    await armed.gm("gm set", target="Guard 1", hp=1)
    assert not again(await armed.sam.tap(card, "Again"))
    assert not again(await next_round(armed, 3))


async def test_again_is_not_offered_for_a_spent_breath_and_names_a_multiattack(party):
    await party.gm("create monster", kind="Red Dragon Wyrmling", name="Ember")
    await party.gm("character edit", target="Tor", field="max_hp", value="500")
    await party.gm("gm set", target="Tor", hp=500)
    await party.fight("Ember", "Tor")
    await party.gm("fight next")
    with every_die(party, 1):
        assert not again(await party.gm("attack", by="Ember", target="Tor", weapon="Fire Breath"))
        assert not again(await next_round(party, 2))
        card = await party.gm("attack", by="Ember", target="Tor", weapon="Multiattack")
        assert again(card) == again(await next_round(party, 2)) == "Again: Multiattack at Tor"


async def test_again_is_not_offered_for_a_jammed_weapon(armed):
    await armed.gm("gm settings", misfires="track")
    armed.roll(1, 30)
    card = await armed.sam("attack", target="Guard 1", weapon="M4")
    assert "Clear jam" in card.buttons and "Again" not in card.buttons


async def test_again_is_not_offered_at_someone_in_full_cover(armed):
    await armed.sam("attack", target="Guard 1", weapon="M4")
    assert "Again" not in (await armed.gm("condition add", target="Guard 1", name="Full cover")).buttons
