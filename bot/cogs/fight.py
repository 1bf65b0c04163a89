"""/fight and /away: turn order and its clock."""

import discord
from discord import app_commands

from bot.cards import help as help_cards
from bot.cards import screen
from bot.cards.card import Card
from bot.cards.text import aside
from bot.cogs import suggest, table_channel
from bot.cogs.base import Cog, press
from bot.cogs.options import HIDE, TARGETS_HELP, Bonus, Names, Text, player_id
from bot.interactions.undecided import Either
from bot.journal import lookup
from bot.journal.combat import away, deadlines, fights, turns
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from bot.store import library
from rules.core import limits


def _is_fighting(transaction: Transaction, character: Character) -> bool:
    return transaction.table.fight_of(character.id) is not None


def _next_turn(transaction: Transaction, turn: int | None = None, sharing: int = 0) -> Entry | Card:
    entry = turns.next_turn(transaction, turn, sharing)
    return (
        entry if transaction.view.reads(entry) else aside("That turn is over. The fight goes on when the GM is ready.")
    )


class Fighting(Cog):
    fight = app_commands.Group(name="fight", description="Turn order in this channel")

    @fight.command(description="GM only: open a fight here, with a live board")
    @app_commands.describe(
        encounter="A saved encounter, which joins with the party",
        hide=HIDE,
        surprised="Who is caught by surprise: a name, a list or party",
    )
    @app_commands.autocomplete(encounter=suggest.encounters, hide=suggest.in_encounter, surprised=suggest.living_group)
    async def start(
        self, interaction: discord.Interaction, encounter: Text | None = None, hide: Names = "", surprised: Names = ""
    ) -> None:
        await self._start(interaction, encounter, hide, surprised)

    async def _start(
        self, interaction: discord.Interaction, encounter: str | None, hide: str, surprised: str, chosen: int = 0
    ) -> None:
        tips: list[Card] = []

        async def table_channel_for(transaction: Transaction) -> int:
            channels = await table_channel.candidates(transaction, interaction.guild)
            if len(channels) == 1:
                return channels[0].id

            async def answered(press: discord.Interaction, place: int) -> None:
                await self._start(press, encounter, hide, surprised, channels[place].id)

            labels = [f"#{channel.name}" for channel in channels]
            raise Either("In which channel are your players?", labels, answered, transaction.table.id)

        async def start(transaction: Transaction) -> Entry:
            channel = chosen
            if transaction.at_screen and not (chosen or transaction.table.fights):
                channel = await table_channel_for(transaction)
            entry = await fights.start(transaction, encounter, hide, surprised, channel)
            # Each GM is given a tip with their first fight.
            tipped = transaction.table.campaign.tipped
            if transaction.member.id not in tipped:
                most_recent = tipped[-limits.CAMPAIGN_GMS :]
                transaction.update(tipped=(*most_recent, transaction.member.id))
                prepared = bool(await library.sizes(transaction.table))
                tips.append(help_cards.tip(transaction, self.bot.command_ids, prepared=prepared))
            return entry

        await self.serve(interaction, start, then=tips)

    @fight.command(description="Roll initiative and join the fight; a GM can also change an initiative")
    @app_commands.describe(
        target="Who: a name, a list, a range or party; your current character if left out",
        initiative="The final total, in place of a roll",
        together="They share one initiative and one turn",
    )
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def join(
        self,
        interaction: discord.Interaction,
        target: Names | None = None,
        initiative: Bonus | None = None,
        together: bool = False,
    ) -> None:
        await self.serve(
            interaction,
            lambda transaction: fights.join(
                transaction, lookup.several(transaction, target), initiative, together=together
            ),
        )

    @fight.command(description="End the current turn and start the next")
    async def next(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, _next_turn)

    @press("next")
    async def end_turn(self, interaction: discord.Interaction, turn: int, sharing: int = 0) -> None:
        await self.serve(interaction, lambda transaction: _next_turn(transaction, turn, sharing))

    @fight.command(description="GM only: take characters out of their fight")
    @app_commands.describe(target=TARGETS_HELP)
    @app_commands.autocomplete(target=suggest.characters(_is_fighting, several=True))
    async def remove(self, interaction: discord.Interaction, target: Names) -> None:
        await self.serve(
            interaction, lambda transaction: fights.remove(transaction, lookup.several(transaction, target))
        )

    @fight.command(description="Move the board to the bottom of the channel")
    async def show(self, interaction: discord.Interaction) -> None:
        async def show(transaction: Transaction) -> Entry | Card:
            fight = transaction.require_fight()
            if fight.channel == transaction.channel:
                return await fights.board(transaction)
            return await screen.glance(fight, transaction.table)

        await self.serve(interaction, show)

    @fight.command(description="GM only: end the fight, and post its recap")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, fights.end)

    @press("clear")
    async def clear_defeated(self, interaction: discord.Interaction, ended: int) -> None:
        await self.serve(interaction, lambda transaction: fights.clear_defeated(transaction, ended))

    @fight.command(description="GM only: stop the turn clock")
    async def pause(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, deadlines.pause)

    @fight.command(description="GM only: restart the turn clock, with a fresh deadline")
    async def resume(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, deadlines.resume)

    @press("go-on")
    async def go_on_regardless(self, interaction: discord.Interaction, held: int) -> None:
        await self.serve(interaction, lambda transaction: turns.insist(transaction, held))

    @app_commands.command(name="away", description="Let your turns pass, or hand them to a deputy, for some days")
    @app_commands.describe(days="For how long; 0 ends it", deputy="Who is pinged, and may act for you")
    async def go_away(
        self,
        interaction: discord.Interaction,
        days: app_commands.Range[int, 0, limits.AWAY_DAYS],
        deputy: discord.Member | None = None,
    ) -> None:
        await self.serve(interaction, lambda transaction: away.leave(transaction, days, player_id(deputy)))
