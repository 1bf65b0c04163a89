"""What the end of a fight, or a rest, has gone past without settling."""

from bot.journal import lookup
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import EndFight
from bot.records.table import Character
from rules.core import names, steps
from rules.core.wording import series

_ROLLS_LISTED = 10
_NAMES_LISTED = 20


def warn(transaction: Transaction, entry: Entry) -> None:
    request = entry.request
    if isinstance(entry.event, EndFight):
        ids = {id_ for id_, _ in entry.result.hooks}
        _warn_of_waiting_rolls(transaction, entry, ids)
        _warn_of_open_decisions(transaction, entry, transaction.table.characters(sorted(ids)))
    elif request and request.action.passes_time:
        ids = set(request.targets)
        left_out = _npcs_left_out(transaction, ids) if entry.member.gm else []
        _warn_of_waiting_rolls(transaction, entry, ids)
        _warn_of_open_decisions(transaction, entry, transaction.table.characters(sorted(ids)) + left_out)
        missed = [npc.name for npc in left_out if steps.is_missed_by(npc.sheet, request.action)]
        if missed:
            listed = names.roll_call(missed, _NAMES_LISTED)
            entry.result.secrets.append(f"This night missed {listed}. To rest them too, name them in target.")


def _npcs_left_out(transaction: Transaction, resting: set[int]) -> list[Character]:
    """If the whole party rests, return the GM's characters that do not."""
    party = {character.id for character in lookup.party(transaction)}
    if not party or not party <= resting:
        return []
    return [character for character in transaction.table.characters() if character.npc and character.id not in resting]


def _warn_of_waiting_rolls(transaction: Transaction, entry: Entry, ids: set[int]) -> None:
    rolls = [
        roll for roll in transaction.table.log.waiting() if roll.request and ids.intersection(roll.request.targets)
    ]
    if rolls:
        listed = series([f"#{roll.number}" for roll in rolls[:_ROLLS_LISTED]])
        entry.result.lines.append(f"⚠️ Still waiting for the GM at the time, so not counted here: {listed}.")


def _warn_of_open_decisions(transaction: Transaction, entry: Entry, characters: list[Character]) -> None:
    for character in characters:
        owed = steps.owed(character.sheet, transaction.settings)
        if owed and owed.of_gm:
            lines = entry.result.secrets if character.npc else entry.result.lines
            lines.append(f"⚠️ {character.name} is still owed a {owed.title}: it is in /gm inbox.")
