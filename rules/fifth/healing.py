"""Regaining hit points, and gaining temporary ones."""

from rules.core import limits
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling.dice import Roll
from rules.fifth import dying
from rules.fifth.features import standing
from rules.fifth.notation.words import Deed
from rules.fifth.sheet import AnyFifthSheet


def regain(sheet: AnyFifthSheet, hp: int, report: Report, *, source: str = "") -> AnyFifthSheet:
    if cause := standing.forbidding(Deed.REGAIN_HP, sheet):
        report.confide(f"{cause.name} keeps them from regaining hit points.")
        report.headline = "regains no HP"
        return sheet
    after = dying.raised_to(sheet, sheet.hp + hp, report)
    if after.hp - sheet.hp < hp:
        report.working += ", capped at the maximum"
    report.headline = f"regains {report.healed} HP" + (f" ({source})" if source else "")
    return after


def gain_temporary(sheet: AnyFifthSheet, roll: Roll, report: Report) -> AnyFifthSheet:
    if sheet.state != "conscious" and not sheet.takes_temp_hp_at_zero:
        raise Unable(f"{sheet.name} is unconscious and cannot gain temporary HP. Heal them first.")
    if standing.forbidding(Deed.GAIN_TEMPORARY_HP, sheet):
        report.head("cannot gain temporary HP", f"is offered {roll.total} temporary HP")
        return sheet
    temp_hp = min(max(sheet.temp_hp, roll.total), limits.NUMBER)
    report.head(f"has {temp_hp} temporary HP", f"is offered {roll.total} temporary HP")
    if sheet.temp_hp:
        report.confide(f"Temporary HP do not add up: the higher of {sheet.temp_hp} and {roll.total} stands.")
    return sheet.but(temp_hp=temp_hp)
