"""A number that a sheet states is whole: it holds whatever the sheet's features always add to it.

A sheet keeps each number without those bonuses, so that a feature which is gained or lost later moves it.
"""

from collections.abc import Collection

from rules.core import limits, names
from rules.core.rolling.d20 import Ability, D20Test
from rules.fifth import abilities, skills
from rules.fifth.activity import Means
from rules.fifth.features.facts import ATTACK, Character, Facts
from rules.fifth.features.standing import constant_bonus
from rules.fifth.notation.standing import Number

# These are named as /character edit names them.
EVERY_NUMBER = (
    "ac", "initiative", "medicine", "skills", "spell_dc", "weapons", *(f"{one}_save" for one in abilities.SAVES),
)  # fmt: skip


def bonus_to_armor(sheet: Character) -> int:
    return constant_bonus(Number.ARMOR_CLASS, sheet)


def bonus_to_initiative(sheet: Character) -> int:
    return constant_bonus(D20Test.INITIATIVE, sheet)


def bonus_to_save(sheet: Character, ability: Ability) -> int:
    return constant_bonus(abilities.SAVES[ability], sheet)


def bonus_to_skill(sheet: Character, skill: str) -> int:
    return constant_bonus(abilities.CHECKS[skills.CHECKS[skill]], sheet, Facts(tags=frozenset({skill})))


def bonus_to_spell_dc(sheet: Character) -> int:
    return constant_bonus(Number.SPELL_DC, sheet)


def bonus_to_spell_attacks(sheet: Character) -> int:
    return constant_bonus(D20Test.ATTACK, sheet, Facts(tags=frozenset({"spell", ATTACK})))


def weapon_bonuses(sheet: Character, means: Means) -> tuple[int, int]:
    """What is always added to a weapon's attack roll, and to its damage."""
    facts = Facts(tags=means.tags | {ATTACK}, modifier=means.modifier)
    return constant_bonus(D20Test.ATTACK, sheet, facts), constant_bonus(Number.DAMAGE, sheet, facts)


def of_weapon(name: str, options: Collection[str]) -> list[str]:
    """How a list of numbers names those of one weapon that are among these options of /weapon add."""
    typed = {"to_hit": "to_hit" in options, "damage": "damage" in options or "damage_bonus" in options}
    return [f"{number} of {names.key(name)}" for number, is_typed in typed.items() if is_typed]


def bonuses_to_move(sheet: Character, name: str, means: Means, numbers: Collection[str], sign: int) -> tuple[int, int]:
    """How far a weapon's attack roll and its damage move, if they are among these numbers."""
    to_hit, to_damage = weapon_bonuses(sheet, means)
    of_to_hit, of_damage = (one in numbers or "weapons" in numbers for one in of_weapon(name, ("to_hit", "damage")))
    return sign * to_hit * of_to_hit, sign * to_damage * of_damage


def moved(typed: int | None, bonus: int, least: int = -limits.NUMBER) -> int | None:
    """A number that was stated, with a bonus added. One that follows from the sheet stays None."""
    return None if typed is None else max(min(typed + bonus, limits.NUMBER), least)
