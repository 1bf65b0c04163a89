"""Typed text into the actions that both a command and a form can make."""

from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core.actions import Damage, Heal
from rules.core.refusal import Refused
from rules.core.rolling import qualities
from rules.core.wording import series
from rules.games import damage_word, read_amount


def damage(transaction: Transaction, target: str, amount: str, type_: str | None, **how: object) -> Entry:
    rolled = read_amount(amount)
    how["qualities"] = qualities.named_in(f"{amount} {type_ or ''}")
    type_ = qualities.without(type_ or "")
    word = damage_word(type_) if type_ else None
    if ("save" in how) != ("dc" in how):
        raise Refused("save and dc go together. Give both, or neither.")
    if "condition" in how and "save" not in how:
        raise Refused("condition is for whoever fails the save. Give save and dc too, or use /condition add.")
    targets = lookup.several(transaction, target)
    if word and not rolled.types:
        rolled = rolled.but(type=word)
    elif word:
        types = targets[0].sheet.damage_types
        said, named = rolled.resolved(types).types, types.resolve(word)
        if said != (named,):
            raise Refused(f"The amount says {series(said)} and the type says {named}. Give just one.")
    return actions.perform(transaction, Damage.model_validate({"amount": rolled, **how}), targets)


def heal(
    transaction: Transaction,
    target: str,
    amount: str | None,
    source: str | None,
    by: str | None = None,
    roll: int | None = None,
    cures: str | None = None,
) -> Entry:
    action = Heal(source=source or None, cures=cures or None)
    action = (action.with_amount(read_amount(amount)) if amount else action).but(roll=roll)
    return actions.perform(transaction, action, lookup.several(transaction, target), lookup.actor(transaction, by))
