"""What Classic 5E does differently when someone is hit, afflicted or about to fall."""

from rules.classic import costs, maximum, remedies
from rules.classic.conditions import EXHAUSTION
from rules.classic.features import RELENTLESS_ENDURANCE
from rules.classic.lasting import KNOCKED_OUT
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import limits
from rules.core.actions import Damage
from rules.core.conditions import Condition, inflicting
from rules.core.hits import Parts
from rules.core.report import Costs, Report, add_costs
from rules.core.situation import Situation
from rules.fifth import dying, variants
from rules.fifth.conditions import PRONE, UNCONSCIOUS
from rules.fifth.remedy import Occasion, Remedy
from rules.fifth.sheet import EXHAUSTION_LEVELS

_KNOCKED_OUT_FOR = 60  # These minutes are a short rest.


@variants.afflicted.register(ClassicSheet)
def afflicted(creature: AnyClassicSheet, condition: Condition, report: Report) -> AnyClassicSheet:
    if condition.name == EXHAUSTION:
        return exhausted(creature, creature.exhaustion + 1, report)
    return variants.afflicted.standard(creature, condition, report).fallen_if_unconscious()


def exhausted(creature: AnyClassicSheet, level: int, report: Report) -> AnyClassicSheet:
    after = maximum.settled(creature.but(exhaustion=min(level, EXHAUSTION_LEVELS)), creature, report)
    return dying.killed(after, report) if level >= EXHAUSTION_LEVELS else after


@variants.drained_by.register(ClassicSheet)
def drained_by(creature: AnyClassicSheet, hp: int, report: Report) -> AnyClassicSheet:
    return maximum.settled(creature.but(drained=min(creature.drained + hp, limits.NUMBER)), creature, report)


@variants.remedies.register(ClassicSheet)
def remedies_open(creature: ClassicSheet, occasion: Occasion, spent: Costs) -> list[Remedy]:
    return remedies.open_to(creature, occasion, spent)


@variants.instead_of_falling.register(ClassicSheet)
def instead_of_falling(
    creature: AnyClassicSheet, through: Parts, hit: Damage, situation: Situation, report: Report
) -> AnyClassicSheet | None:
    if not creature.hp:
        return None
    if warded := creature.instead_of_dying(report):
        return warded.but(hp=1)
    kills_outright = sum(through.values()) - creature.hp >= creature.max_hp
    if kills_outright or not costs.has_use(creature, RELENTLESS_ENDURANCE, report.costs):
        return None
    add_costs(report.costs, {RELENTLESS_ENDURANCE: 1})
    report.confide(f"{RELENTLESS_ENDURANCE} leaves {creature.name} 1 HP.")
    return creature.but(hp=1)


@variants.when_spared.register(ClassicSheet)
def when_spared(creature: AnyClassicSheet, situation: Situation, report: Report) -> AnyClassicSheet:
    if creature.edition == "2014":
        sheet = variants.when_spared.standard(creature, situation, report)
        return sheet.but(conditions=inflicting(sheet.conditions, Condition(name=PRONE)))
    report.tell(f"{creature.name} is knocked out.")
    knocked_out = Condition(name=UNCONSCIOUS, detail=KNOCKED_OUT, minutes=_KNOCKED_OUT_FOR)
    return variants.afflicted(creature.but(hp=1), knocked_out, report)
