"""The features that a sheet has: those that follow from what it is, and those that it was given."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.fifth.features import feature as features
from rules.fifth.features.facts import Character
from rules.fifth.features.feature import Feature, Index, Row
from rules.fifth.features.numbers import worked
from rules.fifth.features.tables import Tables, at_level, key
from rules.fifth.notation import reading


class Origins(NamedTuple):
    """All that a sheet's features follow from."""

    version: int
    level: int
    classes: tuple[tuple[str, int], ...]
    given: tuple[tuple[str, str], ...]  # Each is a name, and the rules if they are a table's own.
    counters: tuple[str, ...]
    traits: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()


class Granted(NamedTuple):
    row: Row
    level: int


@dataclass(frozen=True)
class InForce:
    features: dict[str, Feature]  # By the key of each name.
    not_played: tuple[str, ...]
    granted: tuple[Granted, ...]  # These rows say which counters the sheet should have.
    index: Index


@lru_cache(maxsize=512)
def of(tables: Tables, origins: Origins) -> InForce:
    granted = [*_from_classes(tables, origins), *_by_name(tables, origins)]
    counters = set(map(key, origins.counters))
    found: dict[str, Feature] = {}
    # Of two classes that give one feature, the one with more levels counts.
    for row, level in sorted([*_with_something_else(tables, origins), *granted], key=lambda one: one.level):
        if "counter" not in row.comes_with or key(row.name) in counters:
            found[key(row.name)] = tables.feature(row, level, origins.version)
    in_order = {name: found[name] for name in (*(key(one.row.name) for one in granted), *found) if name in found}
    not_played = []
    for name, does in origins.given:
        if rules := tables.rules(does, "feature"):
            in_order[key(name)] = Feature(name, rules)
        elif does or key(name) not in tables.features:
            not_played.append(name)
    return InForce(in_order, tuple(not_played), tuple(granted), features.indexed(in_order.values()))


def uses(row: Row, level: int, tables: Tables, bearer: Character) -> int:
    """How many uses a bundled feature has, or 0 if they are not counted."""
    if not row.uses:
        return 0
    if isinstance(row.uses, str):
        return max(worked(reading.read_amount(row.uses, tables.vocabulary), bearer).number, 1)
    return at_level(row.uses, level)


def _level_for(row: Row, origins: Origins, otherwise: int) -> int:
    return dict(origins.classes).get(row.level_in, 0) if row.level_in else otherwise


def _from_classes(tables: Tables, origins: Origins) -> Iterator[Granted]:
    for name, level in origins.classes:
        for row in tables.by_class.get(name, {}).values() if name in tables.classes else ():
            if row.level <= level:
                yield Granted(row, _level_for(row, origins, level))


def _by_name(tables: Tables, origins: Origins) -> Iterator[Granted]:
    from_classes = {key(row.name) for row, _ in _from_classes(tables, origins)}
    for name, does in origins.given:
        row = tables.features.get(key(name))
        if row and not does and key(name) not in from_classes:
            yield Granted(row, max(origins.level, row.level))


def _with_something_else(tables: Tables, origins: Origins) -> Iterator[Granted]:
    """The features that come with a counter, a trait or a spell of their name, and those that everyone has."""
    for _, row in tables.rows_that_come_with("everyone"):
        yield Granted(row, 0)
    for source, held in (("counter", origins.counters), ("trait", origins.traits), ("spell", origins.spells)):
        keys = set(map(key, held))
        yield from (Granted(row, 0) for name, row in tables.rows_that_come_with(source) if name in keys)
