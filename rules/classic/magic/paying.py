"""Which slot, or which limited use, a spell is cast with."""

from typing import NamedTuple

from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.classic.spells import tables
from rules.core import names
from rules.core.refusal import Unable
from rules.core.report import Costs, Report
from rules.core.wording import series
from rules.fifth import costs, variants
from rules.fifth.features import standing
from rules.fifth.notation.words import Deed

PACT_SLOT = "pact slot"
_SLOT = "slot "


class Payment(NamedTuple):
    level: int
    costs: Costs


def slots_left(sheet: ClassicSheet, spent: Costs) -> list[tuple[int, str]]:
    """The level and the cost of each kind of slot that is left, lowest first. A pact slot comes back sooner."""
    left = [(level, PACT_SLOT) for level in sheet.pact_magic if sheet.pact_slots > spent.get(PACT_SLOT, 0)]
    left += [
        (level, f"{_SLOT}{level}") for level, count in sheet.slots.items() if count > spent.get(f"{_SLOT}{level}", 0)
    ]
    return sorted(left)


def require_able_to_cast(sheet: ClassicSheet) -> None:
    if cause := standing.forbidding(Deed.CAST, sheet):
        if cause.is_condition:
            raise Unable(
                f"{sheet.name} is {sheet.predicate(cause.name)}, and cannot cast. End it with /condition remove."
            )
        raise Unable(f"{sheet.name} cannot cast.")


@variants.slot_to_spend.register(ClassicSheet)
def slot_to_spend(sheet: ClassicSheet, least: int, wanted: int, spent: Costs) -> tuple[Costs, int]:
    usable = [(level, cost) for level, cost in slots_left(sheet, spent) if level >= least]
    if not usable:
        raise Unable(f"{sheet.name} has no slot of level {least} or higher left.")
    level, cost = min(usable, key=lambda slot: slot[0] != wanted)
    return {cost: 1}, level


@variants.cost_of_casting.register(ClassicSheet)
def cost_of_casting(sheet: ClassicSheet, spell: str, wanted: int, spent: Costs) -> tuple[Costs, int]:
    require_able_to_cast(sheet)
    known = tables.find(spell, sheet.edition)
    if not known:
        raise Unable(f"I don't know the spell {spell}.")
    if wanted and known.level and sheet.needs_slots and not sheet.spell_use(spell):
        return slot_to_spend(sheet, known.level, wanted, spent)
    payment = cheapest(sheet, known.name, known.level, spent)
    if not payment:
        raise Unable(f"{sheet.name} has no slot of level {known.level} or higher left for {known.name}.")
    return payment.costs, payment.level


@variants.having_spent_slots.register(ClassicSheet)
def having_spent_slots(sheet: AnyClassicSheet, cost: str, count: int, report: Report) -> AnyClassicSheet | None:
    if cost == PACT_SLOT:
        sheet = sheet.but(pact_slots=costs.left_after(sheet, "pact slot", sheet.pact_slots, count))
        report.confide(f"Pact slots left: {sheet.pact_slots}.")
        return sheet
    if not cost.startswith(_SLOT):
        return None
    wanted = int(cost.removeprefix(_SLOT))
    # An answer to a roll may have taken this slot while the spell waited for the GM.
    level = min((level for level, left in sheet.slots.items() if left and level >= wanted), default=wanted)
    left = costs.left_after(sheet, f"level {level} slot", sheet.slots.get(level, 0), count)
    report.confide(f"Level {level} slots left: {left}.")
    return sheet.but(slots={**sheet.slots, level: left})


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
    return next((Payment(own, {cost: 1}) for own, cost in slots_left(sheet, spent) if own >= level), None)


def chosen(sheet: ClassicSheet, name: str, level: int, slot: int | None) -> Payment:
    """The payment for a spell with the `slot` that was typed, or else the cheapest. Refuse if there is none."""
    if slot == 0:
        return Payment(level, {})
    if slot and not level:
        raise Unable(f"{name} is a cantrip, and takes no slot. Leave out slot.")
    if slot and slot < level:
        raise Unable(f"{name} is of level {level}, so a level {slot} slot is too low. Give {level} or more.")
    if slot and sheet.needs_slots and not sheet.spell_use(name):
        payment = next((Payment(own, {cost: 1}) for own, cost in slots_left(sheet, {}) if own == slot), None)
    else:
        payment = cheapest(sheet, name, slot or level, {})
    if not payment:
        raise Unable(_why_not(sheet, name, level, slot))
    return payment


def _why_not(sheet: ClassicSheet, name: str, level: int, slot: int | None) -> str:
    if use := sheet.spell_use(name):
        return f"{sheet.name} has no use of {name} left. /counter set name:{use.counter} refills it."
    wanted = f"level {slot} slot" if slot else f"slot of level {level} or higher"
    others = sorted({str(own) for own, _ in slots_left(sheet, {}) if own >= level})
    advice = f"Give slot {series(others, 'or')}" if others else "For a ritual or a scroll, give slot:0"
    return f"{sheet.name} has no {wanted} left for {name}. {advice}."
