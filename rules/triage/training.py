"""An operator's skills and designation, and the tables of the features that come with one."""

import re
from typing import Literal, get_args

from rules.core import names
from rules.core.refusal import Refused
from rules.core.rolling.damage_types import MODERN
from rules.core.wording import quoted, series
from rules.fifth import skills
from rules.fifth.features.tables import SHARED, Tables
from rules.triage.code import LIVING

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
EVERY_OPERATOR = "Operator"  # Every sheet with a designation has this class's features too.
MEDICAL_GEAR, OWN_DRUG = "medical gear", "own drug"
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


TABLES = Tables(
    [SHARED, ("rules.triage", "data")],
    MODERN,
    (EVERY_OPERATOR, *DESIGNATIONS),
    states=tuple(code.word for code in LIVING),
    properties=("assault rifle", "machine gun", "rocket launcher", "burst", "volley", "blast", MEDICAL_GEAR, OWN_DRUG),
    refuses_unknown=True,
)
