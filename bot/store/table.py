"""One campaign, read in one statement. It remembers what was changed, and says how to write that."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json

from bot.records import Campaign, Character, Encounter, Entry, Fight, Server
from bot.records.events import Advance
from bot.store import codec, statements
from bot.store.database import Database, Statement
from bot.world import World
from rules import limits, names

_Record = TypeVar("_Record")

FIRST_CAMPAIGN = "Main"
LARGE = 250_000  # Bytes of JSON, in the sheets and the entries that have been read.
BY_NUMBER = "INDEXED BY sqlite_autoindex_entries_1"
_NEW_SERVER, _NEW_CAMPAIGN = Server(), Campaign()


@dataclass(frozen=True)
class Location:
    """Where a command was given."""

    channel: int = 0
    parent: int = 0  # Of a thread.
    category: int = 0
    private: bool = False  # A private thread.


Place = Location  # The released name.


@dataclass
class Numbering:
    """What all of a server's campaigns share."""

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


class Table(World):
    def __init__(self, database: Database, guild: int) -> None:
        super().__init__()
        self.database, self.guild = database, guild
        self.id = self.home = 0  # This campaign, and the one to which the caller's channel belongs.
        self.exists = True
        self.numbering = Numbering()
        self.campaign = _NEW_CAMPAIGN
        self.due: float | None = None
        self.entries: dict[int, Entry] = {}  # Those that are open, and any read or made since.
        self.sizes: dict[int, int] = {}  # Of each entry that was read, in bytes of JSON.
        self.last_moment = 0
        self.repeated = False
        self.untold: list[str] = []  # Rows that were set aside, of which no GM has heard.
        self.old_characters: dict[int, Character | None] = {}
        self.old_fights: dict[int, Fight | None] = {}
        self.added: list[Entry] = []
        self.revised: dict[int, Entry] = {}
        self.touched: dict[int, int] = {}  # The channel of each live card that has to be drawn again.
        self.also: list[Statement] = []
        self._kept: dict[int, Entry] = {}
        self._has_decoded = False
        self._sheet_bytes = 0
        self._stored_server: Server | None = None
        self._stored: tuple[Campaign, float | None] = (_NEW_CAMPAIGN, None)

    @classmethod
    async def load(
        cls, database: Database, guild: int, place: Location, campaign: int | None, interaction: int | None
    ) -> "Table":
        table = cls(database, guild)
        values = (guild, campaign, interaction, place.channel, place.parent, place.category)
        ((*counts, server, record, characters, fights, untold),) = await database.read(statements.LOAD, values)
        table.id, table.home, table.due, highest, lowest, moment, last_id, table.repeated, waiting = counts
        table.exists = bool(record) or not table.id
        table._stored_server = table._record(Server.model_validate_json, server, "servers", 0, "the server's counters")
        stored = table._record(Campaign.model_validate_json, record, "campaigns", table.id, "the settings")
        table.campaign = stored or _NEW_CAMPAIGN
        table._stored = table.campaign, table.due
        known = table._stored_server or Server(last_id=last_id or 0)
        table.numbering = Numbering(
            known, max(highest or 0, known.erased_up_to), min(lowest or 0, known.erased_down_to)
        )
        table.last_moment = max(moment or 0, table.campaign.erased_at)
        table.untold, table._sheet_bytes = from_json(untold), len(characters or b"")
        for key, unseen, name, data in _rows(characters, 4):
            table.names[id_ := int(key)], table._characters[id_] = name.decode(errors="replace"), data
            if unseen == b"1":
                table.unseen.add(id_)
        for key, data in _rows(fights, 2):
            if fight := table._record(Fight.model_validate_json, data, "fights", int(key), "a fight"):
                table.fights[int(key)] = fight
        if waiting:
            await table.select("INDEXED BY entries_open", "open")
        return table

    def _record(
        self, parse: Callable[[bytes], _Record], data: bytes | None, source: str, key: int, label: str
    ) -> _Record | None:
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

    def put_encounter(self, name: str, encounter: Encounter | None) -> None:
        key = (self.guild, self.id, names.key(name))
        if encounter:
            row = (*key, encounter.name, len(encounter.sheets), encounter.model_dump_json())
            self.also.append((statements.SAVE_ENCOUNTER, row))
        else:
            self.also.append((statements.DELETE_ENCOUNTER, key))

    def _open(self, wanted: Callable[[Entry], bool]) -> list[Entry]:
        return sorted(filter(wanted, self.entries.values()), key=lambda entry: entry.made)

    def waiting(self) -> list[Entry]:
        return self._open(lambda entry: entry.waiting)

    def held(self) -> list[Entry]:
        return self._open(lambda entry: entry.state == "held")

    def pending(self) -> list[Entry]:
        return self._open(lambda entry: entry.pending)

    def inbox(self) -> list[Entry]:
        return self._open(lambda entry: entry.needs_gm)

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
        if row.number not in self.entries and (entry := await self._decoded(codec.decode, row)):
            card = entry.delivery
            card.message, card.revision, card.shown, card.digest = row.message, row.revision, row.shown, row.digest
            self.entries[row.number], self.sizes[row.number] = entry, codec.json_size(row.data)
        return self.entries.get(row.number)

    async def outline(self, row: EntryRow) -> Entry | None:
        """Enough of an entry to list it. The table does not keep it, so it is never saved."""
        return self.entries.get(row.number) or await self._decoded(codec.decode_outline, row)

    async def _decoded(self, decode: Callable[[str, bytes], Entry], row: EntryRow) -> Entry | None:
        def read() -> Entry | None:
            return self._record(partial(decode, row.people), row.data, "entries", row.number, f"entry #{row.number}")

        if codec.is_slow(row.data):
            return await asyncio.to_thread(read)
        if self._has_decoded:
            # Even a small one takes a millisecond or so, and a search opens many, so other servers get a turn.
            await asyncio.sleep(0)
        self._has_decoded = True
        return read()

    def add(self, entry: Entry) -> None:
        self.added.append(entry)
        self.entries[entry.number] = self.revised[entry.number] = self._kept[entry.number] = entry

    def renumber(self, entry: Entry, number: int) -> None:
        for held in (self.entries, self.revised, self._kept):
            held[number] = held.pop(entry.number)
        entry.number = number

    def keep(self, entry: Entry) -> None:
        """Save a change that the entry's card does not show."""
        self._kept[entry.number] = entry

    def revise(self, entry: Entry) -> None:
        if entry.number not in self.revised:
            entry.delivery.revision += 1
        self.revised[entry.number] = self._kept[entry.number] = entry

    @property
    def large(self) -> bool:
        """Whether work on it could keep the event loop from every other server."""
        size = self._sheet_bytes + sum(self.sizes.values())
        return size > LARGE or any(entry.library or len(entry.effects) > limits.TARGETS for entry in self.added)

    async def run(self, work: Callable[..., _Record], *arguments: Any) -> _Record:
        """Do some work on this table: in a thread if the table is large, and at once if not."""
        return await asyncio.to_thread(work, *arguments) if self.large else work(*arguments)

    def changes(self) -> Iterator[Statement]:
        guild, server = self.guild, self.numbering.server
        yield from ((statements.SAVE_ENTRY, self._row(entry)) for entry in self._kept.values())
        changed = (self.campaign, self.due) != self._stored
        if changed:
            yield statements.SAVE_CAMPAIGN, (guild, self.id, self.due, self.campaign.model_dump_json())
        if server is not self._stored_server and (self._stored_server or changed or self.added):
            yield statements.SAVE_SERVER, (guild, server.model_dump_json())
        for id_ in self.old_characters:
            key = (guild, self.id, id_)
            if one := self.character(id_):
                yield statements.SAVE_CHARACTER, (*key, one.unseen, one.name, one.model_dump_json())
            else:
                yield statements.DELETE_CHARACTER, key
        for channel in self.old_fights:
            if fight := self.fights.get(channel):
                yield statements.SAVE_FIGHT, (guild, channel, fight.model_dump_json(), self.id)
            else:
                yield statements.DELETE_FIGHT, (guild, channel)
        for number in self.touched:
            yield statements.TOUCH, (guild, number, number not in self.revised)
        yield from self.also

    def _row(self, entry: Entry) -> tuple[object, ...]:
        turn, request = entry.result.turn, entry.request
        starts_turn = isinstance(entry.event, Advance)
        return (
            self.guild,
            entry.number,
            self.id,
            entry.channel,
            entry.interaction,
            entry.moment,
            None if entry.automatic else entry.actor.id,
            entry.kind,
            entry.state,
            "nobody" if not entry.event.logged else "gm" if entry.private else "all",
            entry.stands and not entry.final,
            entry.pending or entry.needs_gm,
            entry.quiet,
            turn.round if turn and starts_turn else None,
            turn.entry if turn and not starts_turn else None,
            request.helper if request and request.action.again() else None,
            entry.posted and entry.number in self.revised,
            str(sorted(entry.concerned | {-change.channel for change in entry.result.fights})),
            *codec.encode(entry),
        )


def name_of(campaign: Campaign, id_: int) -> str:
    return campaign.name or (f"Campaign {id_}" if id_ else FIRST_CAMPAIGN)


def _rows(joined: bytes | None, width: int) -> Iterator[list[bytes]]:
    """A damaged row may hold a separator, and is then found unreadable by its first part."""
    for row in joined.split(b"\x1e") if joined else ():
        if len(cells := row.split(b"\x1f", width - 1)) == width and cells[0].isdigit():
            yield cells
