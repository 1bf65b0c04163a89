"""Typed text into the actions that both a command and a form can make."""

from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Entry
from rules.actions import Damage, Heal
from rules.amount import damage_type, parse
from rules.refusal import Refused


def damage(
    sitting: Sitting, target: str, amount: str, type_: str | None, *, crit: bool, close: bool, half: bool
) -> Entry:
    rolled = parse(amount)
    if type_:
        if rolled.type not in (None, damage_type(type_)):
            raise Refused(f"The amount says {rolled.type} and the type says {damage_type(type_)}. Give just one.")
        rolled = rolled.but(type=damage_type(type_))
    hit = Damage(amount=rolled, crit=crit, close=close, half=half)
    return actions.perform(sitting, hit, lookup.several(sitting, target))


def heal(
    sitting: Sitting,
    target: str,
    amount: str | None,
    source: str | None,
    by: str | None = None,
    roll: int | None = None,
    cures: str | None = None,
) -> Entry:
    rolled = parse(amount) if amount else None
    if rolled and rolled.type:
        raise Refused(f"Healing has no damage type. Leave out {rolled.type}, or use /damage.")
    action = Heal(amount=rolled, source=source or None, roll=roll, cures=cures or None)
    return actions.perform(sitting, action, lookup.several(sitting, target), lookup.helper(sitting, by))
