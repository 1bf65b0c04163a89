"""How a character stands in any game: their hit points, whether they can act, and their conditions."""

from typing import ClassVar, Self

from pydantic import Field, model_validator

from rules.core import conditions, limits, names
from rules.core.actions import AddCondition, Correct, State
from rules.core.conditions import BEARER, GRAPPLED, SURPRISED, Condition, Conditions, TurnEdge
from rules.core.counters import Counters
from rules.core.offers import Offers
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.values import Count, Positive
from rules.core.wording import series


class Standing(Offers):
    rules: str
    hp: Count
    max_hp: Positive
    state: State = "conscious"
    conditions: Conditions = ()
    counters: Counters = Field((), max_length=limits.COUNTERS)
    fresh: tuple[str, ...] = ()  # The conditions gained in this turn of theirs, which its end does not count down.

    ends_with_fight: ClassVar[tuple[str, ...]] = (SURPRISED,)  # A rest ends these conditions too.

    @model_validator(mode="after")
    def _hp_fits(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError("hp is above max_hp")
        if (self.hp > 0) != (self.state == "conscious"):
            raise ValueError(f"a character with {self.hp} hp cannot be {self.state}")
        return self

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
    def grapplers(self) -> set[int]:
        """The ids of those who have this character Grappled."""
        return {condition.source for condition in self.conditions if condition.name == GRAPPLED} - {0}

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
        """A character's id means someone else at another table, so its conditions forget who gave them."""
        if not any(condition.source for condition in self.conditions):
            return self
        return self.but(conditions=[condition.but(source=0) for condition in self.conditions])

    def _add_condition(self, action: AddCondition, report: Report) -> Self:
        self.require_alive()
        conditions.require_room(self.conditions, action.name, self.name)
        condition = Condition(name=names.label(action.name), rounds=action.rounds)
        held = conditions.inflicting(self.conditions, condition)
        if held == self.conditions:
            held_already = self.predicate(condition.name)
            raise Unable(f"{self.name} is already {held_already} for at least that long. The GM can remove it.")
        report.head(f"is {self.predicate(str(condition))}")
        return self.but(conditions=held)

    def _let_go(self, grappler: int, report: Report) -> Self:
        held = tuple(one for one in self.conditions if (one.name, one.source) != (GRAPPLED, grappler))
        after = self.but(conditions=conditions.without_dependants(held))
        if gone := dict.fromkeys(one.name for one in self.conditions if not after.has(one.name)):
            ended = series(gone, "or")
            report.tell(f"{self.name} is no longer {ended}.", f"{self.name} would no longer be {ended}.")
        return after

    def begin_turn(self, *ending: str) -> Self:
        held = conditions.without(self.conditions, SURPRISED, *ending)
        return self if held == self.conditions else self.but(conditions=held)

    def _end_turn(self, report: Report) -> Self:
        if not self.conditions and not self.fresh:
            return self
        held: list[Condition] = []
        for condition in self.conditions:
            kept = (condition,) if condition.name in self.fresh else conditions.counted_down((condition,))
            held += kept
            if not kept:
                report.tell(f"{self.name} is no longer {self.predicate(condition.name)}.")
        return self.but(conditions=held, fresh=())

    @property
    def awaited_turns(self) -> set[int]:
        """The other characters at whose turns a condition on this sheet ends."""
        return {condition.turn_of for condition in self.conditions} - {BEARER}

    def _at_turn_edge(self, moment: TurnEdge, turn_of: int, situation: Situation, report: Report) -> Self:
        """The sheet without the conditions that end at this moment of that character's turn."""
        if not any(condition.ends for condition in self.conditions):
            return self
        sheet = self
        for condition in self.conditions:
            ends = condition.ends
            if not ends or ends.at != moment or condition.turn_of != turn_of or condition not in sheet.conditions:
                continue
            if ends.after_this_turn:
                sheet = sheet.replacing(condition, condition.but(ends=ends.but(after_this_turn=False)))
            else:
                sheet = sheet.at_ending(condition, situation, report)
        return sheet

    def at_ending(self, condition: Condition, situation: Situation, report: Report) -> Self:
        """The sheet now that a condition's moment has come. A game with saving throws may roll one."""
        report.tell(f"{self.name} is no longer {self.predicate(condition.name)}.")
        return self.replacing(condition, None)

    def with_changed_conditions(self, before: "Standing", after: "Standing") -> Self:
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
        return self.but(conditions=conditions.without(lasting, *self.ends_with_fight), fresh=())
