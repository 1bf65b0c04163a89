"""Typed text into the actions that both a command and a form can make."""

from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Entry
from rules.actions import Damage, Heal
from rules.amount import damage_type, parse
from rules.refusal import Refused
from rules.wording import series


def damage(sitting: Sitting, target: str, amount: str, type_: str | None, **how: object) -> Entry:
    rolled = parse(amount)
    if type_:
        if rolled.types not in ((), (damage_type(type_),)):
            raise Refused(
                f"The amount says {series(rolled.types)} and the type says {damage_type(type_)}. Give just one."
            )
        rolled = rolled.but(type=damage_type(type_))
    if ("save" in how) != ("dc" in how):
        raise Refused("save and dc go together. Give both, or neither.")
    return actions.perform(sitting, Damage.model_validate({"amount": rolled, **how}), lookup.several(sitting, target))


def heal(
    sitting: Sitting,
    target: str,
    amount: str | None,
    source: str | None,
    by: str | None = None,
    roll: int | None = None,
    cures: str | None = None,
) -> Entry:
    action = Heal(source=source or None, cures=cures or None)
    action = (action.with_amount(parse(amount)) if amount else action).but(roll=roll)
    return actions.perform(sitting, action, lookup.several(sitting, target), lookup.helper(sitting, by))
