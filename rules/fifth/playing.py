"""Sends each 5E action to its rule, and says what a sheet is owed."""

from rules.core import names, playing, steps
from rules.core.actions import (
    Action,
    AddCondition,
    BeginFight,
    Correct,
    Damage,
    EndTurn,
    Heal,
    LeaveFight,
    RemoveCondition,
    Rest,
    RollInitiative,
    StartTurn,
    Terms,
    UseCounter,
    Waits,
)
from rules.core.attacks import Act
from rules.core.by_game import by_game
from rules.core.conditions import Condition
from rules.core.house import House
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.status import Owed
from rules.fifth import befalling, conditions, correction, damage, dying, giving, lasting, rests, routine, saves, using
from rules.fifth import doing as fifth_doing
from rules.fifth.actions import (
    AddFeature,
    Befall,
    Check,
    DeathSave,
    Redefine,
    RemoveFeature,
    Save,
    SpendHitDie,
    Stabilize,
)
from rules.fifth.activity import Activity, Healing
from rules.fifth.features import marks, tables
from rules.fifth.features.feature import Feature
from rules.fifth.notation import reading
from rules.fifth.notation.effects import Become
from rules.fifth.notation.words import Moment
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
            return using.heal_with(sheet, action, situation, report) or be_healed(sheet, action, situation, report)
        case Befall():
            return befalling.befall(sheet, action, situation, report)
        case AddFeature() | Redefine() | RemoveFeature():
            return giving.change(sheet, action, report)
        case UseCounter() if feature := _only_a_state(sheet, action):
            return using.use_on_self(sheet, feature, situation, report)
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
            after = befalling.from_enemies(start_turn(sheet, situation, report), situation, report)
            return after.but(used=marks.after_turn_starts(after.used)) if after.used else after
        case EndTurn():
            return playing.play_shared(befalling.at(Moment.TURN_ENDS, sheet, situation, report), action, report)
        case RollInitiative():
            return befalling.at(Moment.INITIATIVE, sheet, situation, report)
        case BeginFight():
            return befalling.begin_fight(sheet, situation, report)
        case LeaveFight():
            return befalling.at(Moment.FIGHT_ENDS, sheet, situation, report).leave_fight()
        case AddCondition():
            return add_condition(sheet, action.but(name=sheet.known_as(action.name)), report)
        case RemoveCondition():
            name = action.name if sheet.has(action.name) else sheet.known_as(action.name)
            after = playing.play_shared(sheet, action.but(name=name), report)
            return after if after.has(conditions.UNCONSCIOUS) else after.but(**sheet.on_waking)
    return None


def _only_a_state(sheet: FifthSheet, action: UseCounter) -> Feature | None:
    """The feature that spending from a counter starts, if its action does nothing but give its user a condition."""
    feature = sheet.feature(action.name)
    if not (feature and feature.actions and using.is_on_self(feature)) or using.changes_hp(feature):
        return None
    return feature if action.count == 1 and any(rule.has(Become) for rule in feature.actions) else None


def add_condition(sheet: AnyFifthSheet, action: AddCondition, report: Report) -> AnyFifthSheet:
    """The sheet with a condition that the table has typed, and any rules that came with it."""
    if action.does:
        action = action.but(does=reading.understood(action.does, sheet.tables.vocabulary, "condition"))
    if sheet.is_immune_to(action.name) and not sheet.npc:
        raise Unable(f"{sheet.name} is immune to being {action.name}.")
    if sheet.is_immune_to(action.name):
        # Players can read a refusal, and must not learn an enemy's defences from one.
        sheet.require_alive()
        report.head(f"is immune to being {action.name}", f"is targeted with {action.name}")
        return sheet
    after = playing.play_shared(sheet, action, report)
    if action.does:
        report.confide(f"{action.name}: {action.does}.")
    return after


def own_rules_of(condition: str, sheet: FifthSheet) -> str:
    """The rules that the table gave a condition on this sheet. Making it last longer keeps them."""
    held = names.among([one for one in sheet.conditions if not one.cast], condition)
    return held.does if held else ""


@steps.after_any.register(FifthSheet)
def after_any(
    sheet: AnyFifthSheet, before: Sheet, action: Action, situation: Situation, report: Report
) -> AnyFifthSheet:
    assert isinstance(before, FifthSheet)
    return befalling.after_action(sheet, before, action, situation, report)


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
    return befalling.at(Moment.TURN_STARTS, dying.save_falls_due(sheet.begin_turn(), report), situation, report)


@steps.at_ending.register(FifthSheet)
def at_ending(sheet: AnyFifthSheet, condition: Condition, situation: Situation, report: Report) -> AnyFifthSheet:
    return lasting.at_ending(sheet, condition, situation, report)


@steps.terms.register(FifthSheet)
def terms(sheet: FifthSheet, action: Action) -> Terms:
    match action:
        case AddCondition() if action.does or own_rules_of(action.name, sheet):
            return Terms("anyone", Waits.KEY, imposes=True)
        case AddCondition():
            return Terms("anyone", imposes=sheet.knows_condition(action.name))
        case RemoveCondition() if sheet.known_as(action.name) == conditions.PRONE:
            return Terms("owner", effort=True)
        case RemoveCondition() if (row := sheet.tables.conditions.get(tables.key(action.name))) and row.owner_may_end:
            return Terms("owner")
        case Heal() if (feature := using.healing_feature(sheet, action.source)) and using.is_on_self(feature):
            return Terms("owner", action.terms().waits)
    return action.terms()


@steps.at_stake.register(FifthSheet)
def at_stake(sheet: FifthSheet, action: Action, house: House) -> set[str]:
    if isinstance(action, EndTurn):
        return {"a death save"} if sheet.saves_due else set()
    if sheet.state != "dying":
        may_fall = isinstance(action, StartTurn) and 0 < sheet.hp <= befalling.most_harm_at_turn_start(sheet)
        return {"going down"} if may_fall else set()
    return {"dying"} if isinstance(action, Rest) else {"a death save"}


@steps.owed.register(FifthSheet)
def owed(sheet: FifthSheet, house: House) -> Owed | None:
    if sheet.saves_due:
        return dying.save_owed(sheet, house)
    return rests.hit_die_offered(sheet) if sheet.resting else None
