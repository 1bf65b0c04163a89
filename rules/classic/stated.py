"""Which numbers a hero or a monster can have had stated. rules/fifth/stated.py says why that matters."""

from collections.abc import Collection

from rules.classic import weapons
from rules.classic.heroes.hero import Hero
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.classic.weapons import Weapon
from rules.fifth import stated
from rules.fifth.stated import within_limits


@stated.moved.register(ClassicSheet)
def moved(sheet: AnyClassicSheet, numbers: Collection[str], sign: int) -> AnyClassicSheet:
    saves = {
        ability: within_limits(bonus + sign * stated.bonus_to_save(sheet, ability))
        for ability, bonus in sheet.save_bonuses.items()
        if f"{ability}_save" in numbers
    }
    skills = {
        skill: within_limits(bonus + sign * stated.bonus_to_skill(sheet, skill))
        for skill, bonus in sheet.skill_bonuses.items()
        if "skills" in numbers
    }
    initiative = sheet.initiative
    if initiative is not None and "initiative" in numbers:
        initiative = within_limits(initiative + sign * stated.bonus_to_initiative(sheet))
    return stated.moved.standard(sheet, numbers, sign).but(
        save_bonuses=sheet.save_bonuses | saves, skill_bonuses=sheet.skill_bonuses | skills, initiative=initiative
    )


@stated.moved.register(Hero)
def moved_of_hero(hero: Hero, numbers: Collection[str], sign: int) -> Hero:
    typed = [number for number in numbers if number != "ac" or not hero.ac_follows_dex]
    return moved(hero, typed, sign).but(weapons=[_weapon_moved(hero, one, numbers, sign) for one in hero.weapons])


def _weapon_moved(hero: Hero, weapon: Weapon, numbers: Collection[str], sign: int) -> Weapon:
    to_hit, to_damage = stated.bonuses_to_move(hero, weapon.name, weapons.means(hero.wielder, weapon), numbers, sign)
    if not (to_hit or to_damage):
        return weapon
    weapon = weapon.but(
        to_hit=within_limits(weapon.to_hit + to_hit),
        damage=weapons.read_dice(weapon.damage).plus(to_damage).summed().written if to_damage else weapon.damage,
        damage_bonus=None if weapon.damage_bonus is None else within_limits(weapon.damage_bonus + to_damage),
    )
    # Whatever was not stated follows from the hero again.
    return hero.in_hand(weapon) if sign < 0 else weapon
