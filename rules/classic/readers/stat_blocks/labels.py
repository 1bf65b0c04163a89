"""The lines that a stat block labels: its headings, its statistics, and its size and type."""

import re
from typing import Literal

Section = Literal["traits", "actions", "bonus", "reactions", "legendary", "lair", "other"]

_HEADINGS: dict[str, Section] = {
    **dict.fromkeys(("traits", "features", "special traits", "special abilities", "abilities"), "traits"),
    **dict.fromkeys(("actions", "action", "attacks", "utility spells"), "actions"),
    **dict.fromkeys(("bonus actions", "bonus action"), "bonus"),
    **dict.fromkeys(("reactions", "reaction"), "reactions"),
    **dict.fromkeys(("legendary actions", "legendary action"), "legendary"),
    **dict.fromkeys(("lair actions", "lair action"), "lair"),
    **dict.fromkeys(("mythic actions", "villain actions", "regional effects", "description"), "other"),
}
_SQUEEZED_HEADINGS = {heading.replace(" ", ""): section for heading, section in _HEADINGS.items()}

# A PDF loses the space after a label, so a label is known by what follows it. The longer spellings come first.
_NUMBER = r"(?=[:. ]{0,3}[0-9])"
_BONUS = r"(?=[:. ]{0,3}[-+]?[0-9])"
_WORDS = r"(?![a-z]{0,2}\.)"
_LABELS = {
    "ac": rf"(?:armou?r ?class|ac){_NUMBER}",
    "hp": rf"(?:hit ?points?|hp){_NUMBER}",
    "initiative": rf"init(?:iative)?{_BONUS}",
    "cr": r"(?:challenge(?: rating)?|cr)(?=[:. ]{0,3}(?:[-0-9—]|none))",
    "proficiency": rf"(?:proficiency(?: bonus)?|pb){_BONUS}",
    "saves": r"(?:saving ?throws?|saves)(?=[:. ]{0,3}(?:(?:str|dex|con|int|wis|cha)[a-z]{0,9}\.? ?[-+]|[-—]|$))",
    "skills": rf"skills{_WORDS}",
    "vulnerable": rf"(?:(?:damage ?)?vulnerabilit(?:ies|y)|vulnerable){_WORDS}",
    "resist": rf"(?:damage ?resistances?|resistances?|resistant){_WORDS}",
    "immune": rf"(?:(?:damage|condition) ?immunit(?:ies|y)|immunities|immune){_WORDS}",
    "size": r"size(?=:)",
    "type": r"(?:creature )?type(?=:)",
    "unused": (
        r"speed(?=[:. ]{0,3}(?:[0-9]|walk|fly|swim))|alignment(?=:)"
        r"|(?:senses|languages?|gear|habitat|treasure)(?!\.| \w{1,20}\. \w)"
    ),
}
_ANY_LABEL = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _LABELS.items())
LABEL_AT_START = re.compile(_ANY_LABEL, re.IGNORECASE)
LABEL_WITHIN = re.compile(rf"(?<![A-Za-z])(?=[A-Z])(?i:{_ANY_LABEL})")

SIZES = "tiny|small|medium|large|huge|gargantuan"
TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead|swarm"
)
SIZE = rf"(?:{SIZES})(?: or (?:{SIZES}|smaller|larger))?"
_SIZE_AND_TYPE = re.compile(rf"(?:legendary |elite )?{SIZE},? ?(?:{TYPES})", re.IGNORECASE)
_SIZE_AND_ALIGNMENT = re.compile(rf"(?:{SIZES}) [^.]{{1,50}}, ?[^.]{{0,12}}(?:neutral|good|evil|align)", re.IGNORECASE)

ABILITY = (
    r"s ?t ?r(?:ength)?|d ?e ?x(?:terity)?|c ?o ?n(?:stitution)?"
    r"|i ?n ?t(?:elligence)?|w ?i ?s(?:dom)?|c ?h ?a(?:risma)?"
)
ABILITY_LINE = re.compile(rf"(?:{ABILITY}|mod|save|score|ability|[-+0-9(),:;/— ])++", re.IGNORECASE)


def is_size_and_type(line: str) -> bool:
    return bool(_SIZE_AND_TYPE.match(line) or _SIZE_AND_ALIGNMENT.match(line))


def label_of(line: str) -> str:
    """The label that a line starts with, or "".

    A wrapped line can begin with a word such as "resistance", so only AC and HP may be in lower case.
    """
    match = LABEL_AT_START.match(line)
    label = match.lastgroup if match else None
    return label if label and (line[0].isupper() or label in ("ac", "hp")) else ""


def heading_of(line: str) -> Section | None:
    # Any of these can be the last word of a wrapped line that has no full stop.
    if line in ("attacks", "action", "reaction", "abilities", "features"):
        return None
    return _SQUEEZED_HEADINGS.get(line.partition("(")[0].replace(" ", "").rstrip(":").lower())
