"""What rules do to the dice of damage and healing. Dice that another rule has added are left as they are."""

from collections.abc import Callable

from rules.core import limits
from rules.core.rolling.amount import Amount
from rules.core.rolling.terms import Term
from rules.fifth.notation import effects, standing
from rules.fifth.notation.phrase import Phrase


def changed(amount: Amount, effect: Phrase, count: int = 0) -> Amount:
    """The amount as an effect has it rolled. `count` is what an amount in that effect comes to."""
    match effect:
        case standing.Reroll(up_to=up_to):
            return _each(amount, lambda term: term.but(reroll=(1, min(up_to, term.sides)), once=True))
        case standing.LeastFace(face=face):
            return _each(amount, lambda term: term.but(least=min(face, term.sides)))
        case standing.DoubleDice() if amount.dice <= limits.RULE_DICE:
            return _each(amount, lambda term: term.but(count=2 * term.count))
        case standing.HighestDice() | effects.Maximize():
            return _each(amount, lambda term: term.but(least=term.sides))
        case standing.ExplodingDice():
            return _each(amount, lambda term: term.but(explode=term.sides, explodes_once=True))
        case standing.Edge() | effects.RollTwice():
            return _each(amount, lambda term: term.but(twice=True))
        case effects.RerollLowest():
            return _each(amount, lambda term: term.but(rerolls_lowest=max(count, 0)))
        case effects.ChangeType(type=type_):
            first = next(iter(amount.types), None)
            parts = [part.but(type=type_) if part.type == first else part for part in amount.parts()]
            return _joined(parts)
    return amount


def only_dice(amount: Amount, cause: str) -> Amount | None:
    """The amount's own dice once more, without its plain numbers."""
    dice = [term for term in amount.terms if term.sides and not term.cause]
    terms = [term.but(cause=f"{cause} {place}", type=None) for place, term in enumerate(dice)]
    return Amount(terms=tuple(terms)) if terms else None


def _each(amount: Amount, change: Callable[[Term], Term]) -> Amount:
    return amount.but(terms=[change(term) if term.sides and not term.cause else term for term in amount.terms])


def _joined(parts: list[Amount]) -> Amount:
    whole, *rest = parts
    for part in rest:
        whole = whole.added(part)
    return whole
