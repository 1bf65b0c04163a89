"""The Discord side of /gm export and /gm import."""

from dataclasses import replace

import discord

from bot.cards.card import Card
from bot.client import Corpsman
from bot.cogs.base import require_games_on
from bot.interactions import identify
from bot.interactions.files import FileWork
from bot.interactions.undecided import Either
from bot.journal.imports import importing
from bot.journal.imports.importing import Parcel
from bot.journal.library.templates import Kinds
from bot.journal.transaction import Transaction
from bot.posting.messages import FAILURES
from bot.records.entry import Entry
from bot.store import library
from bot.transfer import document, spreadsheet, upload
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import counted
from rules.games import FORMS

NAMES_LOOKED_UP = 50  # Discord allows 120 requests a minute on one connection.
_MEMBER_NAME_LENGTH = 32
_MEMBERS_PER_QUERY = 100


async def export(transaction: Transaction, format: str, files: FileWork) -> Card:
    transaction.require_gm("export")
    table = transaction.table
    with files.one_for(table.guild):
        characters = await files.run(table.characters)
        encounter_sizes = await library.sizes(table)
        kept = await library.templates(table)
        if format == "csv":
            file = "corpsman.csv", await files.run(spreadsheet.write, characters)
        else:
            json_export = await files.run(document.Export, characters, table.campaign)
            for name in encounter_sizes:
                if encounter := await library.encounter(table, name):
                    await files.run(json_export.add, encounter)
            file = await files.run(json_export.finish, kept)
    content = counted(len(characters), "character")
    if encounter_sizes and format != "csv":
        content += f" and {counted(len(encounter_sizes), 'encounter')}"
    if kept and format != "csv":
        content += f", with {len(kept)} more in the library"
    content += ". `/gm import` reads this file back."
    if (encounter_sizes or kept) and format == "csv":
        content += " Only the JSON holds your encounters, and what you have pasted into the library."
    elif sum(encounter_sizes.values()) > limits.LIBRARY_CHARACTERS:
        content += f" First split it: one campaign now takes in {limits.LIBRARY_CHARACTERS:,} characters in encounters."
    return Card(content=content, file=file, private=True)


class Upload:
    """One /gm import: `read` runs before its transaction, and `take_in` inside it."""

    def __init__(
        self, bot: Corpsman, interaction: discord.Interaction, file: discord.Attachment, make: str | None
    ) -> None:
        self._bot = bot
        self._interaction = interaction
        self._file = file
        self._make = make
        self._parcel = Parcel([])

    async def serve(self) -> None:
        await self._bot.dispatcher.serve(self._interaction, self.take_in, first=self.read)

    async def _again_as(self, press: discord.Interaction, place: int) -> None:
        await Upload(self._bot, press, self._file, self._parcel.could_be[place]).serve()

    async def read(self) -> None:
        """Do everything that needs Discord, so that the transaction need not wait for it."""
        async with self._bot.journal.read_only(*identify(self._interaction)) as transaction:
            transaction.require_gm("import")
            kinds = await Kinds.of(transaction)
        upload.require_small(self._file.size)
        with self._bot.files.one_for(transaction.table.guild):
            await self._read(kinds)

    async def _read(self, kinds: Kinds) -> None:
        try:
            contents = await self._file.read()
            parcel = await self._bot.files.run(upload.read, self._file.filename, contents, self._make, kinds)
            await self._find_players(parcel)
        except FAILURES as error:
            raise Refused(
                "Nothing was imported. Discord did not answer about the file or its players: try again."
            ) from error
        self._parcel = parcel

    async def _find_players(self, parcel: Parcel) -> None:
        """Give each character the member of this server whom the file names as its player, or 0 for nobody."""
        player_ids = {arrival.player for arrival in parcel.arrivals if arrival.player and not arrival.encounter}
        by_id = {id_: await self._by_id(id_) for id_ in player_ids}
        player_names = [arrival.player_name for arrival in parcel.arrivals if arrival.player_name]
        distinct_names = list(dict.fromkeys(player_names))
        by_name = {name: await self._by_name(name) for name in distinct_names[:NAMES_LOOKED_UP]}
        arrivals = []
        for arrival in parcel.arrivals:
            player = by_id.get(arrival.player) or by_name.get(arrival.player_name, 0)
            arrivals.append(replace(arrival, player=player))
        parcel.arrivals = arrivals

    async def _by_id(self, id_: int) -> int:
        """Return the id if that member is in this server, and otherwise 0."""
        guild = self._interaction.guild
        if not guild:
            return 0
        try:
            member = await guild.fetch_member(id_)
        except (discord.NotFound, discord.Forbidden):
            return 0
        return member.id

    async def _by_name(self, name: str) -> int:
        """Return the member's id if exactly one has this name, and otherwise 0."""
        guild = self._bot.get_guild(self._interaction.guild_id or 0)
        if not guild:
            return 0
        found = await guild.query_members(name[:_MEMBER_NAME_LENGTH], limit=_MEMBERS_PER_QUERY, cache=False)
        fitting = []
        for member in found:
            known_as = (names.key(member.name), names.key(member.display_name))
            if not member.bot and names.key(name) in known_as:
                fitting.append(member.id)
        return fitting[0] if len(fitting) == 1 else 0

    async def take_in(self, transaction: Transaction) -> Entry:
        parcel = self._parcel
        if parcel.could_be:
            labels = [
                f"{'Enemies' if FORMS[noun].for_gm else 'Player characters'} ({noun})" for noun in parcel.could_be
            ]
            question = "Are these enemies, whose numbers players never see, or player characters?"
            raise Either(question, labels, self._again_as, transaction.table.id)
        if parcel.settings:
            reason = self._why_keep_gm_role(transaction, parcel.settings.role)
            if reason:
                parcel.settings = parcel.settings.but(role=transaction.settings.role)
                parcel.notes.append(reason)
        entry = await importing.take_in(transaction, parcel)
        require_games_on(self._bot, entry)
        return entry

    def _why_keep_gm_role(self, transaction: Transaction, role_in_file: int | None) -> str:
        """Return why the file's GM role cannot be used, or "" if it can."""
        guild = self._interaction.guild
        if role_in_file and not (guild and guild.get_role(role_in_file)):
            return "The file's GM role is not in this server, so that setting is unchanged."
        has_campaigns = transaction.table.numbering.server.last_campaign
        if has_campaigns and role_in_file != transaction.settings.role:
            return "The file may be another campaign's, so who is a GM here is unchanged."
        return ""
