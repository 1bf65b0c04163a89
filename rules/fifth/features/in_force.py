"""The features that a sheet has: those that follow from what it is, and those that it was given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.core import limits, names
from rules.fifth.features import feature as features
from rules.fifth.features import standing
from rules.fifth.features.facts import Character, Facts
from rules.fifth.features.feature import Feature, Index, Row
from rules.fifth.features.numbers import worked
from rules.fifth.features.tables import Tables, at_level, key
from rules.fifth.notation import reading
from rules.fifth.notation.standing import CanCast, Know, Number


class Given(NamedTuple):
    name: str
    does: str = ""  # A table's own has its rules.
    times: int = 1


class Origins(NamedTuple):
    """All that a sheet's features follow from. A subclass and a species are among its `classes`."""

    version: int
    level: int
    classes: tuple[tuple[str, int], ...]
    given: tuple[Given, ...]
    counters: tuple[str, ...]
    traits: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()


class Granted(NamedTuple):
    row: Row
    level: int


@dataclass(frozen=True)
class InForce:
    features: dict[str, Feature]  # By the key of each name.
    not_played: tuple[str, ...]
    granted: tuple[Granted, ...]  # These rows say which counters the sheet should have.
    picks: dict[str, list[str]]  # What has been picked for a feature, by the key of its name.
    index: Index


@lru_cache(maxsize=512)
def of(tables: Tables, origins: Origins) -> InForce:
    granted = [*_from_classes(tables, origins)]
    granted += _by_name(tables, origins, {key(one.row.name) for one in granted})
    granted += _from_other_features(tables, granted)
    besides = list(_with_something_else(tables, origins))
    of_weapons = [Granted(one.row, origins.level) for one in besides if "weapon" in one.row.comes_with]
    granted += _from_other_features(tables, of_weapons)
    if not origins.version:
        granted, besides = ([one for one in rows if one.row.released is not False] for rows in (granted, besides))
    picks = _picks(tables, origins)
    counters = set(map(key, origins.counters))
    found: dict[str, Feature] = {}
    # Of two classes that give one feature, the one with more levels counts.
    for row, level in sorted([*besides, *granted], key=lambda one: one.level):
        if "counter" not in row.comes_with or key(row.name) in counters:
            picked = tuple(picks.get(key(row.chosen_in or row.name), ()))
            found[key(row.name)] = tables.feature(row, level, origins.version, picked)
    in_order = {name: found[name] for name in (*(key(one.row.name) for one in granted), *found) if name in found}
    not_played = []
    for name, does, _ in origins.given:
        if rules := tables.rules(does, "feature"):
            in_order[key(name)] = Feature(name, rules)
        elif does or not tables.knows(name):
            not_played.append(name)
    in_order |= {name: one for name, one in _with_given_spells(tables, in_order.values()) if name not in in_order}
    for name, feature in list(in_order.items()):
        if feature.row and feature.row.not_played:
            not_played.append(in_order.pop(name).name)
    with_counters = [*granted, *(one for one in besides if "weapon" in one.row.comes_with)]
    return InForce(in_order, tuple(not_played), tuple(with_counters), picks, features.indexed(in_order.values()))


def uses(row: Row, level: int, tables: Tables, bearer: Character) -> int:
    """How many uses a bundled feature has, or 0 if they are not counted."""
    if not row.uses:
        return 0
    if isinstance(row.uses, str):
        own = max(worked(reading.read_amount(row.uses, tables.vocabulary), bearer).number, 1)
    else:
        own = at_level(row.uses, level)
    more = standing.total(Number.USES, bearer, Facts(tags=frozenset({names.key(row.name)})))
    return own and max(min(own + more, limits.NUMBER), 1)


def _level_for(row: Row, origins: Origins, otherwise: int) -> int:
    return dict(origins.classes).get(row.level_in, 0) if row.level_in else otherwise


def _from_classes(tables: Tables, origins: Origins) -> Iterator[Granted]:
    given = {key(one.name) for one in origins.given}
    for name, level in origins.classes:
        for own_key, row in tables.of_class(name).items():
            if row.level <= level and (own_key in given or not row.is_chosen):
                yield Granted(row, _level_for(row, origins, level))


def _by_name(tables: Tables, origins: Origins, from_classes: set[str]) -> list[Granted]:
    found = []
    for name, does, times in origins.given:
        known = None if does else tables.named(name)
        if known and key(known.row.name) not in from_classes:
            level = times if known.row.repeatable else _level_for(known.row, origins, origins.level)
            found.append(Granted(known.row, level if known.row.repeatable else max(level, known.row.level)))
    return found


def _from_other_features(tables: Tables, granted: list[Granted]) -> list[Granted]:
    found = []
    for own, level in granted:
        found += [Granted(row, level) for row in tables.following.get(own.name, ()) if row.level <= level]
    return found


def _with_given_spells(tables: Tables, held: Iterable[Feature]) -> list[tuple[str, Feature]]:
    """The features, such as a reaction, that come with the spells which other features give."""
    effects = [effect for feature in held for rule in feature.rules for effect in rule.effects]
    spells = [key(effect.spell) for effect in effects if isinstance(effect, Know | CanCast)]
    rows = tables.coming_with["spell"]
    return [(name, tables.feature(rows[name], 0)) for name in spells if name in rows]


def _picks(tables: Tables, origins: Origins) -> dict[str, list[str]]:
    picks = defaultdict(list)
    for name, does, _ in origins.given:
        known = None if does else tables.named(name)
        if known and known.choice:
            picks[key(known.row.name)].append(known.choice)
    return dict(picks)


def _with_something_else(tables: Tables, origins: Origins) -> Iterator[Granted]:
    """The features that come with a counter, a trait, a spell or a weapon, and those that everyone has."""
    yield from (Granted(row, 0) for row in tables.coming_with["everyone"].values())
    held = {"counter": origins.counters, "trait": origins.traits, "spell": origins.spells, "weapon": origins.weapons}
    for source, listed in held.items():
        rows = tables.coming_with[source]
        yield from (Granted(rows[name], 0) for name in dict.fromkeys(map(key, listed)) if name in rows)
