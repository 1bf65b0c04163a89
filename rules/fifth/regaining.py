"""Rules that only give something back, and so are of no use to someone who has not lost it."""

from rules.core import names
from rules.core.report import Report
from rules.fifth import variants
from rules.fifth.actions import SlotsBack
from rules.fifth.features.facts import NO_FACTS, Facts
from rules.fifth.features.feature import Active
from rules.fifth.features.numbers import worked
from rules.fifth.notation import effects
from rules.fifth.notation.amounts import Sum
from rules.fifth.notation.rule import Rule
from rules.fifth.sheet import FifthSheet


def slots_back(rule: Rule, sheet: FifthSheet, facts: Facts = NO_FACTS) -> tuple[SlotsBack, ...]:
    def count(amount: Sum | None) -> int | None:
        return worked(amount, sheet, facts).number if amount else None

    regained = [
        SlotsBack(levels=count(one.levels), pact_slots=count(one.pact_slots), highest=one.highest)
        for one in rule.all(effects.RegainSlots)
    ]
    return (*regained, *(SlotsBack(highest=one.level, is_new=True) for one in rule.all(effects.GainSlot)))


def is_needless(active: Active, sheet: FifthSheet) -> bool:
    if not active.rule.has(effects.RegainSlots, effects.GainSlot, effects.RegainUses, effects.Recover):
        return False
    gains = [one for one in active.rule.effects if not isinstance(one, effects.Cost | effects.Remind)]
    return not any(_is_needed(gain, active, sheet) for gain in gains)


def _is_needed(effect: object, active: Active, sheet: FifthSheet) -> bool:
    match effect:
        case effects.RegainSlots() | effects.GainSlot():
            return any(
                variants.with_slots_back(sheet, one, Report()) != sheet for one in slots_back(active.rule, sheet)
            )
        case effects.RegainUses(counter=name):
            counter = names.among(sheet.counters, name or active.feature.name)
            return counter is not None and counter.left < counter.max
        case effects.Recover(conditions=conditions):
            return any(map(sheet.has, conditions))
        case effects.Regain():
            return sheet.hp < sheet.max_hp
    return True
