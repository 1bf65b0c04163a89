"""Which cards are behind their entries, and what each now shows."""

from typing import Literal, NamedTuple

from bot.store.database import Database
from bot.store.table import Table

Lane = Literal["post", "edit", "board"]
BOARDS = ("fight_start", "screen")

_LANES: dict[Lane, str] = {
    "post": "message IS NULL",
    "edit": f"message IS NOT NULL AND kind NOT IN {BOARDS}",
    "board": f"message IS NOT NULL AND kind IN {BOARDS}",
}
_BEHIND = "entries INDEXED BY entries_behind"


class Shown(NamedTuple):
    """What a card now shows. This is stored only if the entry's message id still equals `replacing`."""

    message: int | None
    revision: int
    digest: int | None
    guild: int
    number: int
    replacing: int | None


async def mark(database: Database, shown: Shown) -> None:
    sql = "UPDATE entries SET message = ?, shown = ?, digest = ? WHERE guild = ? AND number = ? AND message IS ?"
    await database.write((sql, shown))


class Behind(NamedTuple):
    """A card that does not yet show its entry's newest revision."""

    campaign: int
    number: int
    revision: int


async def behind(database: Database, guild: int, channel: int, lane: Lane, limit: int) -> list[Behind]:
    rows = await database.read(
        f"SELECT campaign, number, revision FROM {_BEHIND}"
        f" WHERE guild = ? AND channel = ? AND revision > shown AND {_LANES[lane]} ORDER BY number LIMIT ?",
        (guild, channel, limit),
    )
    return [Behind(*row) for row in rows]


async def give_up_on(database: Database, guild: int, channel: int, number: int | None = None) -> None:
    sql = (
        f"UPDATE {_BEHIND} SET shown = revision"
        " WHERE guild = ? AND channel = ? AND revision > shown AND number = coalesce(?, number)"
    )
    await database.write((sql, (guild, channel, number)))


async def channels_behind(database: Database) -> list[tuple[int, int]]:
    return await database.read(f"SELECT DISTINCT guild, channel FROM {_BEHIND} WHERE revision > shown")


class WaitingRoll(NamedTuple):
    guild: int
    campaign: int
    channel: int
    number: int
    message: int | None


async def waiting(database: Database, guild: int | None = None) -> list[WaitingRoll]:
    """Return the rolls that wait for a GM, in one server or in all of them."""
    in_guild = "AND guild = ?" if guild else ""
    rows = await database.read(
        "SELECT guild, campaign, channel, number, message FROM entries INDEXED BY entries_open"
        f" WHERE open AND state = 'waiting' {in_guild}",
        (guild,) if guild else (),
    )
    return [WaitingRoll(*row) for row in rows]


async def live(table: Table) -> list[tuple[int, int]]:
    """Return the channel and message of each card that shows the present, or asks for something."""
    turns = [fight.turn for fight in table.fights.values()]
    boards = [fight.board for fight in table.fights.values()]
    numbers = {*turns, *boards, table.campaign.screen_card}
    numbers |= {character.prompt or 0 for character in table.characters()}
    numbers |= {entry.number for entry in table.log.pending()}
    select_posted = "SELECT channel, message FROM entries WHERE guild = :guild AND message IS NOT NULL AND"
    return await table.queries.read(
        f"{select_posted} number IN (SELECT value FROM json_each(:numbers))"
        f" UNION {select_posted} echoes IS NOT NULL AND echoes IN (SELECT value FROM json_each(:turns))",
        numbers=str(list(numbers)),
        turns=str(turns),
    )
