"""Sends each 5E action to its rule, and says what a sheet is owed."""

from rules.core import playing, steps
from rules.core.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    EndTurn,
    Heal,
    RemoveCondition,
    Rest,
    StartTurn,
    Terms,
)
from rules.core.by_game import by_game
from rules.core.conditions import Condition
from rules.core.house import House
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.status import Owed
from rules.fifth import conditions, correction, damage, dying, lasting, rests, routine, saves
from rules.fifth import doing as fifth_doing
from rules.fifth.actions import Act, Check, DeathSave, Save, SpendHitDie, Stabilize
from rules.fifth.activity import Activity, Healing
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


@steps.play.register(FifthSheet)
def play(sheet: FifthSheet, action: Action, situation: Situation, report: Report) -> Sheet | None:
    match action:
        case Damage():
            return damage.take(sheet, action, situation, report)
        case Act():
            if not isinstance(situation.actor, FifthSheet):
                raise Refused(f"An attack needs an attacker from {sheet.game}. Name one in by, or use /damage.")
            return fifth_doing.act_on(situation.actor, sheet, action, situation, report)
        case Save():
            return saves.roll(sheet, action, situation, report)
        case Check():
            return saves.check(sheet, action, situation, report)
        case Heal():
            return be_healed(sheet, action, situation, report)
        case DeathSave():
            return dying.save(sheet, action, situation, report)
        case Stabilize():
            return dying.stabilize(sheet, action, situation, report)
        case Rest():
            return rests.rest(sheet, action, situation, report)
        case SpendHitDie():
            return rests.spend_offered_die(sheet, situation, report)
        case Correct():
            return correction.correct(sheet, action, situation, report)
        case StartTurn():
            return start_turn(sheet, situation, report)
        case AddCondition():
            return playing.play_shared(sheet, action.but(name=sheet.known_as(action.name)), report)
        case RemoveCondition():
            name = action.name if sheet.has(action.name) else sheet.known_as(action.name)
            after = playing.play_shared(sheet, action.but(name=name), report)
            return after if after.has(conditions.UNCONSCIOUS) else after.but(**sheet.on_waking)
    return None


@by_game
def be_healed(sheet: AnyFifthSheet, action: Heal, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after a `Heal`. The standard rule takes only an amount, of healing or of temporary HP."""
    sheet.require_alive()
    if not action.amount or action.source not in (None, "temp") or action.roll is not None or action.cures:
        raise Unable(f"{sheet.name} plays {sheet.game}. Give only an amount, with source:temp for temporary HP.")
    report.head("is healed")
    if action.source:
        return routine.play(Activity(temp_hp=action.amount), sheet, situation, report).sheet
    return routine.play(Activity(healing=Healing(amount=action.amount)), sheet, situation, report).sheet


@by_game
def start_turn(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after its turn has started. By the standard rule, someone who is dying now owes a death save."""
    return dying.save_falls_due(sheet.begin_turn(), report)


@steps.at_ending.register(FifthSheet)
def at_ending(sheet: AnyFifthSheet, condition: Condition, situation: Situation, report: Report) -> AnyFifthSheet:
    return lasting.at_ending(sheet, condition, situation, report)


@steps.terms.register(FifthSheet)
def terms(sheet: FifthSheet, action: Action) -> Terms:
    if isinstance(action, AddCondition):
        return Terms("anyone", imposes=sheet.known_as(action.name) in sheet.condition_rules)
    if isinstance(action, RemoveCondition) and sheet.known_as(action.name) == conditions.PRONE:
        return Terms("owner", effort=True)
    return action.terms()


@steps.at_stake.register(FifthSheet)
def at_stake(sheet: FifthSheet, action: Action, house: House) -> set[str]:
    if isinstance(action, EndTurn):
        return {"a death save"} if sheet.saves_due else set()
    if sheet.state != "dying":
        return set()
    return {"dying"} if isinstance(action, Rest) else {"a death save"}


@steps.owed.register(FifthSheet)
def owed(sheet: FifthSheet, house: House) -> Owed | None:
    if sheet.saves_due:
        return dying.save_owed(sheet, house)
    return rests.hit_die_offered(sheet) if sheet.resting else None
