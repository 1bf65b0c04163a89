"""The steps of 5E's rules that this game replaces."""

from rules.core.actions import (
    Damage,
    Rest,
)
from rules.core.hits import Parts
from rules.core.house import House
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import variants
from rules.fifth.resisting import Portion, Portions
from rules.triage import (
    bleed,
    damage,
    drips,
    healing,
    rest,
    stress,
)
from rules.triage.sheet import TriageSheet


@variants.reduce_damage.register(TriageSheet)
def reduce_damage(sheet: TriageSheet, portions: Portions, hit: Damage) -> Portions:
    return damage.less_dr(sheet, portions, hit)


@variants.after_damage.register(TriageSheet)
def after_damage(
    sheet: TriageSheet, before: TriageSheet, through: Parts, situation: Situation, report: Report
) -> TriageSheet:
    return damage.side_effects(sheet, before, through, situation, report)


@variants.danger_at_zero.register(TriageSheet)
def danger_at_zero(sheet: TriageSheet, house: House) -> str:
    return bleed.danger_at_zero(sheet, house)


@variants.danger_when_stable.register(TriageSheet)
def danger_when_stable(sheet: TriageSheet, house: House) -> str:
    return bleed.danger_when_stable(sheet, house)


@variants.natural_healing.register(TriageSheet)
def natural_healing(sheet: TriageSheet, rolled: int) -> Portion:
    gain = healing.divided(sheet, rolled)
    return Portion(gain, healing.division(sheet, gain))


@variants.long_rest_healing.register(TriageSheet)
def long_rest_healing(sheet: TriageSheet, house: House, report: Report) -> int:
    return rest.long_rest_healing(sheet, house, report)


@variants.require_able_to_rest.register(TriageSheet)
def require_able_to_rest(sheet: TriageSheet) -> None:
    rest.require_able(sheet)


@variants.before_rest.register(TriageSheet)
def before_rest(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    return drips.finish(sheet, situation, report)


@variants.after_rest.register(TriageSheet)
def after_rest(sheet: TriageSheet, rest: Rest, situation: Situation, report: Report) -> TriageSheet:
    return stress.rest(sheet, rest.length, situation, report)
