"""The situation in which an action reaches a sheet."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.house import House
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test, Throw
from rules.core.rolling.dice import Dice
from rules.core.sheet import Sheet


class TargetFacts(NamedTuple):
    """What is true of an action's target, but is not on their sheet."""

    in_fight: bool = False
    own_turn: bool = False
    when_rolled: Sheet | None = None  # If the action has waited, this is their sheet when the dice were rolled.
    secret: bool = False  # The person acting may not know this sheet, so no refusal may depend on it.
    responses: Collection[str] = ()  # These are the keys of the responses that have been made to the entry's rolls.
    id: int = 0


class ActorFacts(NamedTuple):
    """What is true of an action's actor, but is not on their sheet."""

    id: int = 0
    own_turn: bool = False
    in_fight: bool = False
    moment: int = 0  # No other action in the campaign was made at the same one.


NO_ACTOR = ActorFacts()


@dataclass(frozen=True)
class TargetList:
    """Where a target stands among all those of the action."""

    place: int = 0
    count: int = 1
    earlier: tuple[Report, ...] = ()  # What the action has done to those before this one who were not left out.
    sheets: tuple[Sheet, ...] = ()  # These are all the targets, in their order, before the action reached any.
    by_others: tuple[Report, ...] = ()  # In a group's attack, this is what the other attackers have done so far.


class Bystander(NamedTuple):
    id: int
    sheet: Sheet
    hidden: bool = False


class Surroundings(NamedTuple):
    """When an action was made, and who could step in.

    Attributes:
        turn, round: These number the turn and the round of the fight. Outside a fight, there is no turn.
        allies_of: Given a character's id, this finds the others on their side who can answer their rolls.
        enemies_of: This finds the living on the other side.
    """

    turn: int | None = None
    round: int = 0
    allies_of: Callable[[int], Sequence[Bystander]] = lambda _: ()
    enemies_of: Callable[[int], Sequence[Bystander]] = lambda _: ()


class Situation(NamedTuple):
    """All that an action may know beyond its target's sheet."""

    dice: Dice  # Every target of the action shares these.
    own_dice: Dice
    house: House
    actor: Sheet | None = None  # Whoever attacks or helps, as they were when the dice were rolled.
    target: TargetFacts = TargetFacts()
    targets: TargetList = TargetList()
    by: ActorFacts = NO_ACTOR
    around: Surroundings = Surroundings()
    tags: frozenset[str] = frozenset()  # These say what kind of attack, spell or danger it is.

    @property
    def dice_for_target(self) -> Dice:
        """The dice that the actor rolls for this target."""
        return self.dice.at(self.targets.place)

    def with_dice(self, dice: Dice, own_dice: Dice) -> "Situation":
        return self._replace(dice=dice, own_dice=own_dice)

    def with_tags(self, tags: Iterable[str]) -> "Situation":
        return self._replace(tags=self.tags.union(tags))

    def with_target(self, *, when_rolled: Sheet) -> "Situation":
        return self._replace(target=self.target._replace(when_rolled=when_rolled))

    def within(self, part: str) -> "Situation":
        """The same situation, in which the target rolls separate dice for one part of the action."""
        return self.with_dice(self.dice, self.own_dice.within(part))

    def for_part(self, part: str) -> "Situation":
        """The same situation, with separate dice for the actor too."""
        return self.with_dice(self.dice.within(part), self.own_dice.within(part))

    def actors_check(self, purpose: str, bonus: int, typed: int | None) -> Throw:
        """A Wisdom check, in which the actor keeps their own penalties, whichever game the target plays."""
        modifiers = self.actor.modifiers(D20Test.WIS_CHECK) if self.actor else ()
        return d20.roll(self.dice_for_target, purpose, bonus, modifiers, typed)
