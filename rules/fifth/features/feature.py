"""A feature: as a table lists it, and as it is in force."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from rules.core import names
from rules.core.actions import Refill
from rules.core.values import LazyValue
from rules.fifth.notation import effects, provisos
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.standing import Expires, OnRolls
from rules.fifth.notation.words import ITS_SOURCE, Expiry, Moment

Rules = Annotated[str, BeforeValidator(lambda rules: "; ".join(rules) if isinstance(rules, list) else rules)]
Source = Literal["counter", "trait", "spell", "weapon", "everyone"]
Choices = Annotated[
    dict[str, dict[str, str]],
    BeforeValidator(lambda listed: {one: {"value": one} for one in listed} if isinstance(listed, list) else listed),
]


class Row(LazyValue):
    """A feature or a condition in a bundled table. Whatever is keyed by a level holds from that level up.

    Attributes:
        also: Its other names.
        listed_as: A sheet of its own class or species may call it this, although the name means something else too.
        level: A class gives it at this level.
        level_in: Its numbers follow the bearer's level in this class, and not that of whatever gave it.
        comes_with: Anyone has it who has a counter, a monster's trait, a spell or a weapon of its name. With
            "counter", nobody has it without one.
        comes_from: Anyone has it who has this other feature.
        is_chosen: Its class offers it, and a sheet has it only once it is given by name.
        repeatable: It can be taken again, and the number of times stands for its level.

        does: Its rules. {name} stands for one of `values`, or of the choice's, and {level} for the level.
        more: Further rules, by level.
        casts: Further spells, each as it follows "can cast". A staff has more than one feature's rules have room for.
        released: Entries from before the notation were played with it: with these rules, if they differ.
        house: Other rules, by the name and the value of a setting.
        played_by: It has no rules, since this plays it.
        not_played: Its name is known, and what it does is not.

        one_of: Of the features that share this, one hit or one spell takes only so many as `at_once` says.

        is_once_in_all: Its rules that work once a turn share that once, although their moments differ.
        choices: What is picked for it, each with its values. A choice that is a feature itself is given by its name.
        picks: How many are picked, by level.
        named: The name under which a pick is given, if that is not "{name} ({choice})". Then come other spellings.
        asks: A card asks for what has not been picked.
        chosen_in: Its values are those of the choice for this other feature.

        uses: Its counter's maximum, by level or as an amount such as CHA. An amount is at least 1.
        uses_add_up: Each class that gives it gives uses of its own. Otherwise the larger number counts.
        stock: The items that come with it, by level.
        button: Its action is a button on the turn card, and not a line of the menu.
        in_menu: It is in the turn card's menu, although everyone has it.
        is_a_monsters: Players are not shown its rules.
        is_of_weapons: Its choices are kinds of weapon, and each value is the feature that comes with that kind.
        bonds_a_weapon: Rules can be "with" it, for the melee weapon that is picked or else the best that is carried.
        is_item: It is a magic item. A spell is cast from it only by someone who cannot cast that spell otherwise.
        needs_attuning: It does nothing for someone who only carries it.
        weapon: As a weapon, it is of this kind unless its name says another.
        plus: As a weapon, it adds this to attacks and damage.

        value: A condition that was given with no value of its own has this for {value}.
        summary: What a list of conditions says of it, if its rules are too long for that.
        called: How it follows "is", if "under" will not do.
        owner_may_end: Its bearer's player can take it off.
        counts_at_once: What it adds to AC counts against attacks that were rolled before it came.
    """

    name: str
    also: tuple[str, ...] = ()
    listed_as: tuple[str, ...] = ()
    level: int = 1
    level_in: str = ""
    comes_with: tuple[Source, ...] = ()
    comes_from: str = ""
    is_chosen: bool = False
    repeatable: bool = False

    does: Rules = ""
    more: dict[int, Rules] = {}  # noqa: RUF012 (pydantic copies it)
    casts: tuple[str, ...] = ()
    values: dict[str, dict[int, str]] = {}  # noqa: RUF012
    released: bool | Rules = False
    house: dict[str, dict[str, Rules]] = {}  # noqa: RUF012
    played_by: str = ""
    not_played: bool = False

    one_of: str = ""
    at_once: dict[int, int] = {1: 1}  # noqa: RUF012

    is_once_in_all: bool = False
    choices: Choices = {}  # noqa: RUF012
    picks: dict[int, int] = {1: 1}  # noqa: RUF012
    named: tuple[str, ...] = ()
    asks: bool = True
    chosen_in: str = ""

    uses: dict[int, int] | str = ""
    uses_add_up: bool = False
    refill: dict[int, Refill] | Refill = "long"
    stock: dict[int, dict[str, int]] = {}  # noqa: RUF012
    button: bool = False
    in_menu: bool = False
    is_a_monsters: bool = False
    is_of_weapons: bool = False
    bonds_a_weapon: bool = False
    is_item: bool = False
    needs_attuning: bool = False
    weapon: str = ""
    plus: int = 0

    value: str = ""
    summary: str = ""
    called: str = ""
    owner_may_end: bool = False
    counts_at_once: bool = False

    def name_of(self, choice: str) -> str:
        return (self.named[0] if self.named else "{name} ({choice})").format(name=self.name, choice=choice)


class AllysMoment(NamedTuple):
    moment: Moment


@dataclass(frozen=True)
class ForThoseNear:
    moment: Moment


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    rules: tuple[Rule, ...]
    row: Row | None = None  # A table's own has none.
    level: int = 0
    is_condition: bool = False
    has_typed_rules: bool = False  # It is a condition, to which the table has given rules of its own.

    @property
    def is_common(self) -> bool:
        """Whether everyone in its game has it, so that it is neither listed nor a secret."""
        return bool(self.row and "everyone" in self.row.comes_with)

    @property
    def is_plain_to_see(self) -> bool:
        """Whether players may read its name even on an enemy."""
        if self.is_condition:
            return not self.has_typed_rules
        return self.is_common or bool(self.row and "spell" in self.row.comes_with)

    @property
    def is_a_weapons(self) -> bool:
        return bool(self.row and "weapon" in self.row.comes_with)

    @property
    def actions(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.moment == Moment.ACTION]

    def limit_of(self, rule: Rule) -> str:
        """What tells a rule's “once a” from the others of a table's feature. Rules that do the same share one."""
        if self.row:
            return ""
        limited = [_what_it_does(one) for one in self.rules if one.once_a == rule.once_a]
        place = limited.index(_what_it_does(rule))
        return f", rule {place}" if place else ""

    @property
    def code(self) -> int:
        return names.code(self.name)

    @cached_property
    def has_source(self) -> bool:
        """Whether its rules speak of whoever gave it."""
        asked = [
            one for rule in self.rules for fact in rule.facts if isinstance(fact, provisos.Is) for one in fact.states
        ]
        expires = any(one.when == Expiry.ATTACKED_BY_SOURCE for rule in self.rules for one in rule.all(Expires))
        return (
            ITS_SOURCE in asked
            or expires
            or any(harm.to_source for rule in self.rules for harm in rule.all(effects.Harm))
        )

    @cached_property
    def index(self) -> "Index":
        return indexed([self])


def _what_it_does(rule: Rule) -> list[object]:
    does = [effect for effect in rule.effects if not isinstance(effect, effects.Cost | effects.Remind)]
    return [*(does or rule.effects)]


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
        if isinstance(effect, OnRolls):
            return [test for rolls in effect.rolls for test in rolls.tests]
        return [type(effect)]
    moment = rule.trigger.moment
    if rule.is_for_those_near:
        return [Moment.ACTION, ForThoseNear(moment)]
    moments = [Moment.MISS, Moment.FAIL_SAVE, Moment.FAIL_CHECK] if moment == Moment.FAIL_D20 else [moment]
    if rule.trigger.of_ally:
        return [AllysMoment, *map(AllysMoment, moments)]
    return list(moments)
