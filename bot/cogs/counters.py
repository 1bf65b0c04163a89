"""/counter, which tracks the uses of anything that a rest refills."""

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog
from bot.cogs.options import OWN_TARGETS, Names, Positive, Text
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import names, offering
from rules.core.actions import Refill, RemoveCounter, SetCounter, UseCounter
from rules.core.refusal import Refused
from rules.core.wording import quoted

NAME = "The counter"


class CounterCommands(Cog):
    counter = app_commands.Group(name="counter", description="Count anything that a rest refills")

    @counter.command(name="set", description="Put a counter on a sheet, full")
    @app_commands.describe(
        name=NAME, max="How many uses", refill="Which rest refills it; long if left out", target=OWN_TARGETS
    )
    @app_commands.autocomplete(name=suggest.own("counter"), target=suggest.my_group)
    async def set_(
        self,
        interaction: discord.Interaction,
        name: Text,
        max: Positive,
        refill: Refill | None = None,
        target: Names | None = None,
    ) -> None:
        await self.perform_on_all(interaction, SetCounter(name=names.unlabelled(name), max=max, refill=refill), target)

    @counter.command(description="Spend from a counter")
    @app_commands.describe(
        name=NAME,
        count="How many; 1 if left out",
        target=OWN_TARGETS,
        on="5E: who receives it, if its feature is used on someone else",
    )
    @app_commands.autocomplete(name=suggest.own("counter"), target=suggest.my_group, on=suggest.living)
    async def use(
        self,
        interaction: discord.Interaction,
        name: Text,
        count: Positive = 1,
        target: Names | None = None,
        on: Names | None = None,
    ) -> None:
        def use(transaction: Transaction) -> Entry:
            user, *others = users = lookup.several(transaction, target)
            transaction.require_owner(user, "do that for them")
            receiver = lookup.one(transaction, on) if on else user
            feature = (
                None
                if others
                else offering.using(user.sheet, names.unlabelled(name), count, on_another=receiver != user)
            )
            if feature:
                return actions.perform(transaction, feature, [receiver], user)
            if receiver != user:
                raise Refused(f"{user.name} has no {quoted(name)} that is used on someone else. Leave out on.")
            return actions.perform(transaction, UseCounter(name=name, count=count), users)

        await self.serve(interaction, use)

    @counter.command(description="Take a counter off a sheet")
    @app_commands.describe(name=NAME, target=OWN_TARGETS)
    @app_commands.autocomplete(name=suggest.own("counter"), target=suggest.my_group)
    async def remove(self, interaction: discord.Interaction, name: Text, target: Names | None = None) -> None:
        await self.perform_on_all(interaction, RemoveCounter(name=name), target)
