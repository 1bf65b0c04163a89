"""Looking back: /log, /catchup and /recap."""

import discord
from discord import app_commands

from bot import permissions
from bot.cards import log as log_cards
from bot.cards import recap as recap_cards
from bot.cards.card import Card
from bot.journal import lookup, prompts
from bot.journal.recap import recap
from bot.journal.sitting import Sitting
from bot.store import history
from cogs import suggest
from cogs.base import Cog, press
from rules.refusal import Refused


class History(Cog):
    @app_commands.command(description="Who did what, with the dice and who confirmed it")
    @app_commands.describe(target="Only what concerns this character")
    @app_commands.autocomplete(target=suggest.anyone)
    async def log(self, interaction: discord.Interaction, target: str | None = None) -> None:
        await self.serve(
            interaction, lambda s: _page(s, interaction, lookup.one(s, target).id if target else 0, None, older=True)
        )

    @press("log-older")
    async def older(self, interaction: discord.Interaction, subject: int, start: int) -> None:
        await self.serve(interaction, lambda s: _page(s, interaction, subject, start, older=True))

    @press("log-newer")
    async def newer(self, interaction: discord.Interaction, subject: int, start: int) -> None:
        await self.serve(interaction, lambda s: _page(s, interaction, subject, start, older=False))

    @app_commands.command(description="Privately: what happened since you last acted, and what you owe now")
    async def catchup(self, interaction: discord.Interaction) -> None:
        async def catch_up(s: Sitting) -> Card:
            closed, most = _closed(s, interaction), log_cards.CATCH_UP + 1
            entries = await history.since_last_act(s.table, s.actor.id, gm=s.gm, closed=closed, limit=most)
            party = [character for character in s.table.characters() if not character.hidden]
            return log_cards.catch_up(entries, party, prompts.debts(s), gm=s.gm)

        await self.serve(interaction, catch_up)

    @app_commands.command(description="A chart of the party's HP through this channel's current or last fight")
    async def recap(self, interaction: discord.Interaction) -> None:
        async def draw(sitting: Sitting) -> Card:
            story = await recap(sitting.table, sitting.channel, sitting.table.last_moment + 1)
            if not story:
                raise Refused("There has been no fight in this channel. The GM opens one with /fight start.")
            return recap_cards.card(story)

        await self.serve(interaction, draw)


def _closed(sitting: Sitting, interaction: discord.Interaction) -> list[int]:
    return [] if sitting.gm else permissions.closed_to(interaction)


async def _page(
    sitting: Sitting, interaction: discord.Interaction, subject: int, start: int | None, *, older: bool
) -> Card:
    size = log_cards.PAGE
    character = lookup.by_id(sitting, subject) if subject else None
    first = start or sitting.table.last_number + 1
    found = await history.page(
        sitting.table,
        gm=sitting.gm,
        closed=_closed(sitting, interaction),
        subject=subject,
        start=first,
        older=older,
        size=size + 1,
    )
    more, paged = len(found) > size, start is not None
    entries = found[:size] if older else found[:size][::-1]
    card = log_cards.log(entries, character, gm=sitting.gm, older=more or not older, newer=paged if older else more)
    card.in_place = paged
    return card
