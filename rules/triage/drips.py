"""Healing over time: Narcotics and the IV."""

from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.fifth import dying
from rules.triage.sheet import TriageSheet

DOSES, DOSE_DIE = 3, 6
IV_HP = 25


def start(sheet: TriageSheet, source: str, situation: Situation, report: Report) -> TriageSheet:
    """Start Narcotics or an IV. A second of one kind starts it afresh."""
    if source == "narcotics":
        after = sheet.but(narcotics=DOSES)
        to_come = f"1d{DOSE_DIE} more when each of their next {DOSES} turns starts."
    else:
        after = sheet.but(iv=IV_HP, iv_due=False)
        to_come = f"1 HP at every second turn start, {IV_HP} in all."
    if not situation.target.in_fight:
        return finish(after, situation, report)
    report.tell(to_come)
    return after


def tick(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    if sheet.narcotics:
        sheet = _doses(sheet, 1, situation, report)
    if not sheet.iv:
        return sheet
    if sheet.iv_due:
        return _drip(sheet, 1, report).but(iv_due=False)
    return sheet.but(iv_due=True)


def finish(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    """Give at once all that remains of Narcotics and an IV, as happens outside a fight."""
    if sheet.narcotics:
        sheet = _doses(sheet, min(sheet.narcotics, DOSES), situation, report).but(narcotics=0)
    if sheet.iv:
        sheet = _drip(sheet, sheet.iv, report).but(iv_due=False)
    return sheet


def _doses(sheet: TriageSheet, count: int, situation: Situation, report: Report) -> TriageSheet:
    roll = Amount.of(count, DOSE_DIE).roll(situation.own_dice, "narcotics")
    _tell_gain(sheet, f"Narcotics heal {sheet.name}", roll.total, report, dice=roll.text)
    return dying.raised_to(sheet, sheet.hp + roll.total, report).but(narcotics=sheet.narcotics - count)


def _drip(sheet: TriageSheet, hp: int, report: Report) -> TriageSheet:
    _tell_gain(sheet, f"The IV heals {sheet.name}", hp, report)
    return dying.raised_to(sheet, sheet.hp + hp, report).but(iv=sheet.iv - hp)


def _tell_gain(sheet: TriageSheet, lead: str, given: int, report: Report, dice: str = "") -> None:
    """Report the HP that Narcotics or an IV gives.

    About an enemy, players learn only what was given, since a cap would tell them its HP.
    """
    whole = f"{lead}: {dice}." if dice else f"{lead}: {given} HP."
    missing = sheet.max_hp - sheet.hp
    if given <= missing:
        report.confide(whole, whole)
        return
    of_dice = f" of {dice}" if dice else ""
    report.confide(f"{lead}: {missing} HP{of_dice}, up to the maximum.", whole)
