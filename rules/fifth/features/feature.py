"""A feature: as a table lists it, as a sheet keeps it, and as it is in force."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from rules.core.actions import Refill
from rules.core.values import LazyValue
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.standing import OnRolls
from rules.fifth.notation.words import Moment

Rules = Annotated[str, BeforeValidator(lambda rules: "; ".join(rules) if isinstance(rules, list) else rules)]
Source = Literal["counter", "trait", "spell", "everyone"]


class Row(LazyValue):
    """A feature or a condition in a bundled table. Whatever is keyed by a level holds from that level up.

    Attributes:
        level: A class gives it at this level.
        level_in: Its numbers follow the bearer's level in this class, and not that of whatever gave it.
        comes_with: Anyone has it who has a counter, a monster's trait or a spell of its name. With "counter", nobody
            has it without one.
        does: Its rules. {name} stands for one of `values`, and {level} for the level.
        more: Further rules, by level.
        released: The rules that entries from before the notation were played with, if those differ.
        house: Other rules, by the name and the value of a setting.
        uses: Its counter's maximum, by level or as an amount such as CHA. An amount is at least 1.
        button: Its action is a button on the turn card, and not a line of the menu.
        is_a_monsters: Players are not shown its rules.
        value: A condition that was given with no value of its own has this for {value}.
        summary: What a list of conditions says of it, if its rules are too long for that.
        called: How it follows "is", if "under" will not do.
        owner_may_end: Its bearer's player can take it off.
        counts_at_once: What it adds to AC counts against attacks that were rolled before it came.
    """

    name: str
    level: int = 1
    level_in: str = ""
    comes_with: tuple[Source, ...] = ()
    does: Rules = ""
    more: dict[int, Rules] = {}  # noqa: RUF012 (pydantic copies it)
    values: dict[str, dict[int, str]] = {}  # noqa: RUF012
    released: Rules | None = None
    house: dict[str, dict[str, Rules]] = {}  # noqa: RUF012
    uses: dict[int, int] | str = ""
    refill: dict[int, Refill] | Refill = "long"
    button: bool = False
    is_a_monsters: bool = False

    value: str = ""
    summary: str = ""
    called: str = ""
    owner_may_end: bool = False
    counts_at_once: bool = False


class AllysMoment(NamedTuple):
    moment: Moment


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    rules: tuple[Rule, ...]
    row: Row | None = None  # A table's own has none.
    level: int = 0
    is_condition: bool = False

    @property
    def is_common(self) -> bool:
        """Whether everyone in its game has it, so that it is neither listed nor a secret."""
        return bool(self.row and "everyone" in self.row.comes_with)

    @property
    def is_plain_to_see(self) -> bool:
        """Whether players may read its name even on an enemy."""
        return self.is_condition or self.is_common or bool(self.row and "spell" in self.row.comes_with)

    @property
    def actions(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.moment == Moment.ACTION]

    @cached_property
    def index(self) -> "Index":
        return indexed([self])


class Active(NamedTuple):
    feature: Feature
    rule: Rule


# A rule is found by its moment, by each roll that it changes, or else by the class of its one effect.
Index = Mapping[object, tuple[Active, ...]]


def indexed(features: Iterable[Feature]) -> Index:
    found: dict[object, list[Active]] = defaultdict(list)
    for feature in features:
        for rule in feature.rules:
            for key in dict.fromkeys(_keys(rule)):
                found[key].append(Active(feature, rule))
    return {key: tuple(active) for key, active in found.items()}


def _keys(rule: Rule) -> list[object]:
    if not rule.trigger:
        (effect,) = rule.effects
        return (
            [test for rolls in effect.rolls for test in rolls.tests] if isinstance(effect, OnRolls) else [type(effect)]
        )
    moment = rule.trigger.moment
    moments = [Moment.MISS, Moment.FAIL_SAVE, Moment.FAIL_CHECK] if moment == Moment.FAIL_D20 else [moment]
    if rule.trigger.of_ally:
        return [AllysMoment, *map(AllysMoment, moments)]
    return list(moments)
