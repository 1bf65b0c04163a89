"""Reading a subclass or a species as people write it. Each that is known has a section in the tables of features."""

import re
from functools import lru_cache
from typing import NamedTuple


class Subclass(NamedTuple):
    section: str
    whole_name: str
    also: str = ""


SUBCLASSES = {
    "Barbarian": Subclass("Berserker", "Path of the Berserker"),
    "Bard": Subclass("Lore", "College of Lore"),
    "Cleric": Subclass("Life", "Life Domain"),
    "Druid": Subclass("Land", "Circle of the Land"),
    "Fighter": Subclass("Champion", "Champion"),
    "Monk": Subclass("Open Hand", "Warrior of the Open Hand"),
    "Paladin": Subclass("Devotion", "Oath of Devotion"),
    "Ranger": Subclass("Hunter", "Hunter"),
    "Rogue": Subclass("Thief", "Thief"),
    "Sorcerer": Subclass("Draconic", "Draconic Sorcery", "dragon"),
    "Warlock": Subclass("Fiend", "Fiend Patron"),
    "Wizard": Subclass("Evoker", "Evoker", "evocation"),
}
_AROUND_A_SUBCLASS = frozenset({
    "the", "of", "path", "college", "domain", "circle", "way", "warrior", "oath", "conclave", "archetype", "sorcery",
    "bloodline", "patron", "school",
})  # fmt: skip

# A kind of a species has that species' traits too.
SPECIES = {
    **dict.fromkeys(("Dragonborn", "Dwarf", "Elf", "Gnome", "Goliath", "Halfling", "Human", "Orc", "Tiefling"), ""),
    **dict.fromkeys(("Half-Elf", "Half-Orc"), ""),
    "Hill Dwarf": "Dwarf",
    "High Elf": "Elf",
    "Wood Elf": "Elf",
    "Drow": "Elf",
    "Rock Gnome": "Gnome",
    "Forest Gnome": "Gnome",
    "Lightfoot Halfling": "Halfling",
}
SMALL = ("Gnome", "Halfling")
_AROUND_A_SPECIES = frozenset({"variant", "standard", "lineage", "legacy", "ancestry", "giant", "dragon", "elf"})


def words_of(typed: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", typed.casefold())


@lru_cache(maxsize=256)
def subclass_section(class_name: str, typed: str) -> str:
    """The section for a subclass of this class, or "" if it is not the one that is known."""
    known = SUBCLASSES.get(class_name)
    own_words = [
        word for word in words_of(typed.partition("(")[0]) if word not in (*_AROUND_A_SUBCLASS, class_name.lower())
    ]
    return known.section if known and own_words and " ".join(own_words) in (known.section.lower(), known.also) else ""


def subclass_name(class_name: str, typed: str) -> str:
    """A subclass as it is kept. One that is known and was typed in short, as Life is, gets its whole name."""
    is_short = subclass_section(class_name, typed) and _AROUND_A_SUBCLASS.isdisjoint(words_of(typed))
    return SUBCLASSES[class_name].whole_name if is_short else " ".join(typed.split())


class Species(NamedTuple):
    sections: tuple[str, ...]
    other_words: tuple[str, ...]  # These name a choice, such as a dragon's colour, or a kind that is not known.


@lru_cache(maxsize=256)
def species(typed: str) -> Species:
    words = words_of(typed)
    words += ["halfling"] if "lightfoot" in words else []
    matching = [name for name in SPECIES if set(words_of(name)) <= set(words)]
    if not matching:
        return Species((), tuple(words))
    closest = max(matching, key=lambda name: (len(words_of(name)), bool(SPECIES[name])))
    others = tuple(word for word in words if word not in (*words_of(closest), *_AROUND_A_SPECIES))
    return Species(tuple(filter(None, [SPECIES[closest], closest])), others)
