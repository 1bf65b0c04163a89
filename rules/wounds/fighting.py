"""Weapons and attacks. The game has no armor class, so the GM says whether each attack has hit."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core import doing, limits, names
from rules.core.actions import Action, Damage
from rules.core.attacks import HIT, MISS, Attack, EditWeapon, RemoveWeapon, require_unused, typed_modifiers
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.dice import real_face
from rules.core.situation import Situation
from rules.core.wording import quoted, series
from rules.wounds import harm
from rules.wounds.actions import TakeWeapon
from rules.wounds.sheet import WoundsSheet
from rules.wounds.weapon import Weapon, made


def find(sheet: WoundsSheet, typed: str) -> Weapon:
    """The weapon with this name, or the only one whose name has it, or with no name the first."""
    if not sheet.weapons:
        raise Unable(f"{sheet.name} has no weapon. Give them one with /weapon add, or use /roll and /damage.")
    wanted = names.key(names.unlabelled(typed))
    matching = [one for one in sheet.weapons if wanted in names.key(one.name)]
    weapon = names.among(sheet.weapons, wanted) or (matching[0] if len(matching) == 1 or not wanted else None)
    if not weapon:
        held = series([one.name for one in sheet.weapons], "or")
        raise Unable(f"{sheet.name} has no one weapon named {quoted(typed)}. Pick {held}.")
    return weapon


@doing.weapon_named.register(WoundsSheet)
def weapon_named(sheet: WoundsSheet, typed: str) -> str:
    return find(sheet, typed).name


@doing.prepared.register(WoundsSheet)
def prepared(sheet: WoundsSheet, action: Action) -> Action:
    if not isinstance(action, Attack):
        return action
    require_unused(action, f"{sheet.name} plays {sheet.game}", but_for=("advantage", "bonus", "roll"))
    return action.but(is_judged=True)


@doing.ready_for.register(WoundsSheet)
def ready_for(sheet: WoundsSheet, action: Action) -> bool:
    return not isinstance(action, Attack) or names.among(sheet.weapons, action.weapon) is not None


def change(sheet: WoundsSheet, action: TakeWeapon | EditWeapon | RemoveWeapon, report: Report) -> WoundsSheet:
    if isinstance(action, RemoveWeapon):
        gone = find(sheet, action.name)
        report.head(f"no longer has {gone.name}", "is disarmed")
        return sheet.but(weapons=[one for one in sheet.weapons if one is not gone])
    new = action.weapon if isinstance(action, TakeWeapon) else _edited(find(sheet, action.name), action.options)
    old = names.among(sheet.weapons, new.name)
    if not old and len(sheet.weapons) >= limits.WEAPONS:
        raise Unable(f"{sheet.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
    report.head(f"is armed: {new.name}", "is armed")
    report.confide(str(new))
    return sheet.but(weapons=[new if one is old else one for one in sheet.weapons] if old else (*sheet.weapons, new))


def _edited(weapon: Weapon, options: Mapping[str, object]) -> Weapon:
    return made({**weapon.model_dump(), **options})


def attack(target: WoundsSheet, action: Attack, situation: Situation, report: Report) -> WoundsSheet:
    """The target after an attack. Until the GM has ruled, it is worked out as a hit."""
    attacker = situation.actor
    if not isinstance(attacker, WoundsSheet):
        raise Unable(f"{target.name} plays {target.game}, which has no armor class. Use /roll, then /damage.")
    if situation.targets.count > 1:
        raise Refused("An attack has one target. Attack again for the next.")
    target.require_alive()
    weapon = find(attacker, action.weapon)
    # A creature's wounds would tell that it has been at exactly 1 HP.
    penalties = [replace(one, secret=attacker.npc) for one in attacker.modifiers("hit")]
    face = None if action.roll is None else real_face(action.roll, 20)
    throw = d20.roll(situation.dice, "attack", weapon.to_hit, [*penalties, *typed_modifiers(action)], face)
    report.show(f"{weapon.name}: {throw.text}{throw.open_causes}", dice=True)
    report.own_roll = True
    if MISS in situation.target.responses:
        report.head("is missed")
        report.title = report.title_for_players = f"{attacker.name} misses {target.name}"
        return target

    report.show("\n")
    damage = action.damage or weapon.amount
    after = harm.take(target, Damage(amount=damage), situation, report, quietly=True)
    if HIT in situation.target.responses:
        title = f"{attacker.name} hits {target.name} for {report.taken}"
    else:
        title = f"{attacker.name} attacks {target.name}: {throw.total} to hit, for {report.taken}"
    report.title = report.title_for_players = title
    return after
