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
