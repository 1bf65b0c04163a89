"""A number on a sheet is whole: it holds whatever the sheet's features always add to it.

A sheet keeps each number without those bonuses, so that a feature which is gained or lost later moves it.
"""

from collections.abc import Collection

from rules.core import limits, names
from rules.core.by_game import by_game
from rules.core.rolling.d20 import Ability, D20Test
from rules.fifth import abilities, skills
from rules.fifth.activity import Means
from rules.fifth.features.facts import ATTACK, Facts
from rules.fifth.features.standing import constant_bonus
from rules.fifth.notation.standing import Bonus, Number
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

# These are named as /character edit names them.
EVERY_NUMBER = ("ac", "initiative", "medicine", "skills", "weapons", *(f"{one}_save" for one in abilities.SAVES))


def bonus_to_armor(sheet: FifthSheet) -> int:
    return constant_bonus(Number.ARMOR_CLASS, sheet)


def bonus_to_initiative(sheet: FifthSheet) -> int:
    return constant_bonus(D20Test.INITIATIVE, sheet)


def bonus_to_save(sheet: FifthSheet, ability: Ability) -> int:
    return constant_bonus(abilities.SAVES[ability], sheet)


def bonus_to_skill(sheet: FifthSheet, skill: str) -> int:
    return constant_bonus(abilities.CHECKS[skills.CHECKS[skill]], sheet, Facts(tags=frozenset({skill})))


def weapon_bonuses(sheet: FifthSheet, means: Means) -> tuple[int, int]:
    """What is always added to a weapon's attack roll, and to its damage."""
    facts = Facts(tags=means.tags | {ATTACK}, modifier=means.modifier)
    return constant_bonus(D20Test.ATTACK, sheet, facts), constant_bonus(Number.DAMAGE, sheet, facts)


def initiative(sheet: FifthSheet) -> int:
    return sheet.initiative_bonus + bonus_to_initiative(sheet)


def save(sheet: FifthSheet, ability: Ability) -> int:
    return sheet.save_bonus(ability) + bonus_to_save(sheet, ability)


def skill(sheet: FifthSheet, name: str) -> int:
    return sheet.skill_bonus(name) + bonus_to_skill(sheet, name)


def with_bonuses(sheet: AnyFifthSheet, numbers: Collection[str] = EVERY_NUMBER) -> AnyFifthSheet:
    """The sheet with these numbers whole, which is only for showing."""
    return moved(sheet, numbers, 1) if _adds_anything(sheet) else sheet


def without_bonuses(sheet: AnyFifthSheet, numbers: Collection[str] = EVERY_NUMBER) -> AnyFifthSheet:
    """The sheet as it is kept, from one in which these numbers are whole since they were just typed or imported."""
    return moved(sheet, numbers, -1) if _adds_anything(sheet) else sheet


def with_features_of(old: FifthSheet, new: AnyFifthSheet) -> AnyFifthSheet:
    """A newer copy of a sheet, with the features that the table gave the old one. Its numbers hold theirs already."""
    kept = [one for one in old.features if one.does or not names.among(new.features, one.name)]
    given = [*kept, *(one for one in new.features if not names.among(kept, one.name))]
    return without_bonuses(with_bonuses(new).but(features=given[: limits.FEATURES]))


def _adds_anything(sheet: FifthSheet) -> bool:
    return any(rule.has(Bonus) for feature in sheet.in_force.features.values() for rule in feature.rules)


@by_game
def moved(sheet: AnyFifthSheet, numbers: Collection[str], sign: int) -> AnyFifthSheet:
    """The sheet with the bonuses added to these numbers, or with a `sign` of -1 taken off. None is left as it is."""
    if "ac" not in numbers or sheet.ac is None:
        return sheet
    return sheet.but(ac=within_limits(sheet.ac + sign * bonus_to_armor(sheet), least=0))


def within_limits(number: int, least: int = -limits.NUMBER) -> int:
    return max(min(number, limits.NUMBER), least)


def of_weapon(name: str, options: Collection[str]) -> list[str]:
    """How `moved` knows the numbers of one weapon that are among these options of /weapon add."""
    typed = {"to_hit": "to_hit" in options, "damage": "damage" in options or "damage_bonus" in options}
    return [f"{number} of {names.key(name)}" for number, is_typed in typed.items() if is_typed]


def bonuses_to_move(sheet: FifthSheet, name: str, means: Means, numbers: Collection[str], sign: int) -> tuple[int, int]:
    """What `moved` adds to a weapon's attack roll and to its damage."""
    to_hit, to_damage = weapon_bonuses(sheet, means)
    of_to_hit, of_damage = (one in numbers or "weapons" in numbers for one in of_weapon(name, ("to_hit", "damage")))
    return sign * to_hit * of_to_hit, sign * to_damage * of_damage
