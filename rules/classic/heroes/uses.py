"""The features that take effect when their counter is used."""

from rules.classic import costs, features
from rules.classic.actions import Inspire
from rules.classic.features import LAY_ON_HANDS, SECOND_WIND
from rules.classic.lasting import BARDIC_INSPIRATION, RAGE
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names
from rules.core.actions import Action, Heal, UseCounter
from rules.core.conditions import ROUNDS_A_MINUTE, Condition, inflicting, without
from rules.core.refusal import Unable
from rules.core.report import Report, add_costs
from rules.core.rolling.amount import Amount
from rules.fifth.sheet import AnyFifthSheet

_RAGES = {"2024": Condition(name=RAGE, minutes=10), "2014": Condition(name=RAGE, rounds=ROUNDS_A_MINUTE)}
_INSPIRED_FOR = {"2024": 60, "2014": 10}  # These are minutes.


def action_for(counter: str, count: int, *, on_another: bool) -> Action | None:
    """The action that using this counter stands for, or None if the counter is only spent.

    With nobody to receive it, a Bardic Inspiration is only spent, as a subclass's feature spends it.
    """
    if counter == SECOND_WIND and not on_another:
        return Heal(source="second_wind")
    if counter == LAY_ON_HANDS:
        return Heal(source="lay_on_hands", amount=Amount.of(count, 0))
    return Inspire() if counter == BARDIC_INSPIRATION and on_another else None


def may_rage(hero: ClassicSheet) -> bool:
    counter = names.among(hero.counters, RAGE)
    return hero.has_feature(RAGE) and not hero.has(RAGE) and bool(not counter or counter.left)


def rage(hero: AnyClassicSheet, action: UseCounter, report: Report) -> AnyClassicSheet:
    hero.require_able("rage")
    if hero.has(RAGE):
        raise Unable(f"{hero.name} is already in a Rage.")
    report.head("flies into a Rage")
    report.remind("If it is not kept up, end it with /condition remove.")
    paid = costs.paid(hero, {RAGE: action.count}, report)
    return paid.but(conditions=inflicting(hero.conditions, _RAGES[hero.edition]))


def inspire(bard: ClassicSheet, target: AnyFifthSheet, report: Report) -> AnyFifthSheet:
    target.require_alive()
    if not costs.has_use(bard, BARDIC_INSPIRATION, {}):
        raise Unable(f"{bard.name} has no {BARDIC_INSPIRATION} left.")
    if target.name == bard.name or not isinstance(target, ClassicSheet):
        raise Unable(f"{bard.name} can inspire only another character of Classic 5E.")
    die = f"d{features.bardic_die(bard.class_level('Bard'))}"
    report.head(f"has {bard.name}'s {BARDIC_INSPIRATION} ({die})")
    add_costs(report.for_actor.costs, {BARDIC_INSPIRATION: 1})
    inspired = Condition(name=BARDIC_INSPIRATION, detail=die, minutes=_INSPIRED_FOR[bard.edition])
    return target.but(conditions=(*without(target.conditions, BARDIC_INSPIRATION), inspired))
