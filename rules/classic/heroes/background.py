"""A hero's species and subclass, as they are stated. One that is not known is kept as a feature that is not played."""

import re
from collections.abc import Collection, Iterable

from rules.classic import origins
from rules.classic.classes import ClassLevel
from rules.classic.heroes.hero import Hero
from rules.core import names
from rules.core.refusal import Refused
from rules.fifth import giving
from rules.fifth.features import tables

_BETWEEN_SUBCLASSES = "/"


def subclasses(hero: Hero) -> str:
    return f" {_BETWEEN_SUBCLASSES} ".join(one.subclass for one in hero.classes if one.subclass)


def with_subclasses(held: tuple[ClassLevel, ...], typed: str) -> tuple[ClassLevel, ...]:
    """The classes with these subclasses. Each goes to the class that it is known to be of, or else to the next."""
    given = [names.label(part) for part in re.split("[/,]", typed) if part.strip()]
    if len(given) > len(held):
        raise Refused(f"That is {len(given)} subclasses, for {len(held)} of the classes. Give one for each at most.")
    placed: dict[str, str] = {}
    for name in sorted(given, key=lambda name: not any(origins.subclass_section(one.name, name) for one in held)):
        free = [one.name for one in held if one.name not in placed]
        owner = next((one for one in free if origins.subclass_section(one, name)), free[0])
        placed[owner] = origins.subclass_name(owner, name)
    return tuple(one.but(subclass=placed.get(one.name, "")) for one in held)


def names_to_give(hero: Hero) -> list[str]:
    """The features that a hero's species and subclass stand for: a choice in the name, or a name that is not known."""
    found = [
        one.subclass for one in hero.classes if one.subclass and not origins.subclass_section(one.name, one.subclass)
    ]
    sections, other_words = origins.species(hero.species)
    picks = _picks_among(other_words, sections, hero)
    traits = [row.name for section in sections for row in hero.tables.of_class(section).values()]
    is_unknown = not picks and set(other_words).difference(*map(origins.words_of, traits))
    for one in hero.classes:
        in_brackets = origins.words_of(one.subclass.partition("(")[2])
        picks += _picks_among(in_brackets, [origins.subclass_section(one.name, one.subclass)], hero)
    return found + picks + ([hero.species] if is_unknown else [])


def _picks_among(words: Collection[str], sections: Iterable[str], hero: Hero) -> list[str]:
    rows = [row for section in sections for row in hero.tables.of_class(section).values()]
    typed = [row.name_of(choice) for row in rows for choice in row.choices if origins.words_of(choice)[0] in words]
    return [known.name for name in typed if (known := hero.tables.named(name))]


def following(hero: Hero, before: Hero | None = None) -> Hero:
    """The hero with the features that their species and subclass stand for, and without those of any earlier ones."""
    old, new = names_to_give(before) if before else [], names_to_give(hero)
    gone = {tables.key(name) for name in old if name not in new}
    kept = hero.but(features=[one for one in hero.features if tables.key(one.name) not in gone]) if gone else hero
    return giving.with_listed(kept, [name.replace(",", "").replace(";", "") for name in new])
