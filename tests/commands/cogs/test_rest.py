import pytest

from tests.dice import every_die
from tests.reading import says
from tests.simulator.helpers import told_privately


@pytest.mark.parametrize("command", ["fight end", "rest long"])
async def test_only_the_gm_is_warned_of_a_creatures_wound_prompt(band, command):
    if command == "fight end":
        await band.fight("Bob", "Wolf")
    await band.gm("damage", target="Wolf", amount="9")
    card = await band.gm(command)
    assert told_privately(card, "Wolf", "wound")
    assert not any(says(post, "Wolf", "wound") for post in band.posts())


async def test_the_gm_is_told_which_of_their_hurt_characters_a_night_missed(band):
    await band.gm("create creature", name="Pip", role="sidekick")
    await band.gm("damage", target="Pip", amount="1")
    night = await band.gm("rest long")
    assert told_privately(night, "Pip") and not told_privately(night, "Wolf")
    assert band.hp("Pip") == 4 and "Pip" not in night
    assert not told_privately(await band.gm("rest long", target="party, Pip"), "Pip") and band.hp("Pip") == 5


async def test_waiting_says_that_only_nights_count_daily_losses(band):
    await band.gm("wound add", target="Bob", kind="ruptured_organ")
    card = await band.gm("rest wait", hours=72)
    assert band.hp("Bob") == 12
    assert any("night" in line and "loss" in line for line in card.text.lower().splitlines()), card


async def test_in_a_group_each_spends_the_hit_dice_that_they_have(squad):
    await squad.gm("gm set", target="Falke", hp=27)
    await squad.gm("gm set", target="Doc", hp=17)
    assert (await squad.gm("rest short", target="Doc", hit_dice=2)).refuses("1 Hit Die")
    with every_die(squad, 2):
        await squad.gm("rest short", hit_dice=2)
        assert [squad.stored(name, "hp", "hit_dice") for name in ("Falke", "Doc")] == [(31, 1), (20, 0)]
        await squad.gm("rest short", hit_dice=2)
    assert [squad.stored(name, "hp", "hit_dice") for name in ("Falke", "Doc")] == [(33, 0), (20, 0)]


async def test_a_player_with_two_characters_is_asked_whose_hit_die(pair):
    rest = await pair.gm("rest short")
    with every_die(pair, 3) as rolled:
        question = await pair.sam.tap(rest, "Spend a Hit Die")
        assert not rolled and question.private
        options = [option for item in question.controls for option in item.get("options", ())]
        await pair.sam.pick(question, next(option["value"] for option in options if "Ace" in option["label"]))
    assert (pair.hp("Ace"), pair.hp("Bolt")) == (19, 16)
