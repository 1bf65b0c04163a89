"""The publisher's form of 2024, whose boxes are only numbered, under the names that the other forms use."""

import re
from collections.abc import Iterator

from rules.classic.readers.paper.form import number_in
from rules.core.game import Boxes
from rules.fifth import skills

_CLASS, _LEVEL, _EQUIPMENT = "7", "11", "99"
_SCORES = {"64": "STR", "66": "DEX", "67": "CON", "63": "INT", "65": "WIS", "68": "CHA"}
_SAVES = dict(zip(("91", "87", "86", "69", "75", "81"), skills.BARE_ABILITIES, strict=True))
_FIRST_SKILL_BOX = {"str": 92, "dex": 88, "int": 70, "wis": 76, "cha": 82}
_SLOTS = ("112", "113", "114", "117", "116", "115", "118", "119", "120")
_ATTACKS, _FIRST_ATTACK_BOX, _SPELL_LINES = 6, 30, 30
_PLAIN = {
    "1": "CharacterName", "8": "Race", "9": "Subclass", "13": "AC", "14": "HPCurrent", "15": "HPTemp", "16": "HPMax",
    "17": "HDTotal", "18": "HDSpent", "19": "ProfBonus", "26": "Initiative", "111": "SpellcastingAbility 2",
    "94": "SpellSaveDC 2", "95": "SpellAtkBonus 2", "101": "Attuned Name1", "102": "Attuned Name2",
    "103": "Attuned Name3",
}  # fmt: skip
_FEATURES = ("54", "55", "57", "58")
_FEWEST_SCORES = 3


def translated(boxes: Boxes) -> Boxes | None:
    """The boxes under their usual names, or None if they are not this form's."""
    numbered = {match[1]: text for name, text in boxes if (match := re.fullmatch(r"Text([0-9.]+)", name.strip()))}
    scores = [number_in(numbered.get(box, "")) for box in _SCORES]
    has_a_class = any(letter.isalpha() for letter in numbered.get(_CLASS, ""))
    is_blank = numbered.keys() >= {_CLASS, *_SCORES} and not any(numbered.values())
    if not is_blank and not (has_a_class and sum(score is not None for score in scores) >= _FEWEST_SCORES):
        return None
    return list(_named(numbered))


def _named(numbered: dict[str, str]) -> Iterator[tuple[str, str]]:
    def box(number: int | str) -> str:
        return numbered.get(str(number), "").strip()

    has_its_levels = any(letter.isdigit() for letter in box(_CLASS))
    yield "ClassLevel", box(_CLASS) if has_its_levels else f"{box(_CLASS)} {box(_LEVEL)}"
    yield from ((name, box(number)) for number, name in (_PLAIN | _SCORES).items())
    yield from ((f"ST {ability}", box(number)) for number, ability in _SAVES.items())
    for ability, first in _FIRST_SKILL_BOX.items():
        own = sorted(skill for skill, its_ability in skills.SKILLS.items() if its_ability == ability)
        yield from ((skill, box(first + place)) for place, skill in enumerate(own))
    for row in range(1, _ATTACKS + 1):
        names = (f"Wpn Name {row}", f"Wpn{row} AtkBonus", f"Wpn{row} Damage", f"Wpn Notes {row}")
        yield from ((name, box(_FIRST_ATTACK_BOX + len(names) * (row - 1) + at)) for at, name in enumerate(names))
    yield "Features and Traits", "\n".join(map(box, _FEATURES))
    yield "Equipment", box(_EQUIPMENT)
    for level, number in enumerate(_SLOTS, 1):
        yield from ((f"spellHeader{level}", str(level)), (f"spellSlotHeader{level}", box(number)))
    for line in range(_SPELL_LINES):
        # A line with no level is of the level above it.
        yield from ((f"spellHeader{line}", box(f"105.{line}")), (f"spellName{line}", box(f"106.{line}")))
