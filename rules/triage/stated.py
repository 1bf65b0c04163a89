"""Which numbers an operator or a hostile can have had stated. rules/fifth/stated.py says why that matters."""

from collections.abc import Collection

from rules.fifth import stated
from rules.fifth.stated import within_limits
from rules.triage import arms
from rules.triage.sheet import TriageSheet
from rules.triage.weapon import Weapon


@stated.moved.register(TriageSheet)
def moved(sheet: TriageSheet, numbers: Collection[str], sign: int) -> TriageSheet:
    bonuses = {
        "initiative": stated.bonus_to_initiative(sheet),
        "medicine": stated.bonus_to_skill(sheet, "medicine"),
        "con_save": stated.bonus_to_save(sheet, "con"),
        "dex_save": stated.bonus_to_save(sheet, "dex"),
        "wis_save": stated.bonus_to_save(sheet, "wis"),
    }
    changes = {name: _plus(getattr(sheet, name), sign * bonus) for name, bonus in bonuses.items() if name in numbers}
    weapons = [_weapon_moved(sheet, weapon, numbers, sign) for weapon in sheet.weapons]
    return stated.moved.standard(sheet, numbers, sign).but(**changes, weapons=weapons)


def _weapon_moved(sheet: TriageSheet, weapon: Weapon, numbers: Collection[str], sign: int) -> Weapon:
    to_hit, to_damage = stated.bonuses_to_move(sheet, weapon.name, arms.means(sheet, weapon), numbers, sign)
    return weapon.but(to_hit=_plus(weapon.to_hit, to_hit), damage_bonus=_plus(weapon.damage_bonus, to_damage))


def _plus(typed: int | None, bonus: int) -> int | None:
    return None if typed is None else within_limits(typed + bonus)
