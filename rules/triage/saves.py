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


def or_knocked_out(casualty: TriageSheet, dc: int, situation: Situation, report: Report) -> TriageSheet:
    if not casualty.hp or dc < 1:
        return casualty
    so = (", not knocked out", ", knocked out")
    if saves.passes(casualty, "con", dc, situation, report, purpose="knockout", so=so):
        return casualty
    held = conditions.inflicting(casualty.conditions, Condition(name=UNCONSCIOUS))
    hardest = max(dc, casualty.knockout_dc)
    return casualty.but(conditions=held, knockout_dc=min(hardest, limits.NUMBER))


def come_round(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    if not casualty.knockout_dc:
        return casualty
    so = (", awake again", ", still knocked out")
    awake = saves.passes(casualty, "con", casualty.knockout_dc, situation, report, purpose="coming round", so=so)
    return dying.woken(casualty) if awake else casualty
