"""Carrying weapons: adding, reloading, resupplying and spending rounds."""

import re
from collections.abc import Sequence

from rules.core import limits, names
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test
from rules.core.situation import Situation
from rules.core.wording import counted, quoted, series, signed
from rules.fifth.actions import EditWeapon, RemoveWeapon
from rules.triage.actions import AddWeapon, Reload, Resupply
from rules.triage.sheet import TriageSheet
from rules.triage.weapon import Weapon

CLEARING_DC = 10


def find(casualty: TriageSheet, typed: str) -> Weapon:
    """The weapon with this name, or the only one whose name starts with it."""
    if names.NOTE in typed:
        typed = _name_in_suggestion(casualty, typed)
    if weapon := names.among(casualty.weapons, typed):
        return weapon
    prefix = names.key(typed)
    matching = [weapon for weapon in casualty.weapons if names.key(weapon.name).startswith(prefix)]
    if len(matching) == 1:
        return matching[0]
    if not casualty.weapons:
        raise Unable(f"{casualty.name} has no weapon. Give them one with /weapon add.")
    held = series([weapon.name for weapon in casualty.weapons], "or")
    raise Unable(f"{casualty.name} has no one weapon named {quoted(typed)}. Pick {held}.")


def _name_in_suggestion(casualty: TriageSheet, suggestion: str) -> str:
    """The weapon's name in a suggestion's label.

    A suggestion shows a weapon with its rounds, as in "Rifle 12/30", but a real name could end that way too.
    """
    shown = names.unlabelled(suggestion)
    if names.among(casualty.weapons, shown):
        return shown
    return re.sub(r" [0-9]+/[0-9]+$", "", shown)


def to_hit(casualty: TriageSheet, weapon: Weapon) -> int:
    if weapon.to_hit is not None:
        return weapon.to_hit
    return casualty.dex_modifier + casualty.proficiency


def damage_bonus(casualty: TriageSheet, weapon: Weapon) -> int:
    if weapon.damage_bonus is not None:
        return weapon.damage_bonus
    return 0 if weapon.blast else casualty.dex_modifier


def blast_dc(casualty: TriageSheet) -> int:
    return 8 + casualty.proficiency + casualty.dex_modifier


def summary(casualty: TriageSheet, weapon: Weapon) -> str:
    damage = weapon.amount.plus(damage_bonus(casualty, weapon)).summed().written
    if weapon.blast:
        parts = [str(weapon), f"DEX save DC {blast_dc(casualty)}", damage]
    else:
        parts = [str(weapon), f"{signed(to_hit(casualty, weapon) + weapon.traits.accuracy)} to hit", damage]
        if weapon.misfire != 1:
            parts.append(f"misfire {weapon.misfire}")
        if weapon.crit != 20:
            parts.append(f"crit {weapon.crit}")
    if weapon.spares is not None:
        parts.append(counted(len(weapon.pouch), "spare"))
    return " · ".join(filter(None, [*parts, weapon.fault, weapon.properties]))


def _carrying(casualty: TriageSheet, weapon: Weapon) -> TriageSheet:
    """The sheet with this weapon, in place of any that has the same name."""
    replaced = names.among(casualty.weapons, weapon.name)
    if not replaced:
        return casualty.but(weapons=[*casualty.weapons, weapon])
    return casualty.but(weapons=[weapon if held is replaced else held for held in casualty.weapons])


def with_newer(casualty: TriageSheet, weapons: Sequence[Weapon]) -> TriageSheet:
    """The sheet with the weapons from a newer copy of it. A weapon that is carried already keeps its rounds."""
    for weapon in weapons:
        if old := names.among(casualty.weapons, weapon.name):
            weapon = old.edited(weapon.model_dump(exclude_defaults=True, exclude={"loaded", "pouch"}))
        if old or len(casualty.weapons) < limits.WEAPONS:
            casualty = _carrying(casualty, weapon)
    return casualty


def change(
    casualty: TriageSheet, action: AddWeapon | EditWeapon | RemoveWeapon | Reload | Resupply, report: Report
) -> TriageSheet:
    match action:
        case EditWeapon():
            weapon = find(casualty, action.name).edited(action.options)
            report.head(f"has {weapon.name} edited", "is armed")
            report.confide(summary(casualty, weapon))
            return _carrying(casualty, weapon)
        case AddWeapon():
            return _add(casualty, action.weapon, report)
        case RemoveWeapon():
            return _remove(casualty, action.name, report)
        case Reload():
            return _reload(casualty, action, report)
        case Resupply():
            return _resupply(casualty, report)


def _add(casualty: TriageSheet, weapon: Weapon, report: Report) -> TriageSheet:
    is_new = not names.among(casualty.weapons, weapon.name)
    if is_new and len(casualty.weapons) >= limits.WEAPONS:
        raise Unable(f"{casualty.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
    report.head(f"is armed: {weapon.name}", "is armed")
    report.confide(summary(casualty, weapon))
    return _carrying(casualty, weapon)


def _remove(casualty: TriageSheet, typed: str, report: Report) -> TriageSheet:
    removed = find(casualty, typed)
    report.head(f"no longer has {removed.name}", "is disarmed")
    return casualty.but(weapons=[weapon for weapon in casualty.weapons if weapon is not removed])


def _resupply(casualty: TriageSheet, report: Report) -> TriageSheet:
    if not any(weapon.magazine or weapon.fault for weapon in casualty.weapons):
        raise Unable(f"{casualty.name} has no weapon whose rounds are counted.")
    report.head("is resupplied")
    full = [weapon.resupplied() for weapon in casualty.weapons]
    report.confide(" · ".join(str(weapon) for weapon in full if weapon.magazine) or "Every weapon works again.")
    return casualty.but(weapons=full)


def _reload(casualty: TriageSheet, action: Reload, report: Report) -> TriageSheet:
    casualty.require_alive()
    weapon = find(casualty, action.name or _next_to_reload(casualty))
    if not weapon.magazine:
        raise Unable(f"The rounds of {casualty.name}'s {weapon.name} are not counted. Give magazine in /weapon add.")
    if weapon.loaded == weapon.magazine:
        raise Unable(f"{casualty.name}'s {weapon.name} is full.")
    if not weapon.reloadable:
        raise Unable(f"{casualty.name} has no fuller spare for {weapon.name}. /weapon resupply refills everything.")
    weapon = weapon.reloaded()
    report.head(f"reloads {weapon.name}")
    shown = str(weapon)
    if weapon.spares is not None:
        spares = ", ".join(str(rounds) for rounds in weapon.pouch)
        shown += f" · spares: {spares or 'none'}"
    report.confide(shown)
    return _carrying(casualty, weapon)


def jammed(casualty: TriageSheet, typed: str | None = None) -> Weapon | None:
    held = [find(casualty, typed)] if typed else casualty.weapons
    return next((weapon for weapon in held if weapon.fault == "jammed"), None)


def clear_jam(casualty: TriageSheet, weapon: Weapon, situation: Situation, report: Report) -> TriageSheet:
    throw = d20.roll(situation.own_dice, "clearing", casualty.dex_modifier, casualty.modifiers(D20Test.DEX_CHECK))
    is_cleared = throw.passes(CLEARING_DC)
    report.head(f"clears {weapon.name}" if is_cleared else f"fails to clear {weapon.name}")
    report.confide(f"DEX check: {throw.against(CLEARING_DC)}")
    return _carrying(casualty, weapon.but(fault="")) if is_cleared else casualty


def with_fault(casualty: TriageSheet, name: str, fault: str) -> TriageSheet:
    weapon = names.among(casualty.weapons, name)
    return _carrying(casualty, weapon.but(fault=fault)) if weapon else casualty


def _next_to_reload(casualty: TriageSheet) -> str:
    """The name of the emptiest weapon, preferring those that can be reloaded."""
    if not casualty.weapons:
        return ""
    reloadable = [weapon for weapon in casualty.weapons if weapon.reloadable]
    return min(reloadable or casualty.weapons, key=_fullness).name


def _fullness(weapon: Weapon) -> float:
    if not weapon.loaded or not weapon.magazine:
        return 0
    return weapon.loaded / weapon.magazine


def rounds_spent(casualty: TriageSheet, name: str, reports: Sequence[Report]) -> int:
    """The rounds that an attack has used on all its targets. One grenade serves them all."""
    weapon = names.among(casualty.weapons, name)
    rounds = [report.for_actor.rounds or 0 for report in reports]
    if weapon and weapon.blast:
        return max(rounds, default=0)
    return sum(rounds)


def fired(casualty: TriageSheet, name: str, rounds: int, report: Report) -> TriageSheet:
    weapon = names.among(casualty.weapons, name)
    if not weapon or weapon.loaded is None:
        return casualty
    weapon = weapon.but(loaded=max(weapon.loaded - rounds, 0))
    report.confide(str(weapon))
    return _carrying(casualty, weapon)
