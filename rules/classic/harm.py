"""What Classic 5E does differently when someone is afflicted, drained or knocked out."""

from rules.classic import maximum, shifting
from rules.classic.conditions import KNOCKED_OUT
from rules.classic.creatures import shape as shapes
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import limits
from rules.core.conditions import Condition, inflicting
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import dying, variants
from rules.fifth.conditions import EXHAUSTION, PRONE, UNCONSCIOUS
from rules.fifth.sheet import EXHAUSTION_LEVELS

_KNOCKED_OUT_FOR = 60  # These minutes are a short rest.


@variants.afflicted.register(ClassicSheet)
def afflicted(creature: AnyClassicSheet, condition: Condition, report: Report) -> AnyClassicSheet:
    if condition.name == EXHAUSTION:
        return exhausted(creature, creature.exhaustion + 1, report)
    if shape := shapes.given_by(condition, creature.edition):
        return shifting.taken(creature, shape, report)
    return variants.afflicted.standard(creature, condition, report).fallen_if_unconscious()


def exhausted(creature: AnyClassicSheet, level: int, report: Report) -> AnyClassicSheet:
    after = maximum.settled(creature.but(exhaustion=min(level, EXHAUSTION_LEVELS)), creature, report)
    return dying.killed(after, report) if level >= EXHAUSTION_LEVELS else after


@variants.drained_by.register(ClassicSheet)
def drained_by(creature: AnyClassicSheet, hp: int, report: Report) -> AnyClassicSheet:
    return maximum.settled(creature.but(drained=min(creature.drained + hp, limits.NUMBER)), creature, report)


@variants.with_features_changed.register(ClassicSheet)
def with_features_changed(creature: AnyClassicSheet, before: AnyClassicSheet) -> AnyClassicSheet:
    after = variants.with_features_changed.standard(creature, before)
    return after.but(full_max_hp=min(max(after.full_max_hp + after.max_hp - creature.max_hp, 1), limits.NUMBER))


@variants.when_spared.register(ClassicSheet)
def when_spared(creature: AnyClassicSheet, situation: Situation, report: Report) -> AnyClassicSheet:
    if creature.edition == "2014":
        sheet = variants.when_spared.standard(creature, situation, report)
        return sheet.but(conditions=inflicting(sheet.conditions, Condition(name=PRONE)))
    report.tell(f"{creature.name} is knocked out.")
    knocked_out = Condition(name=UNCONSCIOUS, detail=KNOCKED_OUT, minutes=_KNOCKED_OUT_FOR)
    return variants.afflicted(creature.but(hp=1), knocked_out, report)
