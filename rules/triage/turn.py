"""All that happens when a turn starts, in its order."""

from collections.abc import Callable
from typing import Any

from rules.core.house import House
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import befalling
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import TALLY
from rules.triage import bleed, drips, saves
from rules.triage.sheet import TriageSheet


def _conditions_and_features(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    return befalling.at(Moment.TURN_STARTS, sheet, situation, report)


# /help lists these by their keys.
STEPS: dict[str, Callable[[Any, Situation, Report], Any]] = {
    "Narcotics and the IV heal": drips.tick,
    "Bleed ticks, and a death save falls due": bleed.start_turn,
    "Burning burns": _conditions_and_features,
    "someone knocked out repeats their save": saves.come_round,
}


def start(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    sheet = sheet.begin_turn()
    for step in STEPS.values():
        if not sheet.dead:
            sheet = step(sheet, situation, report)
    return sheet


def at_stake(sheet: TriageSheet, house: House) -> set[str]:
    burning = befalling.most_harm_at_turn_start(sheet)
    most_hp_lost = {"none": 0, "bleed": 1, "major": bleed.MAJOR_DIE}[sheet.bleed] + burning
    fails = not sheet.hp and (burning or bleed.costs_failures(sheet, house))
    costs = {
        "a tick": sheet.bleeding and sheet.hp,
        "a burn": burning,
        "going down": 0 < sheet.hp <= most_hp_lost,
        "a failure": fails,
        "death": fails and sheet.failures == TALLY - 1,
        "a death save": sheet.state == "dying",
        "a knockout save": sheet.knockout_dc,
    }
    return {cost for cost, due in costs.items() if due}
