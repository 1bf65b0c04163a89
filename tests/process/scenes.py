"""Set-ups that several tests share."""

import pytest

from tests.loopback.haste import CONSTANTS
from tests.loopback.payloads import SAM
from tests.loopback.process import until


def paced(changes=None, *, real=None):
    """Runs a test with some of the bot's pauses changed, or with one left as it really is."""
    constants = {name: value for name, value in CONSTANTS.items() if name != real} | (changes or {})
    return pytest.mark.parametrize("constants", [constants], ids=["paced"])


async def wound_bob(discord, name="Bob", **where):
    await discord.slash("create adventurer", name=name, hp=12, **where)
    await discord.slash("damage", target=name, amount="11", **where)


def prompts(discord):
    return [message["embeds"][0]["title"] for message in discord.posts("yours to decide")]


async def fight(discord, bot, *order, **where):
    """Gives the board, up to date, with these in this order and round 1 not yet begun."""
    board = await discord.slash("fight start", **where)
    for place, name in enumerate(order):
        await discord.slash("fight join", target=name, initiative=12 - place, **where)
    await bot.caught_up()
    return board


async def waiting_hit(discord, bot, **where):
    """Sam's 5 damage to Falke, with its reactions in place."""
    card = await discord.slash("damage", who=SAM, target="Falke", amount="5", **where)
    await until(lambda: len(discord.reactions[card["id"]]) == 2)
    await bot.caught_up()
    return card
