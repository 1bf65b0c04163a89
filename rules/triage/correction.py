"""What this game adds to a GM's correction."""

from rules.actions import Correct
from rules.fifth import correction
from rules.refusal import Refused
from rules.report import Report
from rules.situation import Situation
from rules.triage.vitals import Vitals


def correct(casualty: Vitals, fix: Correct, scene: Situation, report: Report) -> Vitals:
    after = correction.correct(casualty, fix, scene, report)
    if after.dead and after.bleeding:
        raise Refused("The dead do not bleed. Leave out bleed, or give hp too.")
    return after
