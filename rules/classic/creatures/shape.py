"""A shape that someone is in. It follows from a condition, whose name is its source and whose detail is its kind."""

import tomllib
from collections.abc import Collection
from functools import cache, lru_cache
from importlib import resources
from typing import Literal, NamedTuple

from pydantic import ConfigDict

from rules.classic.creatures import book
from rules.classic.creatures.kinds import Kinds
from rules.classic.creatures.parts import LEGENDARY_ACTIONS, MonsterAction
from rules.core import limits, names
from rules.core.conditions import Condition, Conditions
from rules.core.counters import Counters
from rules.core.features import GivenFeature
from rules.core.house import Edition
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, Label, LazyValue, Value, sparse
from rules.fifth.activity import Size
from rules.fifth.features.in_force import Given, Origins
from rules.fifth.features.tables import Tables

Kept = Literal["type", "mind", "training", "proficiency bonus", "class", "species", "spells"]
_MENTAL = ("int", "wis", "cha")


class Shaping(LazyValue):
    """A source of shapes, as data/*/shapes.toml lists it. What ends its shape is among its condition's rules.

    Attributes:
        is_of_features: A rule that says "take a shape" gives this one, by the bearer's level in `level_in`.
        is_limited_by_bearer: The kind's challenge rating is at most that of whoever takes its shape.
        keeps: What is left of the bearer's own statistics.
        hit_points: The kind's take the place of the bearer's, or are temporary ones, or the level gives those.
        needs_temporary_hp: It ends when none are left.
        fails_on: It does nothing to a creature with this trait.
    """

    name: str
    kinds: Kinds
    is_of_features: bool = False
    level_in: str = ""
    is_limited_by_bearer: bool = False
    keeps: tuple[Kept, ...] = ()
    hit_points: Literal["borrowed", "temporary", "level"]
    needs_temporary_hp: bool = False
    fails_on: str = ""


class Form(LazyValue):
    """What a shape takes from its kind's line in the bestiary."""

    model_config = ConfigDict(extra="ignore")

    kind: str
    size: Size = "medium"
    creature_type: str
    max_hp: int
    ac: int
    scores: dict[Ability, int]
    proficiency_bonus: int = 2
    initiative: int | None = None
    save_bonuses: dict[Ability, int] = {}  # noqa: RUF012 (pydantic copies it)
    skill_bonuses: dict[str, int] = {}  # noqa: RUF012
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    actions: tuple[MonsterAction, ...] = ()
    recharge: dict[str, int] = {}  # noqa: RUF012
    counters: Counters = ()
    features: tuple[GivenFeature, ...] = ()
    traits: tuple[str, ...] = ()


class SetAside(Value):
    """What a sheet in a shape keeps in order to revert."""

    hp: Count = sparse(0)  # These are its own hit points, if the shape has lent it others.
    lent_maximum: Count = sparse(0)
    lent_counters: tuple[Label, ...] = sparse((), max_length=limits.COUNTERS)


class Shape(NamedTuple):
    condition: Condition
    source: Shaping
    form: Form

    def keeps(self, part: Kept) -> bool:
        return part in self.source.keeps

    def replaces(self, ability: Ability) -> bool:
        return not (ability in _MENTAL and self.keeps("mind"))

    def bonus(self, modifier: int, own_training: int, listed: int | None, ability: Ability, proficiency: int) -> int:
        """A save or a skill. `listed` is the kind's bonus, if its stat block gives one."""
        untrained = (self.form.scores[ability] - 10) // 2
        if not self.keeps("training"):
            return untrained if listed is None else listed
        own = modifier + own_training
        if not self.keeps("proficiency bonus"):
            return own if listed is None else max(own, listed)
        return max(own, untrained) if listed is None else max(own, listed, modifier + proficiency)

    def origins(self, own: Origins, species: Collection[str], tables: Tables) -> Origins:
        """What the bearer's features follow from in this shape. Their gear melds into it, so no item counts."""

        def is_an_item(name: str) -> bool:
            return bool((known := tables.named(name)) and known.row.is_item)

        classes = [one for one in own.classes if self.keeps("species" if one[0] in species else "class")]
        given = [one for one in own.given if self.keeps("class") and not is_an_item(one.name)]
        lent = [one.name for one in self.form.counters]
        return own._replace(
            classes=tuple(classes),
            given=(*given, *(Given(one.name, one.does) for one in self.form.features)),
            counters=tuple(name for name in own.counters if name in lent or self.keeps("class")),
            traits=self.form.traits,
            spells=own.spells if self.keeps("spells") else (),
            weapons=(),
        )


@cache
def sources(edition: Edition) -> dict[str, Shaping]:
    text = resources.files("rules.classic").joinpath(f"data/{edition}/shapes.toml").read_text(encoding="utf-8")
    return {name: Shaping.model_validate({"name": name, **values}) for name, values in tomllib.loads(text).items()}


@lru_cache(maxsize=128)
def _form(kind: str, edition: Edition) -> Form | None:
    """A shape outlasts a change of edition, so the other's bestiary is looked in too."""
    listed = book.monsters(edition).get(names.key(kind))
    line = listed.line if listed else next(iter(book.lines_of(kind)), "")
    if not line:
        return None
    form = Form.model_validate_json(line)
    # No shape gives legendary actions, lair actions or spells.
    actions = [one for one in form.actions if one.occasion == "turn" and not one.casts]
    needed = {one.counter for one in actions} | {one.name for one in form.features} | set(form.traits)
    counters = [one for one in form.counters if one.name in needed and one.name != LEGENDARY_ACTIONS]
    return form.but(actions=actions, counters=counters)


def given_by(condition: Condition, edition: Edition) -> Shape | None:
    source = sources(edition).get(condition.name) if condition.detail else None
    form = _form(condition.detail, edition) if source else None
    return Shape(condition, source, form) if source and form else None


def among(held: Conditions, edition: Edition) -> Shape | None:
    return next(filter(None, (given_by(condition, edition) for condition in reversed(held))), None)
