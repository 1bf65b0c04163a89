"""Healing over time: Narcotics and the IV."""

from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.fifth import dying
from rules.triage.sheet import TriageSheet

DOSES, DOSE_DIE = 3, 6
IV_HP = 25


def start(casualty: TriageSheet, source: str, situation: Situation, report: Report) -> TriageSheet:
    """Start Narcotics or an IV. A second of one kind starts it afresh."""
    if source == "narcotics":
        after = casualty.but(narcotics=DOSES)
        to_come = f"1d{DOSE_DIE} more when each of their next {DOSES} turns starts."
    else:
        after = casualty.but(iv=IV_HP, iv_due=False)
        to_come = f"1 HP at every second turn start, {IV_HP} in all."
    if not situation.target.in_fight:
        return finish(after, situation, report)
    report.tell(to_come)
    return after


def tick(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    if casualty.narcotics:
        casualty = _doses(casualty, 1, situation, report)
    if not casualty.iv:
        return casualty
    if casualty.iv_due:
        return _drip(casualty, 1, report).but(iv_due=False)
    return casualty.but(iv_due=True)


def finish(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    """Give at once all that remains of Narcotics and an IV, as happens outside a fight."""
    if casualty.narcotics:
        casualty = _doses(casualty, min(casualty.narcotics, DOSES), situation, report).but(narcotics=0)
    if casualty.iv:
        casualty = _drip(casualty, casualty.iv, report).but(iv_due=False)
    return casualty


def _doses(casualty: TriageSheet, count: int, situation: Situation, report: Report) -> TriageSheet:
    roll = Amount.of(count, DOSE_DIE).roll(situation.own_dice, "narcotics")
    _tell_gain(casualty, f"Narcotics heal {casualty.name}", roll.total, report, dice=roll.text)
    return dying.raised_to(casualty, casualty.hp + roll.total, report).but(narcotics=casualty.narcotics - count)


def _drip(casualty: TriageSheet, hp: int, report: Report) -> TriageSheet:
    _tell_gain(casualty, f"The IV heals {casualty.name}", hp, report)
    return dying.raised_to(casualty, casualty.hp + hp, report).but(iv=casualty.iv - hp)


def _tell_gain(casualty: TriageSheet, lead: str, given: int, report: Report, dice: str = "") -> None:
    """Report the HP that Narcotics or an IV gives.

    About an enemy, players learn only what was given, since a cap would tell them its HP.
    """
    whole = f"{lead}: {dice}." if dice else f"{lead}: {given} HP."
    missing = casualty.max_hp - casualty.hp
    if given <= missing:
        report.confide(whole, whole)
        return
    of_dice = f" of {dice}" if dice else ""
    report.confide(f"{lead}: {missing} HP{of_dice}, up to the maximum.", whole)
