"""A character's sheet in any game: its numbers, and what follows from them alone."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self, TypeVar

from pydantic import Field, model_validator

from rules.core import conditions, counters, limits
from rules.core.actions import (
    Action,
    Correct,
    State,
)
from rules.core.conditions import BEARER, SURPRISED, Condition, Conditions
from rules.core.counters import Counters
from rules.core.house import House
from rules.core.refusal import Refused, Unable
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import D20Test, Modifier
from rules.core.rolling.damage_types import DamageTypes
from rules.core.rolling.dice import Dice, Roll
from rules.core.status import Shade
from rules.core.values import Count, LazyValue, Positive


class Sheet(LazyValue):
    name: str
    rules: str
    hp: Count
    max_hp: Positive
    state: State = "conscious"
    conditions: Conditions = ()
    counters: Counters = Field((), max_length=limits.ALL_COUNTERS)
    fresh: tuple[str, ...] = ()  # The conditions gained in this turn of theirs, which its end does not count down.

    game: ClassVar[str]
    instead: ClassVar[Mapping[str, str]]  # For each kind of action that only other games have, what to use here.
    needs_gm_view: ClassVar[bool] = False  # It may have moves that only the GM's view shows.
    gains_by_hiding: ClassVar[bool] = False  # Its attack has advantage if it is made while it is hidden.
    takes_library_weapons: ClassVar[bool] = False  # The weapons that a GM pastes are for this game.

    ends_with_fight: ClassVar[tuple[str, ...]] = (SURPRISED,)
    damage_types: ClassVar[DamageTypes]
    editable: ClassVar[tuple[str, ...]]
    not_exported: ClassVar[frozenset[str]] = frozenset({"fresh"})  # These fields mean nothing at another table.

    penalizes_every_roll: ClassVar[bool] = False  # So a plain /roll of one d20 has its penalties too.
    has_short_rests: ClassVar[bool] = False  # A short rest can heal it.
    has_rules: ClassVar[bool] = False  # It can be given features, and conditions that have rules.
    offers_rests: ClassVar[bool] = False  # The card that follows a fight has a button for each rest.

    @model_validator(mode="after")
    def _hp_fits(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError("hp is above max_hp")
        if (self.hp > 0) != (self.state == "conscious"):
            raise ValueError(f"a character with {self.hp} hp cannot be {self.state}")
        return self

    @property
    def offers_responses(self) -> bool:
        """Whether its rolls can be answered after they are made."""
        return False

    @property
    def given_features(self) -> list[str]:
        """The names of its features that a campaign's library could define."""
        return []

    def minds(self, action: Action) -> bool:
        """Whether it has a rule for rolling initiative, or for the start of a fight."""
        return False

    @property
    def may_attack_out_of_turn(self) -> bool:
        return False

    def has_from(self, condition: str, source: int) -> bool:
        """Whether it has a condition that was given by the character with this id."""
        return bool(source) and any((one.name, one.source) == (condition, source) for one in self.conditions)

    @property
    def helps_allies(self) -> bool:
        """Whether it can answer another character's roll."""
        return False

    @property
    def most_counters(self) -> int:
        return limits.COUNTERS

    def no_such(self, kind: str) -> Unable:
        advice = self.instead.get(kind, "That game has no such action.")
        return Unable(f"{self.name} plays {self.game}. {advice}")

    def predicate(self, condition: str) -> str:
        """A condition as it follows "is"."""
        return conditions.predicate(condition)

    @property
    def has_borrowed_hp(self) -> bool:
        """Whether its hit points are those of a shape."""
        return False

    def own_form(self) -> Self:
        """The sheet as it would be out of any shape."""
        return self

    def in_the_shape_of(self, shaped: Self) -> Self:
        """This sheet, which came of another's `own_form`, back in that one's shape."""
        return self

    # A creature that a spell has summoned.

    @property
    def is_summoned(self) -> bool:
        return False

    @property
    def bond(self) -> Condition | None:
        """The condition that keeps it here. Its source is the summoner."""
        return None

    @property
    def follows_its_summoner(self) -> bool:
        """Whether it acts just after them, and so rolls no initiative."""
        return False

    def broken_loose(self) -> Self | None:
        """It as one of the GM's characters, if it stays when its summoner's concentration is broken."""
        return None

    # The state that a character is in.

    @property
    def dead(self) -> bool:
        return self.state == "dead"

    @property
    def awake(self) -> bool:
        return self.state == "conscious"

    @property
    def incapacity(self) -> str:
        """Why this character cannot act, as it follows "is". It is empty if they can."""
        if self.dead:
            return "dead"
        return "" if self.awake else "unconscious"

    @property
    def loses_turn(self) -> str:
        """Why this character's next turn passes by itself, as it follows "is". It is empty if it does not."""
        return SURPRISED if self.has(SURPRISED) else ""

    def has(self, condition: str) -> bool:
        return conditions.named(self.conditions, condition) is not None

    @property
    def sustains(self) -> str:
        """The key of the casting that this character keeps up by concentrating, if there is one."""
        return ""

    @property
    def ties(self) -> list[Condition]:
        """The conditions that can end for what becomes of whoever gave them."""
        return [condition for condition in self.conditions if condition.source and condition.is_tied]

    def require_alive(self) -> None:
        if self.dead:
            raise Unable(f"{self.name} is dead. If that is a mistake, the GM can use /undo or /gm set.")

    def require_able(self, deed: str) -> None:
        if self.incapacity:
            raise Unable(f"{self.name} is {self.incapacity} and cannot {deed}. If they should be able to, ask the GM.")

    def hp_out_of(self, maximum: int) -> int:
        """The hit points that the same damage leaves of another maximum. Nobody is felled or woken by that."""
        return max(maximum - (self.max_hp - self.hp), 1) if self.hp else 0

    def corrected_hp(self, fix: Correct, *, at_zero: State) -> tuple[int, int, State]:
        """The HP, maximum and state that a GM's correction comes to."""
        maximum = self.max_hp if fix.max_hp is None else fix.max_hp
        if fix.hp is None:
            if fix.state == "conscious" and not self.hp:
                raise Refused("Someone conscious has at least 1 HP. Give hp too.")
            state = fix.state or self.state
            hp = min(self.hp, maximum) if state == "conscious" else 0
            return hp, maximum, state
        if fix.hp > maximum:
            raise Refused(f"{fix.hp} HP is above the maximum of {maximum}. Lower hp, or give max_hp too.")
        state = fix.state or ("conscious" if fix.hp else at_zero)
        if (fix.hp > 0) != (state == "conscious"):
            raise Refused(f"Nobody is {state} with {fix.hp} HP. Change one of hp and state, or leave it out.")
        return fix.hp, maximum, state

    # Conditions, as they come and go.

    def surprised(self) -> Self:
        return self.but(conditions=conditions.inflicting(self.conditions, Condition(name=SURPRISED)))

    def without_sources(self) -> Self:
        """The sheet with no record of who gave its conditions, since an id means someone else at another table."""
        if not any(condition.source for condition in self.conditions):
            return self
        return self.but(conditions=[condition.but(source=0) for condition in self.conditions])

    def begin_turn(self, *ending: str) -> Self:
        held = conditions.without(self.conditions, SURPRISED, *ending)
        return self if held == self.conditions else self.but(conditions=held)

    @property
    def awaited_turns(self) -> set[int]:
        """The other characters at whose turns a condition on this sheet ends."""
        return {condition.turn_of for condition in self.conditions} - {BEARER}

    def with_changed_conditions(self, before: "Sheet", after: "Sheet") -> Self:
        """This sheet, having gained and lost the conditions that another did between those two states."""
        kept = [one for one in self.conditions if one in after.conditions or one not in before.conditions]
        return self.but(conditions=kept + [one for one in after.conditions if one not in before.conditions])

    def replacing(self, old: Condition, new: Condition | None) -> Self:
        held = [new if condition == old else condition for condition in self.conditions]
        return self.but(conditions=[condition for condition in held if condition])

    def leave_fight(self) -> Self:
        if not self.conditions and not self.fresh:
            return self
        # No more turns will start or end, so nothing that waits for one could ever be over.
        lasting = tuple(condition for condition in self.conditions if not condition.ends)
        return self.but(conditions=conditions.without(lasting, *self.fleeting_conditions), fresh=())

    @property
    def fleeting_conditions(self) -> tuple[str, ...]:
        """The names of the conditions that end with a fight, and with any rest."""
        return self.ends_with_fight

    # What each game's sheet must define, or may override.

    @property
    @abstractmethod
    def npc(self) -> bool:
        """Whether this is one of the GM's characters, whose numbers players never see."""

    @abstractmethod
    def modifiers(self, test: D20Test) -> list[Modifier]:
        """What this sheet's state does to a d20."""

    def roll_modifiers(self, kind: str) -> list[Modifier]:
        """What this sheet's state does to a plain /roll of this kind: `hit`, `perception` or `other`."""
        return self.modifiers({"hit": D20Test.ATTACK, "perception": D20Test.WIS_CHECK}.get(kind, D20Test.CHECK))

    @abstractmethod
    def bands(self) -> list[tuple[int, Shade]]:
        """The highest HP of each living status, lowest first."""

    @property
    def shade(self) -> Shade:
        return next(shade for top, shade in self.bands() if self.hp <= top)

    @property
    @abstractmethod
    def initiative_bonus(self) -> int: ...

    @abstractmethod
    def roll_initiative(self, dice: Dice) -> Roll: ...

    @property
    def agility(self) -> int:
        """The number that breaks a tie for initiative between equal bonuses."""
        return 10

    @property
    def template(self) -> str:
        """The name of the kind that it was made from, if it was."""
        return ""

    @property
    def hit_point_dice(self) -> Amount | None:
        """The dice with which one of its kind can roll for hit points."""
        return None

    def with_hit_points(self, hp: int) -> Self:
        return self.but(hp=hp, max_hp=hp)

    def is_given_away_by(self, text: str) -> bool:
        """Whether some text tells players of a kind that this character's name keeps from them."""
        return False

    def given_to_a_player(self) -> Self:
        """One of the GM's characters, as a player runs it."""
        raise Refused(f"{self.name} is the GM's character and cannot have a player.")

    def in_its_lair(self) -> Self:
        raise Refused(f"{self.name} has no lair.")

    def overdue(self) -> Action | None:
        """The action that answers this sheet's prompt when its turn ends unanswered."""
        return None

    def excused(self) -> Self:
        """The sheet with one less of what `overdue` answers."""
        return self

    def under(self, house: House) -> Self:
        """The sheet with anything that follows from the campaign's settings brought up to date."""
        return self

    def rolling_under(self, house: House) -> Self:
        """The sheet as a roll reads it, which is without any rule that came after that roll. It is never stored."""
        return self.under(house)

    def renewed(self) -> Self:
        """The sheet as it was before any play: unhurt, rested and supplied."""
        refilled = [counter.but(left=counter.max) for counter in self.counters]
        return self.but(hp=self.max_hp, state="conscious", conditions=(), fresh=(), counters=refilled)

    def after_being_attacked(self) -> Self:
        """This sheet without whatever helps only the next attack on it."""
        return self

    def rolls_as(self, other: "Sheet") -> bool:
        """Whether a roll by or against this sheet is the same as with another.

        Hit points count by their band, and by whether any are missing.
        """
        is_as_hurt = self.shade == other.shade and (self.hp == self.max_hp) == (other.hp == other.max_hp)
        return is_as_hurt and {**vars(self), "hp": 0} == {**vars(other), "hp": 0}

    def with_no_more_than(self, other: Self) -> Self:
        """This sheet, with no more uses, slots or rounds left than another copy of it has."""
        return self.but(counters=counters.capped_by(self.counters, other.counters))

    def having_used_only(self, other: Self) -> Self:
        """This sheet, having used only those features that work once a turn which another copy of it has."""
        return self


SomeSheet = TypeVar("SomeSheet", bound=Sheet)
