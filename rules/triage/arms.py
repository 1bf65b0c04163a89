"""Carrying weapons: adding, reloading, resupplying and spending rounds."""

import re
from collections.abc import Collection, Sequence

from rules.core import limits, names
from rules.core.attacks import EditWeapon, RemoveWeapon
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test
from rules.core.situation import Situation
from rules.core.wording import counted, quoted, series, signed
from rules.fifth.features import stated
from rules.fifth.notation.provisos import With
from rules.triage.actions import AddWeapon, Reload, Resupply
from rules.triage.properties import CLASSES
from rules.triage.sheet import TriageSheet
from rules.triage.sources import ITEMS
from rules.triage.weapon import Weapon

CLEARING_DC = 10


def find(sheet: TriageSheet, typed: str) -> Weapon:
    """The weapon with this name, or the only one whose name starts with it."""
    if names.NOTE in typed:
        typed = _name_in_suggestion(sheet, typed)
    if weapon := names.among(sheet.weapons, typed):
        return weapon
    prefix = names.key(typed)
    matching = [weapon for weapon in sheet.weapons if names.key(weapon.name).startswith(prefix)]
    if len(matching) == 1:
        return matching[0]
    if not sheet.weapons:
        raise Unable(f"{sheet.name} has no weapon. Give them one with /weapon add.")
    held = series([weapon.name for weapon in sheet.weapons], "or")
    raise Unable(f"{sheet.name} has no one weapon named {quoted(typed)}. Pick {held}.")


def _name_in_suggestion(sheet: TriageSheet, suggestion: str) -> str:
    """The weapon's name in a suggestion's label.

    A suggestion shows a weapon with its rounds, as in "Rifle 12/30", but a real name could end that way too.
    """
    shown = names.unlabelled(suggestion)
    if names.among(sheet.weapons, shown):
        return shown
    return re.sub(r" [0-9]+/[0-9]+$", "", shown)


def to_hit(sheet: TriageSheet, weapon: Weapon) -> int:
    if weapon.to_hit is not None:
        return weapon.to_hit
    return sheet.dex_modifier + sheet.proficiency


def damage_bonus(sheet: TriageSheet, weapon: Weapon) -> int:
    if weapon.damage_bonus is not None:
        return weapon.damage_bonus
    is_off_hand = sheet.designation and "off-hand" in weapon.traits.kinds
    return 0 if weapon.blast else min(sheet.dex_modifier, 0) if is_off_hand else sheet.dex_modifier


def blast_dc(sheet: TriageSheet) -> int:
    return 8 + sheet.proficiency + sheet.dex_modifier


def classes_asked_for(sheet: TriageSheet) -> dict[str, str]:
    """For each feature that works only with a class of weapon which the sheet has none of, that class."""
    carried = {weapon.traits.weapon_class for weapon in sheet.weapons}
    found: dict[str, str] = {}
    for feature in sheet.in_force.features.values():
        qualifiers = [one for rule in feature.rules for one in rule.qualifiers if isinstance(one, With)]
        asked = {word for one in qualifiers for group in one.groups for word in group}
        if lacking := sorted(asked.intersection(CLASSES) - carried):
            found[feature.name] = lacking[0]
    return found


def summary(sheet: TriageSheet, weapon: Weapon) -> str:
    more_to_hit, more_damage = stated.weapon_bonuses(sheet, sheet.means_of(weapon))
    damage = weapon.amount.plus(damage_bonus(sheet, weapon) + more_damage).summed().written
    if weapon.blast:
        parts = [str(weapon), f"DEX save DC {blast_dc(sheet)}", damage]
    else:
        parts = [str(weapon), f"{signed(to_hit(sheet, weapon) + weapon.traits.accuracy + more_to_hit)} to hit", damage]
        if weapon.misfire != 1:
            parts.append(f"misfire {weapon.misfire}")
        if weapon.crit != 20:
            parts.append(f"crit {weapon.crit}")
    if weapon.spares is not None:
        parts.append(counted(len(weapon.pouch), "spare"))
    return " · ".join(filter(None, [*parts, weapon.fault, weapon.properties]))


def _carrying(sheet: TriageSheet, weapon: Weapon) -> TriageSheet:
    """The sheet with this weapon, in place of any that has the same name."""
    replaced = names.among(sheet.weapons, weapon.name)
    if not replaced:
        return sheet.but(weapons=[*sheet.weapons, weapon])
    return sheet.but(weapons=[weapon if held is replaced else held for held in sheet.weapons])


def with_newer(sheet: TriageSheet, weapons: Sequence[Weapon]) -> TriageSheet:
    """The sheet with the weapons from a newer copy of it. A weapon that is carried already keeps its rounds."""
    for weapon in weapons:
        if old := names.among(sheet.weapons, weapon.name):
            weapon = old.edited(weapon.model_dump(exclude_defaults=True, exclude={"loaded", "pouch"}))
        if old or len(sheet.weapons) < limits.WEAPONS:
            sheet = _carrying(sheet, weapon)
    return sheet


def change(
    sheet: TriageSheet, action: AddWeapon | EditWeapon | RemoveWeapon | Reload | Resupply, report: Report
) -> TriageSheet:
    match action:
        case EditWeapon():
            weapon = _as_kept(sheet, find(sheet, action.name).edited(action.options), action.options)
            report.head(f"has {weapon.name} edited", "is armed")
            report.confide(summary(sheet, weapon))
            return _carrying(sheet, weapon)
        case AddWeapon():
            return _add(sheet, _as_kept(sheet, action.weapon, ("to_hit", "damage_bonus")), report)
        case RemoveWeapon():
            return _remove(sheet, action.name, report)
        case Reload():
            return _reload(sheet, action, report)
        case Resupply():
            return _resupply(sheet, report)


def _as_kept(sheet: TriageSheet, weapon: Weapon, typed: Collection[str]) -> Weapon:
    """`typed` has the options of /weapon add that may just have been given."""
    (kept,) = sheet.but(weapons=[weapon]).without_bonuses(stated.of_weapon(weapon.name, typed)).weapons
    return kept


def _add(sheet: TriageSheet, weapon: Weapon, report: Report) -> TriageSheet:
    is_new = not names.among(sheet.weapons, weapon.name)
    if is_new and len(sheet.weapons) >= limits.WEAPONS:
        raise Unable(f"{sheet.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
    report.head(f"is armed: {weapon.name}", "is armed")
    report.confide(summary(sheet, weapon))
    return _carrying(sheet, weapon)


def _remove(sheet: TriageSheet, typed: str, report: Report) -> TriageSheet:
    removed = find(sheet, typed)
    report.head(f"no longer has {removed.name}", "is disarmed")
    return sheet.but(weapons=[weapon for weapon in sheet.weapons if weapon is not removed])


def _resupply(sheet: TriageSheet, report: Report) -> TriageSheet:
    if not (sheet.bag or any(weapon.magazine or weapon.fault for weapon in sheet.weapons)):
        raise Unable(f"{sheet.name} has no weapon whose rounds are counted.")
    report.head("is resupplied")
    full = [weapon.resupplied() for weapon in sheet.weapons]
    bag = {id_: max(count, sheet.stock.get(id_, 0)) for id_, count in sheet.bag.items()}
    counts = [str(weapon) for weapon in full if weapon.magazine] + [f"{ITEMS[id_].name} × {bag[id_]}" for id_ in bag]
    report.confide(" · ".join(counts) or "Every weapon works again.")
    return sheet.but(weapons=full, stock=sheet.stock | bag)


def _reload(sheet: TriageSheet, action: Reload, report: Report) -> TriageSheet:
    sheet.require_alive()
    weapon = find(sheet, action.name or _next_to_reload(sheet))
    if not weapon.magazine:
        raise Unable(f"The rounds of {sheet.name}'s {weapon.name} are not counted. Give magazine in /weapon add.")
    if weapon.loaded == weapon.magazine:
        raise Unable(f"{sheet.name}'s {weapon.name} is full.")
    if not weapon.reloadable:
        raise Unable(f"{sheet.name} has no fuller spare for {weapon.name}. /weapon resupply refills everything.")
    weapon = weapon.reloaded()
    report.head(f"reloads {weapon.name}")
    shown = str(weapon)
    if weapon.spares is not None:
        spares = ", ".join(str(rounds) for rounds in weapon.pouch)
        shown += f" · spares: {spares or 'none'}"
    report.confide(shown)
    return _carrying(sheet, weapon)


def jammed(sheet: TriageSheet, typed: str | None = None) -> Weapon | None:
    held = [find(sheet, typed)] if typed else sheet.weapons
    return next((weapon for weapon in held if weapon.fault == "jammed"), None)


def clear_jam(sheet: TriageSheet, weapon: Weapon, situation: Situation, report: Report) -> TriageSheet:
    throw = d20.roll(situation.own_dice, "clearing", sheet.dex_modifier, sheet.modifiers(D20Test.DEX_CHECK))
    is_cleared = throw.passes(CLEARING_DC)
    report.head(f"clears {weapon.name}" if is_cleared else f"fails to clear {weapon.name}")
    report.confide(f"DEX check: {throw.against(CLEARING_DC)}")
    return _carrying(sheet, weapon.but(fault="")) if is_cleared else sheet


def with_fault(sheet: TriageSheet, name: str, fault: str) -> TriageSheet:
    weapon = names.among(sheet.weapons, name)
    return _carrying(sheet, weapon.but(fault=fault)) if weapon else sheet


def _next_to_reload(sheet: TriageSheet) -> str:
    """The name of the emptiest weapon, preferring those that can be reloaded."""
    if not sheet.weapons:
        return ""
    reloadable = [weapon for weapon in sheet.weapons if weapon.reloadable]
    return min(reloadable or sheet.weapons, key=_fullness).name


def _fullness(weapon: Weapon) -> float:
    if not weapon.loaded or not weapon.magazine:
        return 0
    return weapon.loaded / weapon.magazine


def rounds_spent(sheet: TriageSheet, name: str, reports: Sequence[Report]) -> int:
    """The rounds that an attack has used on all its targets. One grenade serves them all."""
    weapon = names.among(sheet.weapons, name)
    rounds = [report.for_actor.rounds or 0 for report in reports]
    if weapon and weapon.blast:
        return max(rounds, default=0)
    return sum(rounds)


def fired(sheet: TriageSheet, name: str, rounds: int, report: Report) -> TriageSheet:
    weapon = names.among(sheet.weapons, name)
    if not weapon or weapon.loaded is None:
        return sheet
    weapon = weapon.but(loaded=max(weapon.loaded - rounds, 0))
    report.confide(str(weapon))
    return _carrying(sheet, weapon)
