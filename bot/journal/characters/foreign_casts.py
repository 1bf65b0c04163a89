"""Spells that arrive with their characters from another campaign.

A casting's key holds the moment at which it was cast, and each campaign counts its own moments.
"""

from bot.journal.transaction import Transaction
from bot.play.concentration import held_on
from bot.records.events import Newcomer
from rules.core import conditions, limits

_LONGEST_MOMENT = 12  # In digits.


def kept_apart(transaction: Transaction, newcomers: tuple[Newcomer, ...]) -> tuple[Newcomer, ...]:
    """Return the newcomers with keys that no casting here has, and see that none will get."""
    sheets = [newcomer.sheet for newcomer in newcomers if newcomer.sheet]
    arriving = {condition.cast for sheet in sheets for condition in sheet.conditions if condition.cast}
    if not arriving:
        return newcomers
    _reserve_moments(transaction, arriving)
    now = transaction.table.last_moment
    clashing = sorted(arriving & _in_use(transaction))
    new_keys = {cast: conditions.rekeyed(cast, f"{now}.{number}") for number, cast in enumerate(clashing)}
    return tuple(_rekeyed(newcomer, new_keys) for newcomer in newcomers)


def _reserve_moments(transaction: Transaction, casts: set[str]) -> None:
    written = map(conditions.moment_of, casts)
    moments = {int(moment) for moment in written if moment.isdecimal() and len(moment) <= _LONGEST_MOMENT}
    moments.update(transaction.table.campaign.reserved)
    to_come = sorted(moment for moment in moments if moment > transaction.table.last_moment)
    # A character keeps up one casting at most.
    transaction.update(reserved=to_come[: limits.CHARACTERS])


def _in_use(transaction: Transaction) -> set[str]:
    table = transaction.table
    once_confirmed = [effect.after for entry in table.log.pending() for effect in entry.effects]
    return {cast for character in (*table.characters(), *once_confirmed) for cast in held_on(character)}


def _rekeyed(newcomer: Newcomer, new_keys: dict[str, str]) -> Newcomer:
    sheet = newcomer.sheet
    if not sheet or not any(condition.cast in new_keys for condition in sheet.conditions):
        return newcomer
    held = [condition.but(cast=new_keys.get(condition.cast, condition.cast)) for condition in sheet.conditions]
    return newcomer.but(sheet=sheet.but(conditions=held))
