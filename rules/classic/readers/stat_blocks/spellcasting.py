"""A monster's spells: their names, its DC and attack bonus, and its slots or uses."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.classic.own_spells import SpellUse
from rules.classic.sheet import SPELLS
from rules.core import limits

_LIST = re.compile(
    r"(?:cantrips? ?(?:\([^()]{1,20}\))?|(?P<free>at will|constant)|"
    r"(?P<uses>[1-9]) ?/ ?(?:day|week|month|encounter|(?:short |long )?rest)(?: each| total)?"
    r"|(?:[1-9](?:st|nd|rd|th)-)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]?level ?\((?P<slots>[1-9])[^()]{0,16}slots?\)) ?:",
    re.IGNORECASE,
)
_DC = re.compile(r"(?:spell )?save DC ?([0-9]{1,2})", re.IGNORECASE)
_TO_HIT = re.compile(r"([+-][0-9]{1,2}) ?to hit")
_ABILITY = re.compile(r"\b(Int)elligence|\b(Wis)dom|\b(Cha)risma|\b(Con)stitution")
_CASTER_LEVEL = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)[ -]level spellcaster", re.IGNORECASE)
_ITEM = re.compile(r"(?P<name>[A-Za-z][A-Za-z'/ -]{1,60})(?:\((?P<note>[^()]{0,250})\))?")
_AT_LEVEL = re.compile(r"level ([1-9])|([1-9])(?:st|nd|rd|th)[ -]level")
_TITLE = r"[A-Z][\w'/]{1,20}(?: (?:[A-Z][\w'/]{1,20}|of|and|with|from|the|to)){0,5}(?<! and)(?<! to)(?<! the)(?<! with)"
_CASTS = re.compile(
    rf"\bcasts? (?:the )?(?P<names>{_TITLE}(?: \(level [1-9] version\))?(?:(?:,|,? or) {_TITLE}){{0,6}})"
)
_CASTS_INNATELY = re.compile(r"can innately cast (?!the following)(?P<names>[a-z ]{3,30}?)(?:,| ?\(| at will)")
_SMALL_WORDS = ("of", "and", "with", "from", "the", "to", "without")


@dataclass
class Spellcasting:
    values: dict[str, Any] = field(default_factory=dict)  # These are fields of the sheet.
    spells: dict[str, SpellUse | None] = field(default_factory=dict)  # A spell that takes a slot has None.
    uses: dict[str, int] = field(default_factory=dict)  # These are the counters that its spells need.

    def add(self, name: str, use: SpellUse | None) -> None:
        if len(self.spells) < SPELLS and len(name) <= limits.NAME_LENGTH:
            self.spells.setdefault(name, use)


def _titled(name: str) -> str:
    words = name.lower().replace("/", "/ ").split()
    titled = [word if word in _SMALL_WORDS else word[0].upper() + word[1:] for word in words]
    return " ".join(titled).replace("/ ", "/")


def _items(listed: str) -> list[tuple[str, int]]:
    """Each spell's name, and the level that it is cast at if that is said."""
    found = []
    for item in _ITEM.finditer(listed):
        level = _AT_LEVEL.search(item["note"] or "")
        name = re.sub(r"^(?:or|and) ", "", item["name"].strip())
        found += [
            (_titled(one), int(level[1] or level[2]) if level else 0) for one in name.split(" or ") if one.strip()
        ]
    return found


def read(words: str, casting: Spellcasting, counter: str) -> list[str]:
    """Add what one entry says to `casting`, and give the spells in it. `counter` limits the entry as a whole."""
    lists = list(_LIST.finditer(words))
    names = []
    for heading, following in zip(lists, [*lists[1:], None], strict=False):
        listed = words[heading.end() : following.start() if following else None]
        names += _read_list(heading, re.split(r"\.| The \w+ casts ", listed)[0], casting)
    if not lists and (casts := _CASTS.search(words) or _CASTS_INNATELY.search(words)):
        for name, level in _items(casts["names"]):
            casting.add(name, SpellUse(level=level, counter=counter or None))
            names.append(name)
    if names:
        _read_numbers(words[: lists[0].start()] if lists else words, casting.values)
    return names


def _read_list(heading: re.Match[str], listed: str, casting: Spellcasting) -> list[str]:
    items = [(name, level) for name, level in _items(listed) if len(name) <= limits.NAME_LENGTH]
    if heading["slots"]:
        slots = casting.values.setdefault("own_slots", {})
        slots[int(heading["level"])] = int(heading["slots"])
    for name, level in items:
        if heading["uses"]:
            casting.uses[name] = int(heading["uses"])
            casting.add(name, SpellUse(level=level, counter=name))
        else:
            casting.add(name, SpellUse(level=level) if heading["free"] else None)
    return [name for name, _ in items]


def _read_numbers(words: str, values: dict[str, Any]) -> None:
    patterns = {"spell_dc": _DC, "spell_attack": _TO_HIT, "caster_level": _CASTER_LEVEL}
    for name, pattern in patterns.items():
        if match := pattern.search(words):
            values.setdefault(name, int(match[1]))
    if ability := _ABILITY.search(words):
        values.setdefault("casts_with", ability[ability.lastindex or 0].lower())
