"""One campaign, read in one statement. It remembers what was changed, and says how to write that."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json

from bot.records import Campaign, Character, Entry, Fight, Server
from bot.store import codec, entry_columns, statements
from bot.store.database import Database, Statement
from bot.world import World
from rules.core import limits

_Record = TypeVar("_Record")

FIRST_CAMPAIGN = "Main"
LARGE = 250_000  # A table is large once its sheets and the entries that it has read exceed this many bytes of JSON.
BY_NUMBER = "INDEXED BY sqlite_autoindex_entries_1"
_NEW_SERVER = Server()
_NEW_CAMPAIGN = Campaign()
# `statements.LOAD` joins rows with char(30), and their cells with char(31).
_ROW_SEPARATOR = b"\x1e"
_CELL_SEPARATOR = b"\x1f"


@dataclass(frozen=True)
class Location:
    """Where a command was given. Only a thread has a `parent`, or can be `private`."""

    channel: int = 0
    parent: int = 0
    category: int = 0
    private: bool = False


@dataclass
class Numbering:
    """The counters that all of a server's campaigns share."""

    server: Server = _NEW_SERVER
    last_number: int = 0
    last_secret: int = 0


class EntryRow(NamedTuple):
    number: int
    message: int | None
    revision: int
    shown: int
    digest: int | None
    people: str
    data: bytes


class _Loaded(NamedTuple):
    """The row that `statements.LOAD` returns."""

    campaign_id: int
    home_campaign_id: int
    due: float | None
    highest_number: int | None
    lowest_number: int | None
    last_moment: int | None
    last_character_id: int | None
    repeated_interaction: bool
    has_open_entries: bool
    server: bytes | None
    campaign: bytes | None
    characters: bytes | None
    fights: bytes | None
    untold: str


class Table(World):
    """One campaign as a transaction has it, with a record of what that transaction has changed.

    Attributes:
        id: This campaign's id.
        home: The id of the campaign to which the caller's channel belongs.
        due: When the campaign's clock next has something to do.
        entries: The entries that are open, and any that have been read or made since, by number.
        sizes: The size of each entry that was read, in bytes of JSON.
        repeated: Whether the caller's interaction has already made an entry.
        untold: What to call each row that was set aside, and of which no GM has heard.
        old_characters: Each character that has been changed, as it was loaded.
        old_fights: Each fight that has been changed, as it was loaded.
        revised: The entries whose cards have to be posted or edited.
        touched: The channel of each live card that has to be drawn again, by its entry's number.
        also: Further statements to commit with the table's own changes.
    """

    def __init__(self, database: Database, guild: int) -> None:
        super().__init__()
        self.database = database
        self.guild = guild
        self.id = 0
        self.home = 0
        self.exists = True
        self.numbering = Numbering()
        self.campaign = _NEW_CAMPAIGN
        self.due: float | None = None
        self.entries: dict[int, Entry] = {}
        self.sizes: dict[int, int] = {}
        self.last_moment = 0
        self.repeated = False
        self.untold: list[str] = []
        self.old_characters: dict[int, Character | None] = {}
        self.old_fights: dict[int, Fight | None] = {}
        self.added: list[Entry] = []
        self.revised: dict[int, Entry] = {}
        self.touched: dict[int, int] = {}
        self.also: list[Statement] = []
        self._to_save: dict[int, Entry] = {}
        self._has_decoded = False
        self._sheet_bytes = 0
        self._stored_server: Server | None = None
        self._stored_campaign = _NEW_CAMPAIGN
        self._stored_due: float | None = None

    @classmethod
    async def load(
        cls, database: Database, guild: int, place: Location, campaign: int | None, interaction: int | None
    ) -> "Table":
        values = (guild, campaign, interaction, place.channel, place.parent, place.category)
        (row,) = await database.read(statements.LOAD, values)
        loaded = _Loaded(*row)
        table = cls(database, guild)
        table.repeated = loaded.repeated_interaction
        table.untold = from_json(loaded.untold)
        table._load_numbering(loaded)
        table._load_campaign(loaded)
        table._load_characters(loaded.characters)
        table._load_fights(loaded.fights)
        if loaded.has_open_entries:
            await table.select("INDEXED BY entries_open", "open")
        return table

    def _load_numbering(self, loaded: _Loaded) -> None:
        stored = self._parse(Server.model_validate_json, loaded.server, "servers", 0, "the server's counters")
        self._stored_server = stored
        server = stored or Server(last_id=loaded.last_character_id or 0)
        self.numbering = Numbering(
            server,
            last_number=max(loaded.highest_number or 0, server.erased_up_to),
            last_secret=min(loaded.lowest_number or 0, server.erased_down_to),
        )

    def _load_campaign(self, loaded: _Loaded) -> None:
        self.id = loaded.campaign_id
        self.home = loaded.home_campaign_id
        # The first campaign, 0, exists even if nothing has been stored for it.
        self.exists = bool(loaded.campaign) or not self.id
        stored = self._parse(Campaign.model_validate_json, loaded.campaign, "campaigns", self.id, "the settings")
        self.campaign = self._stored_campaign = stored or _NEW_CAMPAIGN
        self.due = self._stored_due = loaded.due
        self.last_moment = max(loaded.last_moment or 0, self.campaign.erased_at)

    def _load_characters(self, joined: bytes | None) -> None:
        self._sheet_bytes = len(joined or b"")
        for key, hidden, name, data in _split_rows(joined, width=4):
            id_ = int(key)
            self.names[id_] = name.decode(errors="replace")
            self._characters[id_] = data
            if hidden == b"1":
                self.hidden.add(id_)

    def _load_fights(self, joined: bytes | None) -> None:
        for key, data in _split_rows(joined, width=2):
            channel = int(key)
            if fight := self._parse(Fight.model_validate_json, data, "fights", channel, "a fight"):
                self.fights[channel] = fight

    def _parse(
        self, parse: Callable[[bytes], _Record], data: bytes | None, source: str, key: int, label: str
    ) -> _Record | None:
        """Return None for a row that is missing or damaged. A damaged one is noted, to be set aside."""
        try:
            return None if data is None else parse(data)
        except ValueError:
            self.unreadable[source, key] = label
            return None

    @property
    def name(self) -> str:
        return name_of(self.campaign, self.id)

    async def read(self, sql: str, **values: object) -> list[Any]:
        return await self.database.read(sql, self.values(**values))

    def values(self, **more: object) -> dict[str, object]:
        return {"guild": self.guild, "campaign": self.id, "floor": self.campaign.erased_at, **more}

    def new_ids(self, count: int) -> range:
        server = self.numbering.server
        self.numbering.server = server.but(last_id=server.last_id + count)
        return range(server.last_id + 1, server.last_id + 1 + count)

    def put(self, id_: int, character: Character | None) -> None:
        self.old_characters.setdefault(id_, self.character(id_))
        super().put(id_, character)

    def put_fight(self, channel: int, fight: Fight | None) -> None:
        self.old_fights.setdefault(channel, self.fights.get(channel))
        super().put_fight(channel, fight)

    def _entries_where(self, wanted: Callable[[Entry], bool]) -> list[Entry]:
        return sorted(filter(wanted, self.entries.values()), key=lambda entry: entry.made)

    def waiting(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.waiting)

    def held(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.state == "held")

    def pending(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.pending)

    def inbox(self) -> list[Entry]:
        return self._entries_where(lambda entry: entry.needs_gm)

    async def entry(self, number: int) -> Entry | None:
        if number and number not in self.entries:
            await self.select(BY_NUMBER, "number = :number", number=number)
        return self.entries.get(number)

    async def select(self, source: str, condition: str, **values: object) -> list[Entry]:
        """`source` and `condition` continue FROM and WHERE. No other campaign's entry is ever found."""
        rows = await self.rows(source, condition, **values)
        return [entry for row in rows if (entry := await self.open(row))]

    async def rows(self, source: str, condition: str, **values: object) -> list[EntryRow]:
        return [EntryRow(*row) for row in await self.read(statements.SELECT.format(source, condition), **values)]

    async def open(self, row: EntryRow) -> Entry | None:
        if row.number in self.entries:
            return self.entries[row.number]
        if entry := await self._decoded(codec.decode, row):
            entry.delivery.message = row.message
            entry.delivery.revision = row.revision
            entry.delivery.shown = row.shown
            entry.delivery.digest = row.digest
            self.entries[row.number] = entry
            self.sizes[row.number] = codec.json_size(row.data)
        return self.entries.get(row.number)

    async def outline(self, row: EntryRow) -> Entry | None:
        """Return enough of an entry to list it. The table does not keep it, so it is never saved."""
        return self.entries.get(row.number) or await self._decoded(codec.decode_outline, row)

    async def _decoded(self, decode: Callable[[str, bytes], Entry], row: EntryRow) -> Entry | None:
        def read() -> Entry | None:
            return self._parse(partial(decode, row.people), row.data, "entries", row.number, f"entry #{row.number}")

        if codec.is_slow(row.data):
            return await asyncio.to_thread(read)
        if self._has_decoded:
            # Even a small entry takes a millisecond or so, and a search opens many, so other servers get a turn.
            await asyncio.sleep(0)
        self._has_decoded = True
        return read()

    def add(self, entry: Entry) -> None:
        self.added.append(entry)
        self.entries[entry.number] = entry
        self.revised[entry.number] = entry
        self._to_save[entry.number] = entry

    def renumber(self, entry: Entry, number: int) -> None:
        for by_number in (self.entries, self.revised, self._to_save):
            by_number[number] = by_number.pop(entry.number)
        entry.number = number

    def keep(self, entry: Entry) -> None:
        """Save a change that the entry's card does not show."""
        self._to_save[entry.number] = entry

    def revise(self, entry: Entry) -> None:
        """Save a change, and have the entry's card show it."""
        if entry.number not in self.revised:
            entry.delivery.revision += 1
        self.revised[entry.number] = entry
        self._to_save[entry.number] = entry

    @property
    def large(self) -> bool:
        """Whether work on it could keep the event loop from every other server."""
        for entry in self.added:
            if entry.library or len(entry.result.effects) > limits.TARGETS:
                return True
        return self._sheet_bytes + sum(self.sizes.values()) > LARGE

    async def run(self, work: Callable[..., _Record], *arguments: Any) -> _Record:
        """Do some work on this table: in a thread if the table is large, and at once if not."""
        return await asyncio.to_thread(work, *arguments) if self.large else work(*arguments)

    def changes(self) -> Iterator[Statement]:
        guild = self.guild
        server = self.numbering.server
        for entry in self._to_save.values():
            yield statements.SAVE_ENTRY, self._row(entry)
        # A tuple compares its items by identity first, so an untouched campaign is not compared field by field.
        campaign_changed = (self.campaign, self.due) != (self._stored_campaign, self._stored_due)
        if campaign_changed:
            yield statements.SAVE_CAMPAIGN, (guild, self.id, self.due, self.campaign.model_dump_json())
        server_in_use = self._stored_server or campaign_changed or self.added
        if server_in_use and server is not self._stored_server:
            yield statements.SAVE_SERVER, (guild, server.model_dump_json())
        for id_ in self.old_characters:
            key = (guild, self.id, id_)
            if character := self.character(id_):
                yield statements.SAVE_CHARACTER, (*key, character.hidden, character.name, character.model_dump_json())
            else:
                yield statements.DELETE_CHARACTER, key
        for channel in self.old_fights:
            if fight := self.fights.get(channel):
                yield statements.SAVE_FIGHT, (guild, channel, fight.model_dump_json(), self.id)
            else:
                yield statements.DELETE_FIGHT, (guild, channel)
        for number in self.touched:
            yield statements.TOUCH, (guild, number, number not in self.revised)
        for channel, fight in self.fights.items():
            has_new_card = any(entry.channel == channel and entry.posted for entry in self.added)
            if fight.turn in self.touched and not has_new_card:
                yield statements.TOUCH_NEWEST, (guild, channel, fight.turn, str([fight.turn, *self.revised]))
        yield from self.also

    def _row(self, entry: Entry) -> list[object]:
        return entry_columns.values(entry, self.guild, self.id, revised=entry.number in self.revised)


def name_of(campaign: Campaign, id_: int) -> str:
    if campaign.name:
        return campaign.name
    return f"Campaign {id_}" if id_ else FIRST_CAMPAIGN


def _split_rows(joined: bytes | None, width: int) -> list[list[bytes]]:
    """A damaged row may hold a separator. Its first part then fails to parse, and its other parts are skipped here."""
    rows = [row.split(_CELL_SEPARATOR, width - 1) for row in (joined or b"").split(_ROW_SEPARATOR)]
    return [cells for cells in rows if len(cells) == width and cells[0].isdigit()]
