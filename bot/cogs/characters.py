"""Looking at sheets and looking after them, in any game."""

import re

import discord
from discord import app_commands

from bot.cards import library as library_cards
from bot.cards import sheet as sheet_cards
from bot.cards.card import Card
from bot.cards.text import aside
from bot.cogs import suggest
from bot.cogs.base import Cog, press
from bot.cogs.options import (
    OWN_TARGET,
    PLAYER,
    TARGET,
    TARGETS_HELP,
    Bonus,
    Count,
    Names,
    Score,
    Text,
    given,
    player_id,
)
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.characters import roster
from bot.journal.combat import prompts
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from bot.store import library
from rules import games
from rules.core import names
from rules.core.actions import Conceal, Delete, Edit
from rules.core.refusal import Refused

GROUP = {"group": "character"}


def _sheet(transaction: Transaction, character: Character) -> Card:
    return sheet_cards.card(character, transaction.view, prompts.question(transaction, character))


def _is_own(transaction: Transaction, character: Character) -> bool:
    return character.owner == transaction.member.id


def _can_hide(transaction: Transaction, character: Character) -> bool:
    return transaction.gm and character.npc and not character.hidden


class Characters(Cog):
    @app_commands.command(description="See a character's sheet, privately")
    @app_commands.describe(target=OWN_TARGET)
    @app_commands.autocomplete(target=suggest.anyone)
    async def sheet(self, interaction: discord.Interaction, target: Names | None = None) -> None:
        async def show(transaction: Transaction) -> Card:
            character = lookup.one(transaction, target)
            card = _sheet(transaction, character)
            if transaction.gm and character.sheet.template:
                pasted = await library.template(transaction.table, "monster", character.sheet.template)
                kind = pasted or games.bestiary().find(character.sheet.template, transaction.settings)
                card.then = library_cards.texts(kind.texts, were_pasted=bool(pasted)) if kind else None
            return card

        await self.look(interaction, show)

    @press("sheet")
    async def my_sheet(self, interaction: discord.Interaction) -> None:
        def show(transaction: Transaction) -> Card:
            fight = transaction.fight
            enemies = None
            if fight and transaction.gm:
                enemies = sheet_cards.enemies(transaction.table.characters(fight.order.ids))
            if not enemies:
                return _sheet(transaction, lookup.one(transaction, None))
            if character := lookup.current(transaction):
                enemies.then = _sheet(transaction, character)
            return enemies

        await self.look(interaction, show)

    @app_commands.command(description="See the whole party; a GM also sees their own characters, privately")
    async def squad(self, interaction: discord.Interaction) -> None:
        def show(transaction: Transaction) -> Card:
            party = sheet_cards.listing("The party", sheet_cards.party(transaction.table))
            secrets = sheet_cards.for_the_gm(transaction.table.characters()) if transaction.gm else None
            return Card([party], then=secrets)

        await self.look(interaction, show)

    @app_commands.command(description="Switch which of your characters is your current one", extras=GROUP)
    @app_commands.describe(target="One of your characters")
    @app_commands.autocomplete(target=suggest.characters(_is_own))
    async def use(self, interaction: discord.Interaction, target: Names) -> None:
        def switch(transaction: Transaction) -> Card:
            character = roster.use(transaction, lookup.one(transaction, target))
            return aside(f"You now play {character.name}.")

        await self.serve(interaction, switch)

    @app_commands.command(description="Delete one character or several", extras=GROUP)
    @app_commands.describe(target=TARGETS_HELP)
    @app_commands.autocomplete(target=suggest.my_group)
    async def delete(self, interaction: discord.Interaction, target: Names) -> None:
        await self.perform_on_all(interaction, Delete(), target)

    @app_commands.command(description="GM only: make characters of yours unknown to the players", extras=GROUP)
    @app_commands.describe(target=TARGETS_HELP)
    @app_commands.autocomplete(target=suggest.characters(_can_hide, several=True))
    async def hide(self, interaction: discord.Interaction, target: Names) -> None:
        await self.perform_on_all(interaction, Conceal(hidden=True), target)

    @app_commands.command(description="GM only: show hidden characters to the players", extras=GROUP)
    @app_commands.describe(target=TARGETS_HELP)
    @app_commands.autocomplete(target=suggest.characters(lambda _, character: character.hidden, several=True))
    async def reveal(self, interaction: discord.Interaction, target: Names) -> None:
        await self.perform_on_all(interaction, Conceal(hidden=False), target)

    @app_commands.command(description="Change a character's name, player or numbers", extras=GROUP)
    @app_commands.describe(
        target=TARGET,
        name="A new name",
        player=PLAYER,
        field="5E: anything else, such as str, skills, designation, class or slots",
        value="What that field becomes",
        con="Constitution score. Only a hero's maximum HP follows it",
        dex="Dexterity score",
        wis="Wisdom score",
        medicine="Medicine bonus, in place of the WIS modifier",
        con_save="CON save bonus, in place of the CON modifier",
        initiative="Initiative bonus",
        dr="Damage reduction, taken off every hit",
        resist="Damage types that are halved, such as fire cold; none clears them",
        healing="Lasting Wounds: Healing bonus",
        ac="Armor class, in place of 10 + the DEX modifier",
        dex_save="DEX save bonus",
        dr_types="The only damage types that DR stops, such as piercing slashing; none for every type",
        wis_save="WIS save bonus, in place of the WIS modifier",
        cha="Charisma score, for Rally",
    )
    @app_commands.autocomplete(target=suggest.mine)
    @app_commands.autocomplete(field=suggest.for_target("field"))
    async def edit(
        self,
        interaction: discord.Interaction,
        target: Names,
        name: Text | None = None,
        player: discord.Member | None = None,
        con: Score | None = None,
        dex: Score | None = None,
        wis: Score | None = None,
        medicine: Bonus | None = None,
        con_save: Bonus | None = None,
        initiative: Bonus | None = None,
        dr: Count | None = None,
        resist: Text | None = None,
        healing: Bonus | None = None,
        ac: Count | None = None,
        dex_save: Bonus | None = None,
        dr_types: Text | None = None,
        wis_save: Bonus | None = None,
        cha: Score | None = None,
        field: Text | None = None,
        value: Names | None = None,
    ) -> None:
        def edit(transaction: Transaction) -> Entry:
            numbers = given(
                con=con,
                dex=dex,
                wis=wis,
                medicine=medicine,
                con_save=con_save,
                initiative=initiative,
                dr=dr,
                healing=healing,
                resist=None if resist is None else names.words(resist),
                ac=ac,
                dex_save=dex_save,
                wis_save=wis_save,
                cha=cha,
            )
            if dr_types is not None:
                numbers["dr_types"] = tuple(word for word in names.words(dr_types) if word != "all")
            if (field is None) != (value is None):
                raise Refused("field and value go together. Give both, or neither.")
            if field and value:
                is_number = re.fullmatch("[0-9]{1,4}", value.strip())
                numbers[names.identifier(field)] = int(value) if is_number else (value,)
            if not (numbers or name or player):
                raise Refused("Give at least one thing to change, such as name or dr.")
            new_name = names.label(name) if name else name
            action = Edit.checked({"name": new_name, "numbers": numbers, "player": player_id(player)})
            return actions.perform(transaction, action, [lookup.one(transaction, target)])

        await self.serve(interaction, edit)
