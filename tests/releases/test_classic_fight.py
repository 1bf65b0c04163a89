"""A fight of 0.3.0, with a Rage, a Hex, a waiting Sneak Attack and an open Shield. Its dice are never rolled again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.dice import every_die
from tests.reading import conditions

FOLDER = Path(__file__).parent / "0.3.0"
CARDS = json.loads((FOLDER / "classic-fight.json").read_bytes())
GREATAXE, BEAMS, SNEAK_ATTACK = 7 + 3 + 2, (8 + 3) + (9 + 4), 5 + 4 + (2 + 3 + 4)
OGRE = 200 - 30 - GREATAXE - BEAMS


@pytest.fixture
async def fight(game):
    await game.bot.journal.database.close()
    shutil.copyfile(FOLDER / "classic-fight.sqlite", game.database)
    await game.restart(away=3600)
    return game


async def test_the_waiting_sneak_attack_counts_with_its_own_dice(fight):
    await fight.gm.react(next(post for post in fight.posts() if post.reactions))
    assert fight.hp("Ogre") == OGRE - SNEAK_ATTACK


async def test_the_open_shield_turns_the_blow_and_its_button_is_the_same(fight):
    assert fight.hp("Mira") == 22 - (5 + 6 + 4)
    news = await fight.ana("catchup")
    (button,) = [control for control in news.controls if control["custom_id"].partition("~")[0] == CARDS["shield"]]
    await fight.ana.tap(news, button["label"])
    assert (fight.hp("Mira"), fight.stored("Mira", "slots")["1"]) == (22, 3)


async def test_a_fix_plays_the_rage_and_the_hex_again_with_their_own_dice(fight):
    await fight.gm.tap(await fight.gm("fix", entry=CARDS["mistake"]), "Apply")
    assert fight.hp("Ogre") == OGRE + 30


async def test_the_rage_and_the_hex_go_on(fight):
    assert "Rage" in conditions(fight, "Tor") and "Hex" in conditions(fight, "Ogre")
    await fight.gm("damage", target="Tor", amount="10 slashing")
    with every_die(fight, 9):
        await fight.gm("cast", by="Vex", spell="Eldritch Blast", target="Ogre")
    assert (fight.hp("Tor"), fight.hp("Ogre")) == (40 - 5, OGRE - 2 * (9 + 6))
