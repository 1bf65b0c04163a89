"""Death saves, first aid and Hit Dice, which every 5E game has."""

import discord
from discord import app_commands

from bot.cards.card import CHOICES, Box, Card, Menu
from bot.cogs import options, parsing, suggest
from bot.cogs.base import FifthCog, picked, press, typed, whole_number
from bot.cogs.options import D20, Names, Text
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.combat import prompts
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import describing
from rules.core.attacks import Edge
from rules.core.refusal import Refused
from rules.fifth.actions import DeathSave, SpendHitDie, Stabilize


def _needs_first_aid(transaction: Transaction, character: Character) -> bool:
    sheet = character.sheet
    return sheet.state in ("dying", "stable") or bool(describing.status(sheet, for_players=True).danger)


def _is_mine_and_dying(transaction: Transaction, character: Character) -> bool:
    return character.sheet.state == "dying" and transaction.controls(character)


class Recovery(FifthCog):
    @app_commands.command(description="5E: roll a death save")
    @app_commands.describe(target=options.OWN_TARGET, roll="The face of a real d20", advantage=options.ADVANTAGE)
    @app_commands.autocomplete(target=suggest.characters(_is_mine_and_dying))
    async def deathsave(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        roll: D20 | None = None,
        advantage: Edge | None = None,
    ) -> None:
        await self.perform(interaction, DeathSave(roll=roll, advantage=advantage), target)

    @app_commands.command(description="5E: steady the dying with Medicine (DC 10) or an item")
    @app_commands.describe(
        target=options.TARGET,
        by=options.BY,
        item="Use this item instead of the plain check",
        roll="The face of a real d20, for the Medicine check",
        amount="With an item: the HP that it restores, in place of its check and dice",
    )
    @app_commands.autocomplete(
        target=suggest.characters(_needs_first_aid), by=suggest.actor, item=suggest.for_target("item")
    )
    async def stabilize(
        self,
        interaction: discord.Interaction,
        target: Names,
        by: Text | None = None,
        item: Text | None = None,
        roll: D20 | None = None,
        amount: Text | None = None,
    ) -> None:
        def stabilize(transaction: Transaction) -> Entry:
            if item:
                return parsing.heal(transaction, target, amount, item, by, roll)
            if amount:
                raise Refused("The Medicine check restores no HP. Give the item that the amount is for, or use /heal.")
            patient = lookup.one(transaction, target)
            return actions.perform(transaction, Stabilize(roll=roll), [patient], lookup.actor(transaction, by))

        await self.serve(interaction, stabilize)

    @press("save")
    async def roll_save(self, interaction: discord.Interaction, card: int, id_: int) -> None:
        await self.serve(interaction, lambda s: prompts.answer(s, card, id_, DeathSave()))

    @press("save-real")
    async def ask_for_die(self, interaction: discord.Interaction, card: int, id_: int) -> None:
        await self.ask(
            interaction, f"save-face:{card}:{id_}", "Death save", Box("roll", "What does your d20 show?", "1 to 20")
        )

    @press("save-face")
    async def enter_die(self, interaction: discord.Interaction, card: int, id_: int) -> None:
        face = typed(interaction)["roll"]
        await self.serve(
            interaction, lambda s: prompts.answer(s, card, id_, DeathSave(roll=whole_number(face, "A d20", 20)))
        )

    @press("hit-die")
    async def spend_hit_die(self, interaction: discord.Interaction, card: int, id_: int = 0) -> None:
        async def spend(transaction: Transaction) -> Entry | Card:
            resting = [await prompts.asked(transaction, card, id_)] if id_ else prompts.offered(transaction, card)
            if len(resting) == 1:
                return actions.perform(transaction, SpendHitDie(), resting)
            labels = {str(character.id): character.name for character in resting[:CHOICES]}
            menu = Menu(f"hit-die-for:{card}", "Pick one", labels)
            return Card(content="Whose Hit Die?", rows=[menu], private=True)

        await self.serve(interaction, spend)

    @press("hit-die-for")
    async def spend_for(self, interaction: discord.Interaction, card: int) -> None:
        await self.spend_hit_die(interaction, card, int(picked(interaction)[0]))
