"""Modern Warfare 5E: making operators and hostiles, and their levels and stock."""

import discord
from discord import app_commands

from bot.cogs import options, suggest
from bot.cogs.base import Cog
from bot.cogs.options import Bonus, Count, Names, Positive, Score, Several, Text, given
from bot.journal.characters import roster
from bot.journal.library import armoury
from bot.journal.library import features as library_features
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import names
from rules.triage import GAME, sources
from rules.triage.actions import Stock
from rules.triage.forms import Hostile, Operator
from rules.triage.training import DESIGNATIONS

DEX = "Dexterity score, for initiative; 10 if left out"
AC = "Armor class; 10 + the DEX modifier if left out"
DR = "Damage reduction from armor, taken off every hit"
RESIST = "Damage types that are halved, such as fire cold"


class Triage(Cog):
    game = GAME

    @app_commands.command(description="Modern Warfare 5E: make a player character", extras={"group": "create"})
    @app_commands.rename(strength="str", intelligence="int")
    @app_commands.autocomplete(
        designation=suggest.fixed({name: name for name in DESIGNATIONS}), weapons=suggest.library_weapons
    )
    @app_commands.describe(
        strength="Strength score, for Recoil",
        intelligence="Intelligence score; 10 if left out",
        skills="Those that you are trained in, with x2 for expertise, as in Stealth x2, Perception",
        designation="Such as Marksman. It brings the class features",
        weapons="From the weapon table that your GM has pasted, as in Scout rifle, Frag",
        name=options.NAME,
        con="Constitution score. Level 1 has 10 + this many HP",
        level="1 if left out. Later levels take the average",
        max_hp="Your maximum HP, if you rolled your levels",
        dex=DEX,
        wis="Wisdom score, for Medicine; 10 if left out",
        medicine="Medicine bonus, in place of the WIS modifier",
        dr=DR,
        resist=RESIST,
        player=options.PLAYER,
        hp="Current HP, if you start hurt",
        ac=AC,
        cha="Charisma score, for a leader's orders",
        features=options.FEATURES,
    )
    async def operator(
        self,
        interaction: discord.Interaction,
        name: Text,
        con: Score,
        level: app_commands.Range[int, 1, 20] = 1,
        max_hp: Positive | None = None,
        dex: Score = 10,
        wis: Score = 10,
        medicine: Bonus | None = None,
        dr: Count = 0,
        resist: Text = "",
        player: discord.Member | None = None,
        hp: Count | None = None,
        ac: Count | None = None,
        cha: Score | None = None,
        strength: Score | None = None,
        intelligence: Score | None = None,
        skills: Text = "",
        designation: Text | None = None,
        weapons: Text = "",
        features: Names = "",
    ) -> None:
        form = given(name=name, level=level, max_hp=max_hp, hp=hp)
        form |= given(con=con, dex=dex, wis=wis, cha=cha, medicine=medicine)
        form |= given(ac=ac, dr=dr, resist=names.words(resist))
        form |= given(str=strength, int=intelligence, skills=skills, designation=designation, features=features)

        async def create(transaction: Transaction) -> Entry:
            carried = await armoury.listed(transaction, weapons)
            operator = Operator.checked(form)
            definitions = await library_features.for_form(transaction, operator)
            operator.require_known_features([one.name for one in definitions])
            return roster.create(transaction, operator, options.player_id(player), carried, definitions)

        await self.serve(interaction, create)

    @app_commands.command(description="Modern Warfare 5E, GM only: make enemies", extras={"group": "create"})
    @app_commands.describe(
        name=options.NAME,
        hp="Maximum HP. Players never see it",
        count=options.COUNT,
        dex=DEX,
        dr=DR,
        resist=RESIST,
        death_saves="Go down and roll death saves at 0 HP, instead of dying at once",
        initiative="Initiative bonus, in place of the DEX modifier",
        con="Constitution score, for saves; 10 if left out",
        wis="Wisdom score, for saves and stress; 10 if left out",
        ac=AC,
        hidden=options.HIDDEN,
    )
    async def hostile(
        self,
        interaction: discord.Interaction,
        name: Text,
        hp: Positive,
        count: Several | None = None,
        dex: Score = 10,
        dr: Count = 0,
        resist: Text = "",
        death_saves: bool = False,
        initiative: Bonus | None = None,
        con: Score = 10,
        wis: Score = 10,
        ac: Count | None = None,
        hidden: bool = False,
    ) -> None:
        form = given(name=name, hp=hp, count=count, hidden=hidden, death_saves=death_saves)
        form |= given(con=con, dex=dex, wis=wis, initiative=initiative)
        form |= given(ac=ac, dr=dr, resist=names.words(resist))
        await self.serve(interaction, lambda s: roster.create(s, Hostile.checked(form)))

    @app_commands.command(
        description="Modern Warfare 5E: set how many of an item you carry", extras={"group": "character"}
    )
    @app_commands.describe(
        item="The item. One that was never stocked is not counted", count="How many, in all", target=options.OWN_TARGET
    )
    @app_commands.autocomplete(item=suggest.fixed(sources.labels(sources.ITEMS)), target=suggest.mine)
    async def stock(
        self, interaction: discord.Interaction, item: Text, count: Count, target: Names | None = None
    ) -> None:
        await self.perform(interaction, Stock(item=names.identifier(item), count=count), target)
