"""Undoing and fixing, and the GM's Confirm and Reject as buttons."""

from dataclasses import replace

import discord
from discord import app_commands

from bot import view
from bot.cards import fix as fix_card
from bot.cards import inbox as inbox_card
from bot.cards import prompt, screen
from bot.cards.card import Button, Card, Offer, button_id
from bot.cards.text import aside
from bot.cogs import suggest
from bot.cogs.base import Cog, press
from bot.cogs.options import EntryNumber, Names, Text
from bot.journal import lookup
from bot.journal.acting import actions, fixes, rulings
from bot.journal.past import undo
from bot.journal.settle import settle
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import Fix
from bot.store import workload
from rules.core.refusal import Refused
from rules.core.wording import counted, series
from rules.games import read_amount


def inbox(transaction: Transaction, page: int = 0) -> Card:
    transaction.require_gm("see the inbox")
    return inbox_card.card(transaction.table.log.inbox(), page, transaction.channel)


class Rulings(Cog):
    @app_commands.command(description="Take back your latest action here (a GM: anyone's), or withdraw a waiting one")
    @app_commands.describe(entry="The number at the foot of a card, to undo that one instead")
    async def undo(self, interaction: discord.Interaction, entry: EntryNumber | None = None) -> None:
        await self.serve(interaction, lambda s: _undo(s, entry))

    @press("undo")
    async def undo_button(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: _undo(s, number))

    @app_commands.command(description="GM only: take out or change an earlier action, and keep all that followed")
    @app_commands.describe(
        entry="The number at the foot of its card",
        target="Who it should have been",
        amount="What the damage, an attack's damage or the healing should have been",
    )
    @app_commands.autocomplete(target=suggest.any_group)
    async def fix(
        self,
        interaction: discord.Interaction,
        entry: EntryNumber,
        target: Names | None = None,
        amount: Text | None = None,
    ) -> None:
        await self.serve(interaction, lambda s: _preview(s, entry, target, amount))

    @press("take-out")
    async def take_out(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: _preview(s, number, None, None))

    @press("fix")
    async def apply_fix(self, interaction: discord.Interaction, proposal: int) -> None:
        async def apply(transaction: Transaction) -> Entry | Card:
            result = await fixes.apply(transaction, proposal)
            return result if isinstance(result, Entry) else fix_card.card(result)

        await self.serve(interaction, apply, closes=True)

    @press("confirm")
    async def confirm(self, interaction: discord.Interaction, number: int, on: int = 0) -> None:
        await self.serve(interaction, lambda s: _rule(s, number, on, confirm=True))

    @press("reject")
    async def reject(self, interaction: discord.Interaction, number: int, on: int = 0) -> None:
        await self.serve(interaction, lambda s: _rule(s, number, on, confirm=False))

    @press("inbox")
    async def turn_page(self, interaction: discord.Interaction, page: int) -> None:
        await self.look(interaction, lambda s: replace(inbox(s, page), in_place=True))

    @press("inbox-confirm")
    async def confirm_in_inbox(self, interaction: discord.Interaction, number: int, where: int = 0) -> None:
        await self.serve(interaction, lambda s: _rule_in_inbox(s, number, where, confirm=True))

    @press("inbox-reject")
    async def reject_in_inbox(self, interaction: discord.Interaction, number: int, where: int = 0) -> None:
        await self.serve(interaction, lambda s: _rule_in_inbox(s, number, where, confirm=False))

    @press("confirm-all")
    async def confirm_all(self, interaction: discord.Interaction, newest: int, where: int) -> None:
        notes: list[Card] = []

        async def confirm(transaction: Transaction) -> Entry | Card:
            confirmed, fatal = await rulings.confirm_all(transaction, newest)
            news = f"{counted(len(confirmed), 'roll')} confirmed."
            if fatal:
                numbers = series([f"#{roll.number}" for roll in fatal])
                news += f" Left for a ruling of its own, since it would kill a player character: {numbers}."
            if attacks := sum(entry.needs_a_verdict for entry in transaction.table.log.inbox()):
                news += f" Say of each attack whether it hit: {attacks} left."
            screen_card = await transaction.table.log.entry(where) if where < 0 else None
            if not screen_card:
                return await _redrawn(transaction, where, news)
            if fatal:
                notes.append(aside(news))
            return screen_card

        await self.serve(interaction, confirm, then=notes)

    @press("inbox-answer")
    async def answer_in_inbox(self, interaction: discord.Interaction, number: int) -> None:
        def show(transaction: Transaction) -> Card:
            transaction.require_gm("answer that")
            entry = transaction.table.log.entries.get(number)
            if not entry or not entry.needs_gm:
                raise Refused(f"#{number} has already been answered.")
            return prompt.private_card(view.GM.question(next(owed for owed in entry.prompts if owed.asking)))

        await self.look(interaction, show)


async def _undo(transaction: Transaction, number: int | None) -> Entry:
    try:
        return await undo.undo(transaction, number)
    except undo.Fixable as refusal:
        button = Button(button_id("take-out", refusal.number), "Preview the fix", "primary")
        raise Offer(str(refusal), button, transaction.table.id) from refusal


async def _preview(transaction: Transaction, number: int, target: str | None, amount: str | None) -> Card:
    transaction.require_gm("fix an earlier action")
    named = actions.seen_first(lookup.several(transaction, target)) if target else []
    targets = tuple(character.id for character in named)
    fix = Fix(number=number, targets=targets, amount=read_amount(amount) if amount else None)
    return await workload.run(transaction.table, fix_card.card, await fixes.propose(transaction, fix))


async def _rule(transaction: Transaction, number: int, on: int, *, confirm: bool) -> Entry:
    """Confirm or reject an entry. Return the entry whose card has the button."""
    entry = await rulings.rule(transaction, number, confirm=confirm)
    return await transaction.table.log.entry(on) or entry


async def _rule_in_inbox(transaction: Transaction, number: int, where: int, *, confirm: bool) -> Card:
    entry = await rulings.rule(transaction, number, confirm=confirm)
    await settle(transaction)
    return await _redrawn(transaction, where, f"#{number} is {'confirmed' if entry.waiting else entry.state}.")


async def _redrawn(transaction: Transaction, where: int, news: str) -> Card:
    """The private card on which a ruling was given, as it is after that."""
    await settle(transaction)
    fight = transaction.fight if where == inbox_card.IN_GLANCE else None
    card = await screen.glance(fight, transaction.table) if fight else inbox(transaction)
    return replace(card, in_place=True, content=news)
