"""Looking back: /log, /catchup and /recap."""

import discord
from discord import app_commands

from bot.access import audiences
from bot.cards import log as log_cards
from bot.cards import recap as recap_cards
from bot.cards import sheet as sheet_cards
from bot.cards.card import CHOICES, Card
from bot.desk import identify
from bot.journal import lookup, prompts
from bot.journal.recap import recap
from bot.journal.sitting import Sitting
from bot.records import Entry
from bot.store import history
from bot.store.history import Reader
from cogs import suggest
from cogs.base import Cog, press
from cogs.options import Names
from rules.refusal import Refused
from rules.wording import series

OWN_CHARACTERS = 10  # For whom /catchup looks further back.


class History(Cog):
    @app_commands.command(description="Who did what, with the dice and who confirmed it")
    @app_commands.describe(target="Only what concerns this character")
    @app_commands.autocomplete(target=suggest.anyone)
    async def log(self, interaction: discord.Interaction, target: Names | None = None) -> None:
        await self.look(
            interaction, lambda s: _page(s, interaction, lookup.one(s, target).id if target else 0, None, older=True)
        )

    @press("log-older")
    async def older(self, interaction: discord.Interaction, subject: int, start: int) -> None:
        await self.look(interaction, lambda s: _page(s, interaction, subject, start, older=True))

    @press("log-newer")
    async def newer(self, interaction: discord.Interaction, subject: int, start: int) -> None:
        await self.look(interaction, lambda s: _page(s, interaction, subject, start, older=False))

    @app_commands.command(description="Privately: what happened since you last acted, and what you owe now")
    async def catchup(self, interaction: discord.Interaction) -> None:
        async def catch_up(s: Sitting) -> Card:
            table, reader, most = s.table, _reader(s, interaction), log_cards.CATCH_UP + 1
            since = await history.last_act(table, s.actor.id)
            mine = list(filter(s.plays, table.characters()))[-OWN_CHARACTERS:]
            own = {e.number: e for one in mine for e in await history.news(table, reader, since, most, one.id)}
            newest = sorted(own.values(), key=lambda entry: -entry.moment)
            others = await history.news(table, reader, await history.last_act(table, s.actor.id, rolls=True), most)
            turns = await history.quiet_turns(table, reader, since, history.WINDOW)
            return log_cards.catch_up(newest, others, turns, sheet_cards.party(table), prompts.debts(s), s.view)

        await self.look(interaction, catch_up)

    @app_commands.command(description="A chart of the party's HP through this channel's last fight, or an earlier one")
    @app_commands.describe(fight="An earlier fight: the number at the foot of its board, or of any card in it")
    async def recap(
        self, interaction: discord.Interaction, fight: app_commands.Range[int, 1, 2**40] | None = None
    ) -> None:
        async def draw(sitting: Sitting) -> Card:
            return recap_cards.card(await recap(sitting.table, await _start(sitting, interaction, fight)))

        await self.look(interaction, draw)

    @recap.autocomplete("fight")
    async def fights(self, interaction: discord.Interaction, _: str) -> list[app_commands.Choice[int]]:
        async with self.bot.journal.looking(*identify(interaction)) as sitting:
            starts = await _recent(sitting, CHOICES)
        # Android checks the label of a number as a number, so it can say no more than that.
        return [app_commands.Choice(name=str(start.number), value=start.number) for start in starts]


def _reader(sitting: Sitting, interaction: discord.Interaction) -> Reader:
    return Reader(
        sitting.gm,
        sitting.channel,
        [] if sitting.gm else audiences.closed_to(interaction, sitting.table.campaign.audiences),
    )


async def _recent(sitting: Sitting, limit: int) -> list[Entry]:
    return await history.fights(sitting.table, sitting.channel, sitting.table.last_moment + 1, limit)


async def _start(sitting: Sitting, interaction: discord.Interaction, number: int | None) -> Entry:
    table = sitting.table
    card = await table.entry(number or 0)
    if card and sitting.view.reads(card):
        for start in await history.fights(table, card.channel, card.moment + 1, 1):
            end = await history.end_of(table, start)
            # The recap that a fight's end posts comes one moment after it.
            within = not end or card.moment <= end.moment + (not card.event.logged)
            if within and await history.readable(table, _reader(sitting, interaction), start):
                return start
    recent = await _recent(sitting, 5 if number else 1)
    if not recent:
        raise Refused("There has been no fight in this channel. The GM opens one with /fight start.")
    if number:
        raise Refused(f"#{number} is no card of a fight. Try {series([str(start.number) for start in recent], 'or')}.")
    return recent[0]


async def _page(
    sitting: Sitting, interaction: discord.Interaction, subject: int, start: int | None, *, older: bool
) -> Card:
    size, reader = log_cards.PAGE, _reader(sitting, interaction)
    character = lookup.by_id(sitting, subject) if subject else None
    found = await history.page(sitting.table, reader, subject=subject, start=start, older=older, size=size + 1)
    more, paged = len(found) > size, start is not None
    entries = found[:size] if older else found[:size][::-1]
    card = log_cards.log(entries, character, sitting.view, older=more or not older, newer=paged if older else more)
    card.in_place = paged
    return card
