"""Carrying weapons: adding, reloading, resupplying and spending rounds."""

import re
from collections.abc import Sequence

from rules import limits, names
from rules.refusal import Unable
from rules.report import Report
from rules.triage.actions import AddWeapon, Reload, RemoveWeapon, Resupply
from rules.triage.vitals import AnyVitals, Vitals
from rules.triage.weapon import Weapon
from rules.wording import counted, quoted, series, signed


def find(casualty: Vitals, typed: str) -> Weapon:
    if names.NOTE in typed:
        # A suggestion's label begins with the weapon as it is shown, which includes its rounds.
        label = names.unlabelled(typed)
        typed = label if names.among(casualty.weapons, label) else re.sub(r" [0-9]+/[0-9]+$", "", label)
    starting = [weapon for weapon in casualty.weapons if names.key(weapon.name).startswith(names.key(typed))]
    if weapon := names.among(casualty.weapons, typed) or (starting[0] if len(starting) == 1 else None):
        return weapon
    if not casualty.weapons:
        raise Unable(f"{casualty.name} has no weapon. Give them one with /weapon add.")
    held = series([weapon.name for weapon in casualty.weapons], "or")
    raise Unable(f"{casualty.name} has no one weapon named {quoted(typed)}. Pick {held}.")


def to_hit(casualty: Vitals, weapon: Weapon) -> int:
    return casualty.dex_modifier + casualty.proficiency if weapon.to_hit is None else weapon.to_hit


def damage_bonus(casualty: Vitals, weapon: Weapon) -> int:
    return (0 if weapon.blast else casualty.dex_modifier) if weapon.damage_bonus is None else weapon.damage_bonus


def blast_dc(casualty: Vitals) -> int:
    return 8 + casualty.proficiency + casualty.dex_modifier


def summary(casualty: Vitals, weapon: Weapon) -> str:
    aim = f"DEX save DC {blast_dc(casualty)}" if weapon.blast else f"{signed(to_hit(casualty, weapon))} to hit"
    parts = [str(weapon), aim, weapon.amount.plus(damage_bonus(casualty, weapon)).written]
    parts += [f"misfire {weapon.misfire}"] if weapon.misfire != 1 and not weapon.blast else []
    parts += [f"crit {weapon.crit}"] if weapon.crit != 20 and not weapon.blast else []
    parts += [counted(len(weapon.pouch), "spare")] if weapon.spares is not None else []
    return " · ".join(parts)


def _with(casualty: AnyVitals, weapon: Weapon) -> AnyVitals:
    old = names.among(casualty.weapons, weapon.name)
    return casualty.but(weapons=[weapon if w is old else w for w in casualty.weapons] + ([] if old else [weapon]))


def change(casualty: AnyVitals, action: AddWeapon | RemoveWeapon | Reload | Resupply, report: Report) -> AnyVitals:
    match action:
        case AddWeapon(weapon=weapon):
            if len(casualty.weapons) >= limits.WEAPONS and not names.among(casualty.weapons, weapon.name):
                raise Unable(f"{casualty.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
            report.head(f"is armed: {weapon.name}", "is armed")
            report.confide(summary(casualty, weapon))
            return _with(casualty, weapon)
        case RemoveWeapon():
            gone = find(casualty, action.name)
            report.head(f"no longer has {gone.name}", "is disarmed")
            return casualty.but(weapons=[weapon for weapon in casualty.weapons if weapon is not gone])
        case Reload():
            return _reload(casualty, action, report)
    if not any(weapon.magazine for weapon in casualty.weapons):
        raise Unable(f"{casualty.name} has no weapon whose rounds are counted.")
    report.head("is resupplied")
    full = [weapon.resupplied() for weapon in casualty.weapons]
    report.confide(" · ".join(str(weapon) for weapon in full if weapon.magazine))
    return casualty.but(weapons=full)


def _reload(casualty: AnyVitals, action: Reload, report: Report) -> AnyVitals:
    casualty.require_alive()
    emptiest = sorted(casualty.weapons, key=lambda w: (not w.reloadable, (w.loaded or 0) / (w.magazine or 1)))
    weapon = find(casualty, action.name or (emptiest[0].name if emptiest else ""))
    if not weapon.magazine:
        raise Unable(f"The rounds of {casualty.name}'s {weapon.name} are not counted. Give magazine in /weapon add.")
    if weapon.loaded == weapon.magazine:
        raise Unable(f"{casualty.name}'s {weapon.name} is full.")
    if not weapon.reloadable:
        raise Unable(f"{casualty.name} has no fuller spare for {weapon.name}. /weapon resupply refills everything.")
    weapon = weapon.reloaded()
    report.head(f"reloads {weapon.name}")
    spares = "" if weapon.spares is None else f" · spares: {', '.join(map(str, weapon.pouch)) or 'none'}"
    report.confide(f"{weapon}{spares}")
    return _with(casualty, weapon)


def rounds_spent(casualty: Vitals, name: str, reports: Sequence[Report]) -> int:
    """What an attack has used on these targets. One grenade serves them all."""
    weapon = names.among(casualty.weapons, name)
    rounds = [report.rounds or 0 for report in reports]
    return max(rounds, default=0) if weapon and weapon.blast else sum(rounds)


def fired(casualty: AnyVitals, name: str, rounds: int, report: Report) -> AnyVitals:
    weapon = names.among(casualty.weapons, name)
    if not weapon or weapon.loaded is None:
        return casualty
    weapon = weapon.but(loaded=max(weapon.loaded - rounds, 0))
    report.confide(str(weapon))
    return _with(casualty, weapon)
