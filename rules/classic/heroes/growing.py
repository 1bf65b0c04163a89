"""A hero's stated numbers, as a new level or a new score moves them."""

from collections.abc import Collection

from rules.classic import weapons, wielding
from rules.classic.heroes.hero import Hero
from rules.classic.magic import preparing, sources
from rules.classic.own_spells import Described
from rules.classic.sheet import ABILITIES
from rules.classic.weapons import Weapon
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import Ability
from rules.fifth import skills
from rules.fifth.features.stated import moved
from rules.fifth.notation.standing import BaseArmor


def with_stated_numbers_moved(after: Hero, before: Hero, just_stated: Collection[str] = ()) -> Hero:
    """Each number that was typed or imported moves by as much as it would have if it had been worked out."""
    was, now = (hero.own_form().but(conditions=()) for hero in (before, after))
    by_score = {ability: now.ability_modifier(ability) - was.ability_modifier(ability) for ability in ABILITIES}
    by_level = now.proficiency - was.proficiency
    after = after.but(weapons=[_with_dice_moved(weapon, now, was) for weapon in after.weapons])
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
    spells = {name: _spell_moved(name, own, now, was) for name, own in after.described.items()}
    after = after.but(save_bonuses=saves, skill_bonuses=checks, weapons=carried, described=spells)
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


def _with_dice_moved(weapon: Weapon, now: Hero, was: Hero) -> Weapon:
    """A weapon whose damage was stated, after a rule such as a monk's has come to give it other dice."""
    if weapon.damage_bonus is None or not weapon.dice:
        return weapon
    old, new = (wielding.dice_by_rules(hero, hero.means_with(weapon)) for hero in (was, now))
    if not new or new == old:
        return weapon
    stated = weapons.read_dice(weapon.dice)
    first, *rest = stated.terms
    if old and (first.count, first.sides) == old[-1] and first.sides not in _own_dice(weapon, was):
        # That die was the rule's, so it follows the rule down as well as up.
        return weapon.but(dice=stated.but(terms=[first.but(count=new[-1].number, sides=new[-1].sides), *rest]).written)
    return weapon.but(dice=wielding.with_dice(stated, new[-1]).written)


def _own_dice(weapon: Weapon, hero: Hero) -> list[int | None]:
    """The sides of the dice that its kind has, in one hand or in two."""
    if not weapon.kind:
        return []
    row = weapons.row(weapon.kind, hero.edition)
    return [weapons.read_dice(dice).terms[0].sides for dice in (row.dice, row.versatile) if dice]


def _weapon_moved(weapon: Weapon, now: Hero, was: Hero) -> Weapon:
    more = _gain_in_ability(weapon, now, was)
    if not weapon.to_hit_follows:
        is_trained = weapons.is_proficient(was.classes, weapons.kind_of(weapon), was.edition)
        weapon = weapon.but(to_hit=moved(weapon.to_hit, more + is_trained * (now.proficiency - was.proficiency)))
    damage = weapons.read_dice(weapon.damage)
    if not (more and damage.flat_part) or "off-hand" in weapon.properties:
        return weapon
    if not (weapon.kind or weapon.dice):
        return weapon.but(damage=damage.plus(more).summed().written)
    return weapon.but(damage_bonus=moved(weapon.damage_bonus, more))


def _gain_in_ability(weapon: Weapon, now: Hero, was: Hero) -> int:
    """Of a weapon that is in no table, only the stated numbers say which ability it is used with."""
    by_its_kind = (now.means_with(weapon).modifier or 0) - (was.means_with(weapon).modifier or 0)
    if weapon.kind or weapon.name == weapons.UNARMED.name:
        return by_its_kind
    if weapon.to_hit_follows:
        modifier = weapons.read_dice(weapon.damage).flat_part - weapon.magic
    else:
        modifier = weapon.to_hit - was.proficiency - weapon.magic
    if modifier == was.means_with(weapon).modifier:
        return by_its_kind
    fitting = [ability for ability in ABILITIES if ability != "con" and was.ability_modifier(ability) == modifier]
    return now.ability_modifier(fitting[0]) - modifier if fitting else 0


def _spell_moved(name: str, own: Described, now: Hero, was: Hero) -> Described:
    spell = preparing.spell_named(was, name)
    if not spell:
        return own
    old, new = (sources.numbers(hero.but(described={}), spell, "") for hero in (was, now))

    def with_new_modifier(amount: Amount | None) -> Amount | None:
        if not (amount and amount.dice):
            return amount
        holds_modifier = spell.adds_modifier or amount.flat_part == old.modifier != 0
        return amount.plus(new.modifier - old.modifier).summed() if holds_modifier else amount

    return own.but(
        dc=own.dc and moved(own.dc, new.dc - old.dc, least=1),
        to_hit=moved(own.to_hit, new.to_hit - old.to_hit),
        damage=with_new_modifier(own.damage),
        heal=with_new_modifier(own.heal),
    )
