"""A character's weapons and levels. Each sheet says what the options mean in its own game."""

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog, FifthCog
from bot.cogs.options import D20, OWN_TARGET, OWN_TARGETS, Bonus, Names, Positive, Text, given
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.library import armoury
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import limits, offering
from rules.core.attacks import EditWeapon, RemoveWeapon
from rules.core.refusal import Refused
from rules.fifth.actions import LevelUp

WEAPON = {"group": "weapon"}
_WEAPON_OPTIONS = {
    "damage": "Such as 4d4, or 2d8 force + 2d8 piercing. It is known for a weapon in the library or the SRD",
    "target": OWN_TARGETS,
    "to_hit": "The whole bonus, in place of the ability modifier + proficiency",
    "damage_bonus": "Added once, in place of the ability modifier. It is 0 for a blast or a stat block's damage",
    "misfire": "Modern Warfare: a natural roll of this or less misses; usually 1",
    "crit": "A natural roll of this or more is critical; usually 20",
    "magazine": "Modern Warfare: rounds in a full one, or how many grenades. Without it, none are counted",
    "spares": "Modern Warfare: further full magazines. Without it, none are counted",
    "blast": "Modern Warfare: a grenade, against which each target makes a DEX save for half",
    "properties": "As in the book. In Classic 5E: magical, silvered, finesse, two-handed, off-hand, ranged, strength",
}


class Equipment(Cog):
    @app_commands.command(description="Save a weapon, or replace one of that name", extras=WEAPON)
    @app_commands.describe(name="Such as M4, or Longsword +1", **_WEAPON_OPTIONS)
    @app_commands.autocomplete(name=suggest.new_weapon, target=suggest.my_group)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Text,
        damage: Text | None = None,
        target: Names | None = None,
        to_hit: Bonus | None = None,
        damage_bonus: Bonus | None = None,
        misfire: app_commands.Range[int, 0, 19] | None = None,
        crit: D20 | None = None,
        magazine: Positive | None = None,
        spares: app_commands.Range[int, 0, limits.SPARES] | None = None,
        blast: bool | None = None,
        properties: Text | None = None,
    ) -> None:
        async def add(transaction: Transaction) -> Entry:
            options = given(name=name, damage=damage, to_hit=to_hit, damage_bonus=damage_bonus, crit=crit)
            options |= given(misfire=misfire, magazine=magazine, spares=spares, blast=blast, properties=properties)
            targets = lookup.several(transaction, target)
            # In a party of several games, it is for the first one of 5E. The others are left out.
            bearer = next((one for one in targets if one.sheet.has_rules), targets[0])
            if damage is None and bearer.sheet.takes_library_weapons and (row := await armoury.find(transaction, name)):
                options = {**row, **options, "name": row["name"]}
            return actions.perform(transaction, offering.arming(bearer.sheet, options), targets)

        await self.serve(interaction, add)

    @app_commands.command(
        name="weapon-edit", description="Change what you give of a weapon, and keep its ammunition", extras=WEAPON
    )
    @app_commands.describe(name="The weapon", **_WEAPON_OPTIONS)
    @app_commands.autocomplete(name=suggest.own("weapon"), target=suggest.my_group)
    async def edit(
        self,
        interaction: discord.Interaction,
        name: Text,
        target: Names | None = None,
        damage: Text | None = None,
        to_hit: Bonus | None = None,
        damage_bonus: Bonus | None = None,
        misfire: app_commands.Range[int, 0, 19] | None = None,
        crit: D20 | None = None,
        magazine: Positive | None = None,
        spares: app_commands.Range[int, 0, limits.SPARES] | None = None,
        blast: bool | None = None,
        properties: Text | None = None,
    ) -> None:
        def edit(transaction: Transaction) -> Entry:
            options = given(damage=damage, to_hit=to_hit, damage_bonus=damage_bonus, crit=crit, misfire=misfire)
            options |= given(magazine=magazine, spares=spares, blast=blast)
            options |= given(properties="" if properties and properties.strip().lower() == "none" else properties)
            if not options:
                raise Refused("Give at least one thing to change, such as to_hit.")
            action = EditWeapon.checked({"name": name, "options": options})
            return actions.perform(transaction, action, lookup.several(transaction, target))

        await self.serve(interaction, edit)

    @app_commands.command(description="Take a weapon off a sheet", extras=WEAPON)
    @app_commands.describe(name="The weapon", target=OWN_TARGETS)
    @app_commands.autocomplete(name=suggest.own("weapon"), target=suggest.my_group)
    async def remove(self, interaction: discord.Interaction, name: Text, target: Names | None = None) -> None:
        await self.perform_on_all(interaction, RemoveWeapon(name=name), target)


class Levels(FifthCog):
    @app_commands.command(description="5E: gain a level", extras={"group": "character"})
    @app_commands.rename(class_="class")
    @app_commands.describe(
        target=OWN_TARGET,
        average="Take the fixed value instead of rolling the Hit Die",
        roll="The face of a real Hit Die",
        class_="Classic 5E: the class, for a hero who has several or takes another",
    )
    @app_commands.autocomplete(target=suggest.mine)
    async def levelup(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        average: bool = False,
        roll: app_commands.Range[int, 1, 12] | None = None,
        class_: Text = "",
    ) -> None:
        await self.perform(interaction, LevelUp(average=average, roll=roll, in_class=class_), target)
