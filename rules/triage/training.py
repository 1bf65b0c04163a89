"""An operator's skills and designation, and the class features that come with one."""

import re
from typing import Literal, get_args

from rules.core import names
from rules.core.counters import Counter, Counters
from rules.core.refusal import Refused
from rules.core.wording import quoted, series
from rules.fifth import skills
from rules.fifth.abilities import reached
from rules.fifth.remedy import INDOMITABLE

Designation = Literal[
    "Recruit",
    "Rifleman",
    "Marksman",
    "Machine Gunner",
    "Demolitions Specialist",
    "Unit Leader",
    "Combat Medic",
    "Dog Handler",
    "Tech Specialist",
]
DESIGNATIONS: tuple[Designation, ...] = get_args(Designation)
DESIGNATED_AT = 3
CRITICAL_SHOT = "Critical Shot"
NO_SUCH_SKILLS = ("arcana", "religion")

_TWICE = re.compile(r" ?\(?(?:[x×*] ?2|expert(?:ise)?)\b\)?", re.IGNORECASE)


def designation_named(typed: str) -> Designation:
    wanted = names.key(typed.replace("_", "").replace("-", ""))
    matching = [name for name in DESIGNATIONS if wanted and wanted in names.key(name)]
    if len(matching) != 1:
        raise Refused(f"No one designation is named {quoted(typed)}. Pick {series(DESIGNATIONS, 'or')}.")
    return matching[0]


def read_skills(text: str) -> dict[str, tuple[str, ...]]:
    """The sheet's `skills` and `expertise`, from a list such as Stealth x2, Perception."""
    trained: list[str] = []
    expert: list[str] = []
    *doubled, rest = _TWICE.split(text if names.key(text) != "none" else "")
    for part in doubled:
        listed = skills.read(part)
        trained += listed
        expert += listed[-1:]
    trained += skills.read(rest)
    if missing := [skill for skill in trained if skill in NO_SUCH_SKILLS]:
        raise Refused(f"Modern Warfare 5E has no {skills.title(missing[0])}. Leave it out.")
    return {"skills": tuple(dict.fromkeys(trained)), "expertise": tuple(dict.fromkeys(expert))}


def attacks(level: int) -> int:
    return 1 + reached(level, 5, 11, 20)


def counters(level: int) -> Counters:
    surges, second_tries = reached(level, 2, 17), reached(level, 9, 13, 17)
    given = [Counter(name="Action Surge", max=surges, left=surges, refill="short")] if surges else []
    if second_tries:
        given.append(Counter(name=INDOMITABLE, max=second_tries, left=second_tries))
    return tuple(given)
