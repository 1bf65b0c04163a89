"""The eighteen skills, and a check with one of them or with a bare ability."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from rules.core import names
from rules.core.refusal import Refused
from rules.core.rolling.d20 import Ability
from rules.core.wording import did_you_mean, quoted

SKILLS: dict[str, Ability] = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
BARE_ABILITIES: dict[str, Ability] = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
CHECKS = SKILLS | BARE_ABILITIES


def title(skill: str) -> str:
    return skill.title().replace(" Of ", " of ")


def named(typed: str, among: dict[str, Ability] = SKILLS) -> str:
    """A skill, by its name or by a start that no other has. An ability's three letters mean that ability."""
    key = names.key(typed.replace("_", "").replace("-", ""))
    exact = [name for name in among if key in (names.key(name), BARE_ABILITIES.get(name))]
    starting = [name for name in among if key and names.key(name).startswith(key)]
    if exact or len(starting) == 1:
        return (exact or starting)[0]
    nearest = did_you_mean(typed, map(title, starting or among))
    raise Refused(f"I know of no one skill named {quoted(typed)}.{nearest} Name one such as Stealth or Perception.")


def read(text: str) -> list[str]:
    """Read a list of skills, with commas or without."""
    joined = re.sub(r"sleight of hand|animal handling", lambda match: match[0].replace(" ", ""), text.lower())
    return [named(word) for word in re.split(r"[\s,;]+", joined) if word and word != "and"]


def listed(typed: Iterable[str]) -> tuple[str, ...]:
    """A sheet's list of skills, each once. It raises ValueError, as a field's validator must."""
    try:
        return tuple(dict.fromkeys(skill if skill in SKILLS else named(skill) for skill in typed))
    except Refused as refusal:
        raise ValueError(str(refusal).rstrip(".")) from None


Skills = Annotated[tuple[str, ...], AfterValidator(listed)]
