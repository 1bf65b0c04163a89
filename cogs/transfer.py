"""The Discord side of /gm export and /gm import."""

import asyncio
from dataclasses import replace

import discord

from bot import Corpsman
from bot.cards.card import Card
from bot.desk import UNREACHABLE, identify
from bot.journal import roster
from bot.journal.sitting import Sitting
from bot.records import Entry
from bot.transfer import document, spreadsheet, upload
from bot.transfer.document import Parcel
from rules.refusal import Refused
from rules.wording import counted


def export(sitting: Sitting, format: str) -> Card:
    sitting.require_gm("export")
    characters = sitting.table.characters()
    data = spreadsheet.write(characters) if format == "csv" else document.write(characters, sitting.settings)
    content = f"{counted(len(characters), 'character')}. `/gm import` reads this file back."
    return Card(content=content, file=(f"corpsman.{format}", data), private=True)


class Upload:
    def __init__(self, bot: Corpsman, interaction: discord.Interaction, file: discord.Attachment) -> None:
        self._bot, self._interaction, self._file = bot, interaction, file
        self._parcel = Parcel([])

    async def read(self) -> None:
        """Everything that needs Discord, before the transaction."""
        async with self._bot.journal.sitting(*identify(self._interaction)) as sitting:
            sitting.require_gm("import")
        upload.require_small(self._file.size)
        try:
            parcel = await asyncio.to_thread(upload.read, self._file.filename, await self._file.read())
            players = {id_ for id_ in {a.player for a in parcel.arrivals} if id_ and await self._is_member(id_)}
        except UNREACHABLE as error:
            raise Refused(
                "Nothing was imported. Discord did not answer about the file or its players: try again."
            ) from error
        parcel.arrivals = [a if a.player in players else replace(a, player=0) for a in parcel.arrivals]
        self._parcel = parcel

    async def _is_member(self, id_: int) -> bool:
        try:
            return bool(self._interaction.guild and await self._interaction.guild.fetch_member(id_))
        except discord.NotFound:
            return False

    def take_in(self, sitting: Sitting) -> Entry:
        settings, notes, guild = self._parcel.settings, [], self._interaction.guild
        if settings and settings.role and not (guild and guild.get_role(settings.role)):
            settings = settings.but(role=sitting.settings.role)
            notes.append("The file's GM role is not in this server, so that setting is unchanged.")
        return roster.take_in(sitting, self._parcel.arrivals, settings, notes)
