"""The grammar's symbols that are not phrases: lists, alternatives, and how each kind of word is printed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rules.core.wording import series
from rules.fifth import skills
from rules.fifth.notation import words
from rules.fifth.notation.words import LastingCondition, OwnName, PlainName


class ListOf(NamedTuple):
    symbol: str
    separators: tuple[str, ...]  # The first is the one that is printed before the last item.


_ALL_OF = ("and", ",", "or")
_ANY_OF = ("or", ",", "and")

LISTS = {
    "abilities": ListOf("ABILITY", _ALL_OF),
    "any_ability": ListOf("ABILITY", _ANY_OF),
    "skills": ListOf("SKILL", _ALL_OF),
    "types": ListOf("TYPE", _ALL_OF),
    "any_type": ListOf("TYPE", _ANY_OF),
    "types_or": ListOf("TYPE", ("or",)),
    "creatures": ListOf("CREATURE", ("or",)),
    "conditions": ListOf("condition", ("and",)),
    "states": ListOf("state", ("or",)),
    "threats": ListOf("threat", ("or", "and")),
    "immunities": ListOf("immunity", _ALL_OF),
    "deeds": ListOf("DEED", _ANY_OF),
    "rolls": ListOf("roll", ("and", ",")),
    "any_property": ListOf("property", ("or",)),
    "properties": ListOf("any_property", ()),
    "qualifiers": ListOf("qualifier", ()),
    "facts": ListOf("fact", ("and",)),
    "penalties": ListOf("penalty", ("and",)),
    "options": ListOf("option", ()),
    "effects": ListOf("effect", (",", "and")),
    "addends": ListOf("addend", ()),
}

ALTERNATIVES = {
    "name": ("NAME", "QUOTED"),
    "condition": ("CONDITION", "QUOTED"),
    "given": ("condition", "NAME"),
    "state": ("condition", "STATE", "CREATURE"),
    "threat": ("condition", "TYPE", "CREATURE", "PROPERTY", "MAGIC"),
    "immunity": ("condition", "TYPE"),
    "property": ("PROPERTY", "ABILITY", "TYPE", "SKILL"),
    "term": ("stat",),
}


def _condition(name: str) -> str:
    return f'"{name}"' if isinstance(name, OwnName) else name


def _state(name: str) -> str:
    return f"under {name}" if isinstance(name, LastingCondition) else _condition(name)


def _property(word: str) -> str:
    if word in skills.SKILLS:
        return skills.title(word)
    return word.upper() if word in words.ABILITIES else words.PLURALS.get(word, word)


_PRINTERS: dict[str, Callable[[Any], str]] = {
    "ABILITY": str.upper,
    "SKILL": skills.title,
    "QUOTED": lambda text: f'"{text}"',
    "name": lambda name: name if isinstance(name, PlainName) else f'"{name}"',
    "condition": _condition,
    "threat": lambda name: _condition(name) if isinstance(name, OwnName) else _property(name),
    "immunity": _condition,
    "given": _state,
    "state": _state,
    "property": _property,
}


def printed(symbol: str, value: Any) -> str:
    if symbol not in LISTS:
        return _PRINTERS.get(symbol, str)(value)
    item, separators = LISTS[symbol]
    items = [printed(item, one) for one in value]
    if not separators:
        return " ".join(items)
    return series(items, separators[0]) if "," in separators else f" {separators[0]} ".join(items)
