import re

import pytest


@pytest.fixture
async def prompt(band):
    await band.gm("damage", target="Bob", amount="11")
    return band.last


async def test_an_adventurer_shows_the_dice_that_made_them(game):
    game.roll(2, 5, 4, 6)
    card = await game.sam("create adventurer", name="Bob", strength=2)
    assert "(2 dropped, 5, 4, 6) = 15 + 2 Feats of Strength = 17 HP" in card and game.hp("Bob") == 17


async def test_a_hit_to_1_hp_asks_the_gm_and_the_penalties_reach_the_sheet_and_turn_card(band, prompt):
    assert prompt.pings == [band.gm.id] and prompt.colour == 0xE74C3C
    assert (await band.sam.tap(prompt, "Waive")).refuses("Only a GM")
    await band.restart()
    await band.gm.pick(prompt, "lost_eye")
    assert "Closed" in prompt and prompt.controls == []
    totals = "−3 to hit · −3 to perception · −2 to other rolls"
    await band.fight("Bob")
    assert totals in await band.sam("sheet") and totals in await band.gm("fight next")
    assert "−2 on all rolls" in await band.gm("wound adapt", target="Bob", wound="lost_eye")
    await band.gm("wound cure", target="Bob", wound="Lost eye · adapted")
    assert band.stored("Bob", "wounds") == []


async def test_the_prompt_can_be_rolled_named_waived_or_answered_by_command(band, prompt):
    band.roll(2)
    assert "Untreated, Bob dies tonight." in await band.gm.tap(prompt, "Roll for it")
    await band.gm("undo")
    await band.gm.fill(await band.gm.tap(prompt, "Name another"), name="Crushed hand", hit="-3", drain="1")
    (wound,) = band.stored("Bob", "wounds")
    assert (wound["kind"], wound["name"], wound["hit"], wound["drain"]) == ("custom", "Crushed hand", 3, 1)
    await band.gm("undo")
    await band.gm.tap(prompt, "Waive")
    assert band.stored("Bob", "wounds", "wounds_owed") == ([], 0)
    await band.gm("undo")
    await band.gm("wound add", target="Bob", kind="infected")
    assert "Closed" in prompt


async def test_undoing_the_hit_takes_the_prompt_and_the_penalty_with_it(band, prompt):
    await band.gm("undo")
    assert "was undone" in prompt and "−2" not in await band.sam("sheet")
    assert "Nothing is waiting" in await band.gm("gm inbox")


async def test_a_creatures_prompt_is_the_gms_alone_and_leaves_no_gap_in_the_numbers(band):
    card = await band.gm("damage", target="Wolf", amount="9")
    assert band.last.id == card.id and "Wound" not in card and "Hurt" in card and card.colour == 0xE67E22
    assert card.buttons == ["Undo"] and (await band.gm("damage", target="Bob", amount="1")).number == card.number + 1
    assert "Waive" in (await band.gm("sheet", target="Wolf")).buttons
    private = await band.gm.tap(await band.gm("gm inbox"), f"Answer #{card.number}")
    assert (await band.gm.pick(private, "lost_limb")).private
    assert "limb" not in await band.sam("sheet", target="Wolf") and card.message.edited_at is None
    assert await band.sam.suggest("treat", "wound", target="Wolf") == {}


async def test_removing_a_wound_waits_for_the_gm_in_every_mode(band):
    await band.gm("gm settings", confirm="off")
    for kind in ("lost_sight", "infected"):
        await band.gm("wound add", target="Bob", kind=kind)
    band.roll(7, 15)
    assert "d20 (7) + 3 = 10 against DC 10" in await band.ana("treat", target="Bob")
    assert band.stored("Bob", "treated")
    assert (await band.ana("treat", target="Bob", wound="lost_sight")).refuses("Give dc")
    cards = [
        await band.ana("treat", target="Bob", wound="lost_sight", dc=18),
        await band.ana("heal", target="Bob", amount="2", cures="infected"),
    ]
    assert len(band.stored("Bob", "wounds")) == 2
    for card in cards:
        await band.gm.react(card)
    assert band.stored("Bob", "wounds") == []


async def test_each_game_refuses_the_others_commands_and_suggests_its_own(band):
    for command, right in [
        ("stabilize", "/treat"),
        ("deathsave", "no death saves"),
        ("character levelup", "no levels"),
    ]:
        assert (await band.gm(command, target="Bob")).refuses(right)
    assert (await band.gm("heal", target="Bob", source="stim_pack", amount="3")).refuses("/treat")
    await band.sam("create operator", name="Falke", con=11)
    assert list(await band.sam.suggest("heal", "source", target="Bob")) == ["magic"]
    assert "magic" not in await band.sam.suggest("heal", "source", target="Falke")
    band.roll(2, 3)
    card = await band.gm("damage", target="Bob, Falke", amount="1d6 acid", crit=True)
    assert (band.hp("Bob"), band.hp("Falke")) == (10, 16) and "change nothing" in card
    await band.gm("rest long")
    assert (band.hp("Bob"), band.hp("Falke")) == (11, 21)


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
