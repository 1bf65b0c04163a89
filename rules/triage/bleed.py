"""Bleed, and its step of a turn's start."""

from typing import Literal

from rules import conditions, names
from rules.actions import AddCondition, RemoveCondition
from rules.refusal import Unable
from rules.report import Report
from rules.sheet import Situation
from rules.triage import dying
from rules.triage.vitals import Vitals

NAMES = {"none": "no Bleed", "bleed": "Bleed", "major": "Major Bleed"}
MAJOR_UP_TO = 25
BLEED_UP_TO = 75
MAJOR_DIE = 4


def tell_apart(casualty: Vitals, action: AddCondition | RemoveCondition, report: Report) -> None:
    """A condition that is named like Bleed is not Bleed."""
    if names.key(action.name) not in ("bleed", "bleeding", "majorbleed"):
        return
    if isinstance(action, AddCondition):
        report.tell("That is only a label. For Bleed that costs HP each turn, the GM uses /gm set bleed.")
    elif not conditions.named(casualty.conditions, action.name):
        raise Unable("Bleed is not a condition. End it with /heal source:tourniquet, or /gm set bleed:none.")


def risk(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    face = scene.own_dice.die("bleed", 100)
    rolled: Literal["none", "bleed", "major"] = (
        "major" if face <= MAJOR_UP_TO else "bleed" if face <= BLEED_UP_TO else "none"
    )
    worse = max(casualty.bleed, rolled, key=list(NAMES).index)
    stands = f", and the {NAMES[worse]} goes on" if worse != rolled else ""
    report.tell(f"Bleed check: d100 ({face}), {NAMES[rolled]}{stands}.")
    return casualty.but(bleed=worse)


def start_turn(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    was_dying = casualty.state == "dying"
    casualty = casualty.but(resting=False) if casualty.resting else casualty
    if casualty.bleeding:
        casualty = _tick(casualty, scene, report)
    if was_dying and casualty.state == "dying":
        report.asks = True
        return casualty.but(saves_due=casualty.saves_due + 1)
    return casualty


def _tick(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    name = NAMES[casualty.bleed]
    if not casualty.hp:
        if scene.house.bleed_at_zero == "harmless":
            return casualty
        report.tell(f"{name} at 0 HP costs a failure.")
        return dying.failing(casualty, 1, report)
    major = casualty.bleed == "major"
    lost = scene.own_dice.die("bleeding", MAJOR_DIE) if major else 1
    report.taken += lost
    report.tell(f"{name} takes {f'1d{MAJOR_DIE} ({lost})' if major else 1} HP.")
    return dying.downed(casualty, report) if lost >= casualty.hp else casualty.but(hp=casualty.hp - lost)
