"""Keeping a spell up. It is a condition on the caster, and all that it holds has the same `cast`."""

from rules.classic.lasting import CONCENTRATION, HASTE, RAGE
from rules.classic.sheet import AnyClassicSheet
from rules.core.conditions import Condition, Ending, without
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import saves, variants

LEAST_DC = 10
HIGHEST_DC_IN_2024 = 30
_FORMS = {"Polymorph", "True Polymorph"}


def ended(sheet: AnyClassicSheet) -> AnyClassicSheet:
    return sheet.but(conditions=without(sheet.conditions, CONCENTRATION))


def tested(sheet: AnyClassicSheet, damage: int, situation: Situation, report: Report) -> AnyClassicSheet:
    """The sheet after something that may have broken its concentration. `damage` counts temporary HP too."""
    if sheet.incapacity or sheet.has(RAGE):
        return ended(sheet)
    if not damage:
        return sheet
    dc = max(damage // 2, LEAST_DC)
    if sheet.edition == "2024":
        dc = min(dc, HIGHEST_DC_IN_2024)
    so = (", still concentrating", ", concentration is broken")
    return sheet if saves.passes(sheet, "con", dc, situation, report, purpose=CONCENTRATION, so=so) else ended(sheet)


def after_ending(
    sheet: AnyClassicSheet, before: AnyClassicSheet, situation: Situation, report: Report
) -> AnyClassicSheet:
    """What a spell leaves behind, or takes with it, when it ends on this sheet."""
    gone = {condition.name for condition in before.conditions if not sheet.has(condition.name)}
    if sheet.edition == "2024" and gone & _FORMS:
        sheet = sheet.but(temp_hp=0)
    if not situation.target.in_fight or HASTE not in gone:
        return sheet
    report.tell(f"As Haste ends, {sheet.name} cannot act until their next turn ends.", "Would lose their next turn.")
    ends = Ending(after_this_turn=situation.target.own_turn)
    return variants.afflicted(sheet, Condition(name="Incapacitated", ends=ends), report)
