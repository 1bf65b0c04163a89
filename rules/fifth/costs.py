"""What a rule costs, and paying that. A cost is the name of a counter, or one of the names that are made here."""

from dataclasses import replace
from typing import NamedTuple

from rules.core import names
from rules.core.conditions import without
from rules.core.refusal import Unable
from rules.core.report import Costs, Report, add_costs
from rules.core.situation import Surroundings
from rules.core.wording import sentence
from rules.fifth import variants
from rules.fifth.features import marks, standing
from rules.fifth.features.feature import Active, Feature
from rules.fifth.notation import effects
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import Deed, Span
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

REACTION = "reaction"
TEMPORARY_HP = "all temporary HP"
_ENDS = "ends "
_USED = "used "


class Price(NamedTuple):
    costs: Costs
    slot: int = 0  # It spends a slot of this level.


def of_counter(name: str) -> str:
    """The cost for a counter that the table named. Every other cost begins with a small letter."""
    return sentence(name)


def of_mark(mark: str) -> str:
    return f"{_USED}{mark}"


def has_use(sheet: FifthSheet, counter: str, spent: Costs, count: int = 1) -> bool:
    held = names.among(sheet.counters, counter)
    return held is not None and held.left >= spent.get(of_counter(held.name), 0) + count


def price(
    active: Active, sheet: FifthSheet, spent: Costs, around: Surroundings, slot: int = 0, spell_level: int = 0
) -> Price:
    """What a rule costs someone who has already spent `spent`. It raises `Unable` if they cannot pay.

    `slot` is the level of slot that they want to spend, and `spell_level` that of the spell which they are casting.
    """
    feature, rule = active
    costs: Costs = {}
    if rule.is_reaction:
        require_reaction(sheet, spent)
        costs[REACTION] = 1
    if rule.once_a:
        mark = _once(active, sheet, around)
        if mark in sheet.used or of_mark(mark) in spent:
            raise Unable(f"{sheet.name} has used {feature.name}, which works once a {rule.once_a}.")
        costs[of_mark(mark)] = 1
    level = 0
    for effect in rule.all(effects.Cost):
        if isinstance(effect, effects.Spend) and effect.for_each_level:
            effect = replace(effect, count=effect.count * max(spell_level, 1))
        so_far = dict(spent)
        add_costs(so_far, costs)
        more = _price_of(effect, feature.name, sheet, so_far, slot)
        add_costs(costs, more.costs)
        level = level or more.slot
    return Price(costs, level)


def mark_until_a_rest(feature: Feature, rule: Rule) -> str:
    """The mark that a rule leaves if it works once a rest or once a day, or else nothing."""
    if rule.once_a is None or rule.once_a not in (Span.REST, Span.DAY):
        return ""
    return marks.once_a(rule.once_a, feature.name + feature.limit_of(rule))


def _once(active: Active, sheet: FifthSheet, around: Surroundings) -> str:
    feature, rule = active
    assert rule.once_a
    if mark := mark_until_a_rest(feature, rule):
        return mark
    what = feature.name if feature.row and feature.row.is_once_in_all else f"{feature.name}, {rule.moment}"
    what += feature.limit_of(rule)
    if around.turn is None or not sheet.rules_version:
        return marks.in_one_action(what)
    return marks.once_a(rule.once_a, what, around.turn if rule.once_a == Span.TURN else around.round)


def require_reaction(sheet: FifthSheet, spent: Costs) -> None:
    if sheet.reacted or REACTION in spent:
        raise Unable(f"{sheet.name} has spent their reaction, which comes back as their turn starts.")
    if sheet.incapacity or sheet.loses_turn or standing.forbidding(Deed.REACT, sheet):
        raise Unable(f"{sheet.name} cannot take a reaction.")


def _price_of(effect: effects.Cost, feature: str, sheet: FifthSheet, spent: Costs, slot: int) -> Price:
    match effect:
        case effects.Spend(count=count, counter=named):
            counter = names.among(sheet.counters, named or feature)
            if not counter and named:
                raise Unable(f"{sheet.name} has no counter named {named}. Make one with /counter set.")
            if not counter:
                # A feature whose counter has been taken off the sheet is no longer limited.
                return Price({})
            if not has_use(sheet, counter.name, spent, count):
                left = counter.left - spent.get(of_counter(counter.name), 0)
                raise Unable(f"{sheet.name} has {f'only {left}' if left > 0 else 'no'} {counter.name} left.")
            return Price({of_counter(counter.name): count})
        case effects.SpendSlot(least=least, pact=pact):
            return Price(*variants.slot_to_spend(sheet, max(least, 1), slot, spent, only_pact=pact))
        case effects.CastSpell(spell=spell):
            return Price(*variants.cost_of_casting(sheet, spell, slot, spent))
        case effects.EndThis():
            if f"{_ENDS}{feature}" in spent:
                raise Unable(f"{feature} has ended.")
            return Price({f"{_ENDS}{feature}": 1})
    assert isinstance(effect, effects.StopThis)
    return Price({of_mark(marks.stopped(feature)): 1})


def paid(sheet: AnyFifthSheet, costs: Costs, report: Report, *, in_fight: bool = False) -> AnyFifthSheet:
    """The sheet after paying these costs.

    A counter that is not on the sheet limits nothing. Out of a fight no turn would bring a reaction back.
    """
    for name, count in costs.items():
        if name == REACTION:
            sheet = sheet.but(reacted=in_fight)
        elif name == TEMPORARY_HP:
            sheet = sheet.but(temp_hp=0)
        elif name.startswith(_ENDS):
            sheet = sheet.but(conditions=without(sheet.conditions, name.removeprefix(_ENDS)))
        elif name.startswith(_USED):
            sheet = _marked(sheet, name.removeprefix(_USED), report)
        elif after := variants.having_spent_slots(sheet, name, count, report):
            sheet = after
        elif count and (old := names.among(sheet.counters, name)):
            new = old.but(left=min(left_after(sheet, old.name, old.left, count), old.max))
            sheet = sheet.but(counters=[new if counter is old else counter for counter in sheet.counters])
            if new != old:
                report.confide(f"{new} left.")
    return sheet


def _marked(sheet: AnyFifthSheet, mark: str, report: Report) -> AnyFifthSheet:
    used = marks.adding(sheet.used, mark)
    if used == sheet.used:
        return sheet
    if mark == marks.stopped(marks.what_of(mark)):
        report.confide(f"That stops {marks.what_of(mark)} on their next turn.")
    return sheet.but(used=used)


def left_after(sheet: FifthSheet, what: str, held: int, cost: int) -> int:
    if held < cost:
        raise Unable(f"{sheet.name} has {f'only {held}' if held else 'no'} {what} left.")
    return held - cost
