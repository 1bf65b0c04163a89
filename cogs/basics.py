"""/help and /roll, which need no character."""

import discord
from discord import app_commands

from bot.cards import help as help_cards
from bot.journal import rolls
from cogs import suggest
from cogs.base import Cog
from rules.amount import parse

_TOPICS = {id_: f"{id_} · {topic.title}" for id_, topic in help_cards.topics().items()}


class Basics(Cog):
    @app_commands.command(description="How to start, or how a rule works")
    @app_commands.describe(topic="A rule to look up")
    @app_commands.autocomplete(topic=suggest.fixed(_TOPICS))
    async def help(self, interaction: discord.Interaction, topic: str | None = None) -> None:
        await self.serve(interaction, lambda _: help_cards.topic(topic) if topic else help_cards.start())

    @app_commands.command(name="roll", description="Roll plain dice")
    @app_commands.describe(dice="Such as d20+5, 2d20kh1 or 4d6dl1")
    async def roll_dice(self, interaction: discord.Interaction, dice: str) -> None:
        await self.serve(interaction, lambda s: rolls.roll(s, parse(dice)))
