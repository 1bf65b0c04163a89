"""The table of weapons, who is proficient with each, and a weapon as a hero carries it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from rules.classic.classes import Classes
from rules.classic.defences import TYPES
from rules.classic.features import TABLES
from rules.core import names
from rules.core.house import Edition
from rules.core.refusal import Refused
from rules.core.rolling import amount
from rules.core.rolling.amount import Amount
from rules.core.values import Bonus, Label, Value, sparse
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth.activity import Activity, AttackRoll
from rules.fifth.features import tables
from rules.fifth.features.feature import Row as FeatureRow

MOST_DICE = 50
Property = Literal["magical", "silvered", "finesse", "two-handed", "off-hand", "ranged", "heavy", "light", "strength"]


@dataclass(frozen=True)
class Row:
    dice: str
    martial: bool = False
    ranged: bool = False
    finesse: bool = False
    light: bool = False
    versatile: str = ""  # These are its dice in two hands.


TABLE = {
    "Club": Row("1d4 bludgeoning", light=True),
    "Dagger": Row("1d4 piercing", finesse=True, light=True),
    "Greatclub": Row("1d8 bludgeoning"),
    "Handaxe": Row("1d6 slashing", light=True),
    "Javelin": Row("1d6 piercing"),
    "Light Hammer": Row("1d4 bludgeoning", light=True),
    "Mace": Row("1d6 bludgeoning"),
    "Quarterstaff": Row("1d6 bludgeoning", versatile="1d8 bludgeoning"),
    "Sickle": Row("1d4 slashing", light=True),
    "Spear": Row("1d6 piercing", versatile="1d8 piercing"),
    "Dart": Row("1d4 piercing", ranged=True, finesse=True),
    "Light Crossbow": Row("1d8 piercing", ranged=True),
    "Shortbow": Row("1d6 piercing", ranged=True),
    "Sling": Row("1d4 bludgeoning", ranged=True),
    "Battleaxe": Row("1d8 slashing", martial=True, versatile="1d10 slashing"),
    "Flail": Row("1d8 bludgeoning", martial=True),
    "Glaive": Row("1d10 slashing", martial=True),
    "Greataxe": Row("1d12 slashing", martial=True),
    "Greatsword": Row("2d6 slashing", martial=True),
    "Halberd": Row("1d10 slashing", martial=True),
    "Lance": Row("1d10 piercing", martial=True),
    "Longsword": Row("1d8 slashing", martial=True, versatile="1d10 slashing"),
    "Maul": Row("2d6 bludgeoning", martial=True),
    "Morningstar": Row("1d8 piercing", martial=True),
    "Pike": Row("1d10 piercing", martial=True),
    "Rapier": Row("1d8 piercing", martial=True, finesse=True),
    "Scimitar": Row("1d6 slashing", martial=True, finesse=True, light=True),
    "Shortsword": Row("1d6 piercing", martial=True, finesse=True, light=True),
    "Trident": Row("1d8 piercing", martial=True, versatile="1d10 piercing"),
    "Warhammer": Row("1d8 bludgeoning", martial=True, versatile="1d10 bludgeoning"),
    "War Pick": Row("1d8 piercing", martial=True, versatile="1d10 piercing"),
    "Whip": Row("1d4 slashing", martial=True, finesse=True),
    "Blowgun": Row("1 piercing", martial=True, ranged=True),
    "Hand Crossbow": Row("1d6 piercing", martial=True, ranged=True, light=True),
    "Heavy Crossbow": Row("1d10 piercing", martial=True, ranged=True),
    "Longbow": Row("1d8 piercing", martial=True, ranged=True),
    "Musket": Row("1d12 piercing", martial=True, ranged=True),
    "Pistol": Row("1d10 piercing", martial=True, ranged=True),
}
_IN_2014 = {
    "Lance": replace(TABLE["Lance"], dice="1d12 piercing"),
    "Trident": replace(TABLE["Trident"], dice="1d6 piercing", versatile="1d8 piercing"),
    "War Pick": replace(TABLE["War Pick"], versatile=""),
}


# In 2014 some classes have a few martial weapons as well as the simple ones, and others have only a short list.
_SWORDS = ("Hand Crossbow", "Longsword", "Rapier", "Shortsword")
_ALSO_IN_2014 = {"Bard": _SWORDS, "Rogue": _SWORDS, "Monk": ("Shortsword",)}
_SCHOLARS = ("Dagger", "Dart", "Sling", "Quarterstaff", "Light Crossbow")
_ONLY_IN_2014 = {
    "Druid": ("Club", "Dagger", "Dart", "Javelin", "Mace", "Quarterstaff", "Scimitar", "Sickle", "Sling", "Spear"),
    "Sorcerer": _SCHOLARS,
    "Wizard": _SCHOLARS,
}

_FIREARM_OPTIONS = ("misfire", "magazine", "spares", "blast")
_MAGIC_BONUS = re.compile(r"\+ ?([1-9])\b")
_DICE_IN_NAME = re.compile(r"\(?\b([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?)\)?", re.IGNORECASE)
_PROPERTY_WORDS: dict[str, Property] = {
    **{names.key(name.replace("-", "")): name for name in get_args(Property)},
    "magic": "magical",
    "silver": "silvered",
    "versatile": "two-handed",
    "2h": "two-handed",
}


def read_dice(text: str) -> Amount:
    return amount.read(text, TYPES.resolve)


def _tidy(text: str) -> str:
    return " ".join(text.split())


class Weapon(Value):
    """`damage` and `to_hit` are the numbers in force. `Hero.refreshed` keeps them so, unless they were typed."""

    name: Label
    damage: Annotated[str, AfterValidator(_tidy)]
    to_hit: Bonus
    kind: str = ""  # This is its row in the table, if it has one.
    dice: Annotated[str, AfterValidator(_tidy)] = ""  # These were typed, and take the place of the row's.
    damage_bonus: Bonus | None = None
    to_hit_follows: bool = False  # The bonus to hit follows the hero's numbers.
    magic: Annotated[int, Field(ge=0, le=9)] = 0
    crit: Annotated[int, Field(ge=1, le=20)] = 20
    properties: tuple[Property, ...] = ()
    from_file: bool = sparse(False)  # It goes if a newer copy of the sheet does not have it.

    @field_validator("damage", "dice")
    @classmethod
    def _rollable(cls, text: str, info: ValidationInfo) -> str:
        if info.context and text and read_dice(text).dice > MOST_DICE:
            raise Refused(f"A weapon rolls at most {MOST_DICE} dice.")
        return text

    @field_validator("kind")
    @classmethod
    def _in_the_table(cls, kind: str) -> str:
        if kind and kind not in TABLE:
            raise ValueError(f"{quoted(kind)} is not in the table of weapons")
        return kind

    @property
    def ranged(self) -> bool:
        return "ranged" in self.properties or bool(self.kind and TABLE[self.kind].ranged)

    @property
    def activity(self) -> Activity:
        return _activity(self)

    @property
    def qualities(self) -> tuple[str, ...]:
        """What gets its damage past a defence against nonmagical attacks."""
        held = {*self.properties, "magical"} if self.magic else set(self.properties)
        return tuple(quality for quality in ("magical", "silvered") if quality in held)


@lru_cache(maxsize=1024)
def _activity(weapon: Weapon) -> Activity:
    attack = AttackRoll(bonus=weapon.to_hit, crit_from=weapon.crit)
    return Activity(name=weapon.name, attack=attack, damage=read_dice(weapon.damage), qualities=weapon.qualities)


def row(kind: str, edition: Edition) -> Row:
    return _IN_2014.get(kind, TABLE[kind]) if edition == "2014" else TABLE[kind]


def is_proficient(classes: Classes, kind: str, edition: Edition) -> bool:
    """Whether these classes give proficiency with a kind of weapon.

    A second class brings only the weapons that multiclassing gives.
    """
    if not kind or any(one.rules.martial for one in classes):
        return True
    weapon, first = TABLE[kind], classes[0].name
    if edition == "2024":
        also = {"Monk": weapon.light, "Rogue": weapon.light or weapon.finesse}
        return not weapon.martial or also.get(first, False)
    later = {one.name for one in classes[1:]}
    if kind in _ALSO_IN_2014.get(first, ()) or (kind == "Shortsword" and "Monk" in later):
        return True
    if kind in _ONLY_IN_2014.get(first, ()):
        return True
    has_simple = first not in _ONLY_IN_2014 or not later.isdisjoint({"Monk", "Warlock"})
    return has_simple and not weapon.martial


def _words(text: str) -> list[str]:
    joined = re.sub(r"\b(two|off)[ -]hand", r"\1hand", text, flags=re.IGNORECASE)
    return re.findall(r"[a-z0-9]+", joined.casefold())


def _kind_in(name: str) -> str:
    """The row that a name mentions, as Silvered longsword +1 and Crossbow (light) do."""
    words = _words(name)
    spellings = {*words, *(first + second for first in words for second in words)}
    spellings |= {word.removesuffix("s") for word in spellings}
    mentioned = [kind for kind in TABLE if names.key(kind) in spellings]
    return max(mentioned, key=len, default="")


def kind_of(weapon: Weapon) -> str:
    """Its row in the table. A weapon that came with only its numbers is known by its name."""
    return weapon.kind or kind_by_name(weapon.name)


@lru_cache(maxsize=512)
def kind_by_name(name: str) -> str:
    item = item_in(name, "2024")
    return _kind_in(name) or (item.weapon if item else "")


@lru_cache(maxsize=512)
def item_in(name: str, edition: Edition) -> FeatureRow | None:
    """The magic item that a weapon's name mentions."""
    items = [one for one in TABLES[edition].coming_with["weapon"].values() if one.is_item]
    mentioned = [one for one in items if any(tables.key(own) in tables.key(name) for own in (one.name, *one.also))]
    return max(mentioned, key=lambda one: len(one.name), default=None)


def damage_follows(weapon: Weapon) -> bool:
    """Whether its bonus to damage follows from its wielder, and was not stated."""
    return weapon.damage_bonus is None and bool(weapon.kind or weapon.dice)


def has_extra_dice(weapon: Weapon) -> bool:
    return sum(bool(term.sides) for term in read_dice(weapon.damage).terms) > 1


def is_in_table(name: str) -> bool:
    """Whether a name is a row's and no more, in any order of its words."""
    kind = _kind_in(name)
    return bool(kind) and len(names.key(name)) == len(names.key(kind))


def read_properties(typed: str) -> list[Property]:
    words = _words(typed)
    for word in words:
        if word not in _PROPERTY_WORDS:
            known = get_args(Property)
            raise Refused(f"{quoted(word)} is not a property.{did_you_mean(word, known)} Use {series(known, 'or')}.")
    return [_PROPERTY_WORDS[word] for word in words]


def made(name: str, options: Mapping[str, object]) -> Weapon:
    """A weapon from the options of /weapon add. Its numbers in force are filled in when a hero takes it."""
    in_name = _DICE_IN_NAME.search(names.unlabelled(name))
    name = names.label(_DICE_IN_NAME.sub("", names.unlabelled(name)))
    kind, dice = kind_by_name(name), str(options.get("damage", in_name[1] if in_name else ""))
    if "unarmed" in _words(name):
        name, dice = UNARMED.name, dice or UNARMED.dice
    if not kind and not dice:
        raise Refused(
            f"I don't know the weapon {quoted(name)}.{did_you_mean(name, TABLE)} "
            "For one of your own, use /weapon add with damage."
        )
    if names.key(name) == names.key(kind):
        name = kind
    properties = [
        _PROPERTY_WORDS[word] for word in _words(name) if word in _PROPERTY_WORDS and word not in _words(kind)
    ]
    properties += read_properties(str(options.get("properties", "")))
    magic = _MAGIC_BONUS.search(name)
    # Dice that are written with a bonus, as a sheet or a stat block has them, have the ability's already.
    has_bonus = bool(dice) and any(not term.sides for term in read_dice(dice).terms) and read_dice(dice).dice > 0
    return Weapon.checked(
        {
            "name": name,
            "kind": kind,
            "dice": dice,
            "damage": dice or TABLE[kind].dice,
            "damage_bonus": options.get("damage_bonus", 0 if has_bonus else None),
            "to_hit": options.get("to_hit", 0),
            "to_hit_follows": "to_hit" not in options,
            "magic": magic[1] if magic else 0,
            "crit": options.get("crit", 20),
            "properties": tuple(dict.fromkeys(properties)),
        }
    )


def edited(weapon: Weapon, options: Mapping[str, object]) -> Weapon:
    """The weapon with these options changed, and the others as they were."""
    own: dict[str, object] = {"crit": weapon.crit, "properties": " ".join(weapon.properties)}
    if weapon.dice or not weapon.kind:
        own["damage"] = weapon.dice or weapon.damage
    if not weapon.to_hit_follows:
        own["to_hit"] = weapon.to_hit
    if weapon.damage_bonus is not None and "damage" not in options:
        own["damage_bonus"] = weapon.damage_bonus
    return made(weapon.name, {**own, **options})


def require_no_firearm(options: Mapping[str, object], bearer: str) -> None:
    if foreign := [option for option in _FIREARM_OPTIONS if options.get(option)]:
        raise Refused(f"{bearer} plays Classic 5E, where weapons have no {series(foreign, 'or')}.")


def recognised(weapon: Weapon) -> Weapon:
    """Mark a weapon as ranged if its name says so, for a file that gives only its numbers."""
    kind = "" if weapon.kind or weapon.ranged else _kind_in(weapon.name)
    return weapon.but(properties=(*weapon.properties, "ranged")) if kind and TABLE[kind].ranged else weapon


def listed(typed: Iterable[str]) -> tuple[Weapon, ...]:
    return tuple({names.key(weapon.name): weapon for weapon in (made(name, {}) for name in typed)}.values())


UNARMED = Weapon(name="Unarmed Strike", dice="1 bludgeoning", damage="1 bludgeoning", to_hit=0, to_hit_follows=True)
