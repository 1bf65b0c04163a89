"""The dice and the number that an amount in a rule comes to, for one character at one moment."""

from typing import NamedTuple

from rules.core import limits
from rules.core.rolling.amount import Amount
from rules.core.rolling.terms import Term
from rules.fifth.features.facts import NO_FACTS, Character, Facts, dc_and_modifier
from rules.fifth.notation import amounts
from rules.fifth.notation.amounts import Signed, Stat


class Worked(NamedTuple):
    """An amount that is ready to roll. `dice` has the sides of each die, below 0 if it is taken off."""

    dice: tuple[int, ...]
    number: int

    @property
    def highest(self) -> int:
        return self.number + sum(sides if sides > 0 else -1 for sides in self.dice)

    def terms(self, type_: str = "", cause: str = "") -> tuple[Term, ...]:
        """With `cause`, the dice are stored under that, wherever in a sum they come to stand."""
        terms = [
            Term(
                negative=sides < 0,
                count=self.dice.count(sides),
                sides=abs(sides),
                type=type_ or None,
                cause=cause and (cause if sides > 0 else f"{cause} less"),
            )
            for sides in dict.fromkeys(self.dice)
        ]
        if self.number or not terms:
            terms.append(Term(negative=self.number < 0, count=abs(self.number), type=type_ or None))
        return tuple(terms)

    def amount(self, type_: str = "") -> Amount:
        return Amount(terms=self.terms(), type=type_ or None)


def worked(amount: Signed, bearer: Character, facts: Facts = NO_FACTS) -> Worked:
    dice: list[int] = []
    number = 0
    for addend in amount.addends:
        sign, term = 1 if addend.sign == "+" else -1, addend.term
        if isinstance(term, amounts.Rolled):
            times = max(_stat(term.per, bearer, facts), 1) if term.per else 1
            count = term.dice.number * min(times, term.most or times)
            dice += [sign * term.dice.sides] * min(count, limits.RULE_DICE - len(dice))
        else:
            number += sign * _number(term, bearer, facts)
    return Worked(tuple(dice), max(min(number, limits.NUMBER), -limits.NUMBER))


def _number(term: amounts.Term, bearer: Character, facts: Facts) -> int:
    match term:
        case amounts.Plain(number=number):
            return number
        case amounts.Half(stat=stat):
            return _stat(stat, bearer, facts) // 2
        case amounts.Times(number=times, stat=stat):
            return times * _stat(stat, bearer, facts)
        case amounts.AtLeast(stat=stat, least=least):
            return max(_stat(stat, bearer, facts), least)
    assert isinstance(term, Stat)
    return _stat(term, bearer, facts)


def _stat(stat: Stat, bearer: Character, facts: Facts) -> int:
    match stat:
        case amounts.AbilityModifier(ability=ability):
            return bearer.ability_modifier(ability)
        case amounts.AbilityScore(ability=ability):
            return bearer.score_in_force(ability)
        case amounts.Level(in_class=name):
            return bearer.class_level(name) if name else bearer.level
        case amounts.Proficiency():
            return bearer.proficiency
        case amounts.SlotLevel():
            return facts.slot
        case amounts.DamageTaken() | amounts.DamageDealt():
            return facts.damage
        case amounts.AttackModifier():
            return facts.modifier or 0
        case amounts.TimesUsed():
            return facts.times_used
    dc, modifier = dc_and_modifier(bearer, facts)
    return dc if isinstance(stat, amounts.SpellDC) else modifier
