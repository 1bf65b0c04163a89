"""Sends each of this game's actions to its rule, and says what a sheet is owed."""

from rules.core import steps
from rules.core.actions import Action, Correct, Damage, Heal, Rest
from rules.core.attacks import Attack, EditWeapon, RemoveWeapon
from rules.core.house import House
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.status import Owed
from rules.wounds import care, fighting, harm, night, wounding
from rules.wounds.actions import AdaptWound, AddWound, CureWound, TakeWeapon, Treat
from rules.wounds.sheet import WoundsSheet


@steps.at_stake.register(WoundsSheet)
def at_stake(sheet: WoundsSheet, action: Action, house: House) -> set[str]:
    return night.at_stake(sheet) if _is_night(action) else set()


@steps.is_missed_by.register(WoundsSheet)
def is_missed_by(sheet: WoundsSheet, action: Action) -> bool:
    if sheet.dead or not _is_night(action):
        return False
    return sheet.hp < sheet.max_hp or sheet.daily_loss > 0


@steps.owed.register(WoundsSheet)
def owed(sheet: WoundsSheet, house: House) -> Owed | None:
    return wounding.wound_owed(sheet, house) if sheet.wounds_owed else None


@steps.play.register(WoundsSheet)
def play(sheet: WoundsSheet, action: Action, situation: Situation, report: Report) -> WoundsSheet | None:
    match action:
        case Damage():
            return harm.take(sheet, action, situation, report)
        case Attack():
            return fighting.attack(sheet, action, situation, report)
        case TakeWeapon() | EditWeapon() | RemoveWeapon():
            return fighting.change(sheet, action, report)
        case Correct():
            return harm.correct(sheet, action, report)
        case Heal():
            return care.heal(sheet, action, situation, report)
        case Treat():
            healer = situation.actor if isinstance(situation.actor, WoundsSheet) else None
            return care.treat(sheet, healer, action, situation, report)
        case Rest():
            return night.rest(sheet, action, situation, report)
        case AddWound():
            return wounding.add(sheet, action, situation, report)
        case AdaptWound():
            return wounding.adapt(sheet, action, report)
        case CureWound():
            report.head("is cured")
            wound_index = wounding.find(sheet, action.wound)
            return wounding.cured(sheet, wound_index, report)
    return None


def _is_night(action: Action) -> bool:
    return isinstance(action, Rest) and action.length in night.NIGHTS
