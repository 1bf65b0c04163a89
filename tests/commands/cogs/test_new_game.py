"""A game that the bot and the cogs have never heard of, played through the real commands."""

from unittest.mock import patch

import pytest

from rules import games
from rules.core.actions import Action
from rules.core.game import Game
from tests import skirmish
from tests.dice import every_die
from tests.reading import conditions, says
from tests.simulator.forms import fields, submit
from tests.simulator.helpers import exported


@pytest.fixture
async def duel(game):
    """Sam's Ada (12 HP) and Ana's Bo (30 HP), against an Ogre (40 HP). Everyone has AC 10."""
    with patch.dict(games.GAMES), patch.dict(games._SHEETS):
        games.register(skirmish.GAME)
        await game.bring_in(
            {"rules": "skirmish", "name": "Ada", "hp": 12, "max_hp": 12, "player": str(game.sam.id)},
            {"rules": "skirmish", "name": "Bo", "hp": 30, "max_hp": 30, "player": str(game.ana.id)},
            {"rules": "skirmish", "name": "Ogre", "hp": 40, "max_hp": 40, "monster": True, "death_saves": False},
        )
        yield game


async def test_it_attacks_saves_falls_and_dies(duel):
    await duel.fight("Ogre", "Ada")
    await duel.gm("fight next")
    duel.roll(6, 8)
    assert says(await duel.gm("attack", target="Ada"), "Ogre hits Ada for 10 slashing", "2/12", "Bloodied")
    duel.roll(9)
    assert "Ada fails a CON save" in await duel.sam("save", target="me", ability="con", dc=10)
    duel.roll(12, 1)
    assert says(await duel.gm("attack", target="Ada"), "Downed", "0/12")

    turn = await duel.gm("fight next")
    duel.roll(1)
    await duel.gm.react(await duel.sam.tap(turn, "Roll death save"))
    assert duel.stored("Ada", "state", "failures") == ("dying", 2)
    await duel.restart()
    assert "Ada is dead" in await duel.gm("damage", target="Ada", amount="1 necrotic")
    await duel.gm("undo")
    assert duel.stored("Ada", "state") == "dying"


async def test_its_turn_card_offers_its_attacks_and_nothing_of_firearms(duel):
    await duel.fight("Ada", "Ogre")
    form = await duel.sam.tap(await duel.gm("fight next"), "Attack")
    assert list(fields(form)) == ["target", "weapon", "extras"]
    duel.roll(15, 3)
    card = await submit(duel.sam, form)
    await duel.gm.react(card)
    assert "Ada hits Ogre for 5 slashing" in card and "35" not in card and duel.hp("Ogre") == 35
    assert (await duel.sam("attack", target="Ogre", mode="burst")).refuses("Skirmish, which has no mode")


async def test_an_actor_is_changed_once_for_all_targets_and_one_undo_takes_it_back(duel):
    await duel.gm("gm set", target="Ogre", hp=20)
    duel.roll(15, 4, 15, 2)
    await duel.gm("attack", by="Ogre", weapon="Leech", target="Ada, Bo")
    assert (duel.hp("Ada"), duel.hp("Bo"), duel.hp("Ogre")) == (8, 28, 26)
    await duel.gm("undo")
    assert (duel.hp("Ada"), duel.hp("Bo"), duel.hp("Ogre")) == (12, 30, 20)


async def test_it_can_fight_a_character_of_another_5e_game(duel):
    await duel.gm("create hostile", name="Guard", hp=20, dr=2)
    duel.roll(15, 3)
    await duel.gm("attack", by="Ada", target="Guard")
    assert duel.hp("Guard") == 17


@pytest.fixture
async def round_(duel):
    """It is the Ogre's turn. Ada's and Bo's follow."""
    await duel.fight("Ogre", "Ada", "Bo")
    await duel.gm("fight next")
    return duel


async def turns_until_free(game, name):
    for turns in range(1, 9):
        await game.gm("fight next")
        if not conditions(game, name):
            return turns
    return None


async def test_a_condition_ends_when_its_sources_next_turn_starts(round_):
    with every_die(round_, 2):
        await round_.gm("attack", weapon="Flare", target="Ada")
    assert await turns_until_free(round_, "Ada") == 3
    assert "Ada is no longer Blinded" in round_.last
    await round_.gm("undo")
    assert "Blinded" in conditions(round_, "Ada")


async def test_one_that_ends_with_its_sources_next_turn_outlasts_the_turn_that_gave_it(round_):
    with every_die(round_, 15):
        await round_.gm("attack", weapon="Jinx", target="Ada")
    assert await turns_until_free(round_, "Ada") == 4


async def test_if_its_source_dies_the_bearers_own_turn_ends_it(round_):
    with every_die(round_, 2):
        await round_.gm("attack", weapon="Flare", target="Bo")
    await round_.gm("damage", target="Ogre", amount="40")
    assert await turns_until_free(round_, "Bo") == 2


async def test_a_save_is_repeated_as_each_of_the_bearers_turns_ends(round_):
    round_.roll(11)
    await round_.gm("attack", weapon="Stare", target="Ada")
    round_.roll(11, 12)
    assert await turns_until_free(round_, "Ada") == 5


async def test_a_fix_that_moves_a_condition_also_ends_it_on_time(round_):
    with every_die(round_, 2):
        slip = await round_.gm("attack", weapon="Flare", target="Ada")
    await turns_until_free(round_, "Ada")
    await round_.gm.tap(await round_.gm("fix", entry=slip.number, target="Bo"), "Apply")
    assert (round_.hp("Ada"), round_.hp("Bo"), conditions(round_, "Bo")) == (12, 26, {})


async def test_an_export_keeps_the_ending_and_not_the_sources_id(round_):
    with every_die(round_, 2):
        await round_.gm("attack", weapon="Flare", target="Ada")
    (blinded,) = (await exported(round_))["Ada"]["conditions"]
    assert blinded["ends"]["at"] == "start" and "source" not in blinded
    await round_.gm("fight end")
    assert not conditions(round_, "Ada")


def test_no_game_can_take_the_stored_name_of_anothers_action():
    class Smite(Action):
        kind: str = "attack"

    with patch.dict(games._SHEETS), pytest.raises(ValueError, match="both have the kind 'attack'"):
        games.register(Game(skirmish.Skirmisher, (), {}, (Smite,)))
