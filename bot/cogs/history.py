"""Looking back: /log, /catchup and /recap."""

from collections.abc import Awaitable
from dataclasses import replace

import discord
from discord import app_commands

from bot import responses
from bot.access import audiences
from bot.cards import catch_up as catch_up_card
from bot.cards import log as log_cards
from bot.cards import recap as recap_cards
from bot.cards import responses as response_cards
from bot.cards import sheet as sheet_cards
from bot.cards.card import CHOICES, Card
from bot.cogs import suggest
from bot.cogs.base import Cog, picked, press
from bot.cogs.options import EntryNumber, Names
from bot.interactions import identify
from bot.journal import lookup
from bot.journal.acting import responding
from bot.journal.combat import prompts
from bot.journal.past import news
from bot.journal.past.recap import recap
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.store import history, workload
from bot.store.history import Reader
from rules.core.refusal import Refused
from rules.core.wording import series

_FIGHTS_SUGGESTED = 5


class History(Cog):
    @app_commands.command(description="Who did what, with the dice and who confirmed it")
    @app_commands.describe(target="Only what concerns this character", entry="Open the entry with this number, whole")
    @app_commands.autocomplete(target=suggest.anyone)
    async def log(
        self, interaction: discord.Interaction, target: Names | None = None, entry: EntryNumber | None = None
    ) -> None:
        def first_page(transaction: Transaction) -> Awaitable[Card]:
            if entry is not None:
                return _whole(transaction, interaction, entry, page=0)
            subject = lookup.one(transaction, target).id if target else 0
            return _page(transaction, interaction, subject, start=None, older=True)

        await self.look(interaction, first_page)

    @press("log-open")
    async def open_entry(self, interaction: discord.Interaction) -> None:
        number = int(picked(interaction)[0])
        await self.look(interaction, lambda transaction: _whole(transaction, interaction, number, page=0))

    @press("dice")
    async def show_dice(self, interaction: discord.Interaction, number: int) -> None:
        await self.look(interaction, lambda transaction: _whole(transaction, interaction, number, page=0))

    @press("log-entry")
    async def turn_page_of_entry(self, interaction: discord.Interaction, number: int, page: int) -> None:
        async def turn(transaction: Transaction) -> Card:
            return replace(await _whole(transaction, interaction, number, page), in_place=True)

        await self.look(interaction, turn)

    @press("log-older")
    async def older(self, interaction: discord.Interaction, subject: int, start: int) -> None:
        await self.look(interaction, lambda transaction: _page(transaction, interaction, subject, start, older=True))

    @press("log-newer")
    async def newer(self, interaction: discord.Interaction, subject: int, start: int) -> None:
        await self.look(interaction, lambda transaction: _page(transaction, interaction, subject, start, older=False))

    @app_commands.command(description="Privately: what happened since you last acted, and what you owe now")
    async def catchup(self, interaction: discord.Interaction) -> None:
        async def catch_up(transaction: Transaction) -> Card:
            table = transaction.table
            await workload.run(table, table.characters)  # Each sheet is parsed on first use.
            reader = _reader(transaction, interaction)
            happened = await news.since_last_action(transaction, reader)
            offers = await responding.open_to_player(transaction, reader)
            party = await workload.run(table, sheet_cards.party, table)
            debts = await workload.run(table, prompts.debts, transaction)
            return await workload.run(table, catch_up_card.card, happened, party, debts, transaction.view, offers)

        await self.look(interaction, catch_up)

    @app_commands.command(description="A chart of the party's HP through this channel's last fight, or an earlier one")
    @app_commands.describe(fight="An earlier fight: the number at the foot of its board, or of any card in it")
    async def recap(
        self, interaction: discord.Interaction, fight: app_commands.Range[int, 1, 2**40] | None = None
    ) -> None:
        async def draw(transaction: Transaction) -> Card:
            start = await _start_of_fight(transaction, interaction, fight)
            story = await recap(transaction.table, start)
            return recap_cards.card(story)

        await self.look(interaction, draw)

    @recap.autocomplete("fight")
    async def fights(self, interaction: discord.Interaction, _: str) -> list[app_commands.Choice[int]]:
        async with self.bot.journal.read_only(*identify(interaction)) as transaction:
            starts = await _recent_fights(transaction, CHOICES)
        # Android checks the label of a number as a number, so it can say no more than that.
        return [app_commands.Choice(name=str(start.number), value=start.number) for start in starts]


def _reader(transaction: Transaction, interaction: discord.Interaction) -> Reader:
    visible = [] if transaction.gm else audiences.visible_to(interaction, transaction.table.campaign.audiences)
    return Reader(transaction.gm, transaction.channel, visible)


async def _whole(transaction: Transaction, interaction: discord.Interaction, number: int, page: int) -> Card:
    entry = await transaction.table.log.entry(number)
    if (
        not entry
        or not entry.event.logged
        or not await history.readable(transaction.table, _reader(transaction, interaction), entry)
    ):
        raise Refused(f"There is no entry #{number} in your log. The number is at the foot of each card.")
    card = await workload.run(transaction.table, log_cards.whole, entry, transaction.view, page)
    offers = [
        one
        for one in responses.offered(entry, transaction.table, transaction.view)
        if transaction.controls(one.character)
    ]
    card.rows += [row for row in (response_cards.buttons(offers), *response_cards.passes(offers)) if row]
    return card


async def _recent_fights(transaction: Transaction, limit: int) -> list[Entry]:
    channel = transaction.fight_channel
    if transaction.at_screen and not transaction.fight:
        channel = await history.last_fight_channel(transaction.table) or channel
    return await history.fights(transaction.table, channel, transaction.table.last_moment + 1, limit)


async def _start_of_fight(transaction: Transaction, interaction: discord.Interaction, number: int | None) -> Entry:
    """Return the entry that started the fight with card `number` in it or, with no number, the channel's last fight."""
    table = transaction.table
    entry = await table.log.entry(number or 0)
    if entry and transaction.view.reads(entry):
        for start in await history.fights(table, entry.channel, before=entry.moment + 1, limit=1):
            end = await history.end_of(table, start)
            if _before_end(entry, end) and await history.readable(table, _reader(transaction, interaction), start):
                return start
    recent = await _recent_fights(transaction, _FIGHTS_SUGGESTED if number else 1)
    if not recent:
        raise Refused("There has been no fight in this channel. The GM opens one with /fight start.")
    if number:
        numbers = [str(start.number) for start in recent]
        raise Refused(f"#{number} is no card of a fight. Try {series(numbers, 'or')}.")
    return recent[0]


def _before_end(entry: Entry, end: Entry | None) -> bool:
    if not end:
        return True
    # The recap that a fight's end posts is not logged, and comes one moment after the end.
    last_moment = end.moment if entry.event.logged else end.moment + 1
    return entry.moment <= last_moment


async def _page(
    transaction: Transaction, interaction: discord.Interaction, subject: int, start: int | None, *, older: bool
) -> Card:
    """Draw the page on one side of entry `start`, or the newest page. A `subject` of 0 stands for everyone."""
    size = log_cards.PAGE
    reader = _reader(transaction, interaction)
    character = lookup.by_id(transaction, subject) if subject else None
    found = await history.page(transaction.table, reader, subject=subject, start=start, older=older, size=size + 1)
    entries = found[:size]
    more_beyond = len(found) > size
    from_button = start is not None
    if older:
        card = log_cards.log(entries, character, transaction.view, older=more_beyond, newer=from_button)
    else:
        entries.reverse()
        card = log_cards.log(entries, character, transaction.view, older=True, newer=more_beyond)
    card.in_place = from_button
    return card
