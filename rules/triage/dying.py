"""The released names of the rules of dying, which are now in `rules.fifth.dying`. New code uses none of them."""

from rules import released
from rules.dice import Roll
from rules.fifth import dying
from rules.fifth.actions import Stabilize
from rules.fifth.dying import SAVE_DC, STABILIZE_DC, WAKING_DIE, marks_for, roll_waking, survival
from rules.fifth.stats import TALLY
from rules.report import Report
from rules.sheet import Situation
from rules.triage.vitals import ENDED_BY_DEATH, Vitals

__all__ = ["ENDED_BY_DEATH", "SAVE_DC", "STABILIZE_DC", "TALLY", "WAKING_DIE", "marks_for", "roll_waking", "survival"]

downed = released.function(dying.downed, casualty="sheet")
killed = released.function(dying.killed, casualty="sheet")
failing = released.function(dying.failing, casualty="sheet")
stabilized = released.function(dying.stabilized, casualty="sheet")
raised_to = released.function(dying.raised_to, casualty="sheet")
save = released.function(dying.save, casualty="sheet")
tally = released.function(dying.tally, casualty="sheet")
save_owed = released.function(dying.save_owed, casualty="sheet")


def stabilize(casualty: Vitals, helper: Vitals, action: Stabilize, scene: Situation, report: Report) -> Vitals:
    return dying.stabilize(casualty, action, scene, report, bonus=helper.medicine_bonus)


def medicine_check(helper: Vitals, typed: int | None, dc: int, scene: Situation) -> Roll:
    return dying.medicine_check(typed, dc, scene, helper.medicine_bonus)
