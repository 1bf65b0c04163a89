import discord
from discord import app_commands

from cogs import suggest
from cogs.base import Cog
from cogs.options import TARGET, Positive
from rules.actions import AddCondition, RemoveCondition


class Conditions(Cog):
    condition = app_commands.Group(name="condition", description="Track anything else about a character")

    @condition.command(description="Put a condition on a character")
    @app_commands.describe(
        target=TARGET,
        name="Anything, such as Prone or Suppressed",
        rounds="It ends after this many of their turns, or at a rest; if left out, it stays",
    )
    @app_commands.autocomplete(target=suggest.living, name=suggest.for_target("condition"))
    async def add(
        self, interaction: discord.Interaction, target: str, name: str, rounds: Positive | None = None
    ) -> None:
        await self.perform(interaction, AddCondition(name=name, rounds=rounds), target)

    @condition.command(description="GM only: take a condition off a character")
    @app_commands.describe(target=TARGET, name="The condition")
    @app_commands.autocomplete(target=suggest.anyone, name=suggest.held_condition)
    async def remove(self, interaction: discord.Interaction, target: str, name: str) -> None:
        await self.perform(interaction, RemoveCondition(name=name), target)
