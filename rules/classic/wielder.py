"""The numbers and tags of a weapon in someone's hands. `wielding` adds what their features make of it."""

from dataclasses import dataclass
from functools import lru_cache

from rules.classic.classes import Classes
from rules.classic.features import MONK_WEAPON, MUNDANE
from rules.classic.weapons import (
    TABLE,
    UNARMED,
    Row,
    Weapon,
    is_proficient,
    item_in,
    kind_by_name,
    kind_of,
    read_dice,
    row,
)
from rules.core.house import Edition
from rules.fifth.activity import Means
from rules.fifth.features.facts import name_tag
from rules.fifth.notation.words import PROFICIENT

_HEAVY = ("Glaive", "Greataxe", "Greatsword", "Halberd", "Maul", "Pike", "Heavy Crossbow", "Longbow")
_KINDS_IN_2014 = {
    "heavy": _HEAVY,
    "two-handed": (*_HEAVY, "Greatclub", "Light Crossbow", "Shortbow", "Musket"),
    "thrown": ("Dagger", "Handaxe", "Javelin", "Light Hammer", "Spear", "Dart", "Trident"),
    "reach": ("Glaive", "Halberd", "Lance", "Pike", "Whip"),
}
_KINDS = {**_KINDS_IN_2014, "heavy": (*_HEAVY, "Lance"), "two-handed": (*_KINDS_IN_2014["two-handed"], "Lance")}


@dataclass(frozen=True)
class Wielder:
    """What a weapon's numbers follow from."""

    classes: Classes
    edition: Edition
    proficiency: int
    str_modifier: int
    dex_modifier: int


@lru_cache(maxsize=1024)
def in_the_hands_of(wielder: Wielder, weapon: Weapon) -> Weapon:
    table_row = row(weapon.kind, wielder.edition) if weapon.kind else Row("")
    if "strength" in weapon.properties:
        ability = wielder.str_modifier
    elif table_row.finesse or "finesse" in weapon.properties:
        ability = max(wielder.str_modifier, wielder.dex_modifier)
    else:
        ability = wielder.dex_modifier if weapon.ranged else wielder.str_modifier

    if weapon.to_hit_follows:
        proficient = is_proficient(wielder.classes, weapon.kind, wielder.edition)
        weapon = weapon.but(to_hit=ability + weapon.magic + (wielder.proficiency if proficient else 0))

    in_two_hands = table_row.versatile if "two-handed" in weapon.properties else ""
    dice = weapon.dice or in_two_hands or table_row.dice
    if not dice:
        return weapon
    rolled = read_dice(dice)
    if not rolled.types and table_row.dice:
        rolled = rolled.but(type=read_dice(table_row.dice).type)
    bonus = weapon.damage_bonus
    if bonus is None:
        bonus = weapon.magic + (min(ability, 0) if "off-hand" in weapon.properties else ability)
    damage = rolled.plus(bonus)
    return weapon.but(damage=(damage.summed() if weapon.damage_bonus and rolled.dice else damage).written)


@lru_cache(maxsize=1024)
def plain_means(wielder: Wielder, weapon: Weapon) -> Means:
    """How this wielder attacks with this weapon.

    Nothing is known of a weapon that is in no table, so a feature that the player chooses is not denied to it.
    """
    listed = _KINDS_IN_2014 if wielder.edition == "2014" else _KINDS
    kind = kind_of(weapon)
    tags = {*weapon.properties, *(tag for tag, kinds in listed.items() if kind in kinds)}
    tags |= {PROFICIENT} if is_proficient(wielder.classes, kind, wielder.edition) else set()
    table_row = TABLE.get(kind, Row(""))
    tags |= {"finesse"} if table_row.finesse else set()
    tags |= {"light"} if table_row.light else set()
    is_unarmed = weapon.name == UNARMED.name
    if is_unarmed:
        tags.add("unarmed")
    elif "two-handed" not in tags:
        tags.add("one-handed")
    prefers_dex = wielder.dex_modifier > wielder.str_modifier if "finesse" in tags else weapon.ranged
    prefers_dex = prefers_dex and "strength" not in tags
    uses_strength = not prefers_dex and not (weapon.ranged and wielder.edition == "2014")
    tags |= {"weapon", "ranged" if weapon.ranged else "melee", "str" if uses_strength else "dex"}
    tags |= {name_tag(weapon.name), name_tag(kind), "aimed"}
    tags |= {MONK_WEAPON} if is_unarmed or _is_a_monks(kind, wielder.edition) else set()
    tags |= set() if "magical" in weapon.qualities or item_in(weapon.name, wielder.edition) else {MUNDANE}
    possible = () if kind or is_unarmed else ("finesse", "heavy", "light", "reach")
    return Means(frozenset(tags), frozenset(possible), wielder.dex_modifier if prefers_dex else wielder.str_modifier)


def _is_a_monks(kind: str, edition: Edition) -> bool:
    if not kind or TABLE[kind].ranged:
        return False
    if edition == "2024":
        return not TABLE[kind].martial or TABLE[kind].light
    return kind == "Shortsword" or not (TABLE[kind].martial or kind in _KINDS_IN_2014["two-handed"])


def is_of_a_thrown_kind(attack: str) -> bool:
    """A stat block's attack has only its name to show that it is thrown, and does not merely reach far."""
    return kind_by_name(attack) in _KINDS["thrown"]
