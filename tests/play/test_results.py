import re

import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, shows


async def test_a_hurt_adventurer_keeps_their_penalty_when_helping_an_operator(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.ana("create adventurer", name="Ivy", hp=13)
    await squad.gm("gm set", target="Ivy", hp=3)
    await squad.gm("gm set", target="Falke", hp=0)
    with every_die(squad, 2):
        card = await squad.ana("stabilize", target="Falke", by="Ivy", roll=10)
        assert squad.stored("Falke", "state") == "dying" and shows(card, 8)
        await squad.ana("heal", target="Falke", by="Ivy", source="trauma_kit", roll=16)
        assert squad.hp("Falke") == 0
        await squad.ana("stabilize", target="Falke", by="Ivy", roll=12)
    assert squad.stored("Falke", "state") == "stable"


async def test_in_a_group_each_spends_the_hit_dice_that_they_have(squad):
    await squad.gm("gm set", target="Falke", hp=27)
    await squad.gm("gm set", target="Doc", hp=17)
    assert (await squad.gm("rest short", target="Doc", hit_dice=2)).refuses("1 Hit Die")
    with every_die(squad, 2):
        await squad.gm("rest short", hit_dice=2)
        assert [squad.stored(name, "hp", "hit_dice") for name in ("Falke", "Doc")] == [(31, 1), (20, 0)]
        await squad.gm("rest short", hit_dice=2)
    assert [squad.stored(name, "hp", "hit_dice") for name in ("Falke", "Doc")] == [(33, 0), (20, 0)]


async def test_a_group_heal_that_cures_heals_those_without_the_wound_too(band):
    for name in ("Bob", "Mira"):
        await band.gm("gm set", target=name, hp=6)
    await band.gm("wound add", target="Bob", kind="lost_eye")
    await band.gm("heal", target="party", amount="3", cures="lost_eye")
    assert [band.stored(name, "hp", "wounds") for name in ("Bob", "Mira")] == [(9, []), (9, [])]


@pytest.mark.parametrize(("kind", "once", "twice"), [("lost_sight", "−4", "−8"), ("lost_hearing", "−2", "−4")])
async def test_a_sense_is_lost_only_once(band, kind, once, twice):
    for _ in range(2):
        await band.gm("wound add", target="Bob", kind=kind)
    sheet = await band.sam("sheet")
    assert f"{once} to perception" in sheet and twice not in sheet


async def test_a_rolled_repeat_of_a_lost_sense_is_rolled_again(band):
    for faces in ((4,), (5,), (4, 5, 4, 1), (1,)):
        band.roll(*faces)
        await band.gm("wound add", target="Bob", kind="roll")
    kinds = [wound["kind"] for wound in band.stored("Bob", "wounds")]
    assert kinds == ["lost_sight", "lost_hearing", "lost_limb", "lost_limb"]


@pytest.fixture
async def pair(game):
    """Sam's Ace and Bolt, both at 16/20. Bolt is his current one."""
    await game.gm("gm settings", confirm="off")
    for name in ("Ace", "Bolt"):
        await game.sam("create operator", name=name, con=10)
        await game.gm("gm set", target=name, hp=16)
    return game


async def test_a_death_save_is_for_ones_character_whose_turn_it_is(pair):
    await pair.gm("gm set", target="Ace", hp=0)
    await pair.fight("Ace", "Bolt")
    await pair.gm("fight next")
    await pair.sam("deathsave", roll=12)
    assert pair.stored("Ace", "successes") == 1


async def test_me_is_whoever_of_ones_own_is_acting_in_this_channel_or_else_the_current_one(pair):
    await pair.gm("create hostile", name="Guard", hp=9)
    await pair.fight("Ace", "Guard")
    await pair.gm("fight next")
    await pair.sam("heal", target="me", amount="1")
    assert (pair.hp("Ace"), pair.hp("Bolt")) == (17, 16)
    await pair.sam("heal", channel=pair.guild.create_text_channel("other"), target="me", amount="1")
    await pair.sam("fight next")
    await pair.sam("heal", target="me", amount="1")
    assert (pair.hp("Ace"), pair.hp("Bolt")) == (17, 18)


async def test_the_helper_is_ones_character_whose_turn_it_is(pair):
    for name in ("Ace", "Bolt"):
        await pair.gm("character stock", target=name, item="stim_pack", count=2)
    await pair.fight("Ace", "Bolt")
    await pair.gm("fight next")
    await pair.sam("heal", target="Bolt", source="stim_pack", amount="1")
    assert [pair.stored(name, "stock")["stim_pack"] for name in ("Ace", "Bolt")] == [1, 2]


async def test_a_player_with_two_characters_is_asked_whose_hit_die(pair):
    rest = await pair.gm("rest short")
    with every_die(pair, 3) as rolled:
        question = await pair.sam.tap(rest, "Spend a Hit Die")
        assert not rolled and question.private
        options = [option for item in question.controls for option in item.get("options", ())]
        await pair.sam.pick(question, next(option["value"] for option in options if "Ace" in option["label"]))
    assert (pair.hp("Ace"), pair.hp("Bolt")) == (19, 16)


@pytest.mark.parametrize(("own", "other"), [("Falke", "Doc"), ("Bob", "Mira")])
async def test_a_condition_gained_on_ones_own_turn_lasts_through_the_next(squad, band, own, other):
    await squad.fight(own, other)
    await squad.gm("fight next")
    for name in (own, other):
        await squad.gm("condition add", target=name, name="Hasted", rounds=1)
    await squad.restart()
    held = []
    for _ in range(3):
        await squad.gm("fight next")
        held.append([name for name in (own, other) if conditions(squad, name)])
    assert held == [[own, other], [own], []]


@pytest.mark.parametrize(
    ("command", "option", "rest"),
    [("treat", "wound", {"dc": 12, "roll": 15}), ("treat", "wound", {}), ("heal", "cures", {"amount": "1"})],
)
async def test_a_player_gets_one_answer_whichever_wound_of_a_creature_they_guess(band, command, option, rest):
    await band.gm("wound add", target="Wolf", kind="lost_eye")
    answers = set()
    for kind in ("lost_eye", "lost_limb", "lost_sight"):
        card = await band.ana(command, target="Wolf", **{option: kind}, **rest)
        answers.add((card.private, re.sub(r"(?i)#\d+|lost[ _\\]+[a-z]+", "", card.text)))
        if not card.private:
            await band.gm.react(card, "❌")
    assert len(answers) == 1


async def test_a_players_dc_below_the_default_waits_under_key(band):
    await band.gm("gm settings", confirm="key")
    for dc, waits in ((0, True), (9, True), (10, False), (15, False)):
        band.roll(15)
        card = await band.ana("treat", target="Bob", dc=dc)
        assert ("Waiting" in card, band.stored("Bob", "treated")) == (waits, not waits), dc
        await band.gm("undo")


async def is_gm(person):
    return not refused(await person("gm inbox"))


@pytest.mark.parametrize("everyone", [True, False], ids=["everyone", "a role that the caller lacks"])
async def test_a_risky_gm_role_is_asked_about_first(game, everyone):
    role = game.guild.default_role if everyone else game.guild.create_role("Referee")
    holder = game.sam if everyone else game.member("Lee", roles=[role])
    question = await game.gm("gm settings", role=role)
    assert question.private and question.buttons == ["Use that role", "Cancel"]
    await game.gm.tap(question, "Cancel")
    assert (await is_gm(game.gm), await is_gm(holder)) == (True, False)
    question = await game.gm("gm settings", role=role)
    await game.restart()
    await game.gm.tap(question, "Use that role")
    assert (await is_gm(game.gm), await is_gm(holder)) == (everyone, True)


async def test_a_role_that_the_caller_holds_is_used_at_once(game):
    master = game.member("Lee", roles=[game.guild.create_role("DM")])
    assert "Use that role" not in (await game.gm("gm settings", role=game.guild.roles["GM"])).buttons
    assert not await is_gm(master)
