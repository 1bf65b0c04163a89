"""The features and the dice that are named for an attack, in `extra` or on the Attack form."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rules.core import doing, limits, names
from rules.core.attacks import Attack
from rules.core.refusal import Refused, Unable
from rules.core.rolling import amount
from rules.core.situation import Surroundings
from rules.core.wording import did_you_mean, quoted
from rules.fifth import costs, moments
from rules.fifth.activity import Means, SavingThrow
from rules.fifth.features import facts as known
from rules.fifth.features import standing, tables
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.numbers import worked
from rules.fifth.notation import effects, provisos
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet

_WITH_SLOT = re.compile(r"(.*?)\W*(?:(?:slot|level)\W*)?([1-9])\W*", re.IGNORECASE)
_SHORTEST_ABBREVIATION = 3

_Effect = TypeVar("_Effect")


def choosable(sheet: FifthSheet) -> dict[Feature, list[Active]]:
    """The features that can be named for an attack, with their rules. Those that must be chosen first come first."""
    found: dict[Feature, list[Active]] = {}
    for active in (*sheet.rules_at(Moment.ATTACK), *sheet.rules_at(Moment.HIT)):
        if active.rule.is_optional:
            found.setdefault(active.feature, []).append(active)
    return found


def _rules_named(sheet: FifthSheet, action: Attack) -> list[Active]:
    return [one for feature, rules in choosable(sheet).items() if feature.name in action.extras for one in rules]


def _effects_named(sheet: FifthSheet, action: Attack, kind: type[_Effect]) -> list[_Effect]:
    return (
        [effect for active in _rules_named(sheet, action) for effect in active.rule.all(kind)] if action.extras else []
    )


def is_a_separate_attack(sheet: FifthSheet, action: Attack) -> bool:
    """Whether one of its extras is an action of its own, to which no other feature adds attacks."""
    return any(one.only for one in _effects_named(sheet, action, effects.MakeAttacks)) or bool(area(sheet, action))


def separate_attacks(sheet: FifthSheet) -> list[Feature]:
    """The features that are such actions, and say which weapon they are made with."""
    rules = sheet.rules_at(Moment.ATTACK)
    return list(
        dict.fromkeys(one.feature for one in rules if any(more.weapon for more in one.rule.all(effects.MakeAttacks)))
    )


def area(sheet: FifthSheet, action: Attack) -> SavingThrow | None:
    """The save that takes the place of the attack roll, if an extra makes the attack cover an area."""
    for effect in _effects_named(sheet, action, effects.AttackArea):
        dc = max(min(worked(effect.dc, sheet).number, limits.NUMBER), 0)
        return SavingThrow(ability=effect.ability, dc=dc, for_half=True)
    return None


def prepared(sheet: FifthSheet, action: Attack, means_of: Callable[[Attack], Means]) -> Attack:
    """The attack with each extra as it is stored: a feature by its whole name, or dice."""
    read = [_read(sheet, typed) for typed in action.extras]
    slots = action.slots | {name: slot for name, slot in read if slot}
    each_feature_once = [
        name for place, (name, _) in enumerate(read) if not (name[0].isalpha() and name in dict(read[:place]))
    ]
    action = action.but(extras=each_feature_once, slots=slots)
    for effect in _effects_named(sheet, action, effects.MakeAttacks):
        action = action.but(weapon=doing.weapon_named(sheet, effect.weapon)) if effect.weapon else action
    means = means_of(action)
    if is_a_separate_attack(sheet, action):
        action = without_more_attacks(sheet, action)
    features = [feature for feature in choosable(sheet) if feature.name in action.extras]
    for feature in features:
        _require_fit(sheet, feature, action, means)
    if attacks_in(sheet, action) > 1 and action.roll is not None:
        raise Refused("One real die is one attack. Leave out roll, or the extra that makes several.")
    is_secret = any(standing.is_secret(feature, sheet) for feature in features)
    return action.but(shown_as=action.shown_as or action.weapon) if is_secret else action


def _read(sheet: FifthSheet, typed: str) -> tuple[str, int]:
    """An extra's name, and any level of slot that follows it."""
    text = names.unlabelled(typed).strip()
    known_names = [feature.name for feature in choosable(sheet)]
    with_slot = _WITH_SLOT.fullmatch(text)
    readings = [(text, 0), *([(with_slot[1], int(with_slot[2]))] if with_slot else [])]
    for name, slot in readings:
        if found := matching(name, known_names):
            return found, slot
    for name, _ in readings:
        if found := matching(name, [row.name for row in sheet.tables.features.values()]):
            lacks = f"{found} is not chosen for an attack" if sheet.feature(found) else f"{sheet.name} has no {found}"
            raise Unable(f"{lacks}. Give dice instead, as in extra:2d6.")
    if not any(letter.isdigit() for letter in text):
        raise Unable(
            f"I don't know the extra {quoted(text)}.{did_you_mean(text, known_names)} Give a feature, or dice."
        )
    dice = amount.read(text, sheet.damage_types.resolve)
    if dice.dice > limits.RULE_DICE:
        raise Refused(f"An extra rolls at most {limits.RULE_DICE} dice.")
    return dice.written, 0


def matching(typed: str, known_names: list[str]) -> str:
    wanted = tables.key(typed)
    exact = [name for name in known_names if tables.key(name) == wanted]
    partly = [name for name in known_names if len(wanted) >= _SHORTEST_ABBREVIATION and wanted in tables.key(name)]
    starting = [name for name in partly if tables.key(name).startswith(wanted)]
    return next((found[0] for found in (exact[:1], partly, starting) if len(found) == 1), "")


def fits(sheet: FifthSheet, rules: list[Active], means: Means) -> bool:
    """Whether any of a feature's rules works with a weapon, so far as that is known before any roll."""
    return any(not (_unfit(sheet, active, means) or _fact_against(sheet, active)) for active in rules)


def _unfit(sheet: FifthSheet, active: Active, means: Means) -> provisos.Qualifier | None:
    asked = [qualifier for qualifier in active.rule.qualifiers if isinstance(qualifier, provisos.ABOUT_THE_WEAPON)]
    # A rule can be "with" another feature, which is not known until the attack is made.
    others = [one.feature for one in (*sheet.rules_at(Moment.ATTACK), *sheet.rules_at(Moment.HIT))]
    tags = means.tags | means.possible | {known.name_tag(one.name) for one in others if not one.is_a_weapons}
    return next((one for one in asked if not known.qualifies(one, tags, None)), None)


def _require_fit(sheet: FifthSheet, feature: Feature, action: Attack, means: Means) -> None:
    rules = choosable(sheet)[feature]
    require_own_facts(sheet, rules)
    if not fits(sheet, rules, means):
        raise Unable(
            f"{feature.name} works only {_unfit(sheet, rules[0], means)}, and this attack with {action.weapon} is not."
        )
    slot = action.slots.get(feature.name, 0)
    if slot and not any(active.rule.has(effects.SpendSlot, effects.CastSpell) for active in rules):
        raise Refused(f"{feature.name} spends no slot. Leave out the number after it.")
    refusals = []
    for active in rules:
        try:
            price = costs.price(active, sheet, {}, Surroundings(), slot)
        except Unable as unable:
            refusals.append(unable)
        else:
            if slot and price.slot != slot:
                raise Unable(f"{sheet.name} has no level {slot} slot left for {feature.name}.")
    if len(refusals) == len(rules):
        raise refusals[0]


def require_own_facts(sheet: FifthSheet, rules: list[Active]) -> None:
    for active in rules:
        if failing := _fact_against(sheet, active):
            raise Unable(known.cannot_use(active.feature.name, sheet.name, failing))


def _fact_against(sheet: FifthSheet, active: Active) -> provisos.Fact | None:
    """What is false of the things that a rule asks of its bearer, if its effect is settled before any roll."""
    if not active.rule.has(*effects.SETTLED_FIRST):
        return None
    return next((fact for fact in active.rule.facts if not known.holds(fact, active, sheet, known.NO_FACTS)), None)


def attacks_in(sheet: FifthSheet, action: Attack) -> int:
    return 1 if area(sheet, action) else _count(_effects_named(sheet, action, effects.MakeAttacks))


def most_attacks(sheet: FifthSheet) -> int:
    making = [one for active in sheet.rules_at(Moment.ATTACK) for one in active.rule.all(effects.MakeAttacks)]
    return _count([one for one in making if not one.only])


def _count(making: list[effects.MakeAttacks]) -> int:
    if separate := [one.count for one in making if one.only]:
        return max(separate)
    usual = max((one.count for one in making if not one.more), default=1)
    return min(usual + sum(one.count for one in making if one.more), limits.STRIKES)


def is_free(rules: list[Active]) -> bool:
    return not any(moments.spends(active.rule) for active in rules)


def is_always_good(rules: list[Active]) -> bool:
    """Whether a feature only makes more attacks, at no cost."""
    return all(
        all(isinstance(one, effects.MakeAttacks) and not one.only for one in active.rule.effects) for active in rules
    ) and not any(active.rule.once_a for active in rules)


def without_more_attacks(sheet: FifthSheet, action: Attack) -> Attack:
    more = [one.name for one, rules in choosable(sheet).items() if is_always_good(rules)]
    return action.but(extras=[one for one in action.extras if one not in more])


def can_be_paid(sheet: FifthSheet, rules: list[Active], around: Surroundings) -> bool:
    """Whether any of a feature's rules could be paid for."""
    for active in rules:
        with suppress(Unable):
            costs.price(active, sheet, {}, around)
            return True
    return False


def repeated(sheet: FifthSheet, action: Attack, around: Surroundings) -> Attack:
    """The attack without the extras that would spend something, or that can no longer be used."""

    kept = [
        feature.name
        for feature, rules in choosable(sheet).items()
        if is_free(rules) and can_be_paid(sheet, rules, around)
    ]
    return action.but(extras=[one for one in action.extras if one in kept or not one[0].isalpha()], slots={})
