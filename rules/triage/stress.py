"""The stress track, and being Shaken."""

from dataclasses import dataclass

from rules.core import limits
from rules.core.report import Report
from rules.core.rolling.amount import Amount, parse
from rules.core.situation import Situation
from rules.fifth import saves
from rules.triage.hindrances import SHAKEN
from rules.triage.sheet import TriageSheet


@dataclass(frozen=True)
class Row:
    """One level of stress: the DC of the WIS save on reaching it, and the stress that each rest heals there."""

    dc: int
    short: str
    long: str


# Stress reaches the next row at each multiple of the WIS score.
ROWS = (
    Row(12, "1d6 + WIS", "1d12 + WIS"),
    Row(15, "1d4 + WIS", "1d8 + WIS"),
    Row(20, "1", "1d4 + WIS"),
    Row(25, "", "1 + WIS"),
    Row(30, "", ""),
)


def word(level: int) -> str:
    return "Broken" if level == len(SHAKEN) else f"Shaken {level}"


def reached(sheet: TriageSheet) -> int:
    """The level of stress, which counts `ROWS` from 1. It is 0 while stress is below the WIS score."""
    return min(sheet.stress // sheet.wis, len(ROWS))


def gain(sheet: TriageSheet, damage: int, situation: Situation, report: Report) -> TriageSheet:
    if not damage:
        return sheet
    added = max(damage - sheet.wis, 1)
    after = sheet.but(stress=min(sheet.stress + added, limits.NUMBER))
    minimum = ", at least 1" if damage <= sheet.wis else ""
    report.confide(f"Stress: {damage} − WIS {sheet.wis}{minimum} = +{added}, now {after.stress}.")
    for level in range(reached(sheet) + 1, reached(after) + 1):
        dc = ROWS[level - 1].dc
        if_failed = f", {word(level)}"
        if not saves.passes(after, "wis", dc, situation, report, purpose=f"stress {level}", so=("", if_failed)):
            after = after.but(shaken=max(after.shaken, level))
    return after


def eased(sheet: TriageSheet, healing: int, report: Report) -> TriageSheet:
    after = sheet.but(stress=max(sheet.stress - healing, 0))
    shaken = min(sheet.shaken, reached(after))
    if shaken == sheet.shaken:
        change = ""
    elif shaken:
        change = f", {word(shaken)}"
    else:
        change = ", no longer Shaken"
    report.confide(f"Stress {sheet.stress} → {after.stress}{change}.")
    return after.but(shaken=shaken)


def rest(sheet: TriageSheet, length: str, situation: Situation, report: Report) -> TriageSheet:
    if length not in ("short", "long"):
        return sheet
    if not sheet.stress and not sheet.shaken:
        return sheet
    level = max(reached(sheet), 1)
    row = ROWS[level - 1]
    heals = row.short if length == "short" else row.long
    if not heals:
        report.confide("This rest heals no stress. /heal source:counselling does.")
        return sheet
    roll = _amount(heals, sheet).roll(situation.own_dice, "stress")
    report.confide(f"Stress healed: {roll.text}")
    return eased(sheet, roll.total, report)


def _amount(heals: str, sheet: TriageSheet) -> Amount:
    amount = parse(heals.removesuffix(" + WIS"))
    if heals.endswith(" + WIS"):
        return amount.plus(sheet.wis_modifier)
    return amount
