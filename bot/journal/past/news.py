"""What has happened since a member last acted."""

from dataclasses import dataclass
from typing import ClassVar

from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.store import history
from bot.store.history import Reader

OWN_CHARACTERS = 10  # The search goes further back for at most this many of the member's characters.


@dataclass(frozen=True)
class News:
    """What a member has missed. Both lists are newest first, and have one more than `MOST` if there is more to tell."""

    characters: list[int]  # These are the ids of those whom the member plays.
    own: list[Entry]
    others: list[Entry]
    set_up: int
    quiet_turns: int

    MOST: ClassVar[int] = 20


async def since_last_action(transaction: Transaction, reader: Reader) -> News:
    table, member = transaction.table, transaction.member.id
    limit = News.MOST + 1
    last_action = await history.last_act(table, member)
    own = {entry.number: entry for entry in await history.refused(table, reader, member, last_action, limit)}
    characters = [character for character in table.characters() if transaction.plays(character)]
    for character in characters[-OWN_CHARACTERS:]:
        for entry in await history.news(table, reader, last_action, limit, character.id):
            own[entry.number] = entry

    last_action_or_roll = await history.last_act(table, member, rolls=True)
    everything = await history.news(table, reader, last_action_or_roll, limit + len(own))
    return News(
        characters=[character.id for character in characters],
        own=sorted(own.values(), key=lambda entry: entry.moment, reverse=True),
        others=[entry for entry in everything if entry.number not in own],
        set_up=await history.set_up_count(table, reader, last_action, history.WINDOW),
        quiet_turns=await history.quiet_turns(table, reader, last_action, history.WINDOW),
    )
