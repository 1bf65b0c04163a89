"""What a hero or a monster can do about a roll that has been made."""

from rules.classic import costs
from rules.classic.features import UNCANNY_DODGE
from rules.classic.lasting import BARDIC_INSPIRATION, HEROIC_INSPIRATION, RAGE, SHIELD, SHIELD_BONUS
from rules.classic.magic import paying
from rules.classic.sheet import ClassicSheet
from rules.core import names
from rules.core.conditions import named
from rules.core.report import Costs
from rules.fifth.remedy import INDOMITABLE, Occasion, Remedy

LEGENDARY_RESISTANCE = "Legendary Resistance"
BY_THE_GM = "a pass by the GM"
_SMALLEST_BARDIC_DIE = 6


def open_to(sheet: ClassicSheet, occasion: Occasion, spent: Costs) -> list[Remedy]:
    if occasion in ("hit", "dart"):
        return _reactions(sheet, occasion, spent)
    found = _inspiration(sheet, spent)
    if occasion != "save":
        return found
    if costs.has_use(sheet, INDOMITABLE, spent):
        bonus = sheet.class_level("Fighter") if sheet.edition == "2024" else 0
        found.insert(0, Remedy(INDOMITABLE, {INDOMITABLE: 1}, rerolls=True, bonus=bonus))
    if costs.has_use(sheet, LEGENDARY_RESISTANCE, spent):
        found.append(Remedy(LEGENDARY_RESISTANCE, {LEGENDARY_RESISTANCE: 1}, passes=True))
    return [*found, Remedy(BY_THE_GM, gm_only=True, passes=True)]


def _reactions(sheet: ClassicSheet, occasion: Occasion, spent: Costs) -> list[Remedy]:
    if sheet.incapacity or sheet.loses_turn or sheet.reacted or costs.REACTION in spent:
        return []
    found = []
    may_shield = SHIELD.lower() in map(names.key, sheet.spells) and not sheet.has(SHIELD) and not sheet.has(RAGE)
    if may_shield and (payment := paying.cheapest(sheet, SHIELD, 1, spent)):
        found.append(Remedy(SHIELD, {costs.REACTION: 1, SHIELD: 0, **payment.costs}, armor=SHIELD_BONUS))
    if occasion == "hit" and sheet.has_feature(UNCANNY_DODGE) and not sheet.has("Blinded"):
        found.append(Remedy(UNCANNY_DODGE, {costs.REACTION: 1}, halves=True))
    return found


def _inspiration(sheet: ClassicSheet, spent: Costs) -> list[Remedy]:
    """The remedies that Heroic and Bardic Inspiration offer. A new roll comes before a die that is added to it."""
    found = []
    if costs.has_use(sheet, HEROIC_INSPIRATION, spent):
        found.append(Remedy(HEROIC_INSPIRATION, {HEROIC_INSPIRATION: 1}, rerolls=True))
    elif sheet.has(HEROIC_INSPIRATION) and costs.ending(HEROIC_INSPIRATION) not in spent:
        found.append(Remedy(HEROIC_INSPIRATION, {costs.ending(HEROIC_INSPIRATION): 1}, rerolls=True))
    inspired = named(sheet.conditions, BARDIC_INSPIRATION)
    if inspired and costs.ending(BARDIC_INSPIRATION) not in spent:
        die = int(inspired.detail[1:]) if inspired.detail in ("d8", "d10", "d12") else _SMALLEST_BARDIC_DIE
        found.append(Remedy(BARDIC_INSPIRATION, {costs.ending(BARDIC_INSPIRATION): 1}, die=die))
    return found
