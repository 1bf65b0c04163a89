"""What this game adds to a GM's correction."""

from rules.core.actions import Correct
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import correction
from rules.triage.sheet import TriageSheet


def correct(sheet: TriageSheet, fix: Correct, situation: Situation, report: Report) -> TriageSheet:
    after = correction.correct(sheet, fix, situation, report)
    if after.dead and after.bleeding:
        raise Refused("The dead do not bleed. Leave out bleed, or give hp too.")
    return after
