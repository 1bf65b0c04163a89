"""The shape that every game's sheet has."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from pydantic import model_validator

from rules import conditions, names
from rules.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    Edit,
    EndTurn,
    LeaveFight,
    RemoveCondition,
    Rest,
    StartTurn,
    State,
    Terms,
)
from rules.conditions import Condition, Conditions
from rules.dice import Dice, Roll
from rules.house import House
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.status import Owed, Shade, Status
from rules.values import Count, Positive, Value
from rules.wording import series


@dataclass(frozen=True)
class Scene:
    """All that an action may know beyond its target."""

    dice: Dice  # Shared by every target of the action.
    own_dice: Dice
    house: House
    helper: "Sheet | None" = None
    in_fight: bool = False

    def require_conscious_helper(self) -> None:
        if self.helper and self.helper.state != "conscious":
            raise Refused(
                f"{self.helper.name} is {'dead' if self.helper.dead else 'unconscious'} and cannot help anyone. "
                "Someone conscious has to do it, or the GM."
            )


class Sheet(Value):
    name: str
    rules: str
    hp: Count
    max_hp: Positive
    state: State = "conscious"
    conditions: Conditions = ()

    game: ClassVar[str]
    editable: ClassVar[tuple[str, ...]]
    instead: ClassVar[Mapping[str, str]]  # By the kind of another game's action: what to use here.
    fleeting: ClassVar[frozenset[str]] = frozenset()  # Fields that mean nothing away from this table.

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
    @abstractmethod
    def hidden(self) -> bool:
        """Whether this is a GM's character, whose numbers players never see."""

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

    def terms(self, action: Action) -> Terms:
        return action.terms()

    def overdue(self) -> Action | None:
        """What pays this sheet's prompt when its turn ends unanswered."""
        return None

    def using_up(self, item: str, report: Report) -> Self:
        return self

    def apply(self, action: Action, scene: Scene) -> tuple["Sheet", Report]:
        report = Report()
        sheet = self._play(action, scene, report) or self._play_shared(action, report)
        return sheet, report

    def _play_shared(self, action: Action, report: Report) -> Self:
        match action:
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
                for ending in (c for c in self.conditions if c.rounds == 1):
                    report.tell(f"{self.name} is no longer {ending.name}.")
                return self.but(conditions=conditions.counted_down(self.conditions))
            case StartTurn() | LeaveFight():
                return self
        instead = self.instead.get(action.kind, "That game has no such action.")
        raise Unable(f"{self.name} plays {self.game}. {instead}")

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
        for ending in (c for c in self.conditions if c.rounds):
            report.tell(f"No longer {ending.name}.")
        waits = f"waits {rest.hours} h"
        headlines = {
            "short": "takes a short rest",
            "long": "takes a long rest",
            "sleepless": "goes sleepless",
        }
        report.head(headlines.get(rest.length, waits))
        return self.but(conditions=conditions.untimed(self.conditions))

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


def roll_damage(hit: Damage, scene: Scene, report: Report, *, crit: bool) -> int:
    """The damage aimed at a target, before anything of its own reduces it."""
    roll = hit.amount.roll(scene.dice, "damage", crit=crit)
    aimed = roll.total // 2 if hit.half else roll.total
    report.roll = f"{roll.text}, halved to {aimed}" if hit.half else roll.text
    report.veiled = f"is hit for {aimed} {hit.amount.type or 'damage'}"
    return aimed
