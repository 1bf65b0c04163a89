"""An operator or a hostile as the one who attacks or helps, and uses things up."""

from collections.abc import Sequence

from rules.core import doing, names
from rules.core.actions import (
    Action,
)
from rules.core.attacks import Attack
from rules.core.report import Report
from rules.core.situation import NO_ACTOR, ActorFacts, Situation
from rules.fifth import doing as fifth_doing
from rules.fifth import extras
from rules.fifth.activity import Means
from rules.fifth.sheet import AnyFifthSheet
from rules.triage import (
    arms,
    attack,
)
from rules.triage.sheet import TriageSheet


@doing.may_wait.register(TriageSheet)
def may_wait(sheet: TriageSheet, action: Action) -> int:
    return extras.most_attacks(sheet) if isinstance(action, Attack) else 1


@fifth_doing.means_of.register(TriageSheet)
def means_of(sheet: TriageSheet, action: Attack) -> Means:
    return sheet.means_of(arms.find(sheet, action.weapon), action.mode)


@fifth_doing.every_means.register(TriageSheet)
def every_means(sheet: TriageSheet) -> list[Means]:
    return [sheet.means_of(weapon, mode) for weapon in sheet.weapons for mode in weapon.traits.modes]


@fifth_doing.make_attack.register(TriageSheet)
def make_attack(
    sheet: TriageSheet, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    return attack.attack(target, action, situation, report)


@doing.weapon_named.register(TriageSheet)
def weapon_named(sheet: TriageSheet, typed: str) -> str:
    if not typed and sheet.weapons:
        return sheet.weapons[0].name
    return arms.find(sheet, typed).name


@doing.ready_for.register(TriageSheet)
def ready_for(sheet: TriageSheet, action: Action) -> bool:
    if not isinstance(action, Attack):
        return True
    weapon = names.among(sheet.weapons, action.weapon)
    return weapon is not None and weapon.loaded != 0 and weapon.fault != "jammed"


@doing.after_acting.register(TriageSheet)
def after_acting(
    sheet: TriageSheet, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
) -> TriageSheet:
    sheet = fifth_doing.after_acting(sheet, action, reports, report, by)
    uses = [use for use in reports if use.for_actor.used]
    used = uses[0].for_actor.used if uses else None
    if not used:
        return sheet
    if isinstance(action, Attack):
        faults = [fault for use in uses for fault in use.for_actor.costs if fault in attack.FAULTS.values()]
        after = arms.with_fault(sheet, used, faults[0]) if faults else sheet
        return arms.fired(after, used, arms.rounds_spent(sheet, used, uses), report)
    # The roll stands even if what it used has gone since.
    count = min(len(uses), sheet.stock.get(used, 0))
    return _without_items(sheet, used, count, report) if count else sheet


def _without_items(sheet: TriageSheet, item: str, count: int, report: Report) -> TriageSheet:
    left = sheet.stock[item] - count
    report.confide(f"{sheet.name} has {left} left.")
    return sheet.but(stock={**sheet.stock, item: left})
