"""The Discord side of /gm export and /gm import."""

from dataclasses import replace

import discord

from bot import Corpsman
from bot.cards.card import Card
from bot.courier import FAILURES
from bot.desk import identify
from bot.desk.files import FileWork
from bot.journal import importing
from bot.journal.importing import Parcel
from bot.journal.sitting import Sitting
from bot.records import Entry
from bot.store import library
from bot.transfer import document, spreadsheet, upload
from rules import limits, names
from rules.refusal import Refused
from rules.wording import counted

NAMES_LOOKED_UP = 50  # Discord allows 120 requests a minute on one connection.


async def export(sitting: Sitting, format: str, files: FileWork) -> Card:
    sitting.require_gm("export")
    table = sitting.table
    with files.one_for(table.guild):
        characters, saved = await files.run(table.characters), await library.sizes(table)
        if format == "csv":
            file = "corpsman.csv", await files.run(spreadsheet.write, characters)
        else:
            json = await files.run(document.Export, characters, table.campaign)
            for name in saved:
                if encounter := await library.encounter(table, name):
                    await files.run(json.add, encounter)
            file = await files.run(json.finish)
    library_ = f" and {counted(len(saved), 'encounter')}" if saved and format != "csv" else ""
    content = f"{counted(len(characters), 'character')}{library_}. `/gm import` reads this file back."
    if saved and format == "csv":
        content += " Only the JSON holds your encounters."
    elif sum(saved.values()) > limits.LIBRARY_CHARACTERS:
        content += f" First split it: one campaign now takes in {limits.LIBRARY_CHARACTERS:,} characters in encounters."
    return Card(content=content, file=file, private=True)


class Upload:
    def __init__(
        self, bot: Corpsman, interaction: discord.Interaction, file: discord.Attachment, make: str | None
    ) -> None:
        self._bot, self._interaction, self._file, self._make = bot, interaction, file, make
        self._parcel = Parcel([])

    async def read(self) -> None:
        """Everything that needs Discord, before the transaction."""
        async with self._bot.journal.looking(*identify(self._interaction)) as sitting:
            sitting.require_gm("import")
        upload.require_small(self._file.size)
        with self._bot.files.one_for(sitting.table.guild):
            await self._read()

    async def _read(self) -> None:
        try:
            parcel = await self._bot.files.run(upload.read, self._file.filename, await self._file.read(), self._make)
            players = {one.player for one in parcel.arrivals if one.player and not one.encounter}
            ids = {id_: await self._by_id(id_) for id_ in players}
            wanted = list(dict.fromkeys(one.player_name for one in parcel.arrivals if one.player_name))
            named = {name: await self._by_name(name) for name in wanted[:NAMES_LOOKED_UP]}
        except FAILURES as error:
            raise Refused(
                "Nothing was imported. Discord did not answer about the file or its players: try again."
            ) from error
        parcel.arrivals = [replace(a, player=ids.get(a.player) or named.get(a.player_name, 0)) for a in parcel.arrivals]
        self._parcel = parcel

    async def _by_id(self, id_: int) -> int:
        try:
            return (await self._interaction.guild.fetch_member(id_)).id if self._interaction.guild else 0
        except (discord.NotFound, discord.Forbidden):
            return 0

    async def _by_name(self, name: str) -> int:
        """The member, if exactly one has this name."""
        guild = self._bot.get_guild(self._interaction.guild_id or 0)
        found = await guild.query_members(name[:32], limit=100, cache=False) if guild else []
        fitting = [
            member.id
            for member in found
            if not member.bot and names.key(name) in map(names.key, (member.name, member.display_name))
        ]
        return fitting[0] if len(fitting) == 1 else 0

    async def take_in(self, sitting: Sitting) -> Entry:
        parcel, guild = self._parcel, self._interaction.guild
        if parcel.settings and parcel.settings.role and not (guild and guild.get_role(parcel.settings.role)):
            parcel.settings = parcel.settings.but(role=sitting.settings.role)
            parcel.notes.append("The file's GM role is not in this server, so that setting is unchanged.")
        if (
            parcel.settings
            and parcel.settings.role != sitting.settings.role
            and sitting.table.numbering.server.last_campaign
        ):
            parcel.settings = parcel.settings.but(role=sitting.settings.role)
            parcel.notes.append("The file may be another campaign's, so who is a GM here is unchanged.")
        return await importing.take_in(sitting, parcel)
