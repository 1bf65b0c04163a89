"""Paying for a spell or a feature. A cost is the name of a counter, or one of the names that are made here."""

from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names
from rules.core.conditions import without
from rules.core.refusal import Unable
from rules.core.report import Costs, Report

REACTION = "reaction"
PACT_SLOT = "pact slot"
_SLOT = "slot "
_ENDS = "ends "


def slot(level: int) -> str:
    return f"{_SLOT}{level}"


def ending(condition: str) -> str:
    return f"{_ENDS}{condition}"


def slots_left(sheet: ClassicSheet, spent: Costs) -> list[tuple[int, str]]:
    """The level and the cost of each kind of slot that is left, lowest first. A pact slot comes back sooner."""
    left = [(level, PACT_SLOT) for level in sheet.pact_magic if sheet.pact_slots > spent.get(PACT_SLOT, 0)]
    left += [(level, slot(level)) for level, count in sheet.slots.items() if count > spent.get(slot(level), 0)]
    return sorted(left)


def has_use(sheet: ClassicSheet, counter: str, spent: Costs) -> bool:
    held = names.among(sheet.counters, counter)
    return held is not None and held.left > spent.get(counter, 0)


def paid(sheet: AnyClassicSheet, costs: Costs, report: Report, *, in_fight: bool = False) -> AnyClassicSheet:
    """The sheet after paying these costs.

    A counter that is not on the sheet limits nothing. Out of a fight no turn would bring a reaction back.
    """
    for name, count in costs.items():
        if name == REACTION:
            sheet = sheet.but(reacted=in_fight)
        elif name.startswith(_ENDS):
            sheet = sheet.but(conditions=without(sheet.conditions, name.removeprefix(_ENDS)))
        elif name == PACT_SLOT:
            sheet = sheet.but(pact_slots=_left(sheet, "pact slot", sheet.pact_slots, count))
            report.confide(f"Pact slots left: {sheet.pact_slots}.")
        elif name.startswith(_SLOT):
            wanted = int(name.removeprefix(_SLOT))
            # An answer such as Shield may have taken this slot while the spell waited for the GM.
            level = min((level for level, left in sheet.slots.items() if left and level >= wanted), default=wanted)
            left = _left(sheet, f"level {level} slot", sheet.slots.get(level, 0), count)
            sheet = sheet.but(slots={**sheet.slots, level: left})
            report.confide(f"Level {level} slots left: {left}.")
        elif count and (old := names.among(sheet.counters, name)):
            new = old.but(left=_left(sheet, old.name, old.left, count))
            sheet = sheet.but(counters=[new if counter is old else counter for counter in sheet.counters])
            report.confide(f"{new} left.")
    return sheet


def _left(sheet: ClassicSheet, what: str, held: int, cost: int) -> int:
    if held < cost:
        raise Unable(f"{sheet.name} has {f'only {held}' if held else 'no'} {what} left.")
    return held - cost
