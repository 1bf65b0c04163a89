"""Two enemies that differ only in their numbers must look the same to a player, by every route."""

import logging
import random
import re

import discord
import pytest

from tests.simulator.game import Game, Seen


def shown(answer):
    """A message's text, or a form without the id that is new each time."""
    return answer.text if isinstance(answer, Seen) else {**answer.modal, "custom_id": None}


async def what_a_player_sees(path, create, amounts):
    game = Game(path)
    await game.start()
    try:
        game.dice.otherwise = random.Random(5)
        await game.sam("create operator", name="Falke", con=10)
        await game.gm(create[0], name="Foe", **create[1])
        board = await game.fight("Foe", "Falke")
        await game.gm("fight next")
        seen = []
        for command, options in [
            *[("damage", {"amount": amount}) for amount in (*amounts, "999")],
            ("heal", {"amount": "0"}),
            *[(command, {}) for command in ("sheet", "log", "stabilize", "treat", "deathsave", "rest long")],
        ]:
            card = await game.sam(command, target="Foe", **options)
            seen.append((card.text, card.message.embeds and card.colour))
            if card.reactions:
                await game.gm.react(card, "❌" if "999" in card else "✅")
        await game.env.advance_time(11)
        await game.gm("gm settings", confirm="off")
        await game.gm("character edit", target="Foe", initiative=3)
        for command, options in [
            ("damage", {"amount": amounts[-1]}),
            ("undo", None),
            ("heal", {"amount": "1", "source": "stim_pack"}),
        ]:
            seen.append((await game.sam(command, **({} if options is None else {"target": "Foe", **options}))).text)
        for command, word in (("squad", "Falke"), ("log", "Foe"), ("catchup", "Falke"), ("recap", "Falke")):
            card = await game.sam(command)
            assert card.message.embeds and word in card
            seen.append(card.text)
        seen += [shown(await game.sam.tap(board, label)) for label in ("Damage", "Heal", "My sheet")]
        seen += [await game.sam.suggest(command, "target") for command in ("damage", "heal", "sheet", "log")]
        await game.gm("squad")
        await game.gm("fight end")
        return re.sub(r"\d{15,}", "id", repr([seen, [(post.text, post.colour, post.buttons) for post in game.posts()]]))
    finally:
        await game.stop()


@pytest.mark.parametrize(
    ("one", "other", "amounts"),
    [
        (
            ("create hostile", {"hp": 77, "dr": 1}),
            ("create hostile", {"hp": 131, "dr": 6, "resist": "fire"}),
            ("2d4", "4 fire"),
        ),
        (
            ("create creature", {"role": "common", "hp": 7}),
            ("create creature", {"role": "mythic", "hp": 10}),
            ("6", "0"),
        ),
    ],
    ids=["hostile", "creature at 1 HP"],
)
async def test_an_enemys_numbers_leave_no_trace(tmp_path, caplog, monkeypatch, one, other, amounts):
    monkeypatch.setattr("bot.posting.FOLD", 0)
    first = await what_a_player_sees(tmp_path / "one.db", one, amounts)
    assert "Foe is hit for" in first
    assert first == await what_a_player_sees(tmp_path / "other.db", other, amounts)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


async def test_a_save_against_an_enemy_shows_no_dc(squad):
    squad.roll(1, 3)
    card = await squad.gm("damage", target="Guard 1", amount="9 cold")
    assert "CON save: failed, Slowed" in card and "7" not in card
    assert "against DC 7" in await squad.gm("log")


async def test_only_a_gm_learns_when_a_stable_casualty_wakes(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    squad.roll(2)
    card = await squad.gm("stabilize", target="Falke", roll=15)
    assert "In 2 hours" in await squad.gm("sheet", target="Falke")
    assert all("hour" not in seen for seen in (card, await squad.sam("sheet"), await squad.sam("log")))
    for hours in (1, 2):
        waiting = await squad.sam("rest wait", hours=hours)
        assert "0/34" in waiting and "onscious" not in waiting
        await squad.sam("undo")


async def test_a_creatures_wound_prompt_brings_no_public_reminder(band):
    await band.gm("gm settings", turn_hours=2)
    hit = await band.gm("damage", target="Wolf", amount="9")
    await band.hours(5)
    assert band.last.id == hit.id and "Wolf" in await band.gm("gm inbox")


async def test_a_player_reads_nothing_from_a_channel_that_they_cannot_see(squad):
    guild = squad.guild
    hidden, shown = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
    people = {guild.default_role: hidden, guild.roles["GM"]: shown, squad.ana.actor: shown}
    screen = guild.create_text_channel("behind-the-screen", overwrites=people)
    await squad.gm("condition add", channel=screen, target="Guard 1", name="Traitor")
    await squad.gm("condition add", channel=guild.create_text_channel("tavern"), target="Guard 1", name="Drunk")
    for command, options in (("log", {}), ("log", {"target": "Guard 1"}), ("catchup", {})):
        assert "is Traitor" in await squad.ana(command, **options)
        page = await squad.sam(command, **options)
        assert "is Drunk" in page and "is Traitor" not in page
