"""/save and /check, which every 5E game has."""

import discord
from discord import app_commands

from bot.cogs import options, suggest
from bot.cogs.base import FifthCog
from bot.cogs.options import ADVANTAGE, BONUS, D20, OWN_TARGETS, REAL_D20, TARGETS_HELP, Bonus, Count, Names, Text
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core.attacks import Edge
from rules.core.rolling.d20 import Ability
from rules.fifth import skills
from rules.fifth.actions import Check, Save


class Checks(FifthCog):
    @app_commands.command(description="5E: roll a saving throw for each target")
    @app_commands.describe(
        target=TARGETS_HELP,
        ability="Which save",
        dc="This or more passes",
        advantage=ADVANTAGE,
        bonus=BONUS,
        roll=REAL_D20,
        condition=options.CONDITION,
    )
    @app_commands.autocomplete(target=suggest.my_living_group, condition=suggest.for_target("condition"))
    async def save(
        self,
        interaction: discord.Interaction,
        target: Names,
        ability: Ability,
        dc: Count,
        advantage: Edge | None = None,
        bonus: Bonus = 0,
        roll: D20 | None = None,
        condition: Text = "",
    ) -> None:
        action = Save(
            ability=ability, dc=dc, advantage=advantage, bonus=bonus, roll=roll, condition=options.condition(condition)
        )
        await self.perform_on_all(interaction, action, target)

    @app_commands.command(description="5E: roll a skill or an ability, with the sheet's bonuses and conditions")
    @app_commands.describe(
        skill="Such as Stealth, or Strength",
        target=OWN_TARGETS,
        dc="This or more passes",
        advantage=ADVANTAGE,
        bonus=BONUS,
        roll=REAL_D20,
        secret="Only you and the GM can see it",
    )
    @app_commands.autocomplete(
        skill=suggest.fixed({skill: skills.title(skill) for skill in skills.CHECKS}), target=suggest.my_living_group
    )
    async def check(
        self,
        interaction: discord.Interaction,
        skill: Text,
        target: Names | None = None,
        dc: Count | None = None,
        advantage: Edge | None = None,
        bonus: Bonus = 0,
        roll: D20 | None = None,
        secret: bool = False,
    ) -> None:
        def check(transaction: Transaction) -> Entry:
            named = skills.named(skill, skills.CHECKS)
            action = Check(skill=named, dc=dc, advantage=advantage, bonus=bonus, roll=roll, in_secret=secret)
            return actions.perform(transaction, action, lookup.several(transaction, target))

        await self.serve(interaction, check)
