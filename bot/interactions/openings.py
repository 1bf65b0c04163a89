"""Tells a GM, once and with their next reply, what has become open to their monsters."""

from dataclasses import dataclass, field

from bot.cards import controls, openings
from bot.cards.card import Card, in_rows
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Fight
from bot.store.table import Table

KEPT = 1_000  # A GM who has been forgotten, as all are by a restart, is only told again.


@dataclass
class _Told:
    moment: int = 0  # Older entries need not be read again.
    keys: set[tuple[object, ...]] = field(default_factory=set)


class OpeningNotes:
    def __init__(self) -> None:
        self._told: dict[tuple[int, int, int], _Told] = {}  # The key is a server, a fight's board and a member.

    async def news(self, transaction: Transaction, sent: list[Card]) -> list[Card]:
        """`sent` has the other cards of this reply, which may say the same."""
        table = transaction.table
        notes = []
        for fight in table.fights.values() if transaction.gm else ():
            if not any(one.npc and one.sheet.needs_gm_view for one in table.characters(fight.order.ids)):
                continue
            told = self._of((table.guild, fight.board, transaction.member.id))
            entries = await openings.recent(fight, table, since=told.moment)
            found = openings.of(fight, table, entries)
            new = [one for one in found if one.key not in told.keys and not _is_in(sent, one)]
            told.moment = _newest(entries, told.moment)
            told.keys = {one.key for one in found}
            notes += [_note(new)] if new else []
        for fight in _just_ended(table) if transaction.gm else ():
            left = openings.left_open(await openings.recent(fight, table))
            notes += [_note(left)] if left else []
        return notes

    def _of(self, key: tuple[int, int, int]) -> _Told:
        told = self._told[key] = self._told.pop(key, _Told())
        if len(self._told) > KEPT:
            del self._told[next(iter(self._told))]
        return told


def _just_ended(table: Table) -> list[Fight]:
    changes = [change for entry in table.changes.added for change in entry.result.fights]
    return [change.before for change in changes if change.before and not change.after]


def _note(found: list[openings.Opening]) -> Card:
    rows = in_rows(openings.buttons(found)[: controls.MOST_BUTTONS])
    return Card(content="\n".join(openings.lines(found)), rows=rows, private=True)


def _newest(entries: list[Entry], moment: int) -> int:
    return max((entry.moment for entry in entries), default=moment)


def _is_in(cards: list[Card], opening: openings.Opening) -> bool:
    if opening.button:
        rows = [row for card in cards for row in card.rows if isinstance(row, list)]
        return any(button.id == opening.button.id for row in rows for button in row)
    (line,) = openings.lines([opening])
    return any(line in embed.description for card in cards for embed in card.embeds)
