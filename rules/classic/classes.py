"""The twelve classes, and what follows from a hero's levels in them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.classic import origins
from rules.core import limits, names
from rules.core.house import Edition
from rules.core.refusal import Refused
from rules.core.rolling.d20 import Ability
from rules.core.values import Label, Value, sparse
from rules.core.wording import did_you_mean, quoted
from rules.fifth.abilities import TOP_LEVEL, Level

HIT_DICE = (4, 6, 8, 10, 12)
MOST_CLASSES = 6


@dataclass(frozen=True)
class Class:
    hit_die: int
    saves: tuple[Ability, ...]
    caster: Literal["", "full", "half", "pact"] = ""
    casts_with: Ability | None = None
    martial: bool = False  # It is proficient with every weapon, even as a second class.
    wears_armor: bool = True


CLASSES = {
    "Barbarian": Class(12, ("str", "con"), martial=True),
    "Bard": Class(8, ("dex", "cha"), "full", "cha"),
    "Cleric": Class(8, ("wis", "cha"), "full", "wis"),
    "Druid": Class(8, ("int", "wis"), "full", "wis"),
    "Fighter": Class(10, ("str", "con"), martial=True),
    "Monk": Class(8, ("str", "dex"), wears_armor=False),
    "Paladin": Class(10, ("wis", "cha"), "half", "cha", martial=True),
    "Ranger": Class(10, ("str", "dex"), "half", "wis", martial=True),
    "Rogue": Class(8, ("dex", "int")),
    "Sorcerer": Class(6, ("con", "cha"), "full", "cha", wears_armor=False),
    "Warlock": Class(8, ("wis", "cha"), "pact", "cha"),
    "Wizard": Class(6, ("int", "wis"), "full", "int", wears_armor=False),
}

# A full caster's slots at each level from 0 to 20. Each digit is for one level of spell, from the first up.
_SLOTS = (
    "", "2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332", "433321", "433321", "4333211",
    "4333211", "43332111", "43332111", "433321111", "433331111", "433332111", "433332211",
)  # fmt: skip
_MORE_PACT_SLOTS_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5

_PART = re.compile(
    r"(?:(?:level|lvl?)\.? ?)?(?P<before>[0-9]+)? ?(?P<name>[^0-9]+?)(?: ?(?:level|lvl?)\b\.?)? ?(?P<after>[0-9]+)?",
    re.I,
)
_HIT_DIE = re.compile(r"\(?\bd([0-9]{1,2})\b\)?", re.IGNORECASE)
_IN_BRACKETS = re.compile(r" ?\([^()]*\)")
_BETWEEN_PARTS = re.compile(r" ?[/,;+&] ?|(?<=[0-9]) (?=[^0-9(][^0-9]*[0-9])")


class ClassLevel(Value):
    name: Label
    level: Level
    hit_die: Annotated[int, Field(ge=min(HIT_DICE), le=max(HIT_DICE))]
    subclass: str = sparse("", max_length=limits.NAME_LENGTH)

    def __str__(self) -> str:
        return f"{self.name} {self.level}"

    @property
    def rules(self) -> Class:
        """The rules of this class.

        Nothing is known of a class that is not one of the twelve, so no weapon is denied to it.
        """
        return CLASSES.get(self.name) or Class(self.hit_die, (), martial=True)


Classes = Sequence[ClassLevel]


def read(typed: str, level: int | None, hit_die: int | None, known: Classes = ()) -> tuple[ClassLevel, ...]:
    """Read Wizard, Wizard 5 or Cleric 6 / Barbarian 5. `known` gives the Hit Die of a class that the hero has."""
    if written := _HIT_DIE.search(typed):
        typed, hit_die = _HIT_DIE.sub("", typed), int(written[1])
    parts = [part for part in _BETWEEN_PARTS.split(" ".join(typed.split())) if part]
    if not 0 < len(parts) <= MOST_CLASSES:
        raise Refused(f"Give 1 to {MOST_CLASSES} classes, such as Wizard, or Cleric 6 / Barbarian 5.")
    classes: list[ClassLevel] = []
    for part in parts:
        in_brackets = _IN_BRACKETS.search(part)
        match = _PART.fullmatch(_IN_BRACKETS.sub("", part).strip())
        if not match:
            raise Refused(f"I can't read the class {quoted(part)}. Write it as Wizard, or Cleric 6 / Barbarian 5.")
        own_level = match["before"] or match["after"]
        if not own_level and len(parts) > 1:
            raise Refused(f"Give {quoted(part)} its level too, as in Cleric 6 / Barbarian 5.")
        new = named(f"{match['name']} {in_brackets[0] if in_brackets else ''}", own_level or level or 1, hit_die, known)
        if names.among(classes, new.name):
            raise Refused(f"{new.name} is there twice. Give it once, with all its levels.")
        classes.append(new)
    total = sum(one.level for one in classes)
    if total > TOP_LEVEL:
        raise Refused(f"Those levels come to {total}, and the highest is {TOP_LEVEL}.")
    if level and level != total:
        raise Refused(f"The class says level {total}, and level says {level}. Give just one.")
    return tuple(classes)


def named(typed: str, level: int | str, hit_die: int | None, known: Classes = ()) -> ClassLevel:
    if written := _HIT_DIE.search(typed):
        typed, hit_die = _HIT_DIE.sub("", typed), int(written[1])
    # A subclass is often written beside its class, as in Life Cleric.
    words = {names.key(word.strip("()")) for word in typed.split()}
    mentioned = [name for name in CLASSES if names.key(name) in words]
    if len(mentioned) > 1:
        raise Refused(f"Give each class its level, as in {mentioned[0]} 2 / {mentioned[1]} 1.")
    name = mentioned[0] if mentioned else typed.strip()
    held = names.among(known, name)
    if name in CLASSES:
        hit_die = CLASSES[name].hit_die
    elif held and not hit_die:
        name, hit_die = held.name, held.hit_die
    elif not hit_die:
        raise Refused(
            f"I don't know the class {quoted(typed)}.{did_you_mean(typed, CLASSES)} "
            "For a class of your own, give hit_die in /create, or write its die after it, as in Tinker d8."
        )
    if hit_die not in HIT_DICE:
        raise Refused(f"No class has a d{hit_die} for its Hit Die. Give 4, 6, 8, 10 or 12.")
    subclass = (_subclass_beside(name, typed) if mentioned else "") or (held.subclass if held else "")
    return ClassLevel.checked({"name": name, "level": level, "hit_die": hit_die, "subclass": subclass})


def _subclass_beside(name: str, typed: str) -> str:
    others = [word for word in re.split(r"[\s():]+", typed) if names.key(word) != names.key(name) and word.strip("-–")]
    subclass = origins.subclass_name(name, " ".join(others)[: limits.NAME_LENGTH])
    return subclass if subclass[:1].isalpha() else ""


def hit_dice(classes: Classes) -> Counter[int]:
    """How many Hit Dice a hero has of each size."""
    sizes: Counter[int] = Counter()
    for one in classes:
        sizes[one.hit_die] += one.level
    return sizes


def fixed_value(hit_die: int) -> int:
    return hit_die // 2 + 1


def hit_points(classes: Classes, con_modifier: int) -> int:
    """The maximum HP for these levels: the whole first die, and the fixed value after it. No level adds less than 1."""
    faces = [fixed_value(one.hit_die) for one in classes for _ in range(one.level)]
    faces[0] = classes[0].hit_die
    return sum(max(face + con_modifier, 1) for face in faces)


def slots(classes: Classes, edition: Edition) -> dict[int, int]:
    """The slots of each level of spell, without those of Pact Magic."""
    full = [one.level for one in classes if one.rules.caster == "full"]
    half = [one.level for one in classes if one.rules.caster == "half"]
    if edition == "2024":
        from_half = sum((level + 1) // 2 for level in half)
    else:
        # Such a class has no spells at its first level, and follows its own table unless another class casts too.
        casting = [level for level in half if level > 1]
        alone = len(casting) == 1 and not full
        from_half = (casting[0] + 1) // 2 if alone else sum(casting) // 2
    return {level: int(count) for level, count in enumerate(_SLOTS[sum(full) + from_half], 1)}


def pact_slots(classes: Classes) -> dict[int, int]:
    level = sum(one.level for one in classes if one.rules.caster == "pact")
    if not level:
        return {}
    return {min((level + 1) // 2, _HIGHEST_PACT_SLOT): sum(level >= at for at in _MORE_PACT_SLOTS_AT)}
