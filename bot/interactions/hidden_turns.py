"""Tells a GM, once and with their next reply, that a hidden character's turn has gone by."""

from typing import NamedTuple

from bot.cards import hidden_turns
from bot.cards.card import Card
from bot.journal.transaction import Transaction

KEPT = 1_000  # A GM who has been forgotten, as all are by a restart, is only told again.


class _Turn(NamedTuple):
    board: int
    character: int
    round: int


class HiddenTurnNotes:
    def __init__(self) -> None:
        self._told: dict[tuple[int, int, int], set[_Turn]] = {}  # The key is a server, a campaign and a member.

    def news(self, transaction: Transaction, reply: Card) -> list[Card]:
        table = transaction.table
        fights = [fight for fight in table.fights.values() if fight.unplayed]
        if not transaction.gm or not fights:
            return []
        key = table.guild, table.id, transaction.member.id
        told = self._told.pop(key, set())
        self._told[key] = set()
        if len(self._told) > KEPT:
            del self._told[next(iter(self._told))]
        notes = []
        for fight in fights:
            hidden = hidden_turns.still_hidden(fight, table)
            turns = {_Turn(fight.board, one.id, fight.unplayed[one.id]) for one in hidden}
            self._told[key] |= turns
            note = hidden_turns.note(fight, table) if turns - told else None
            # GM view says the same.
            if note and not any(note.content in embed.description for embed in reply.embeds):
                notes.append(note)
        return notes
