"""Reading a whole campaign, in one statement."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import from_json

from bot.records.table import Campaign, Fight, Server
from bot.store import statements
from bot.store.database import Database
from bot.store.table import NEW_CAMPAIGN, Location, Numbering, Table

_SEPARATOR = statements.SEPARATOR.encode()

# These rows seldom change, and each command needs them. The key is the stored bytes, so neither is ever out of date.
_parsed_server = lru_cache(maxsize=256)(Server.model_validate_json)
_parsed_campaign = lru_cache(maxsize=256)(Campaign.model_validate_json)


class _Row(NamedTuple):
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


async def load(database: Database, guild: int, place: Location, campaign: int | None, interaction: int | None) -> Table:
    values = (guild, campaign, interaction, place.channel, place.parent, place.category)
    (cells,) = await database.read(statements.LOAD, values)
    row = _Row(*cells)
    table = Table(database, guild)
    table.repeated = row.repeated_interaction
    table.untold = from_json(row.untold)
    _load_numbering(table, row)
    _load_campaign(table, row)
    _load_characters(table, row.characters)
    _load_fights(table, row.fights)
    if row.has_open_entries:
        await table.log.select("INDEXED BY entries_open", "open")
    return table


def _load_numbering(table: Table, row: _Row) -> None:
    stored = table.queries.parse(_parsed_server, row.server, "servers", 0, "the server's counters")
    table.loaded.server = stored
    server = stored or Server(last_id=row.last_character_id or 0)
    table.numbering = Numbering(
        server,
        last_number=max(row.highest_number or 0, server.erased_up_to),
        last_secret=min(row.lowest_number or 0, server.erased_down_to),
    )


def _load_campaign(table: Table, row: _Row) -> None:
    table.id = table.queries.campaign = row.campaign_id
    table.home = row.home_campaign_id
    # The first campaign, 0, exists even if nothing has been stored for it.
    table.exists = bool(row.campaign) or not table.id
    stored = table.queries.parse(_parsed_campaign, row.campaign, "campaigns", table.id, "the settings")
    table.campaign = table.loaded.campaign = stored or NEW_CAMPAIGN
    table.due = table.loaded.due = row.due
    table.last_moment = max(row.last_moment or 0, table.campaign.erased_at)


def _load_characters(table: Table, joined: bytes | None) -> None:
    table.loaded.sheet_bytes = len(joined or b"")
    names, sheets, hidden = {}, {}, set()
    for key, is_hidden, name, data in _rows(joined, width=4):
        id_ = int(key)
        names[id_], sheets[id_] = name.decode("utf-8", "replace"), data
        if is_hidden == b"1":
            hidden.add(id_)
    table.put_unparsed(names, sheets, hidden)


def _load_fights(table: Table, joined: bytes | None) -> None:
    for key, data in _rows(joined, width=2):
        channel = int(key)
        if fight := table.queries.parse(Fight.model_validate_json, data, "fights", channel, "a fight"):
            table.fights[channel] = fight


def _rows(joined: bytes | None, width: int) -> Iterator[tuple[bytes, ...]]:
    """Split joined cells, and take them `width` at a time."""
    cells = iter(joined.split(_SEPARATOR) if joined else ())
    return zip(*[cells] * width, strict=True)
