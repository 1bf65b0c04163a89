"""What Discord does to an edit: it caps those to old messages, and works out mentions afresh."""

import math
import sqlite3
from contextlib import closing

from tests.loopback.messages import mentioned, text
from tests.loopback.payloads import SAM
from tests.loopback.process import until
from tests.loopback.server import Fault
from tests.process.scenes import fight, paced, prompts, waiting_hit, wound_bob


def cap_edits(discord, **how):
    message = "Maximum number of edits to messages older than 1 hour reached."
    discord.expire_tokens()
    discord.faults.append(fault := Fault("PATCH channels", 429, 30046, message=message, **how))
    return fault


async def test_a_board_too_old_to_edit_just_now_is_edited_later_and_not_posted_again(discord, bot):
    board = await fight(discord, bot, "Falke")
    cap = cap_edits(discord, times=6)  # discord.py gives up after five.
    await discord.slash("damage", target="Falke", amount="4")
    await bot.caught_up()
    assert discord.posts("⚔️") == [board] and "30/34" in text(board) and not cap.times


async def test_a_confirmed_card_too_old_to_edit_just_now_stops_saying_that_it_waits(discord, bot):
    card = await waiting_hit(discord, bot)
    cap = cap_edits(discord, times=6)
    await discord.react(card, "✅")
    await until(lambda: bot.sheet("Falke")["hp"] == 29)
    await bot.caught_up()
    assert "confirmed by" in text(card) and discord.cards()[2] == [card] and not cap.times


@paced({"bot.posting.TIMEOUT": 600})
async def test_a_board_that_must_wait_delays_no_prompt(discord, bot):
    board = await fight(discord, bot, "Falke")
    cap_edits(discord, times=math.inf, retry_after=3600)
    before = len(discord.requests)
    await discord.slash("damage", target="Falke", amount="4")
    await until(lambda: f"PATCH channels/{discord.channel}/messages/{board['id']}" in discord.requests[before:])
    await wound_bob(discord)
    assert await until(lambda: prompts(discord)) == ["Lasting Wound for Bob"]


async def test_an_edited_turn_card_keeps_its_mention(discord, bot):
    await fight(discord, bot, "Falke")
    turn = await discord.slash("fight next")
    assert mentioned(turn) == [SAM]
    await discord.slash("gm settings", turn_hours=24)
    await until(lambda: "<t:" in text(turn))
    assert mentioned(turn) == [SAM]


@paced({"bot.interactions.reply.PATIENCE": 0.2})
async def test_a_deferred_reply_is_given_by_editing_the_original_response(discord, bot):
    await bot.caught_up()
    with closing(sqlite3.connect(bot.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert (await discord.slash("damage", who=SAM, target="Falke", amount="1"))["callback"] == 5
    await until(lambda: "Done, as #2" in discord.told(SAM))
    assert discord.deprecated == []
    assert any(r.startswith("PATCH webhooks") and r.endswith("@original") for r in discord.requests)


async def test_a_deleted_turn_card_does_not_come_back_in_a_later_turn(discord, bot):
    await discord.slash("create operator", name="Doc", con=11)
    await fight(discord, bot, "Falke", "Doc")
    del discord.messages[(await discord.slash("fight next"))["id"]]
    await discord.slash("character edit", target="Doc", name="Medic")
    await bot.caught_up()
    await discord.slash("fight next")
    await wound_bob(discord)
    await bot.caught_up()
    assert prompts(discord) and not [m for m in discord.posts("Falke's turn") if "⚔️" not in text(m)]
