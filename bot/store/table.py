"""One campaign, as a transaction has it."""

from dataclasses import dataclass

from bot.records.entry import Entry
from bot.records.table import Campaign, Character, Fight, Server
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.entry_log import EntryLog
from bot.store.queries import Queries
from bot.world import World

FIRST_CAMPAIGN = "Main"
NEW_CAMPAIGN = Campaign()
_NEW_SERVER = Server()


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


@dataclass
class Loaded:
    """What the database held, by which to tell what has to be written."""

    server: Server | None = None
    campaign: Campaign = NEW_CAMPAIGN
    due: float | None = None
    sheet_bytes: int = 0


class Table(World):
    """A campaign's characters, fights and settings. Each change to them is noted in `changes`.

    Attributes:
        id: This campaign's id.
        home: The id of the campaign to which the caller's channel belongs.
        due: When the campaign's clock next has something to do.
        repeated: Whether the caller's interaction has already made an entry.
        untold: What to call each row that was set aside, and of which no GM has heard.
    """

    def __init__(self, database: Database, guild: int) -> None:
        super().__init__()
        self.database = database
        self.guild = guild
        self.id = 0
        self.home = 0
        self.exists = True
        self.numbering = Numbering()
        self.due: float | None = None
        self.last_moment = 0
        self.repeated = False
        self.untold: list[str] = []
        self.queries = Queries(database, guild, self.unreadable)
        self.log = EntryLog(self.queries)
        self.changes = Changes()
        self.loaded = Loaded()
        self._campaign = NEW_CAMPAIGN

    @property
    def campaign(self) -> Campaign:
        return self._campaign

    @campaign.setter
    def campaign(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.queries.floor = campaign.erased_at

    @property
    def name(self) -> str:
        return name_of(self.campaign, self.id)

    def new_ids(self, count: int) -> range:
        server = self.numbering.server
        self.numbering.server = server.but(last_id=server.last_id + count)
        return range(server.last_id + 1, server.last_id + 1 + count)

    def put(self, id_: int, character: Character | None) -> None:
        self.changes.old_characters.setdefault(id_, self.character(id_))
        super().put(id_, character)

    def put_fight(self, channel: int, fight: Fight | None) -> None:
        self.changes.old_fights.setdefault(channel, self.fights.get(channel))
        super().put_fight(channel, fight)

    def add(self, entry: Entry) -> None:
        self.changes.added.append(entry)
        self.log.entries[entry.number] = entry
        self.changes.revised[entry.number] = entry
        self.changes.to_save[entry.number] = entry

    def renumber(self, entry: Entry, number: int) -> None:
        for by_number in (self.log.entries, self.changes.revised, self.changes.to_save):
            by_number[number] = by_number.pop(entry.number)
        entry.number = number


def name_of(campaign: Campaign, id_: int) -> str:
    if campaign.name:
        return campaign.name
    return f"Campaign {id_}" if id_ else FIRST_CAMPAIGN
