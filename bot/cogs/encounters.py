"""/encounter, the GM's library of prepared enemies."""

import asyncio

import discord
from discord import app_commands

from bot.cards import library as library_cards
from bot.cards.card import Card
from bot.cogs import suggest
from bot.cogs.base import Cog
from bot.cogs.options import HIDE, Names, Several, Text
from bot.interactions.undecided import Either
from bot.journal.combat import fights
from bot.journal.library import encounters, shelves
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.store import library

NAME = "The encounter"
ITEM = "An encounter, or something that you pasted"

_suggest_npcs = suggest.characters(lambda transaction, character: transaction.gm and character.npc, several=True)


class Encounters(Cog):
    encounter = app_commands.Group(name="encounter", description="GM only: a library of prepared enemies")

    @encounter.command(description="Move characters of yours, with their weapons, into the library")
    @app_commands.describe(
        name="A new encounter, or one to add them to",
        target="Who: a name, a list or a range",
        replace="They take the place of all that the encounter holds",
    )
    @app_commands.autocomplete(name=suggest.encounters, target=_suggest_npcs)
    async def save(
        self, interaction: discord.Interaction, name: Text, target: Names, replace: bool | None = None
    ) -> None:
        async def answered(press: discord.Interaction, place: int) -> None:
            await self.serve(press, lambda transaction: encounters.save(transaction, name, target, replace=place == 0))

        async def save(transaction: Transaction) -> Entry:
            if replace is None and await encounters.would_double(transaction, name, target):
                question = "That encounter already holds characters like these. Replace what it holds, or add to it?"
                raise Either(question, ["Replace", "Add"], answered, transaction.table.id)
            return await encounters.save(transaction, name, target, bool(replace))

        await self.serve(interaction, save)

    @encounter.command(description="Bring in fresh copies of an encounter's characters")
    @app_commands.describe(
        name=NAME,
        count="This many times over",
        hide=HIDE,
        join="Join the fight here, if there is one; true if left out",
    )
    @app_commands.autocomplete(name=suggest.encounters, hide=suggest.in_encounter)
    async def load(
        self, interaction: discord.Interaction, name: Text, count: Several = 1, hide: Names = "", join: bool = True
    ) -> None:
        async def load(transaction: Transaction) -> Entry:
            entry = await encounters.load(transaction, name, count, hide)
            if not (join and transaction.fight):
                return entry
            # The card of their joining is public, so the options that named the encounter must not be.
            transaction.typed_a_secret = True
            return await asyncio.to_thread(fights.reinforce, transaction, entry)

        await self.serve(interaction, load)

    @encounter.command(name="list", description="See the library, or one encounter, monster, weapon or feature in it")
    @app_commands.describe(name=ITEM)
    @app_commands.autocomplete(name=suggest.in_library)
    async def list_(self, interaction: discord.Interaction, name: Text | None = None) -> None:
        async def show(transaction: Transaction) -> Card:
            transaction.require_gm("use the library of encounters")
            if name:
                return library_cards.item(await encounters.find_any(transaction, name))
            kept = {shelf: await library.summaries(transaction.table, shelf) for shelf in shelves.OF_TEMPLATES}
            return library_cards.listing(await library.sizes(transaction.table), kept)

        await self.look(interaction, show)

    @encounter.command(description="Take an encounter, a monster, a weapon or a feature out of the library")
    @app_commands.describe(name=ITEM)
    @app_commands.autocomplete(name=suggest.in_library)
    async def delete(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, lambda transaction: encounters.delete(transaction, name))
