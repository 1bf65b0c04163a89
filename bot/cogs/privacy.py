"""/forget and /gm erase. Both ask first, and answer once the work is done."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.cards import text
from bot.cards.card import SPENT, Button, Card, Embed, button_id
from bot.client import Corpsman
from bot.cogs.base import Cog, press
from bot.journal import lookup
from bot.journal.admin import forgetting
from bot.journal.transaction import Transaction
from bot.posting.messages import FAILURES, Gone, Stuck
from bot.store.jobs import Job
from rules.core.refusal import Refused
from rules.core.wording import counted, series

_NAMES_LENGTH = 1500  # The list of characters is cut to this, so that the question fits in a message.


def _answer(words: str, *, wiped: bool = True) -> Card:
    later = "" if wiped else " A backup is reading the file, so the last traces leave the disk when it ends."
    return Card(content=f"{words}{later}", private=True, in_place=True)


def _has_campaigns(transaction: Transaction) -> bool:
    return bool(transaction.table.numbering.server.last_campaign)


def _scope(transaction: Transaction) -> str:
    """Return the word for what /gm erase empties."""
    return "campaign" if _has_campaigns(transaction) else "server"


def ask_to_erase(transaction: Transaction) -> Card:
    transaction.require_gm(f"erase the {_scope(transaction)}'s data")
    table = transaction.table
    whose = f"the campaign {text.bold(table.name)}" if _has_campaigns(transaction) else "this server"
    return text.question(
        f"Erase {whose}'s {counted(len(table.names), 'character')}, its encounters, fights, log and "
        "settings? This cannot be undone. `/gm export` saves all but the log and the fights first.",
        Button(button_id("erase", table.last_moment), "Erase everything", "danger"),
    )


class Erasure:
    """The erasing of a campaign, which `begin` orders in a transaction and `finish` carries out after it."""

    def __init__(self, bot: Corpsman) -> None:
        self._bot = bot

    async def begin(self, transaction: Transaction, moment: int | None, *, for_good: bool) -> Card:
        if moment != transaction.table.last_moment:
            raise Refused(
                "That button is stale: things have happened since it was made. Nothing was erased. Ask again."
            )
        name = text.bold(transaction.table.name)
        gone = f"{name} is deleted" if for_good else f"This {_scope(transaction)}'s data is erased"
        self._confirmation = f"{gone}. Messages already posted stay."
        self._job, self._live_cards = await forgetting.erase(transaction, for_good=for_good)
        return Card()

    async def finish(self) -> Card:
        self._bot.background.start(self._close_cards())
        _, wiped = await self._bot.cleaner.do(self._job)
        return _answer(self._confirmation, wiped=wiped)

    async def _close_cards(self) -> None:
        closed = Card([Embed("Closed", "This game's data was erased.", SPENT)])
        for channel, message in self._live_cards:
            with suppress(Gone, Stuck, *FAILURES):
                await self._bot.poster.messages.edit(self._job.guild, channel, message, closed)


class Privacy(Cog):
    @app_commands.command(description="Remove your characters, and your name from this server's log. It asks first")
    async def forget(self, interaction: discord.Interaction) -> None:
        def ask(transaction: Transaction) -> Card:
            to_delete = [character.name for character in lookup.own(transaction)]
            if _has_campaigns(transaction):
                to_delete.append("your characters in every other campaign")
            opening = "Take"
            if to_delete:
                listed = text.escaped_within(series(to_delete), _NAMES_LENGTH)
                opening = f"Delete {listed}, and take"
            words = f"{opening} your name and id out of this server's log? This cannot be undone."
            return text.question(words, Button("forget", "Forget me", "danger"))

        await self.look(interaction, ask)

    @press("forget")
    async def really_forget(self, interaction: discord.Interaction) -> None:
        ordered: list[Job] = []

        def order(transaction: Transaction) -> Card:
            ordered.append(forgetting.order_forgetting(transaction))
            return Card()

        async def finish() -> Card:
            deleted, wiped = await self.bot.cleaner.do(ordered[0])
            words = f"Done: {counted(deleted, 'character')} deleted, and you are out of the log."
            return _answer(f"{words} Messages already posted stay.", wiped=wiped)

        await self.serve(interaction, order, last=finish)

    @press("erase")
    async def really_erase(self, interaction: discord.Interaction, moment: int | None = None) -> None:
        erasure = Erasure(self.bot)

        async def erase(transaction: Transaction) -> Card:
            transaction.require_gm(f"erase the {_scope(transaction)}'s data")
            return await erasure.begin(transaction, moment, for_good=False)

        await self.serve(interaction, erase, last=erasure.finish)

    @press("cancel")
    async def cancel(self, interaction: discord.Interaction) -> None:
        await self.look(interaction, lambda _: _answer("Cancelled. Nothing was changed."))
