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


def tell_apart(casualty: TriageSheet, action: AddCondition | RemoveCondition, report: Report) -> None:
    """Say that a condition that is named like Bleed is only a label, or refuse to remove Bleed as if it were one."""
    if names.key(action.name) not in ("bleed", "bleeding", "majorbleed"):
        return
    if isinstance(action, AddCondition):
        report.tell("That is only a label. For Bleed that costs HP each turn, the GM uses /gm set bleed.")
    elif not conditions.named(casualty.conditions, action.name):
        raise Unable("Bleed is not a condition. End it with /heal source:tourniquet, or /gm set bleed:none.")


def risk(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    face = situation.own_dice.die("bleed", 100)
    rolled = _bleed_for(face)
    worse = max(casualty.bleed, rolled, key=list(NAMES).index)
    result = NAMES[rolled] if worse == rolled else f"no worse: the {NAMES[worse]} goes on"
    report.tell(f"Bleed check: d100 ({face}), {result}.")
    return casualty.but(bleed=worse)


def _bleed_for(face: int) -> Bleed:
    if face <= MAJOR_UP_TO:
        return "major"
    return "bleed" if face <= BLEED_UP_TO else "none"


def start_turn(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    """Apply Bleed as a turn starts, and make a death save due if the character is dying.

    Someone whom this turn's Bleed takes down owes no death save until their next.
    """
    was_dying = casualty.state == "dying"
    if casualty.bleeding:
        casualty = _tick(casualty, situation, report)
    return dying.save_falls_due(casualty, report) if was_dying else casualty


def _tick(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    name = NAMES[casualty.bleed]
    if not casualty.hp:
        if not costs_failures(casualty, situation.house):
            return casualty
        report.tell(f"{name} at 0 HP costs a failure.")
        return dying.failing(casualty, 1, report)
    if casualty.bleed == "major":
        lost = situation.own_dice.die("bleeding", MAJOR_DIE)
        report.tell(f"{name} takes 1d{MAJOR_DIE} ({lost}) HP.")
    else:
        lost = 1
        report.tell(f"{name} takes 1 HP.")
    report.taken += lost
    return dying.downed(casualty, report) if lost >= casualty.hp else casualty.but(hp=casualty.hp - lost)


def costs_failures(casualty: TriageSheet, house: House) -> bool:
    """Whether each turn that they start at 0 HP costs a failure."""
    return casualty.bleeding and house.bleed_at_zero == "failure"


def danger_at_zero(casualty: TriageSheet, house: House) -> str:
    if costs_failures(casualty, house):
        turns = counted(TALLY - casualty.failures, "more turn")
        return f"Bleeding costs a failure every turn, even once stable. Alone, it kills in {turns}."
    if casualty.bleeding:
        return "Bleeding costs nothing at 0 HP, but takes HP again on waking. Only an item stops it."
    return ""


def danger_when_stable(casualty: TriageSheet, house: House) -> str:
    if costs_failures(casualty, house):
        return "Still bleeding: each turn costs a failure until an item stops it."
    return ""
