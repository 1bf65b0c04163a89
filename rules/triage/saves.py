"""The saves that only this game has: against a side effect, and against being knocked out."""

from rules.core import conditions, limits
from rules.core.conditions import Condition
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import dying, saves
from rules.fifth.activity import Infliction
from rules.fifth.conditions import UNCONSCIOUS
from rules.triage.sheet import TriageSheet

TIMED_DIE = 4
KNOCKOUTS_HINT = "To have the bot roll it, set knockouts in /gm settings."


def con_save_or(condition: str, *, timed: bool) -> Infliction:
    """A CON save against the damage taken, or the condition: for 1d4 rounds, or until it is removed."""
    return Infliction(name=condition, save="con", rounds_die=TIMED_DIE if timed else None)


def or_knocked_out(sheet: TriageSheet, dc: int, situation: Situation, report: Report) -> TriageSheet:
    if not sheet.hp or dc < 1:
        return sheet
    so = (", not knocked out", ", knocked out")
    if saves.passes(sheet, "con", dc, situation, report, purpose="knockout", so=so):
        return sheet
    held = conditions.inflicting(sheet.conditions, Condition(name=UNCONSCIOUS))
    hardest = max(dc, sheet.knockout_dc)
    return sheet.but(conditions=held, knockout_dc=min(hardest, limits.NUMBER))


def come_round(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    if not sheet.knockout_dc:
        return sheet
    so = (", awake again", ", still knocked out")
    awake = saves.passes(sheet, "con", sheet.knockout_dc, situation, report, purpose="coming round", so=so)
    return dying.woken(sheet) if awake else sheet
