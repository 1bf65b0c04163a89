"""What the rules that always apply make of a sheet's rolls, AC and defences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from rules.core import limits, names
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, D20Test, Modifier
from rules.fifth.features import facts as known
from rules.fifth.features.facts import NO_FACTS, Character, Facts
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.numbers import Worked, worked
from rules.fifth.features.tables import at_level
from rules.fifth.notation import provisos
from rules.fifth.notation.standing import (
    Absorb,
    BaseArmor,
    Bonus,
    Cannot,
    CriticalOn,
    Edge,
    Fail,
    Ignore,
    Immune,
    LeastArmor,
    LeastFace,
    LeastTotal,
    NoAdvantage,
    Number,
    OnRolls,
    Overcome,
    Pass,
    Reroll,
    Resist,
    Standing,
    Trained,
    Vulnerable,
)
from rules.fifth.notation.words import ABLE_TO_MOVE, Deed, Who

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
        if _is_for(effect, test, facts) and known.hold(active, bearer, facts):
            yield active, effect


def _is_for(effect: OnRolls, test: D20Test | Number, facts: Facts) -> bool:
    kinds = [rolls.tags for rolls in effect.rolls if test in rolls.tests]
    return any(not tags or not facts.tags.isdisjoint(tags) for tags in kinds)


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
        elif isinstance(effect, LeastTotal):
            found.append(Modifier(feature.name, least_total=worked(effect.amount, bearer, facts).number, secret=secret))
        elif not isinstance(effect, Trained):
            found.append(replace(_modifier(effect, feature.name), secret=secret))
    if trained := training(test, bearer, facts):
        found.append(trained)
    return found


def _modifier(effect: OnRolls, cause: str) -> Modifier:
    match effect:
        case Edge(edge=edge):
            return Modifier(cause, edge=EDGES[edge])
        case NoAdvantage():
            return Modifier(cause, denies_advantage=True)
        case Ignore(causes=causes):
            return Modifier(cause, ignores=causes)
        case Reroll(up_to=up_to):
            return Modifier(cause, rerolls=up_to)
        case LeastFace(face=face):
            return Modifier(cause, least=face)
    return Modifier(cause, passes=isinstance(effect, Pass), fails=isinstance(effect, Fail))


def training(test: D20Test, bearer: Character, facts: Facts) -> Modifier | None:
    """What the best of the rules that make someone proficient adds to their own training."""
    best = None
    for (feature, _), effect in on_roll(test, bearer, facts):
        if isinstance(effect, Trained):
            whole = bearer.proficiency
            worth = (whole + effect.rounded_up) // 2 if effect.is_half else whole * (1 + effect.is_expert)
            gain = worth - whole * bearer.own_training(test, facts.tags)
            if gain > (best.bonus if best else 0):
                best = Modifier(feature.name, gain, secret=is_secret(feature, bearer))
    return best


def is_proficient(test: D20Test, bearer: Character, facts: Facts) -> bool:
    by_rule = any(isinstance(effect, Trained) and not effect.is_half for _, effect in on_roll(test, bearer, facts))
    return by_rule or bool(bearer.own_training(test, facts.tags))


def bonuses(number: Number, bearer: Character, facts: Facts) -> Iterator[tuple[Active, Worked]]:
    for active, effect in on_roll(number, bearer, facts):
        if isinstance(effect, Bonus):
            yield active, worked(effect.amount, bearer, facts)


def total(number: Number, bearer: Character, facts: Facts = NO_FACTS) -> int:
    return sum(bonus.number for _, bonus in bonuses(number, bearer, facts))


def has_room_beside(feature: Feature, taken: Iterable[Feature], bearer: Character) -> bool:
    """Whether a feature can go on a hit or a spell that has these others."""
    row = feature.row
    if not (row and row.one_of):
        return True
    rivals = {one.name for one in taken if one.row and one.row.one_of == row.one_of} - {feature.name}
    more = total(Number.OPTIONS, bearer, Facts(tags=frozenset({names.key(row.one_of)})))
    return len(rivals) < at_level(row.at_once, feature.level) + more


def constant_bonus(test: D20Test | Number, bearer: Character, facts: Facts = NO_FACTS) -> int:
    """What a sheet's features add to a number while all is well, which a sheet therefore shows as part of it."""
    bonus = 0
    for feature, rule in bearer.rules_at(test):
        effect = rule.effects[0]
        if isinstance(effect, Bonus) and not feature.is_condition and all(_is_usual(one, bearer) for one in rule.facts):
            is_its_roll = _is_for(effect, test, facts) and known.hold(
                Active(feature, replace(rule, facts=())), bearer, facts
            )
            bonus += worked(effect.amount, bearer, facts).number if is_its_roll else 0
    trained = training(test, bearer, facts) if isinstance(test, D20Test) else None
    return bonus + (trained.bonus if trained and bearer.feature(trained.cause) else 0)


def _is_usual(fact: provisos.Fact, bearer: Character) -> bool:
    """Whether it only says that nothing has befallen its bearer, or that they are not what they never are."""
    if not (isinstance(fact, provisos.Is) and fact.who == Who.ME and fact.negated):
        return False
    return not any(state == ABLE_TO_MOVE or bearer.is_in_state(state) for state in fact.states)


def armor_class(own: int, bearer: Character, facts: Facts) -> int:
    bases = [worked(effect.amount, bearer).number for _, effect in that_hold(BaseArmor, bearer, facts)]
    armor = max([own, *bases]) + total(Number.ARMOR_CLASS, bearer, facts)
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


def absorption_of(type_: str | None, bearer: Character) -> Feature | None:
    return next((feature for feature, effect in that_hold(Absorb, bearer) if type_ in effect.types), None)


def resistance_to(type_: str | None, bearer: Character, facts: Facts) -> Feature | None:
    for feature, effect in that_hold(Resist, bearer, facts):
        is_its_type = type_ in effect.types if effect.types else type_ not in effect.but_for
        if is_its_type and not (effect.nonmagical and "magical" in facts.tags):
            return feature
    return None


def overcoming(type_: str | None, attacker: Character | None) -> Feature | None:
    """The feature by which an attacker's damage of this type is not resisted."""
    rules = that_hold(Overcome, attacker) if attacker else ()
    return next((feature for feature, effect in rules if type_ in effect.types), None)


def vulnerability_to(type_: str | None, bearer: Character) -> Feature | None:
    return next((feature for feature, effect in that_hold(Vulnerable, bearer) if type_ in effect.types), None)


def depending_on_the_threat(test: D20Test, bearer: Character) -> list[Active]:
    """The rules that would change a save, if only it were known what the save is against."""
    return [
        active
        for active in bearer.rules_at(test)
        if any(isinstance(qualifier, provisos.Against) for qualifier in active.rule.qualifiers)
    ]
