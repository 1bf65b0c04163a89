"""This game's own actions, and what it adds to the shared ones."""

from collections.abc import Collection

from rules.core import playing, steps
from rules.core.actions import (
    Action,
    AddCondition,
    Correct,
    Edit,
    EndTurn,
    Heal,
    LeaveFight,
    RemoveCondition,
    Rest,
    Terms,
)
from rules.core.attacks import EditWeapon, RemoveWeapon
from rules.core.house import House
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import befalling
from rules.fifth import playing as fifth_playing
from rules.fifth import stances as fifth_stances
from rules.fifth.actions import LevelUp
from rules.fifth.notation.words import Moment
from rules.triage import (
    arms,
    bleed,
    correction,
    drips,
    healing,
    progress,
    rest,
    stances,
    training,
    turn,
)
from rules.triage.actions import AddWeapon, Reload, Resupply, Stock
from rules.triage.sheet import STORED_AS, TriageSheet

_NAMELESS = TriageSheet(name="", hp=1, max_hp=1)


@fifth_playing.be_healed.register(TriageSheet)
def be_healed(sheet: TriageSheet, action: Heal, situation: Situation, report: Report) -> TriageSheet:
    # A medic from another game has none of this game's bonuses or stock.
    medic = situation.actor if isinstance(situation.actor, TriageSheet) else _NAMELESS
    return healing.heal(sheet, medic, action, situation, report)


@fifth_playing.start_turn.register(TriageSheet)
def start_turn(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    return turn.start(sheet, situation, report)


@steps.at_stake.register(TriageSheet)
def at_stake(sheet: TriageSheet, action: Action, house: House) -> set[str]:
    if isinstance(action, EndTurn):
        return fifth_playing.at_stake(sheet, action, house)
    return rest.at_stake(sheet, action) if isinstance(action, Rest) else turn.at_stake(sheet, house)


@steps.play.register(TriageSheet)
def play(sheet: TriageSheet, action: Action, situation: Situation, report: Report) -> Sheet | None:
    match action:
        case Reload() if weapon := arms.jammed(sheet, action.name):
            return arms.clear_jam(sheet, weapon, situation, report)
        case Edit():
            return _edited(sheet, action, report)
        case AddWeapon() | EditWeapon() | RemoveWeapon() | Reload() | Resupply():
            return arms.change(sheet, action, report)
        case LevelUp():
            return progress.level_up(sheet, action, situation, report)
        case Heal():
            action = healing.spelt_out(sheet, action, situation.actor)
            if healing.is_by_a_source(action, situation.actor):
                return be_healed(sheet, action, situation, report)
        case Stock():
            return healing.restock(sheet, action, report)
        case Correct():
            return correction.correct(sheet, action, situation, report)
        case LeaveFight():
            return drips.finish(
                befalling.at(Moment.FIGHT_ENDS, sheet, situation, report).leave_fight(), situation, report
            )
        case AddCondition():
            bleed.tell_apart(sheet, action, report)
            if aiming := stances.aiming_at(sheet, action, report):
                return aiming
            action = action.but(name=sheet.known_as(action.name))
            return fifth_playing.add_condition(stances.before_adding(sheet, action), action, report)
        case RemoveCondition():
            bleed.tell_apart(sheet, action, report)
    return fifth_playing.play(sheet, action, situation, report)


@steps.updated_to.register(TriageSheet)
def updated_to(sheet: TriageSheet, new: TriageSheet, unstated: Collection[str]) -> TriageSheet:
    new = progress.as_stated(new, sheet, unstated).with_features_of(sheet)
    left_as_they_are = {STORED_AS.get(name, name) for name in unstated} - {"max_hp"}
    if "skills" in unstated:
        left_as_they_are.add("expertise")
    hit_dice = max(new.level - (sheet.level - sheet.hit_dice), 0)
    updated = steps.updated_to.standard(sheet, new, left_as_they_are)
    updated = updated.but(level=new.level, hit_dice=hit_dice, features=new.features)
    return arms.with_newer(updated, new.weapons).but(counters=sheet.counters).with_class_counters(sheet)


@steps.terms.register(TriageSheet)
def terms(sheet: TriageSheet, action: Action) -> Terms:
    match action:
        case AddCondition() | RemoveCondition() if stances.is_by_own_effort(sheet, action):
            return fifth_stances.terms(action)
        case Heal():
            action = healing.spelt_out(sheet, action)
            return healing.terms(action) or fifth_playing.terms(sheet, action)
    return fifth_playing.terms(sheet, action)


def _edited(sheet: TriageSheet, edit: Edit, report: Report) -> TriageSheet:
    as_stored = edit.model_copy(update={"numbers": _as_stored(edit)})
    after = playing.play_shared(sheet.with_bonuses(edit.numbers), as_stored, report)
    return after.without_bonuses(edit.numbers).with_class_counters(sheet)


def _as_stored(edit: Edit) -> dict[str, object]:
    numbers: dict[str, object] = {}
    for field, value in edit.numbers.items():
        text = " ".join(value) if isinstance(value, tuple) else str(value)
        if field == "skills":
            numbers |= training.read_skills(text)
        elif field == "designation":
            numbers[field] = training.designation_named(text)
        else:
            numbers[STORED_AS.get(field, field)] = value
    return numbers
