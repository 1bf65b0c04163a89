"""What a weapon, an item, a spell or a feature does, as data. `routine.play` plays any of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.core.conditions import Condition
from rules.core.report import Report
from rules.core.rolling.amount import Amount, Written
from rules.core.rolling.d20 import Ability, Modifier, Throw
from rules.core.rolling.dice import Dice
from rules.core.values import Count, Positive, Value, sparse

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]


@dataclass(frozen=True)
class Means:
    """The weapon or the spell with which something is done, as far as rules ask. `Facts` says what each field is."""

    tags: frozenset[str]
    possible: frozenset[str] = frozenset()
    modifier: int | None = None
    slot: int = 0
    is_a_casting: bool = False  # A spell that strikes again is not.
    is_rolled_apart: bool = False  # Each of its rays or darts has a damage roll of its own.


@dataclass(frozen=True)
class Aim:
    """What the table says about one use of an activity."""

    modifiers: tuple[Modifier, ...] = ()
    close: bool = False
    real_die: int | None = None  # This is the face of the activity's d20 or, if it has none, of its one healing die.
    exact_damage: bool = False  # The damage is the GM's own figure, which no kind of hit multiplies.
    knocks_out: bool = False
    means: Means | None = None  # Without this, the actor's features add nothing.
    extras: tuple[str, ...] = ()  # These are the features and the dice that were named.
    slots: Mapping[str, int] = field(default_factory=dict)  # Those features are to spend slots of these levels.
    unseen_damage: tuple[tuple[str, Amount], ...] = ()  # Each has its cause, and would tell what the target is.
    damage_on_failure: tuple[tuple[str, Amount], ...] = ()  # These are added for a target who fails the save.
    save_modifiers: tuple[Modifier, ...] = ()  # These are for the target's save.


@dataclass(frozen=True)
class Blow:
    """How well an attack has hit."""

    hits: int = 1
    crit: bool = False  # It counts as a critical hit, as for the failures that it costs at 0 HP.
    sets: int = 1  # The damage dice are rolled this many times.
    doubled: bool = False  # Each set is rolled twice. A game whose critical hit does something else leaves this off.
    edge: int = 0  # The attack roll had advantage, or disadvantage.
    halved: bool = False
    halved_in_secret: bool = False  # An enemy's own rule has halved it, so the roll is shown whole.


class AttackRoll(Value):
    """A d20 against the target's AC. A game with other ways to fumble or to hit overrides these methods."""

    bonus: int = 0
    crit_from: int = Field(20, exclude_if=lambda face: face == 20)
    half_on_miss: bool = sparse(False)

    def is_fumble(self, throw: Throw) -> bool:
        """Whether the attack misses whatever the AC is."""
        return throw.face == 1

    def without_fumbles(self) -> Self:
        """The same roll, in which only a 1 misses whatever the AC is, and nothing more comes of it."""
        return self

    def fumble(self, dice: Dice, report: Report) -> str:
        """Play a fumble, and return the words that follow its roll."""
        return ": a miss"

    def always_hits(self, throw: Throw) -> bool:
        return throw.face >= self.crit_from

    def blow(self, throw: Throw, margin: int, *, made_critical: bool) -> Blow:
        """Decide how well an attack has hit. `margin` is how far the roll is above the AC."""
        crit = made_critical or throw.face >= self.crit_from
        return Blow(crit=crit, doubled=crit)


class SavingThrow(Value):
    ability: Ability
    dc: Count = 0
    for_half: bool = sparse(False)  # A target who passes takes half of the damage, instead of none.
    other: Ability | None = sparse(None)  # The target uses this ability instead, if it is their better one.
    is_contest: bool = sparse(False)  # It is the target's Athletics or Acrobatics against the actor's Athletics.


class Healing(Value):
    amount: Written
    natural: bool = False  # It goes through the target's `natural_healing`, as a Hit Die does.
    medicine_dc: int | None = None  # It heals nothing unless the actor passes this check.
    is_whole: bool = sparse(False)  # The amount is only a limit, and is not shown.
    is_shared: bool = sparse(False)  # That limit is for all of its targets together.
    up_to_half: bool = sparse(False)  # It takes nobody above half of their maximum.
    rolled_for_each: bool = False  # Otherwise one roll serves every target.
    is_given: bool = Field(True, exclude=True)  # The healer's features add to it.


class Infliction(Condition):
    """A condition that is given to a target whom the activity has hit, or who has failed its save."""

    rounds: Positive | None = sparse(None)
    rounds_die: Annotated[int, Field(ge=1, le=100)] | None = sparse(None)  # It lasts for one roll of this die.
    minutes_die: Annotated[int, Field(ge=1, le=100)] | None = sparse(None)
    save: Ability | None = sparse(None)  # The condition has a save of its own.
    dc: int | None = sparse(None)  # If this is left out, that save's DC is the damage taken.
    this_turn: bool = sparse(False)  # If it ends with a turn that has begun, that is the one, and not the next.
    is_in_heading: bool = sparse(False)  # The card's heading names it, so no step does.
    cause: str = sparse("")  # Its dice are stored under this, or else under its name.


class Affects(Value):
    """Whom an activity works on. Anyone else is as good as saved."""

    only: tuple[str, ...] = sparse(())  # These are creature types, such as "humanoid".
    never: tuple[str, ...] = sparse(())
    largest: Size | None = sparse(None)
    hp_at_most: Count = sparse(0)
    unless_immune_to: str = sparse("")  # This is a condition.


class DamageIf(Value):
    """All of an attack's damage, in place of the usual, when something that the bot can tell is true."""

    when: Literal["advantage", "bloodied", "target bloodied"]
    damage: Written


class Activity(Value):
    """The parts are played in this order. A miss, or a save that is passed, spares the target what comes after it.

    Attributes:
        qualities: It is magical, or silvered.
        explodes: A damage die that shows its highest face adds another, up to this many in all.
        one_more_die_against: Against these creature types, the last dice of its damage are one more.
        leaves_one: Its damage cannot take the last hit point.
        drains: The target's maximum falls by the damage taken of this type, or of "all" types.
        drain_leaves_one: That cannot take the last point of the maximum.
        feeds: The actor regains all of the damage that drains, or is taken, or half of it.
        kills: It kills outright, or only if its damage leaves no hit points.
        drops: The target drops to 0 HP.
        if_saved: A target who passes the save is given these.
        revives: It works only on the dead, who come back with 1 HP before any healing.
        ends: It ends these conditions.
        then: Each of these follows, with a save and limits of its own.
        otherwise: This is played in its place on a target whom it does not affect.
    """

    name: str = sparse("")
    affects: Affects | None = sparse(None)
    attack: AttackRoll | None = sparse(None)
    save: SavingThrow | None = sparse(None)
    damage: Written | None = sparse(None)
    damage_if: tuple[DamageIf, ...] = sparse(())
    qualities: tuple[str, ...] = sparse(())
    explodes: int = sparse(0, ge=0, le=20)
    one_more_die_against: tuple[str, ...] = sparse(())
    leaves_one: bool = sparse(False)
    ignores_dr: bool = sparse(False)
    drains: str = sparse("")
    drain_leaves_one: bool = sparse(False)
    feeds: Literal["", "all", "half"] = sparse("")
    kills: Literal["", "outright", "at zero"] = sparse("")
    drops: bool = sparse(False)
    if_saved: tuple[Infliction, ...] = sparse(())
    revives: bool = sparse(False)
    stabilizes: bool = sparse(False)
    ends: tuple[str, ...] = sparse(())
    healing: Healing | None = sparse(None)
    temp_hp: Written | None = sparse(None)
    conditions: tuple[Infliction, ...] = sparse(())
    then: tuple["Activity", ...] = sparse(())
    otherwise: "Activity | None" = sparse(None)

    @property
    def magical(self) -> bool:
        return "magical" in self.qualities

    def parts(self) -> Iterator["Activity"]:
        """This activity, and all that follow from it."""
        yield self
        for following in (*self.then, *filter(None, [self.otherwise])):
            yield from following.parts()
