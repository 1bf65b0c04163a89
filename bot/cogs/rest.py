"""/rest, which lets game time pass."""

from typing import Literal

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog, press, whole_number
from bot.cogs.options import Count, Names, Positive, Text
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import limits, names
from rules.core.actions import Rest
from rules.core.refusal import Refused

WHO = "Who rests: a name, a list or party. If left out, you; for a GM, the party"

_SHORT_REST_HOURS = 1
_NIGHT_HOURS = 8


class Resting(Cog):
    rest = app_commands.Group(name="rest", description="Rest, or let game time pass")

    @rest.command(description="One hour: spend Hit Dice, and regain what a short rest gives")
    @app_commands.describe(
        target=WHO,
        hit_dice="How many Hit Dice to spend. After a GM's rest, players can also tap for them",
        rolls="The faces of real Hit Dice, such as 7 4",
    )
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def short(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        hit_dice: Count | None = None,
        rolls: Text = "",
    ) -> None:
        await self.serve(
            interaction, lambda transaction: _rest(transaction, "short", _SHORT_REST_HOURS, target, hit_dice, rolls)
        )

    @rest.command(description="Eight hours of sleep: a long rest, or a full night")
    @app_commands.describe(target=WHO)
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def long(self, interaction: discord.Interaction, target: Names | None = None) -> None:
        await self.serve(interaction, lambda transaction: _rest(transaction, "long", _NIGHT_HOURS, target))

    @press("short-rest")
    async def short_by_button(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, lambda transaction: _rest(transaction, "short", _SHORT_REST_HOURS, None))

    @press("long-rest")
    async def long_by_button(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, lambda transaction: _rest(transaction, "long", _NIGHT_HOURS, None))

    @rest.command(description="Eight hours without sleep")
    @app_commands.describe(target=WHO)
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def sleepless(self, interaction: discord.Interaction, target: Names | None = None) -> None:
        await self.serve(interaction, lambda transaction: _rest(transaction, "sleepless", _NIGHT_HOURS, target))

    @rest.command(description="Let hours pass, which can wake a stable casualty")
    @app_commands.describe(hours="How many hours of game time", target=WHO)
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def wait(self, interaction: discord.Interaction, hours: Positive, target: Names | None = None) -> None:
        await self.serve(interaction, lambda transaction: _rest(transaction, "wait", hours, target))


def _rest(
    transaction: Transaction,
    length: Literal["short", "long", "sleepless", "wait"],
    hours: int,
    target: str | None,
    hit_dice: int | None = None,
    rolls: str = "",
) -> Entry:
    default_target = "party" if transaction.gm else "me"
    targets = lookup.several(transaction, target or default_target)
    faces = tuple(whole_number(face, "Each roll", limits.NUMBER) for face in names.words(rolls))
    if faces and hit_dice not in (None, len(faces)):
        raise Refused(f"hit_dice is {hit_dice}, but rolls has {len(faces)}. Make them agree, or leave out hit_dice.")
    if faces and len(targets) > 1:
        raise Refused("Real dice belong to one character. Name just one target, or leave out rolls.")
    rest = Rest(length=length, hours=hours, hit_dice=hit_dice or len(faces), rolls=faces, called_by_gm=transaction.gm)
    return actions.perform(transaction, rest, targets)
