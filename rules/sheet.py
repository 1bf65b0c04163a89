"""The shape that every game's sheet has."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from rules import conditions, counters, d20, limits, names, released
from rules.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    Edit,
    EndTurn,
    Heal,
    LeaveFight,
    RemoveCondition,
    RemoveCounter,
    Rest,
    SetCounter,
    StartTurn,
    State,
    Terms,
    UseCounter,
)
from rules.conditions import SURPRISED, Condition, Conditions
from rules.counters import Counters
from rules.d20 import Modifier, Throw
from rules.damage_types import DamageTypes
from rules.dice import Dice, Roll
from rules.house import House
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.status import Moves, Owed, Shade, Status
from rules.values import Count, Positive, Value
from rules.wording import series


@dataclass(frozen=True)
class Scene:
    """All that an action may know beyond its target."""

    dice: Dice  # Shared by every target of the action.
    own_dice: Dice
    house: House
    helper: "Sheet | None" = None  # As they were when the dice were rolled.
    in_fight: bool = False
    acting: bool = False  # It is the target's own turn.
    place: int = 0  # Which target this is,
    among: int = 1  # of how many,
    first: bool = True  # and whether all before it were left out.
    stood: "Sheet | None" = None  # The target when the dice were rolled, if it has changed since.
    prying: bool = False  # The actor may not know the target's sheet, so no refusal may depend on it.

    @property
    def dice_for_target(self) -> Dice:
        return self.dice.at(self.place)

    def helpers_check(self, purpose: str, bonus: int, typed: int | None) -> Throw:
        """A helper keeps their own penalties, whichever game their patient plays."""
        modifiers = self.helper.modifiers("wis check") if self.helper else ()
        return d20.roll(self.dice_for_target, purpose, bonus, modifiers, typed)

    def require_conscious_helper(self) -> None:
        """The released name for a check that `Sheet.apply` now makes for every action."""
        if self.helper:
            self.helper.require_able(Heal.deed)


class Sheet(Value):
    name: str
    rules: str
    hp: Count
    max_hp: Positive
    state: State = "conscious"
    conditions: Conditions = ()
    counters: Counters = Field((), max_length=limits.COUNTERS)
    fresh: tuple[str, ...] = ()  # Conditions gained in the bearer's current turn, whose end does not count.

    game: ClassVar[str]
    damage_types: ClassVar[DamageTypes]
    editable: ClassVar[tuple[str, ...]]
    instead: ClassVar[Mapping[str, str]]  # By the kind of another game's action: what to use here.
    not_exported: ClassVar[frozenset[str]] = frozenset({"fresh"})  # Fields that mean nothing away from this table.
    ends_with_fight: ClassVar[tuple[str, ...]] = (SURPRISED,)  # Conditions that end with a fight or a rest.

    hidden: ClassVar[Any] = released.member("npc")
    toll: ClassVar[Any] = released.member("costs")
    misses: ClassVar[Any] = released.member("is_missed_by")
    fleeting: ClassVar[Any] = released.member("not_exported")
    passing: ClassVar[Any] = released.member("ends_with_fight")

    @model_validator(mode="after")
    def _hp_fits(self) -> Self:
        if self.hp > self.max_hp:
            raise ValueError("hp is above max_hp")
        if (self.hp > 0) != (self.state == "conscious"):
            raise ValueError(f"a character with {self.hp} hp cannot be {self.state}")
        return self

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

    def require_able(self, deed: str) -> None:
        if self.incapacity:
            raise Unable(f"{self.name} is {self.incapacity} and cannot {deed}. If they should be able to, ask the GM.")

    @property
    def agility(self) -> int:
        """Breaks a tie for initiative between equal bonuses."""
        return 10

    def has(self, condition: str) -> bool:
        return conditions.named(self.conditions, condition) is not None

    @property
    @abstractmethod
    def npc(self) -> bool:
        """Whether this is a GM's character, whose numbers players never see."""

    @abstractmethod
    def modifiers(self, test: str) -> list[Modifier]:
        """What this sheet's state does to a d20, such as a `wis check`, a `dex save` or an `attack`."""

    @abstractmethod
    def costs(self, action: Action, house: House) -> set[str]:
        """What a turn's start or a rest would cost this sheet, or deny it, as it is now."""

    @abstractmethod
    def status(self, *, veiled: bool = False) -> Status: ...

    @abstractmethod
    def bands(self) -> list[tuple[int, Shade]]:
        """The highest HP of each living status, lowest first."""

    @abstractmethod
    def facts(self, *, gm: bool) -> dict[str, str]:
        """The rest of the sheet, under headings."""

    @abstractmethod
    def owed(self, house: House) -> Owed | None: ...

    @abstractmethod
    def suggestions(self, option: str) -> dict[str, str]:
        """Values, with their labels, that suit this sheet for a command's option."""

    @property
    @abstractmethod
    def initiative_bonus(self) -> int: ...

    @abstractmethod
    def roll_initiative(self, dice: Dice) -> Roll: ...

    @abstractmethod
    def _play(self, action: Action, scene: Scene, report: Report) -> "Sheet | None":
        """Apply one of the game's own rules, or give None if it has none for this action."""

    def roll_modifiers(self, kind: str) -> list[Modifier]:
        """What this sheet's state does to a plain /roll of this kind: `hit`, `perception` or `other`."""
        return self.modifiers(kind)

    def terms(self, action: Action) -> Terms:
        return action.terms()

    def overdue(self) -> Action | None:
        """What pays this sheet's prompt when its turn ends unanswered."""
        return None

    def excused(self) -> Self:
        """Without one of the things that `overdue` pays."""
        return self

    def packed(self) -> Self:
        """As it can be taken to another table."""
        return self.model_validate({name: value for name, value in self if name not in self.not_exported})

    def renewed(self) -> Self:
        """As it was before any play: unhurt, rested and supplied."""
        counted = [counter.but(left=counter.max) for counter in self.counters]
        return self.but(hp=self.max_hp, state="conscious", conditions=(), fresh=(), counters=counted)

    def moves(self, *, veiled: bool) -> Moves:
        return Moves()

    def ready_for(self, action: Action) -> bool:
        """Whether it has what it would use up in doing this to someone."""
        return True

    def is_missed_by(self, action: Action) -> bool:
        """Whether the GM should hear that an action on the whole party left this character of theirs out."""
        return False

    def using_up(self, item: str, report: Report) -> Self:
        return self

    def apply(self, action: Action, scene: Scene) -> tuple["Sheet", Report]:
        report = Report()
        if isinstance(action, Damage):
            action = action.in_words_of(self.damage_types)
        if action.deed:
            # Whoever does it counts as they were when the dice were rolled.
            doer = (scene.stood or self) if self.terms(action).who == "owner" else scene.helper
            if doer:
                doer.require_able(action.deed)
        sheet = self._play(action, scene, report) or self.play_shared(action, report)
        if scene.acting and not isinstance(action, EndTurn | LeaveFight):
            gained = [c.name for c in sheet.conditions if c.rounds and c not in self.conditions]
            sheet = sheet.but(fresh=tuple(dict.fromkeys([*sheet.fresh, *gained]))) if gained else sheet
        return sheet, report

    def play_shared(self, action: Action, report: Report) -> Self:
        match action:
            case SetCounter() | UseCounter() | RemoveCounter():
                return self.but(counters=counters.changed(self.counters, action, self.name, report))
            case Edit():
                return self._edit(action, report)
            case AddCondition():
                self.require_alive()
                conditions.require_room(self.conditions, action.name, self.name)
                condition = Condition(name=names.label(action.name), rounds=action.rounds)
                held = conditions.inflicting(self.conditions, condition)
                if held == self.conditions:
                    raise Unable(
                        f"{self.name} is already {condition.name} for at least that long. The GM can remove it."
                    )
                report.head(f"is {condition}")
                return self.but(conditions=held)
            case RemoveCondition():
                gone = conditions.find(self.conditions, action.name, self.name)
                report.head(f"is no longer {gone.name}")
                return self.but(conditions=tuple(c for c in self.conditions if c != gone))
            case EndTurn():
                return self._end_turn(report)
            case StartTurn():
                return self.begin_turn()
            case LeaveFight():
                return self.leave_fight()
        instead = self.instead.get(action.kind, "That game has no such action.")
        raise Unable(f"{self.name} plays {self.game}. {instead}")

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
                report.tell(f"{self.name} is no longer {condition.name}.")
        return self.but(conditions=held, fresh=())

    def leave_fight(self) -> Self:
        if not self.conditions and not self.fresh:
            return self
        return self.but(conditions=conditions.without(self.conditions, *self.ends_with_fight), fresh=())

    def _edit(self, edit: Edit, report: Report) -> Self:
        if foreign := [field for field in edit.numbers if field not in self.editable]:
            raise Refused(
                f"{self.name} plays {self.game}, which has no {series(foreign, 'or')}. "
                f"You can edit {series(self.editable)}."
            )
        report.head("is edited")
        if edit.name and edit.name != self.name:
            report.tell(f"name: {self.name} → {edit.name}")
        sheet = self.checked({**dict(self), "name": edit.name or self.name, **edit.numbers})
        sheet.tell_changes(self, tuple(edit.numbers), report)
        return sheet

    def tell_changes(self, before: Self, fields: tuple[str, ...], report: Report) -> None:
        def shown(value: object) -> str:
            return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)

        for field in fields:
            old, new = getattr(before, field), getattr(self, field)
            if old != new:
                report.confide(f"{field}: {'default' if old is None else shown(old)} → {shown(new)}")

    def require_alive(self) -> None:
        if self.dead:
            raise Unable(f"{self.name} is dead. If that is a mistake, the GM can use /undo or /gm set.")

    def begin_rest(self, rest: Rest, scene: Scene, report: Report) -> Self:
        self.require_alive()
        if scene.in_fight:
            raise Unable(f"{self.name} is in a fight and cannot rest. The GM ends it with /fight end.")
        held = conditions.without(conditions.untimed(self.conditions), *self.ends_with_fight)
        for ending in (c for c in self.conditions if c not in held):
            report.tell(f"No longer {ending.name}.")
        waits = f"waits {rest.hours} h"
        headlines = {
            "short": "takes a short rest",
            "long": "takes a long rest",
            "sleepless": "goes sleepless",
        }
        report.head(headlines.get(rest.length, waits))
        return self.but(conditions=held, counters=counters.refilled(self.counters, rest, report))

    def corrected_hp(self, fix: Correct, *, at_zero: State) -> tuple[int, int, State]:
        """The HP, maximum and state that a GM's correction comes to."""
        maximum = self.max_hp if fix.max_hp is None else fix.max_hp
        if fix.hp is None:
            if fix.state == "conscious" and not self.hp:
                raise Refused("Someone conscious has at least 1 HP. Give hp too.")
            state = fix.state or self.state
            return min(self.hp, maximum) if state == "conscious" else 0, maximum, state
        if fix.hp > maximum:
            raise Refused(f"{fix.hp} HP is above the maximum of {maximum}. Lower hp, or give max_hp too.")
        state = fix.state or ("conscious" if fix.hp else at_zero)
        if (fix.hp > 0) != (state == "conscious"):
            raise Refused(f"Nobody is {state} with {fix.hp} HP. Change one of hp and state, or leave it out.")
        return fix.hp, maximum, state


def roll_parts(hit: Damage, dice: Dice, report: Report, *, crit: bool, sets: int = 1) -> dict[str | None, int]:
    """The damage of each type that is aimed at a target, before anything of its own reduces it."""
    parts = hit.amount.parts()
    aimed, lines = {}, []
    for at, part in enumerate(parts):
        roll = part.roll(dice, f"damage part {at}" if at else "damage", crit=crit, sets=sets)
        aimed[part.type] = roll.total // 2 if hit.half else roll.total
        text = f"{roll.text} {part.type}" if len(parts) > 1 else roll.text
        lines.append(f"{text}, halved to {aimed[part.type]}" if hit.half else text)
    report.roll += "\n".join(lines)
    report.basis = str(sum(aimed.values())) if len(parts) == 1 else ""
    report.veiled = f"is hit for {damage_in_words(aimed)}"
    return aimed


def roll_damage(hit: Damage, scene: Scene, report: Report, *, crit: bool) -> int:
    return sum(roll_parts(hit, scene.dice, report, crit=crit).values())


def damage_in_words(parts: Mapping[str | None, int]) -> str:
    return " + ".join(f"{size} {type_ or 'damage'}" for type_, size in parts.items())
