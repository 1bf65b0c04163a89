"""Bleed: how it starts, and what it costs each turn."""

from rules.core import conditions, names
from rules.core.actions import AddCondition, RemoveCondition
from rules.core.house import House
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import counted
from rules.fifth import dying
from rules.fifth.sheet import TALLY
from rules.triage.sheet import Bleed, TriageSheet

NAMES = {"none": "no Bleed", "bleed": "Bleed", "major": "Major Bleed"}  # The worst is last.
MAJOR_UP_TO = 25
BLEED_UP_TO = 75
MAJOR_DIE = 4


def tell_apart(sheet: TriageSheet, action: AddCondition | RemoveCondition, report: Report) -> None:
    """Say that a condition that is named like Bleed is only a label, or refuse to remove Bleed as if it were one."""
    if names.key(action.name) not in ("bleed", "bleeding", "majorbleed"):
        return
    if isinstance(action, AddCondition):
        report.tell("That is only a label. For Bleed that costs HP each turn, the GM uses /gm set bleed.")
    elif not conditions.named(sheet.conditions, action.name):
        raise Unable("Bleed is not a condition. End it with /heal source:tourniquet, or /gm set bleed:none.")


def risk(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    face = situation.own_dice.die("bleed", 100)
    rolled = _bleed_for(face)
    worse = max(sheet.bleed, rolled, key=list(NAMES).index)
    result = NAMES[rolled] if worse == rolled else f"no worse: the {NAMES[worse]} goes on"
    report.tell(f"Bleed check: d100 ({face}), {result}.")
    return sheet.but(bleed=worse)


def _bleed_for(face: int) -> Bleed:
    if face <= MAJOR_UP_TO:
        return "major"
    return "bleed" if face <= BLEED_UP_TO else "none"


def start_turn(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    """Apply Bleed as a turn starts, and make a death save due if the character is dying.

    Someone whom this turn's Bleed takes down owes no death save until their next.
    """
    was_dying = sheet.state == "dying"
    if sheet.bleeding:
        sheet = _tick(sheet, situation, report)
    return dying.save_falls_due(sheet, report) if was_dying else sheet


def _tick(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    name = NAMES[sheet.bleed]
    if not sheet.hp:
        if not costs_failures(sheet, situation.house):
            return sheet
        report.tell(f"{name} at 0 HP costs a failure.")
        return dying.failing(sheet, 1, report)
    if sheet.bleed == "major":
        lost = situation.own_dice.die("bleeding", MAJOR_DIE)
        report.tell(f"{name} takes 1d{MAJOR_DIE} ({lost}) HP.")
    else:
        lost = 1
        report.tell(f"{name} takes 1 HP.")
    report.taken += lost
    return dying.downed(sheet, report) if lost >= sheet.hp else sheet.but(hp=sheet.hp - lost)


def costs_failures(sheet: TriageSheet, house: House) -> bool:
    """Whether each turn that they start at 0 HP costs a failure."""
    return sheet.bleeding and house.bleed_at_zero == "failure"


def danger_at_zero(sheet: TriageSheet, house: House) -> str:
    if costs_failures(sheet, house):
        turns = counted(TALLY - sheet.failures, "more turn")
        return f"Bleeding costs a failure every turn, even once stable. Alone, it kills in {turns}."
    if sheet.bleeding:
        return "Bleeding costs nothing at 0 HP, but takes HP again on waking. Only an item stops it."
    return ""


def danger_when_stable(sheet: TriageSheet, house: House) -> str:
    if costs_failures(sheet, house):
        return "Still bleeding: each turn costs a failure until an item stops it."
    return ""
