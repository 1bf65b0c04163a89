"""A hero's stated numbers, as a new level or a new score moves them."""

from collections.abc import Collection

from rules.classic import weapons
from rules.classic.heroes.hero import Hero
from rules.classic.weapons import Weapon
from rules.core.rolling.d20 import Ability
from rules.fifth import skills
from rules.fifth.abilities import modifier
from rules.fifth.features.stated import moved


def with_stated_numbers_moved(after: Hero, before: Hero, just_stated: Collection[str] = ()) -> Hero:
    """Each number that was typed or imported moves by as much as it would have if it had been worked out."""
    if (after.scores, after.proficiency) == (before.scores, before.proficiency):
        return after

    def gain(ability: Ability, times_trained: int) -> int:
        by_score = modifier(after.scores[ability]) - modifier(before.scores[ability])
        return by_score + times_trained * (after.proficiency - before.proficiency)

    saves = {
        ability: bonus if f"{ability}_save" in just_stated else moved(bonus, gain(ability, ability in before.saves))
        for ability, bonus in after.save_bonuses.items()
    }
    checks = {
        skill: moved(bonus, gain(skills.CHECKS[skill], before.times_trained(skill)))
        for skill, bonus in after.skill_bonuses.items()
    }
    carried = [_weapon_moved(weapon, after, before) for weapon in after.weapons]
    after = after.but(save_bonuses=saves, skill_bonuses=checks, weapons=carried)
    if "initiative" not in just_stated:
        after = after.but(initiative=moved(after.initiative, gain("dex", 0)))
    if "spell_dc" not in just_stated and (ability := before.casting_ability):
        more = gain(ability, 1)
        after = after.but(spell_dc=moved(after.spell_dc, more, least=0), spell_attack=moved(after.spell_attack, more))
    return after


def _weapon_moved(weapon: Weapon, after: Hero, before: Hero) -> Weapon:
    if not weapon.kind:
        return weapon  # Nothing says which ability it is used with.
    was, now = (hero.own_form() for hero in (before, after))
    more = (now.means_with(weapon).modifier or 0) - (was.means_with(weapon).modifier or 0)
    if not weapon.to_hit_follows:
        is_trained = weapons.is_proficient(before.classes, weapon.kind, before.edition)
        weapon = weapon.but(to_hit=moved(weapon.to_hit, more + is_trained * (after.proficiency - before.proficiency)))
    if weapon.damage_bonus and "off-hand" not in weapon.properties:
        weapon = weapon.but(damage_bonus=moved(weapon.damage_bonus, more))
    return weapon
