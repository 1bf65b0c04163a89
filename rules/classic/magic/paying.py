"""Which slot, or which limited use, a spell is cast with."""

from collections import Counter
from typing import NamedTuple

from rules.classic.magic import sources
from rules.classic.sheet import MOST_SLOTS, AnyClassicSheet, ClassicSheet
from rules.classic.spells import tables
from rules.core import names
from rules.core.refusal import Unable
from rules.core.report import Costs, Report
from rules.core.wording import series
from rules.fifth import costs, variants
from rules.fifth.actions import SlotsBack
from rules.fifth.features import standing
from rules.fifth.features.feature import Feature
from rules.fifth.notation.words import Deed

PACT_SLOT = "pact slot"
_SLOT = "slot "
_HIGHEST_LEVEL = 9


class Payment(NamedTuple):
    level: int
    costs: Costs
    source: str = ""  # This is the feature that it is cast by.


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
def slot_to_spend(
    sheet: ClassicSheet, least: int, wanted: int, spent: Costs, *, only_pact: bool = False
) -> tuple[Costs, int]:
    usable = [(level, cost) for level, cost in slots_left(sheet, spent) if level >= least]
    if only_pact:
        usable = [(level, cost) for level, cost in usable if cost == PACT_SLOT]
    if not usable:
        raise Unable(f"{sheet.name} has no {PACT_SLOT if only_pact else 'slot'} of level {least} or higher left.")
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


@variants.with_slots_back.register(ClassicSheet)
def with_slots_back(sheet: AnyClassicSheet, wanted: SlotsBack, report: Report) -> AnyClassicSheet:
    if wanted.is_new:
        left = min(sheet.slots.get(wanted.highest, 0) + 1, MOST_SLOTS)
        report.confide(f"Level {wanted.highest} slots left: {left}.")
        return sheet.but(slots={**sheet.slots, wanted.highest: left})
    if wanted.pact_slots is not None:
        return _with_pact_slots_back(sheet, wanted.pact_slots, report)
    spent = Counter(sheet.all_slots) - Counter(sheet.slots)
    levels_left = _HIGHEST_LEVEL if wanted.levels is None else wanted.levels
    back = []
    for level in sorted(spent.elements(), reverse=True):
        if level <= min(levels_left, wanted.highest or _HIGHEST_LEVEL):
            back.append(level)
            levels_left = 0 if wanted.levels is None else levels_left - level
    if back:
        report.confide(f"Slots regained, of level {series([str(level) for level in back])}.")
        return sheet.but(slots={level: left + back.count(level) for level, left in sheet.slots.items()})
    is_low_enough = all(level <= (wanted.highest or _HIGHEST_LEVEL) for level in sheet.pact_magic)
    return _with_pact_slots_back(sheet, 1, report) if wanted.levels is None and is_low_enough else sheet


def _with_pact_slots_back(sheet: AnyClassicSheet, count: int, report: Report) -> AnyClassicSheet:
    left = min(sheet.pact_slots + max(count, 0), sheet.all_pact_slots)
    if left > sheet.pact_slots:
        report.confide(f"Pact slots left: {left}.")
    return sheet.but(pact_slots=max(left, sheet.pact_slots))


def without_slots(owed: Costs) -> Costs:
    return {name: count for name, count in owed.items() if name != PACT_SLOT and not name.startswith(_SLOT)}


def cheapest(sheet: ClassicSheet, name: str, level: int, spent: Costs) -> Payment | None:
    """The cheapest way to pay for a spell, or None if there is none.

    A free cast comes first, and then the lowest slot that will do.
    """
    if use := sheet.spell_use(name):
        is_limited = use.counter and names.among(sheet.counters, use.counter)
        if is_limited and not costs.has_use(sheet, use.counter or "", spent):
            return None
        return Payment(max(use.level, level), {use.counter: 1} if use.counter else {})
    free, by_items = _by_features(sheet, name, level, spent)
    if not level:
        return next(iter(free or by_items), Payment(level, {}))
    givers = sources.without_a_slot(sheet, name)
    if not sheet.needs_slots:
        is_only_a_features = bool(givers) and name not in sheet.spells
        return next(iter(free or by_items), None if is_only_a_features else Payment(level, {}))
    # A counter with the spell's name stands for a feature's free cast, until the sheet has that feature.
    has_the_feature = any(effect.uses and not _is_an_item(one) for one, effect in givers)
    free += [Payment(level, {name: 1})] if costs.has_use(sheet, name, spent) and not has_the_feature else []
    slots = [Payment(own, {cost: 1}) for own, cost in slots_left(sheet, spent) if own >= level]
    if not sources.is_known(sheet, name) and any(_is_an_item(one) for one, _ in givers):
        slots = []
    return next(iter([*free, *slots, *by_items]), None)


def _is_an_item(feature: Feature) -> bool:
    return bool(feature.row and feature.row.is_item)


def _by_features(sheet: ClassicSheet, name: str, level: int, spent: Costs) -> tuple[list[Payment], list[Payment]]:
    """The ways to cast a spell at a level with no slot: by a feature, and by an item, whose charges add levels."""
    spell = tables.find(name, sheet.edition)
    free: list[Payment] = []
    by_items: list[Payment] = []
    for feature, effect in sources.without_a_slot(sheet, name):
        own_level = effect.level or (spell.level if spell else level)
        higher = max(level - own_level, 0)
        uses = effect.uses + higher
        counter = str(effect.counter) or feature.name
        can_pay = not effect.uses or costs.has_use(sheet, counter, spent, uses)
        if can_pay and (not higher or (effect.uses and level <= effect.highest)):
            payment = Payment(own_level + higher, {costs.of_counter(counter): uses} if uses else {}, feature.name)
            # Whoever has the spell on their own list spends a slot before another feature's uses.
            is_on_own_list = any(tables.is_same(name, one) for one in sheet.spells)
            comes_last = _is_an_item(feature) or (effect.counter and is_on_own_list)
            (by_items if comes_last else free).append(payment)
    return free, by_items


def chosen(sheet: ClassicSheet, name: str, level: int, slot: int | None) -> Payment:
    """The payment for a spell with the `slot` that was typed, or else the cheapest. Refuse if there is none."""
    if slot == 0:
        return Payment(level, {})
    if slot and not level:
        raise Unable(f"{name} is a cantrip, and takes no slot. Leave out slot.")
    if slot and slot < level:
        raise Unable(f"{name} is of level {level}, so a level {slot} slot is too low. Give {level} or more.")
    if slot and sheet.needs_slots and not sheet.spell_use(name):
        slots = [Payment(own, {cost: 1}) for own, cost in slots_left(sheet, {}) if own == slot]
        _, by_items = _by_features(sheet, name, slot, {})
        payment = next(iter([*slots, *by_items] if sources.is_known(sheet, name) else [*by_items, *slots]), None)
    else:
        payment = cheapest(sheet, name, slot or level, {})
    if not payment:
        raise Unable(_why_not(sheet, name, level, slot))
    return payment


def _why_not(sheet: ClassicSheet, name: str, level: int, slot: int | None) -> str:
    if use := sheet.spell_use(name):
        return f"{sheet.name} has no use of {name} left. /counter set name:{use.counter} refills it."
    for feature, _ in sources.without_a_slot(sheet, name):
        if _is_an_item(feature) and slot:
            return f"{feature.name} cannot cast {name} at level {slot} now. /feature show says what it can do."
        if _is_an_item(feature) or not any(sheet.all_slots.values()):
            return f"{sheet.name} has too few uses of {feature.name} left for {name}."
    wanted = f"level {slot} slot" if slot else f"slot of level {level} or higher"
    others = sorted({str(own) for own, _ in slots_left(sheet, {}) if own >= level})
    advice = f"Give slot {series(others, 'or')}" if others else "For a ritual or a scroll, give slot:0"
    return f"{sheet.name} has no {wanted} left for {name}. {advice}."
