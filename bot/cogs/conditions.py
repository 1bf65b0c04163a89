"""/condition, which puts conditions on characters and takes them off."""

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog
from bot.cogs.options import TARGETS_HELP, Names, Positive, Rules, Text
from bot.journal import lookup
from bot.journal.acting import conditions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import names
from rules.core.actions import AddCondition, RemoveCondition


class ConditionCommands(Cog):
    condition = app_commands.Group(name="condition", description="Track anything else about a character")

    @condition.command(description="Put a condition on a character")
    @app_commands.describe(
        target=TARGETS_HELP,
        name="Anything, such as Prone, Suppressed or Grappled by Tor",
        rounds="It ends after this many of their turns, or at a rest; if left out, it stays",
        does="5E: its rules while it lasts, such as: +1 to saves",
    )
    @app_commands.autocomplete(target=suggest.living_group, name=suggest.for_target("condition"))
    async def add(
        self,
        interaction: discord.Interaction,
        target: Names,
        name: Text,
        rounds: Positive | None = None,
        does: Rules = "",
    ) -> None:
        def add(transaction: Transaction) -> Entry:
            targets = lookup.several(transaction, target)
            # Players can read the options of a public reply, and an enemy's rules are secret.
            transaction.typed_a_secret = bool(does) and all(one.npc for one in targets)
            action = AddCondition(name=names.unlabelled(name), rounds=rounds, does=does)
            return conditions.add(transaction, action, targets)

        await self.serve(interaction, add)

    @condition.command(description="Take a condition off. Only a GM can, except for your own cover and stance")
    @app_commands.describe(target=TARGETS_HELP, name="The condition")
    @app_commands.autocomplete(target=suggest.living_group, name=suggest.held_condition)
    async def remove(self, interaction: discord.Interaction, target: Names, name: Text) -> None:
        await self.perform_on_all(interaction, RemoveCondition(name=name), target)
