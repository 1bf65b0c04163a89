"""/catchup and /log say what matters first, and cut nothing so that it is false."""

import re

from bot.cards import text
from tests.dice import every_die
from tests.reading import says


def section(card, title):
    return next((embed.description for embed in card.message.embeds if embed.title == title), "")


async def test_what_you_owe_and_what_befell_you_come_first_and_set_up_is_folded(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm("weapon add", target="party", name="M4", damage="1d6")
    await squad.gm("fight next")
    await squad.gm("damage", target="Doc", amount="2")
    await squad.gm("damage", target="Falke", amount="3")
    card = await squad.sam("catchup")
    assert [embed.title for embed in card.message.embeds] == [
        "What you owe",
        "What befell you",
        "Since you last acted",
        "The party",
    ]
    assert "Falke takes 3" in section(card, "What befell you") and "Doc" not in section(card, "What befell you")
    assert says(card, "Doc takes 2", "4 entries of set-up") and "is armed" not in card and "joins" not in card


async def test_a_turn_that_timed_out_is_told_to_its_player(squad):
    await squad.gm("gm settings", turn_hours=2)
    await squad.fight("Falke", "Guard 1")
    await squad.gm("fight next")
    await squad.hours(2)
    assert "Falke's time ran out" in section(await squad.sam("catchup"), "What befell you")


async def test_the_rejection_of_your_own_roll_is_told(squad):
    first = await squad.sam("damage", target="Guard 1", amount="3")
    await squad.sam("condition add", target="Falke", name="Marked")
    await squad.gm.react(first, "❌")
    befell = section(await squad.sam("catchup"), "What befell you")
    assert f"#{first.number}" in befell and "rejected by Kit" in befell and "Marked" not in befell


async def test_a_long_line_is_cut_between_characters_and_the_entry_opens_whole(game):
    for n in range(1, 21):
        await game.gm("create operator", name=f"Private {n}", con=10, max_hp=100 + n)
    with every_die(game, 3):
        hit = await game.gm("damage", target="party", amount="2d6 force", save="dex", dc=12)
    assert hit.text.count("Force also counts") == 1

    log = await game.sam("log")
    line = log.message.embeds[0].description.splitlines()[1]
    shown = re.findall(r"Private (\d+): now (\d+)/(\d+)", line)
    assert shown and all(int(n) + 100 == int(maximum) == int(hp) + 6 for n, hp, maximum in shown)
    assert f"and {20 - len(shown)} more" in line and "…" not in line and "Force also" not in log

    for whole in (await game.sam.pick(log, str(hit.number)), await game.sam("log", entry=hit.number)):
        assert whole.private and all(f"now {94 + n}/{100 + n}" in whole for n in range(1, 21))


async def test_an_entry_opens_only_as_far_as_its_reader_may_know_it(squad):
    secret = await squad.gm("gm set", target="Guard 1", hp=13)
    hit = await squad.gm("damage", target="Guard 1", amount="5")
    assert (await squad.sam("log", entry=secret.number)).refuses("no entry")
    assert "10/20" not in await squad.sam("log", entry=hit.number) and "10/20" in await squad.gm(
        "log", entry=hit.number
    )


def test_words_about_several_things_are_never_spliced():
    line = " · ".join(f"Guard {n}: now {n}/24" for n in range(1, 30))
    clipped = text.clip(line, 100)
    assert len(clipped) <= 100 and line.startswith(clipped.removesuffix("…"))


async def test_catchup_keeps_a_hit_on_ones_own_character_after_a_plain_roll(squad):
    await squad.gm("damage", target="Falke", amount="9")
    squad.roll(1)
    await squad.sam("roll", dice="d6")
    card = await squad.sam("catchup")
    assert "Falke takes 9" in card and "Nothing has happened" not in card


async def test_catchup_folds_quiet_turns_and_keeps_the_hit_that_downed_one(squad):
    await squad.gm("create hostile", name="Guard", hp=20, count=22)
    await squad.fight("Falke")
    await squad.gm("fight join", target="Guard 1-25", initiative=20)
    await squad.gm("fight next")
    await squad.gm("damage", target="Falke", amount="40")
    for _ in range(25):
        await squad.gm("fight next")
    card = await squad.sam("catchup")
    assert "Falke takes 40" in card and sum("Guard" in line for line in card.text.splitlines()) < 8


async def test_catchup_keeps_what_befell_ones_own_among_many_hits_on_others(band):
    await band.gm("damage", target="Bob", amount="3")
    for _ in range(12):
        await band.gm("damage", target="Mira", amount="1")
        await band.gm("heal", target="Mira", amount="1")
    assert "Bob takes 3" in await band.sam("catchup")


async def test_catchup_has_the_button_for_what_is_owed(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Falke", "Doc")
    await squad.gm("fight next")
    card = await squad.sam("catchup")
    assert "Roll death save" in card.buttons and "Roll death save" not in (await squad.ana("catchup")).buttons
    squad.roll(12)
    save = await squad.sam.tap(card, "Roll death save")
    await squad.gm.react(save)
    assert not save.private and squad.stored("Falke", "successes") == 1


async def test_catchup_tells_a_player_to_join_the_fight(squad):
    await squad.fight("Guard 1")
    card = await squad.sam("catchup")
    assert "not holding anyone up" not in card and re.search(r"\b[Jj]oin\b", card.text)
    await squad.sam("fight join", initiative=3)
    assert "not holding anyone up" in await squad.sam("catchup")


async def test_catching_up_after_a_groups_attack_tells_your_own_damage_and_fall_first(armed):
    await armed.gm("gm set", target="Doc", hp=3)
    await armed.gm("fight next")
    await armed.gm("attack", by="Guard 1-3", target="Falke, Doc")
    own = (await armed.ana("catchup")).message.embeds[1]
    detail = own.description.splitlines()[-1]
    assert own.title == "What befell you" and "Falke" not in detail
    assert re.search(r"Doc is hit for 4 .*0/22.*Dying.*Bleed", detail), detail


async def test_catching_up_after_an_enemys_turn_does_not_give_its_state_as_yours(party):
    await party.gm("create monster", kind="Giant Spider", name="Spider")
    await party.fight("Spider", "Ogre", "Tor")
    await party.gm("fight next")
    party.roll(1)
    await party.gm("cast", by="Spider", spell="Vicious Mockery", target="Tor", slot=0, damage="1")
    for _ in range(3):
        await party.gm("fight next")
    own = (await party.sam("catchup")).message.embeds[1].description
    assert own.splitlines()[-1] == "└ Tor is no longer under Vicious Mockery · by Kit"


async def test_the_log_pages_and_says_who_rolled_and_who_confirmed(squad):
    squad.roll(5)
    await squad.gm.react(await squad.sam("damage", target="Doc", amount="1d6"))
    for _ in range(10):
        await squad.gm("damage", target="Falke", amount="1")
    assert "1d6 (5) = 5 · now 17/22 Green · rolled by Sam · confirmed by Kit" in await squad.ana("log", target="Doc")
    log = await squad.ana("log")
    assert log.private and log.buttons == ["Older"] and "Doc" not in log
    await squad.ana.tap(log, "Older")
    assert log.buttons == ["Newer"] and "Doc takes 5" in log and "Guard" not in log
    await squad.ana.tap(log, "Newer")
    assert "#14" in log and "#5" in log and log.buttons == ["Older"]
