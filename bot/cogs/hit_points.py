"""/damage and /heal, which every game has."""

import discord
from discord import app_commands

from bot.cogs import options, parsing, suggest
from bot.cogs.base import Cog
from bot.cogs.options import BY, D20, TARGETS_HELP, Count, Names, Text, given
from rules.core.rolling.d20 import Ability


class HitPoints(Cog):
    @app_commands.command(description="Deal damage to one character or several")
    @app_commands.describe(
        target=TARGETS_HELP,
        amount="A number or dice, with any types: 7, 2d6+3 piercing, 2d8 force + 2d8 piercing",
        type="The damage type, for resistances and side effects",
        crit="A critical hit: the dice are doubled",
        close="From within 5 ft: two failures for someone at 0 HP. In Classic 5E, critical on the helpless",
        half="Halve it, for a successful save or cover",
        save="Each target rolls this save, for half",
        dc="The save's DC",
        condition=options.CONDITION,
        ignore_dr="DR does not reduce it",
    )
    @app_commands.autocomplete(
        condition=suggest.for_target("condition"), target=suggest.living_group, type=suggest.for_target("type")
    )
    async def damage(
        self,
        interaction: discord.Interaction,
        target: Names,
        amount: Text,
        type: Text | None = None,
        crit: bool = False,
        close: bool = False,
        half: bool = False,
        save: Ability | None = None,
        dc: Count | None = None,
        ignore_dr: bool = False,
        condition: Text = "",
    ) -> None:
        how = given(crit=crit, close=close, half=half, save=save, dc=dc, ignore_dr=ignore_dr)
        how |= given(condition=options.condition(condition) or None)
        await self.serve(interaction, lambda s: parsing.damage(s, target, amount, type, **how))

    @app_commands.command(description="Heal one character or several")
    @app_commands.describe(
        target=TARGETS_HELP,
        amount="A number or dice. It replaces a source's own check and dice",
        source="An item, an ability or a kind of healing; medical care or magic if left out",
        by=BY,
        roll="The face of a real die, for the source's Medicine check or its one die",
        cures="Lasting Wounds: a wound that the magic also removes, if the GM allows",
    )
    @app_commands.autocomplete(
        target=suggest.living_group,
        source=suggest.for_target("source"),
        by=suggest.actor,
        cures=suggest.for_target("wound", secret=True),
    )
    async def heal(
        self,
        interaction: discord.Interaction,
        target: Names,
        amount: Text | None = None,
        source: Text | None = None,
        by: Text | None = None,
        roll: D20 | None = None,
        cures: Text | None = None,
    ) -> None:
        await self.serve(interaction, lambda s: parsing.heal(s, target, amount, source, by, roll, cures))
