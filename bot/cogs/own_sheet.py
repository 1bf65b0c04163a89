"""/character import."""

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog, require_games_on
from bot.cogs.options import PLAYER, Names, player_id
from bot.interactions import identify
from bot.journal import lookup
from bot.journal.characters.roster import Arrival
from bot.journal.imports import own_character
from bot.journal.transaction import Transaction
from bot.posting.messages import FAILURES
from bot.records.entry import Entry
from bot.transfer import own_sheet, pdf
from rules import games
from rules.core import limits
from rules.core.refusal import Refused


class OwnSheet(Cog):
    @app_commands.command(
        name="import", description="Make or update your character from a PDF sheet", extras={"group": "character"}
    )
    @app_commands.describe(
        file="D&D Beyond's PDF, the fillable sheet of 2014, or a spreadsheet with one row",
        target="The character to update; yours with the sheet's name, or a new one, if left out",
        player=PLAYER,
    )
    @app_commands.autocomplete(target=suggest.mine)
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        target: Names | None = None,
        player: discord.Member | None = None,
    ) -> None:
        found: list[tuple[Arrival, list[str]]] = []

        async def read() -> None:
            async with self.bot.journal.read_only(*identify(interaction)) as transaction:
                old = lookup.one(transaction, target) if target else None
                if old:
                    transaction.require_owner(old, "update their sheet")
                if not transaction.gm:
                    self.bot.dispatcher.gate.admit(transaction.member.id)
            if file.size > limits.PDF_BYTES:
                raise Refused(f"Nothing was imported. {pdf.TOO_BIG}")
            make = games.GAMES[old.sheet.rules].forms[0].noun if old else None
            with self.bot.files.one_for(transaction.table.guild, interaction.user.id):
                try:
                    data = await file.read()
                except FAILURES as error:
                    raise Refused("Nothing was imported. Discord did not hand over the file: try again.") from error
                found.append(await self.bot.files.run(own_sheet.read, file.filename, data, transaction.settings, make))

        async def take_in(transaction: Transaction) -> Entry:
            entry = await own_character.take_in(transaction, *found[0], target, player_id(player))
            require_games_on(self.bot, entry)
            return entry

        await self.serve(interaction, take_in, first=read)
