"""A game's bundled conditions and features, which are read on first use.

A game's tables are layers of folders. A row in a later folder changes only the keys that it gives. In any
conditions*.toml, `[basic.Prone]` is a condition of the basic rules, and `[lasting.Name]` one that a spell or a feature
gives. In any features*.toml, `[Fighter.Name]` comes with that class, subclass or species, and `[any.Name]` with none.
The first starts from the second.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Any, NamedTuple, TypeVar, get_args

from rules.core import names
from rules.core.house import RULES_VERSION, House
from rules.core.refusal import Refused
from rules.core.rolling.damage_types import DamageTypes
from rules.fifth.features.feature import Feature, Row, Source
from rules.fifth.notation import reading
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.sense import Bearer
from rules.fifth.notation.words import Vocabulary

_Value = TypeVar("_Value")
_Sections = dict[str, dict[str, dict[str, Any]]]

ANY_CLASS = "any"
OTHER = "none"  # As a choice, this stands for one that is in no table.
SHARED = ("rules.fifth", "data")
_MARKS = re.compile("[-_'’():,]")
_OTHER_SPELLINGS = {
    "3/4cover": "threequarterscover",
    "threequartercover": "threequarterscover",
    "1/2cover": "halfcover",
    "paralysed": "paralyzed",
    "exhausted": "exhaustion",
    "grapple": "grappled",
}


@lru_cache(maxsize=2048)
def key(name: str) -> str:
    bare = names.key(_MARKS.sub("", names.unlabelled(name)))
    return _OTHER_SPELLINGS.get(bare, bare)


def at_level(by_level: Mapping[int, _Value], level: int) -> _Value:
    """The value for the highest level that has been reached, or else the first."""
    return by_level[max((step for step in by_level if step <= level), default=min(by_level))]


class Named(NamedTuple):
    """What a name that is given to a sheet stands for."""

    row: Row
    choice: str = ""

    @property
    def name(self) -> str:
        return self.row.name_of(self.choice) if self.choice else self.row.name


@dataclass(frozen=True, eq=False)
class Tables:
    folders: Sequence[tuple[str, str]]  # Each is a package, and a path in it.
    damage_types: DamageTypes
    classes: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # Rules of this game may ask for these too.
    properties: tuple[str, ...] = ()
    refuses_unknown: bool = False  # It has all of its game's features, so a name that is typed and unknown is a slip.

    def _sections(self, start: str) -> _Sections:
        merged: _Sections = {}
        for package, path in self.folders:
            files = [file for file in resources.files(package).joinpath(path).iterdir() if file.name.startswith(start)]
            for file in sorted(files, key=lambda file: file.name):
                for section, rows in tomllib.loads(file.read_text(encoding="utf-8")).items():
                    own = merged.setdefault(section, {})
                    own |= {name: own.get(name, {}) | values for name, values in rows.items()}
        return merged

    @cached_property
    def _condition_sections(self) -> dict[str, dict[str, Row]]:
        sections = self._sections("conditions")
        return {section: _rows(sections.get(section, {})) for section in ("basic", "lasting")}

    @cached_property
    def conditions(self) -> dict[str, Row]:
        """Every condition, by the key of its name."""
        return self._condition_sections["basic"] | self._condition_sections["lasting"]

    def summary_of(self, condition: str) -> str:
        row = self.conditions[key(condition)]
        return row.summary or filled_in(row, 0)

    def is_lasting(self, condition: str) -> bool:
        return key(condition) in self._condition_sections["lasting"]

    @cached_property
    def by_class(self) -> dict[str, dict[str, Row]]:
        sections = self._sections("features")
        general = sections.setdefault(ANY_CLASS, {})
        return {
            section: _rows({name: general.get(name, {}) | values for name, values in rows.items()})
            for section, rows in sections.items()
        }

    @cached_property
    def features(self) -> dict[str, Row]:
        """Every feature, by the key of its name. Of several classes that give one, the first counts."""
        in_classes = [rows for section, rows in self.by_class.items() if section != ANY_CLASS]
        found: dict[str, Row] = {}
        for rows in (*in_classes, self.by_class[ANY_CLASS]):
            found = rows | found
        return found

    @cached_property
    def vocabulary(self) -> Vocabulary:
        basic, lasting = (tuple(row.name for row in rows.values()) for rows in self._condition_sections.values())
        others = tuple((word, row.name) for row in self._condition_sections["lasting"].values() for word in row.also)
        return Vocabulary(self.damage_types, basic, lasting, self.classes, self.states, self.properties, others)

    def rules(self, text: str, bearer: Bearer) -> tuple[Rule, ...]:
        """Rules that were stored. Any that can no longer be read count as none, since a stored sheet must open."""
        try:
            return reading.read(text, self.vocabulary, bearer) if text else ()
        except Refused:
            return ()

    def choices_for(self, row: Row) -> Mapping[str, Mapping[str, str]]:
        return self.features[key(row.chosen_in)].choices if row.chosen_in else row.choices

    def feature(self, row: Row, level: int, version: int = RULES_VERSION, picked: tuple[str, ...] = ()) -> Feature:
        choices = self.choices_for(row)
        each = [choices[choice] for choice in picked if choice in choices] or [{}]
        texts = dict.fromkeys(filled_in(as_played(row, version), level, values) for values in each)
        texts |= dict.fromkeys(f"can cast {spell}" for spell in row.casts)
        return Feature(row.name, tuple(rule for text in texts for rule in self.rules(text, "feature")), row, level)

    def under(self, house: House, feature: Feature) -> Feature:
        """The feature with the rules that the campaign's settings give it."""
        row = feature.row
        for setting, variants in row.house.items() if row else ():
            if row and (does := variants.get(getattr(house, setting))):
                return self.feature(row.but(does=does), feature.level)
        return feature

    def of_class(self, name: str) -> dict[str, Row]:
        return {} if name == ANY_CLASS else self.by_class.get(name, {})

    @cached_property
    def _names(self) -> dict[str, Named]:
        found: dict[str, Named] = {}
        for row in [row for rows in self.by_class.values() for row in rows.values() if row.choices]:
            for choice in (*row.choices, OTHER):
                own = self.features.get(key(choice))
                meant = Named(own) if own and not row.named else Named(row, choice)
                # A row's other spellings can begin with the name of another row, which has its own OTHER.
                spellings = row.named[:1] if choice == OTHER else row.named
                for pattern in (*spellings, "{name} {choice}", "{choice} {name}"):
                    found.setdefault(key(pattern.format(name=row.name, choice=choice)), meant)
        found |= {key(name): Named(row) for row in self.features.values() for name in row.also}
        return found | {name: Named(row) for name, row in self.features.items()}

    def named(self, typed: str) -> Named | None:
        """The feature with this name, and the choice if the name has one. Any other note in brackets is left out."""
        return self._names.get(key(typed)) or self._names.get(key(typed.partition("(")[0]))

    def get_ready(self) -> None:
        self.named(ANY_CLASS)
        for row in self.coming_with["everyone"].values():
            self.feature(row, 0)

    def knows(self, feature: str) -> bool:
        return self.named(feature) is not None

    def keys_from(self, classes: Iterable[str]) -> set[str]:
        """The keys of the features that these classes give by themselves, at any level."""
        return {name for one in classes for name, row in self.of_class(one).items() if not row.is_chosen}

    @cached_property
    def coming_with(self) -> dict[str, dict[str, Row]]:
        return {
            source: {name: row for name, row in self.features.items() if source in row.comes_with}
            for source in get_args(Source)
        }

    @cached_property
    def following(self) -> dict[str, list[Row]]:
        """The rows that come from each feature, by its name."""
        found = defaultdict(list)
        for row in self.features.values():
            found[row.comes_from].append(row)
        return dict(found)


def _rows(section: Mapping[str, Mapping[str, Any]]) -> dict[str, Row]:
    return {key(name): Row.model_validate({"name": name, **values}) for name, values in section.items()}


def as_played(row: Row, version: int) -> Row:
    """The row as an entry of this version was played with it."""
    if version or row.released is True:
        return row
    return row.but(does=row.released or "", more={})


def filled_in(row: Row, level: int, values: Mapping[str, str] | None = None) -> str:
    """A row's rules at a level, with its numbers in their places. It has none while a value has yet to be chosen."""
    text = "; ".join(filter(None, [row.does, *(more for step, more in row.more.items() if step <= level)]))
    known = {name: at_level(by_level, level) for name, by_level in row.values.items()}
    known |= {"value": row.value} if row.value else {}
    try:
        return text.format_map({"level": level, **known, **(values or {})})
    except KeyError:
        return ""


@lru_cache(maxsize=512)
def condition(
    tables: Tables,
    name: str,
    value: str = "",
    does: str = "",
    level: int = 0,
    shown_as: str = "",
    version: int = RULES_VERSION,
) -> Feature:
    """A condition's rules: the table's, and then any that it was given."""
    row = tables.conditions.get(key(name))
    text = filled_in(as_played(row, version), level, {"value": value} if value else None) if row else ""
    name = shown_as or (row.name if row else name)
    rules = tables.rules(text, "table") + tables.rules(does, "condition")
    return Feature(name, rules, row, level, is_condition=True, has_typed_rules=bool(does))


@cache
def _standard(damage_types: tuple[str, ...]) -> Tables:
    return Tables([SHARED], DamageTypes(damage_types))


def standard(damage_types: DamageTypes) -> Tables:
    """The tables of a game that has none of its own."""
    return _standard(damage_types.names)
