"""What the rules that always apply make of a sheet's rolls, AC and defences."""

from collections.abc import Iterator
from typing import TypeVar

from rules.core import limits
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, D20Test, Modifier
from rules.fifth.features import facts as known
from rules.fifth.features.facts import NO_FACTS, Character, Facts
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.numbers import Worked, worked
from rules.fifth.notation import provisos
from rules.fifth.notation.standing import (
    BaseArmor,
    Bonus,
    Cannot,
    CriticalOn,
    Edge,
    Immune,
    LeastArmor,
    Number,
    OnRolls,
    Resist,
    Standing,
    Vulnerable,
)
from rules.fifth.notation.words import Deed

_Standing = TypeVar("_Standing", bound=Standing)

EDGES = {"advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}


def is_secret(feature: Feature, bearer: Character) -> bool:
    """Whether players may not read a feature's name. This is the one place that decides it."""
    return bearer.npc and not feature.is_plain_to_see


def that_hold(kind: type[_Standing], bearer: Character, facts: Facts = NO_FACTS) -> Iterator[tuple[Feature, _Standing]]:
    for active in bearer.rules_at(kind):
        if known.hold(active, bearer, facts):
            yield active.feature, active.rule.all(kind)[0]


def on_roll(test: D20Test | Number, bearer: Character, facts: Facts) -> Iterator[tuple[Active, OnRolls]]:
    for active in bearer.rules_at(test):
        effect = active.rule.effects[0]
        assert isinstance(effect, OnRolls)
        kinds = [rolls.tags for rolls in effect.rolls if test in rolls.tests]
        if any(not tags or not facts.tags.isdisjoint(tags) for tags in kinds) and known.hold(active, bearer, facts):
            yield active, effect


def modifiers(test: D20Test, bearer: Character, facts: Facts) -> list[Modifier]:
    if not bearer.rules_at(test):
        return []
    if test == D20Test.ATTACKED_CLOSE:
        facts = facts.with_tags(known.CLOSE)
    found = []
    room = limits.DICE_ON_A_D20
    for (feature, _), effect in on_roll(test, bearer, facts):
        secret = is_secret(feature, bearer)
        if isinstance(effect, Bonus):
            dice, number = worked(effect.amount, bearer, facts)
            if len(dice) > room:
                found.append(Modifier(f"no room for the dice of {feature.name}", secret=secret))
            elif dice or number:
                room -= len(dice)
                found.append(Modifier(feature.name, number, dice=dice, secret=secret))
        elif isinstance(effect, Edge):
            found.append(Modifier(feature.name, edge=EDGES[effect.edge], secret=secret))
        else:
            found.append(Modifier(feature.name, fails=True, secret=secret))
    return found


def bonuses(number: Number, bearer: Character, facts: Facts) -> Iterator[tuple[Active, Worked]]:
    for active, effect in on_roll(number, bearer, facts):
        assert isinstance(effect, Bonus)
        yield active, worked(effect.amount, bearer, facts)


def constant_bonus(test: D20Test | Number, bearer: Character, facts: Facts = NO_FACTS) -> int:
    """What a sheet's features always add to a number, which a sheet therefore shows as part of it."""
    return sum(
        worked(effect.amount, bearer, facts).number
        for (feature, rule), effect in on_roll(test, bearer, facts)
        if isinstance(effect, Bonus) and not (feature.is_condition or rule.facts)
    )


def armor_class(own: int, bearer: Character, facts: Facts) -> int:
    bases = [worked(effect.amount, bearer).number for _, effect in that_hold(BaseArmor, bearer, facts)]
    armor = max([own, *bases]) + sum(bonus.number for _, bonus in bonuses(Number.ARMOR_CLASS, bearer, facts))
    return max([armor, *(worked(effect.amount, bearer).number for _, effect in that_hold(LeastArmor, bearer, facts))])


def lowest_critical(usual: int, bearer: Character, facts: Facts) -> int:
    return min([usual, *(effect.face for _, effect in that_hold(CriticalOn, bearer, facts))])


def forbidding(deed: Deed, bearer: Character) -> Feature | None:
    """The first feature that forbids something."""
    return next((feature for feature, effect in that_hold(Cannot, bearer) if deed in effect.deeds), None)


def immunity_to(name: str, bearer: Character) -> Feature | None:
    """The first feature that makes its bearer immune to a damage type or a condition."""
    immunities = that_hold(Immune, bearer)
    return next((feature for feature, effect in immunities if name.lower() in map(str.lower, effect.to)), None)


def resistance_to(type_: str | None, bearer: Character, facts: Facts) -> Feature | None:
    for feature, effect in that_hold(Resist, bearer, facts):
        if (not effect.types or type_ in effect.types) and not (effect.nonmagical and "magical" in facts.tags):
            return feature
    return None


def vulnerability_to(type_: str | None, bearer: Character) -> Feature | None:
    return next((feature for feature, effect in that_hold(Vulnerable, bearer) if type_ in effect.types), None)


def depending_on_the_threat(test: D20Test, bearer: Character) -> list[Active]:
    """The rules that would change a save, if only it were known what the save is against."""
    return [
        active
        for active in bearer.rules_at(test)
        if any(isinstance(qualifier, provisos.Against) for qualifier in active.rule.qualifiers)
    ]
