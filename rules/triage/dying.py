"""Life at 0 HP: going down, death saves, and the three ways out."""

from fractions import Fraction
from functools import cache

from rules import conditions
from rules.conditions import Condition
from rules.dice import Roll, real_face
from rules.house import House
from rules.refusal import Unable
from rules.report import Report
from rules.sheet import Situation
from rules.status import Answer, Owed
from rules.triage.actions import DeathSave, Stabilize
from rules.triage.code import bottom_of_yellow
from rules.triage.hindrances import PRONE, UNCONSCIOUS
from rules.triage.vitals import TALLY, Vitals
from rules.wording import counted

SAVE_DC = 10
STABILIZE_DC = 10
WAKING_DIE = 4

ENDED_BY_DEATH = {"knockout_dc": 0, "narcotics": 0, "iv": 0, "iv_due": False}
_CLEARED = {"successes": 0, "failures": 0, "saves_due": 0}


def downed(casualty: Vitals, report: Report) -> Vitals:
    if not casualty.death_saves:
        return killed(casualty, report)
    report.tell("Downed: unconscious and prone, dropping what they held.", "Would be Downed.")
    held = conditions.inflicting(conditions.without(casualty.conditions, UNCONSCIOUS), Condition(name=PRONE))
    return casualty.but(hp=0, state="dying", resting=False, conditions=held, knockout_dc=0)


def killed(casualty: Vitals, report: Report, *, failures: int | None = None) -> Vitals:
    report.tell(f"{casualty.name} is dead.", f"{casualty.name} would die.")
    ended = {"temp_hp": 0, "bleed": "none", "conditions": (), "saves_due": 0, "wakes_in": 0, "resting": False}
    return casualty.but(hp=0, state="dead", failures=failures or casualty.failures, **ended, **ENDED_BY_DEATH)


def failing(casualty: Vitals, failures: int, report: Report) -> Vitals:
    if casualty.failures + failures >= TALLY:
        return killed(casualty, report, failures=TALLY)
    return casualty.but(failures=casualty.failures + failures)


def stabilized(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    if casualty.state == "stable":
        return casualty.but(**_CLEARED)
    report.tell("Stable: unconscious at 0 HP, with no more death saves.", "Would be stable.")
    if casualty.bleeding and scene.house.bleed_at_zero == "failure":
        report.tell("Still bleeding: each turn costs a failure until an item stops it.")
    return casualty.but(state="stable", wakes_in=roll_waking(scene, report), **_CLEARED)


def roll_waking(scene: Situation, report: Report) -> int:
    hours = scene.own_dice.behind_the_screen().die("waking", WAKING_DIE)
    report.whisper(f"Wakes after 1d{WAKING_DIE} ({hours}) hours of game time.")
    return hours


def raised_to(casualty: Vitals, hp: int, report: Report) -> Vitals:
    hp = min(hp, casualty.max_hp)
    if hp <= casualty.hp:
        return casualty
    report.healed += hp - casualty.hp
    if not casualty.hp:
        report.tell("Conscious again.", "Would wake.")
    return casualty.but(hp=hp, state="conscious", wakes_in=0, **_CLEARED)


def marks_for(face: int) -> tuple[int, int]:
    """The successes and failures that a face below 20 adds."""
    return (1, 0) if face >= SAVE_DC else (0, 2 if face == 1 else 1)


@cache
def survival(successes: int, failures: int) -> Fraction:
    """The chance of ending stable or awake by death saves alone."""
    if failures >= TALLY or successes >= TALLY:
        return Fraction(failures < TALLY)
    marks = map(marks_for, range(1, 20))
    return (1 + sum((survival(successes + won, failures + lost) for won, lost in marks), Fraction())) / 20


def save(casualty: Vitals, action: DeathSave, scene: Situation, report: Report) -> Vitals:
    _require_dying(casualty, "needs no death save")
    if scene.target.in_fight and not casualty.saves_due:
        raise Unable(f"No death save is due for {casualty.name}. The next comes at the start of their turn.")
    face = scene.own_dice.die("death save", 20) if action.roll is None else real_face(action.roll, 20)
    report.roll = f"{'d20' if action.roll is None else 'real die'} ({face})"
    report.saves = 1
    casualty = casualty.but(saves_due=max(casualty.saves_due - 1, 0))
    if face == 20:
        report.head("rolls a natural 20")
        hp = bottom_of_yellow(casualty.max_hp) if scene.house.natural_20 == "yellow" else 1
        return raised_to(casualty, hp, report)
    won, lost = marks_for(face)
    report.head("passes a death save" if won else "fails a death save")
    report.roll += f" against {SAVE_DC}: " + ("a success" if won else "a failure" if lost == 1 else "two failures")
    if lost:
        return failing(casualty, lost, report)
    if casualty.successes + won == TALLY:
        return stabilized(casualty, scene, report)
    return casualty.but(successes=casualty.successes + won)


def stabilize(casualty: Vitals, helper: Vitals, action: Stabilize, scene: Situation, report: Report) -> Vitals:
    _require_dying(casualty, "needs no stabilizing")
    check = medicine_check(helper, action.roll, STABILIZE_DC, scene)
    report.roll = check.text
    if check.total < STABILIZE_DC:
        report.head("is not stabilized", "gets first aid")
        report.tell("Nothing changes. Anyone can try again.")
        return casualty
    report.head("is stabilized", "gets first aid")
    return stabilized(casualty, scene, report)


def medicine_check(helper: Vitals, typed: int | None, dc: int, scene: Situation) -> Roll:
    face = None if typed is None else real_face(typed, 20)
    check = scene.actors_check("medicine", helper.medicine_bonus, face)
    whose = f"{scene.actor.name}'s " if scene.actor else ""
    return Roll(check.total, f"{whose}Medicine: {check.against(dc)}")


def _require_dying(casualty: Vitals, so: str) -> None:
    casualty.require_alive()
    if casualty.state == "stable":
        raise Unable(f"{casualty.name} is already stable and {so}. /heal wakes them.")
    if casualty.state == "conscious":
        state = f"{casualty.incapacity}, not dying," if casualty.incapacity else "conscious"
        state = state.replace("unconscious", "knocked out")
        raise Unable(f"{casualty.name} is {state} and {so}. That is only for the dying, at 0 HP.")


def tally(casualty: Vitals) -> str:
    won, lost = ("●" * count + "○" * (TALLY - count) for count in (casualty.successes, casualty.failures))
    return f"✓{won} ✗{lost}"


def save_owed(casualty: Vitals, house: House) -> Owed:
    if not casualty.bleeding:
        chance = survival(casualty.successes, casualty.failures)
        outlook = f"Chance of pulling through unaided: {float(chance):.1%} ({chance})."
    elif house.bleed_at_zero == "failure":
        turns = counted(TALLY - casualty.failures, "more turn")
        outlook = f"Bleeding costs a failure every turn, even once stable. Alone, it kills in {turns}."
    else:
        outlook = "Bleeding costs nothing at 0 HP, but takes HP again on waking. Only an item stops it."
    so_far = f"{counted(casualty.successes, 'success', 'successes')}, {counted(casualty.failures, 'failure')}"
    return Owed(
        kind="deathsave",
        title="Death save",
        lines=(f"Roll {SAVE_DC} or more on a d20. So far: {so_far}.", outlook),
        count=casualty.saves_due,
        buttons=(
            Answer(id="save", label="Roll death save"),
            Answer(id="save-real", label="Enter a real die"),
        ),
    )
