"""A hit point maximum that rises or falls."""

from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core.report import Report
from rules.fifth import dying


def gaining(sheet: AnyClassicSheet, hp: int, *, wakes: bool) -> AnyClassicSheet:
    """The sheet with `hp` more hit points, to match a rise in its maximum.

    Someone at 0 HP gains them only if `wakes`.
    """
    if not hp or sheet.dead or not (sheet.hp or wakes):
        return sheet
    maximum = max(sheet.maximum_in_force, 1)
    sheet = sheet.but(max_hp=maximum, hp=min(sheet.hp, maximum))
    return dying.raised_to(sheet, sheet.hp + hp, Report())


def settled(after: AnyClassicSheet, before: ClassicSheet, report: Report) -> AnyClassicSheet:
    """Bring up to date all that follows from a change, which can be death."""
    after = gaining(after, max(after.all_raised - before.all_raised, 0), wakes=True).refreshed(before)
    if after.max_hp != before.max_hp:
        report.confide(f"Maximum HP: {before.max_hp} → {after.max_hp}")
    if after.proficiency != before.proficiency:
        report.confide(f"Proficiency is now +{after.proficiency}.")
    if not after.maximum_in_force and not after.dead:
        report.tell("A maximum of 0 HP kills.")
        return dying.killed(after, report)
    return after
