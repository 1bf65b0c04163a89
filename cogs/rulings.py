"""Undoing, and the GM's Confirm and Reject as buttons."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.cards import log, prompt
from bot.cards.card import Card
from bot.journal import rulings, undo
from bot.journal.settle import settle
from bot.journal.sitting import Sitting
from cogs.base import Cog, press
from rules.refusal import Refused


def inbox(sitting: Sitting, page: int = 0) -> Card:
    sitting.require_gm("see the inbox")
    return log.inbox(sitting.table.inbox(), page, sitting.channel)


class Rulings(Cog):
    @app_commands.command(description="Take back your latest action here (a GM: anyone's), or withdraw a waiting one")
    @app_commands.describe(entry="The number at the foot of a card, to undo that one instead")
    async def undo(
        self, interaction: discord.Interaction, entry: app_commands.Range[int, 1, 2**40] | None = None
    ) -> None:
        await self.serve(interaction, lambda s: undo.undo(s, entry))

    @press("undo")
    async def undo_button(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: undo.undo(s, number))

    @press("confirm")
    async def confirm(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: rulings.rule(s, number, confirm=True))

    @press("reject")
    async def reject(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: rulings.rule(s, number, confirm=False))

    @press("inbox")
    async def turn_page(self, interaction: discord.Interaction, page: int) -> None:
        await self.serve(interaction, lambda s: replace(inbox(s, page), in_place=True))

    @press("inbox-confirm")
    async def confirm_in_inbox(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: _rule_in_inbox(s, number, confirm=True))

    @press("inbox-reject")
    async def reject_in_inbox(self, interaction: discord.Interaction, number: int) -> None:
        await self.serve(interaction, lambda s: _rule_in_inbox(s, number, confirm=False))

    @press("inbox-answer")
    async def answer_in_inbox(self, interaction: discord.Interaction, number: int) -> None:
        def show(sitting: Sitting) -> Card:
            sitting.require_gm("answer that")
            entry = sitting.table.entries.get(number)
            if not entry or not entry.needs_gm:
                raise Refused(f"#{number} has already been answered.")
            return prompt.private_card(next(owed for owed in entry.prompts if owed.asking))

        await self.serve(interaction, show)


async def _rule_in_inbox(sitting: Sitting, number: int, *, confirm: bool) -> Card:
    entry = await rulings.rule(sitting, number, confirm=confirm)
    await settle(sitting)
    return replace(
        inbox(sitting), in_place=True, content=f"#{number} is {'confirmed' if entry.waiting else entry.state}."
    )
