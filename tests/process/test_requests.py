"""The requests that count towards Discord's 50 a second, which is what limits the number of tables."""

import asyncio
import re
import time

from bot.posting import FOLD
from tests.loopback.messages import PRIVATE, buttons, text
from tests.loopback.payloads import GM, SAM
from tests.loopback.phone import Phone
from tests.loopback.process import until
from tests.loopback.server import Fault
from tests.process.scenes import fight, paced, waiting_hit


async def cost(discord, bot, *steps):
    await bot.caught_up()
    before = len(discord.rate_limited())
    await asyncio.gather(*steps)
    await bot.caught_up()
    return len(discord.rate_limited()) - before


async def confirm(discord, card):
    await until(lambda: len(discord.reactions[card["id"]]) == 2)
    await discord.react(card, "✅")
    await until(lambda: "confirmed by" in text(card))


async def confirmed_hit(discord):
    await confirm(discord, await discord.slash("damage", who=SAM, target="Falke", amount="1"))


def hit(discord):
    return discord.slash("damage", target="Falke", amount="1")


async def test_only_the_two_reactions_count_while_the_tokens_last(discord, bot):
    assert await cost(discord, bot, hit(discord)) == 0
    assert await cost(discord, bot, confirmed_hit(discord)) == 2
    board = await fight(discord, bot, "Falke")
    assert await cost(discord, bot, hit(discord)) == 0
    assert await cost(discord, bot, confirmed_hit(discord)) == 2
    assert "30/34" in text(board)


@paced(real="bot.posting.FOLD")
async def test_a_board_whose_token_is_refused_is_edited_through_the_channel_once_for_many_hits(discord, bot):
    board = await fight(discord, bot, "Falke")
    discord.expire_tokens()
    before, start = len(discord.requests), time.monotonic()
    assert 1 <= await cost(discord, bot, *(hit(discord) for _ in range(10))) <= (time.monotonic() - start) / FOLD
    assert await cost(discord, bot, hit(discord)) == 1
    assert "23/34" in text(board)
    # Discord bans an address that is refused too often.
    assert sum(request.startswith("PATCH webhooks") for request in discord.requests[before:]) == 1
    assert await cost(discord, bot, confirmed_hit(discord)) == 3


async def test_after_a_restart_edits_go_through_the_channel(discord, bot):
    board = await fight(discord, bot, "Falke")
    card = await waiting_hit(discord, bot)
    await bot.kill()
    await bot.start()
    before = len(discord.requests)
    await confirm(discord, card)
    await until(lambda: "29/34" in text(board))
    assert not [request for request in discord.requests[before:] if "webhooks" in request]


@paced({"bot.posting.TIMEOUT": 0.5})
async def test_no_token_is_stored_or_logged_even_when_an_edit_through_it_fails(discord, bot):
    board = await fight(discord, bot, "Falke")
    discord.faults += [Fault("PATCH webhooks", 403, 50001), Fault("PATCH webhooks", action=asyncio.Event().wait)]
    await confirmed_hit(discord)
    await until(lambda: "33/34" in text(board))
    await bot.kill()
    tokens = {request.split("/")[2] for request in discord.requests if request.startswith("PATCH webhooks")}
    kept = b"".join(file.read_bytes() for file in bot.database.parent.iterdir())
    assert len(tokens) == 2 and not any(fault.times for fault in discord.faults)
    assert not [token for token in tokens if token.encode() in kept]


@paced({"bot.interactions.flood.MOST": 100})
async def test_a_confirmed_action_costs_at_most_three_over_two_rounds_of_the_demos_fight(discord, bot):
    squad = ["Brick", "Falke", "Doc", "Wren"]
    for name in ("Brick", "Doc", "Wren"):
        await discord.slash("create operator", who=SAM, name=name, con=12, max_hp=34)
    await discord.slash("create hostile", name="Guard", hp=240, count=5, ac=1)
    await discord.slash("create hostile", name="Sniper", hp=14, hidden=True)
    await discord.slash("weapon add", target="party, Guard 1-5, Sniper", name="Rifle", damage="1d2", to_hit=20)
    await discord.slash("fight start")
    await discord.slash("fight join", target="Guard 1-5", initiative=20, together=True)
    for place, name in enumerate([*squad, "Sniper"]):
        await discord.slash("fight join", target=name, initiative=18 - place)

    async def two_rounds():
        turn = await discord.slash("fight next")
        while not re.search("Round 3", text(turn)):
            who = SAM if any(f"{name}'s turn" in text(turn) for name in squad) else GM
            phone = Phone(discord, who)
            if "Attack" in buttons(turn):
                turn = await phone.fill(await phone.tap(turn, "Attack"))
            if "Waiting for the GM" in text(turn):
                await confirm(discord, turn)
                confirmed.append(turn)
            await bot.caught_up()
            turn = await phone.tap(turn, "End turn")
            await bot.caught_up()

    confirmed = []
    requests = await cost(discord, bot, two_rounds())
    assert len(confirmed) >= 4 and requests <= 3 * len(confirmed)


async def test_no_card_waits_for_a_reaction(discord, bot):
    board = await fight(discord, bot, "Falke")
    discord.reaction_period = 3600 * discord.haste
    first = await discord.slash("damage", who=SAM, target="Falke", amount="1")
    await until(lambda: discord.reactions[first["id"]])
    second = await discord.slash("damage", who=SAM, target="Falke", amount="2")
    await discord.react(first, "✅")
    await until(lambda: "confirmed by" in text(first) and "33/34" in text(board), seconds=10)
    await hit(discord)
    await until(lambda: "32/34" in text(board), seconds=10)
    assert not discord.reactions[second["id"]]


async def test_reactions_keep_within_their_limit(discord, bot):
    discord.reaction_period = 0.1 * discord.haste
    cards = [await discord.slash("damage", who=SAM, target="Falke", amount="1") for _ in range(3)]
    await until(lambda: all(len(discord.reactions[card["id"]]) == 2 for card in cards))
    assert sum(request.startswith("PUT channels") for request in discord.requests) == 6


async def test_an_export_is_deferred_before_its_file_is_uploaded(discord, bot):
    answer = await discord.slash("gm export")
    assert answer == {"callback": 5, "flags": PRIVATE}
    await until(lambda: b"Falke" in discord.last_upload)
