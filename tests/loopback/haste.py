"""Shortens the pauses of discord.py and of the bot, for tests. Benchmarks keep the real ones."""

import asyncio
import sys
from types import SimpleNamespace

import discord

HASTE = 50  # This many of discord.py's seconds pass in a real one.
CONSTANTS = {
    "bot.posting.FIRST_RETRY": 0.1,
    "bot.posting.FOLD": 0.02,
    "bot.upkeep.cleaner.RETRY": 0.1,
    "bot.interactions.reactions.RETRY": 0.1,
    "bot.interactions.reply.PATIENCE": 60,  # Longer, so that a busy machine defers no reply.
}


def hasten(constants):
    for path, value in constants.items():
        module, name = path.rsplit(".", 1)
        if module in sys.modules:
            setattr(sys.modules[module], name, value)
    hasty = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / HASTE)})
    discord.http.asyncio = discord.webhook.async_.asyncio = hasty
    discord.Client.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
    discord.state.ConnectionState.guild_ready_timeout = property(_wait_for_servers, lambda *_: None)


def _wait_for_servers(state):
    """Until the last has arrived, however long that takes, and no longer."""
    return 60 if any(guild.unavailable for guild in getattr(state, "guilds", ())) else 0.01
