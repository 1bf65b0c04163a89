"""Modern Warfare 5E: ammunition."""

import discord
from discord import app_commands

from bot.cogs import suggest, turn_card
from bot.cogs.base import Cog, press
from bot.cogs.options import OWN_TARGETS, Names, Text
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.triage import GAME
from rules.triage.actions import Reload, Resupply


class Weapons(Cog):
    game = GAME

    @app_commands.command(
        description="Modern Warfare 5E: swap in the fullest spare magazine", extras={"group": "weapon"}
    )
    @app_commands.describe(name="The weapon; the emptiest if left out", target=OWN_TARGETS)
    @app_commands.autocomplete(name=suggest.own("weapon"), target=suggest.my_living_group)
    async def reload(
        self, interaction: discord.Interaction, name: Text | None = None, target: Names | None = None
    ) -> None:
        await self.perform_on_all(interaction, Reload(name=name), target)

    @press("reload")
    async def reload_from_turn_card(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda transaction: turn_card.make_move(transaction, id_, "reload", Reload()))

    @press("clear-jam")
    async def clear_jam(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda transaction: turn_card.make_move(transaction, id_, "clear-jam", Reload()))

    @app_commands.command(
        description="Modern Warfare 5E: refill every magazine and grenade", extras={"group": "weapon"}
    )
    @app_commands.describe(target="Who: a name, a list or party. If left out, you; for a GM, the party")
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def resupply(self, interaction: discord.Interaction, target: Names | None = None) -> None:
        def resupply(transaction: Transaction) -> Entry:
            whom = target or ("party" if transaction.gm else "me")
            return actions.perform(transaction, Resupply(), lookup.several(transaction, whom))

        await self.serve(interaction, resupply)
