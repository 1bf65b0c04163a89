"""A hero's stated numbers, as a new level or a new score moves them."""

from collections.abc import Collection

from rules.classic import weapons
from rules.classic.heroes.hero import Hero
from rules.classic.sheet import ABILITIES
from rules.classic.weapons import Weapon
from rules.core.rolling.d20 import Ability
from rules.fifth import skills
from rules.fifth.features.stated import moved
from rules.fifth.notation.standing import BaseArmor


def with_stated_numbers_moved(after: Hero, before: Hero, just_stated: Collection[str] = ()) -> Hero:
    """Each number that was typed or imported moves by as much as it would have if it had been worked out."""
    was, now = (hero.own_form().but(conditions=()) for hero in (before, after))
    by_score = {ability: now.ability_modifier(ability) - was.ability_modifier(ability) for ability in ABILITIES}
    by_level = now.proficiency - was.proficiency
    if not (by_level or any(by_score.values())):
        return after

    def gain(ability: Ability, times_trained: int) -> int:
        return by_score[ability] + times_trained * by_level

    saves = {
        ability: bonus if f"{ability}_save" in just_stated else moved(bonus, gain(ability, ability in before.saves))
        for ability, bonus in after.save_bonuses.items()
    }
    checks = {
        skill: moved(bonus, gain(skills.CHECKS[skill], before.times_trained(skill)))
        for skill, bonus in after.skill_bonuses.items()
    }
    carried = [_weapon_moved(weapon, now, was) for weapon in after.weapons]
    after = after.but(save_bonuses=saves, skill_bonuses=checks, weapons=carried)
    if "initiative" not in just_stated:
        after = after.but(initiative=moved(after.initiative, by_score["dex"]))
    if "ac" not in just_stated and _has_stated_an_unarmored_ac(was):
        after = after.but(ac=moved(after.ac, _unarmored_ac(now) - _unarmored_ac(was), least=0))
    if "spell_dc" not in just_stated and (ability := before.casting_ability):
        more = gain(ability, 1)
        after = after.but(spell_dc=moved(after.spell_dc, more, least=0), spell_attack=moved(after.spell_attack, more))
    return after


def _unarmored_ac(hero: Hero) -> int:
    return hero.but(ac=None, ac_follows_dex=True).armor_class


def _has_stated_an_unarmored_ac(hero: Hero) -> bool:
    """Any other AC comes from armor, of which the sheet knows nothing."""
    return not hero.ac_follows_dex and bool(hero.rules_at(BaseArmor)) and hero.armor_class == _unarmored_ac(hero)


def _weapon_moved(weapon: Weapon, now: Hero, was: Hero) -> Weapon:
    if not (weapon.kind or weapon.name == weapons.UNARMED.name):
        return weapon  # Nothing says which ability it is used with.
    more = (now.means_with(weapon).modifier or 0) - (was.means_with(weapon).modifier or 0)
    if not weapon.to_hit_follows:
        is_trained = weapons.is_proficient(was.classes, weapon.kind, was.edition)
        weapon = weapon.but(to_hit=moved(weapon.to_hit, more + is_trained * (now.proficiency - was.proficiency)))
    has_a_bonus = weapons.read_dice(weapon.damage).flat_part != 0
    if has_a_bonus and "off-hand" not in weapon.properties:
        weapon = weapon.but(damage_bonus=moved(weapon.damage_bonus, more))
    return weapon
