"""Making heroes and monsters."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs import options, suggest
from bot.cogs.base import Cog
from bot.cogs.options import Count, Names, Positive, Score, Several, Text, given
from bot.journal.characters import roster
from bot.journal.library import features as library_features
from bot.journal.library import templates
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.classic import GAME, features, origins
from rules.classic.heroes.forms import NewHero
from rules.core import names

SCORE = "{} score; 10 if left out"


class Classic(Cog):
    game = GAME

    async def cog_load(self) -> None:
        await asyncio.to_thread(features.get_ready)

    @app_commands.command(description="Classic 5E: make a player character", extras={"group": "create"})
    @app_commands.rename(class_="class", strength="str", intelligence="int")
    @app_commands.describe(
        name=options.NAME,
        class_="Such as Wizard, or Cleric 6 / Barbarian 5",
        level="1 if left out",
        strength=SCORE.format("Strength"),
        dex=SCORE.format("Dexterity"),
        con=SCORE.format("Constitution"),
        intelligence=SCORE.format("Intelligence"),
        wis=SCORE.format("Wisdom"),
        cha=SCORE.format("Charisma"),
        ac="Armor class; 10 + the DEX modifier if left out",
        max_hp="Your maximum HP, if you rolled your levels",
        hp="Current HP, if you start hurt",
        hit_die="For a class of your own: 6, 8, 10 or 12",
        skills="Those that you are proficient in, such as Stealth, Perception",
        weapons="Such as Longsword +1, Shortbow",
        spells="Such as Bless, Cure Wounds",
        resist="Damage types that are halved, such as fire poison",
        player=options.PLAYER,
        species="Such as Halfling, or Hill Dwarf",
        subclass="Such as Champion, or Life Domain",
        features=options.FEATURES,
    )
    @app_commands.autocomplete(
        species=suggest.fixed({name: name for name in origins.SPECIES}),
        subclass=suggest.fixed({one.whole_name: one.whole_name for one in origins.SUBCLASSES.values()}),
    )
    async def hero(
        self,
        interaction: discord.Interaction,
        name: Text,
        class_: Text,
        level: app_commands.Range[int, 1, 20] | None = None,
        strength: Score = 10,
        dex: Score = 10,
        con: Score = 10,
        intelligence: Score = 10,
        wis: Score = 10,
        cha: Score = 10,
        ac: Count | None = None,
        max_hp: Positive | None = None,
        hp: Count | None = None,
        hit_die: app_commands.Range[int, 4, 12] | None = None,
        skills: Text = "",
        weapons: Text = "",
        spells: Names = "",
        resist: Text = "",
        player: discord.Member | None = None,
        species: Text = "",
        subclass: Text = "",
        features: Names = "",
    ) -> None:
        form: dict[str, object] = {"name": name, "class": class_, "str": strength, "int": intelligence}
        form |= given(level=level, hit_die=hit_die, max_hp=max_hp, hp=hp, ac=ac)
        form |= given(dex=dex, con=con, wis=wis, cha=cha)
        form |= given(skills=skills, weapons=weapons, spells=spells, resist=names.words(resist), features=features)
        form |= given(species=species, subclass=subclass)

        async def create(transaction: Transaction) -> Entry:
            hero = NewHero.checked(form)
            definitions = await library_features.for_form(transaction, hero)
            return roster.create(transaction, hero, options.player_id(player), definitions=definitions)

        await self.serve(interaction, create)

    @app_commands.command(description="Classic 5E, GM only: make monsters of a kind", extras={"group": "create"})
    @app_commands.describe(
        kind="From your library, or else the bestiary, such as Goblin or Ogre",
        count=options.COUNT,
        name="What players see. If it is not the kind, they never learn that",
        hp="A number, or roll; the average if left out",
        hidden=options.HIDDEN,
        player="The member who runs it, as a sidekick",
        lair="It is in its lair, with its lair actions and any larger number of legendary uses",
    )
    @app_commands.autocomplete(kind=suggest.kinds)
    async def monster(
        self,
        interaction: discord.Interaction,
        kind: Text,
        count: Several | None = None,
        name: Text = "",
        hp: Text = "",
        hidden: bool = False,
        player: discord.Member | None = None,
        lair: bool = False,
    ) -> None:
        async def make(transaction: Transaction) -> Entry:
            found = await templates.kind_named(transaction, kind)
            found = replace(found, sheet=found.sheet.in_its_lair()) if lair else found
            arrival = templates.arrival(found, name, count or 0, hp, hidden=hidden)
            return templates.create(transaction, found, arrival, options.player_id(player))

        await self.serve(interaction, make)
