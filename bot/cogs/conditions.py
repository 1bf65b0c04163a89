"""/condition, which puts conditions on characters and takes them off."""

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog
from bot.cogs.options import TARGETS_HELP, Names, Positive, Text
from rules.core import names
from rules.core.actions import AddCondition, RemoveCondition


class ConditionCommands(Cog):
    condition = app_commands.Group(name="condition", description="Track anything else about a character")

    @condition.command(description="Put a condition on a character")
    @app_commands.describe(
        target=TARGETS_HELP,
        name="Anything, such as Prone or Suppressed",
        rounds="It ends after this many of their turns, or at a rest; if left out, it stays",
    )
    @app_commands.autocomplete(target=suggest.living_group, name=suggest.for_target("condition"))
    async def add(
        self, interaction: discord.Interaction, target: Names, name: Text, rounds: Positive | None = None
    ) -> None:
        await self.perform_on_all(interaction, AddCondition(name=names.unlabelled(name), rounds=rounds), target)

    @condition.command(description="Take a condition off. Only a GM can, except for your own cover and stance")
    @app_commands.describe(target=TARGETS_HELP, name="The condition")
    @app_commands.autocomplete(target=suggest.living_group, name=suggest.held_condition)
    async def remove(self, interaction: discord.Interaction, target: Names, name: Text) -> None:
        await self.perform_on_all(interaction, RemoveCondition(name=name), target)
