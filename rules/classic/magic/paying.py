"""Which slot, or which limited use, a spell is cast with."""

from typing import NamedTuple

from rules.classic import costs
from rules.classic.sheet import ClassicSheet
from rules.core import names
from rules.core.refusal import Unable
from rules.core.report import Costs
from rules.core.wording import series


class Payment(NamedTuple):
    level: int
    costs: Costs


def cheapest(sheet: ClassicSheet, name: str, level: int, spent: Costs) -> Payment | None:
    """The cheapest way to pay for a spell, or None if there is none.

    A free cast comes first, and then the lowest slot that will do.
    """
    if use := sheet.spell_use(name):
        is_limited = use.counter and names.among(sheet.counters, use.counter)
        if is_limited and not costs.has_use(sheet, use.counter or "", spent):
            return None
        return Payment(max(use.level, level), {use.counter: 1} if use.counter else {})
    if not level or not sheet.needs_slots:
        return Payment(level, {})
    if costs.has_use(sheet, name, spent):
        return Payment(level, {name: 1})
    return next((Payment(own, {cost: 1}) for own, cost in costs.slots_left(sheet, spent) if own >= level), None)


def chosen(sheet: ClassicSheet, name: str, level: int, slot: int | None) -> Payment:
    """The payment for a spell with the `slot` that was typed, or else the cheapest. Refuse if there is none."""
    if slot == 0:
        return Payment(level, {})
    if slot and not level:
        raise Unable(f"{name} is a cantrip, and takes no slot. Leave out slot.")
    if slot and slot < level:
        raise Unable(f"{name} is of level {level}, so a level {slot} slot is too low. Give {level} or more.")
    if slot and sheet.needs_slots and not sheet.spell_use(name):
        payment = next((Payment(own, {cost: 1}) for own, cost in costs.slots_left(sheet, {}) if own == slot), None)
    else:
        payment = cheapest(sheet, name, slot or level, {})
    if not payment:
        raise Unable(_why_not(sheet, name, level, slot))
    return payment


def _why_not(sheet: ClassicSheet, name: str, level: int, slot: int | None) -> str:
    if use := sheet.spell_use(name):
        return f"{sheet.name} has no use of {name} left. /counter set name:{use.counter} refills it."
    wanted = f"level {slot} slot" if slot else f"slot of level {level} or higher"
    others = sorted({str(own) for own, _ in costs.slots_left(sheet, {}) if own >= level})
    advice = f"Give slot {series(others, 'or')}" if others else "For a ritual or a scroll, give slot:0"
    return f"{sheet.name} has no {wanted} left for {name}. {advice}."
