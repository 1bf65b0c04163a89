"""Keeping a spell up. It is a condition on the caster, and all that it holds has the same `cast`."""

from rules.classic.conditions import CONCENTRATION
from rules.classic.sheet import AnyClassicSheet
from rules.core.conditions import without
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import saves
from rules.fifth.features import standing
from rules.fifth.features.facts import name_tag
from rules.fifth.notation import standing as rolls
from rules.fifth.notation.words import Deed

LEAST_DC = 10
HIGHEST_DC_IN_2024 = 30


def ended(sheet: AnyClassicSheet) -> AnyClassicSheet:
    return sheet.but(conditions=without(sheet.conditions, CONCENTRATION))


def tested(sheet: AnyClassicSheet, damage: int, situation: Situation, report: Report) -> AnyClassicSheet:
    """The sheet after something that may have broken its concentration. `damage` counts temporary HP too."""
    if sheet.incapacity or standing.forbidding(Deed.CONCENTRATE, sheet):
        return ended(sheet)
    if not damage:
        return sheet
    dc = max(damage // 2, LEAST_DC)
    if sheet.edition == "2024":
        dc = min(dc, HIGHEST_DC_IN_2024)
    spells = [name_tag(one.detail) for one in sheet.conditions if one.name == CONCENTRATION]
    situation = situation._replace(actor=None, tags=frozenset({rolls.CONCENTRATION, *spells}))
    so = (", still concentrating", ", concentration is broken")
    return sheet if saves.passes(sheet, "con", dc, situation, report, purpose=CONCENTRATION, so=so) else ended(sheet)
