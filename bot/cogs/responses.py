"""Answering a roll that has been made, as Shield answers a hit."""

from dataclasses import replace

import discord

from bot.cards import fix as fix_card
from bot.cards.card import Card
from bot.cards.credit import ruling_buttons
from bot.cogs.base import Cog, picked, press
from bot.journal.acting import responding
from bot.journal.acting.fixes import Preview
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import Fix
from rules.core.refusal import Refused


class Responses(Cog):
    @press("respond")
    async def respond(self, interaction: discord.Interaction, number: int, code: int) -> None:
        async def respond(transaction: Transaction) -> Entry | Card:
            result = await responding.respond(transaction, number, code)
            return result if isinstance(result, Entry) else fix_card.card(result)

        await self.serve(interaction, respond)

    @press("respond-to")
    async def respond_from_menu(self, interaction: discord.Interaction) -> None:
        number, code = map(int, picked(interaction)[0].split(":"))
        await self.respond(interaction, number, code)

    @press("preview")
    async def preview(self, interaction: discord.Interaction, number: int) -> None:
        async def show(transaction: Transaction) -> Card:
            transaction.require_gm("see what an answer would change")
            answer = await transaction.table.log.entry(number)
            if not answer or not answer.waiting or not isinstance(answer.event, Fix):
                raise Refused(f"#{number} is no longer waiting.")
            trial, _ = await responding.preview(transaction, answer)
            card = fix_card.card(Preview(number, trial))
            card.embeds[0].footer = "Nothing changes until you confirm it."
            return replace(card, rows=[ruling_buttons("inbox-confirm", "inbox-reject", number)])

        await self.serve(interaction, show)
