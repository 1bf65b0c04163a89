"""Modern Warfare 5E: /weapon."""

import discord
from discord import app_commands

from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Entry
from cogs import suggest, turn_card
from cogs.base import Cog, press
from cogs.options import D20, OWN_TARGETS, Bonus, Names, Positive, Text, given
from rules import amount, limits
from rules.triage.actions import AddWeapon, Reload, RemoveWeapon, Resupply
from rules.triage.weapon import Weapon


class Weapons(Cog):
    weapon = app_commands.Group(name="weapon", description="Modern Warfare 5E: weapons and ammunition")

    @weapon.command(description="Save a weapon, or replace one of that name")
    @app_commands.describe(
        name="Such as M4",
        damage="As in the book, such as 4d4 or 2d8 force + 2d8 piercing",
        target=OWN_TARGETS,
        to_hit="The whole bonus; DEX modifier + proficiency if left out",
        damage_bonus="Added once; the DEX modifier if left out, or 0 for a blast or a stat block's damage",
        misfire="A natural roll of this or less misses; 1 if left out",
        crit="A natural roll of this or more is critical; 20 if left out",
        magazine="Rounds in a full one, or how many you carry of a grenade; not counted if left out",
        spares="Further full magazines; not counted if left out",
        blast="A grenade: no attack roll, and each target makes a DEX save for half",
    )
    @app_commands.autocomplete(target=suggest.my_group)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Text,
        damage: Text,
        target: Names | None = None,
        to_hit: Bonus | None = None,
        damage_bonus: Bonus | None = None,
        misfire: app_commands.Range[int, 0, 19] | None = None,
        crit: D20 | None = None,
        magazine: Positive | None = None,
        spares: app_commands.Range[int, 0, limits.SPARES] | None = None,
        blast: bool = False,
    ) -> None:
        def add(sitting: Sitting) -> Entry:
            bonus = 0 if damage_bonus is None and amount.has_average(damage) else damage_bonus
            values = given(name=name, damage=damage, blast=blast, magazine=magazine, spares=spares)
            values |= given(to_hit=to_hit, damage_bonus=bonus, misfire=misfire, crit=crit)
            weapon = Weapon.checked(values)
            return actions.perform(sitting, AddWeapon(weapon=weapon), lookup.several(sitting, target))

        await self.serve(interaction, add)

    @weapon.command(description="Take a weapon off a sheet")
    @app_commands.describe(name="The weapon", target=OWN_TARGETS)
    @app_commands.autocomplete(name=suggest.own("weapon"), target=suggest.my_group)
    async def remove(self, interaction: discord.Interaction, name: Text, target: Names | None = None) -> None:
        await self.perform_on_all(interaction, RemoveWeapon(name=name), target)

    @weapon.command(description="Swap in the fullest spare magazine")
    @app_commands.describe(name="The weapon; the emptiest if left out", target=OWN_TARGETS)
    @app_commands.autocomplete(name=suggest.own("weapon"), target=suggest.my_living_group)
    async def reload(
        self, interaction: discord.Interaction, name: Text | None = None, target: Names | None = None
    ) -> None:
        await self.perform_on_all(interaction, Reload(name=name), target)

    @press("reload")
    async def reload_from_turn_card(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda sitting: turn_card.make_move(sitting, id_, "reload", Reload()))

    @weapon.command(description="Refill every magazine and grenade")
    @app_commands.describe(target="Who: a name, a list or party. If left out, you; for a GM, the party")
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def resupply(self, interaction: discord.Interaction, target: Names | None = None) -> None:
        def resupply(sitting: Sitting) -> Entry:
            whom = target or ("party" if sitting.gm else "me")
            return actions.perform(sitting, Resupply(), lookup.several(sitting, whom))

        await self.serve(interaction, resupply)
