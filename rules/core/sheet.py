"""The shape that every game's sheet has, and the rules that are the same in every game."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Self

from rules.core import conditions, counters
from rules.core.actions import (
    Action,
    AddCondition,
    Damage,
    Edit,
    EndCast,
    EndGrapple,
    EndTurn,
    LeaveFight,
    RemoveCondition,
    RemoveCounter,
    Rest,
    SetCounter,
    SourcesTurn,
    StartTurn,
    Terms,
    Update,
    UseCounter,
)
from rules.core.conditions import BEARER
from rules.core.hits import roll_parts
from rules.core.house import House
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import D20Test, Modifier
from rules.core.rolling.damage_types import DamageTypes
from rules.core.rolling.dice import Dice, Roll
from rules.core.situation import ActorFacts, Situation
from rules.core.standing import Standing
from rules.core.status import Owed, Shade, Status
from rules.core.wording import series

NO_ACTOR = ActorFacts()
_REST_HEADLINES = {"short": "takes a short rest", "long": "takes a long rest", "sleepless": "goes sleepless"}


class Sheet(Standing):
    damage_types: ClassVar[DamageTypes]
    editable: ClassVar[tuple[str, ...]]
    not_exported: ClassVar[frozenset[str]] = frozenset({"fresh"})  # These fields mean nothing at another table.

    offers_rests: ClassVar[bool] = False  # The card that follows a fight has a button for each rest.

    # What each game says about its sheets.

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
    def at_stake(self, action: Action, house: House) -> set[str]:
        """What the start or end of a turn, or a rest, would cost this character or deny them, as they are now."""

    @abstractmethod
    def status(self, *, for_players: bool = False) -> Status: ...

    @abstractmethod
    def bands(self) -> list[tuple[int, Shade]]:
        """The highest HP of each living status, lowest first."""

    @abstractmethod
    def facts(self, *, gm: bool) -> dict[str, str]:
        """The rest of the sheet, under headings."""

    @property
    @abstractmethod
    def initiative_bonus(self) -> int: ...

    @abstractmethod
    def roll_initiative(self, dice: Dice) -> Roll: ...

    @property
    def agility(self) -> int:
        """The number that breaks a tie for initiative between equal bonuses."""
        return 10

    def terms(self, action: Action) -> Terms:
        return action.terms()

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

    def is_missed_by(self, action: Action) -> bool:
        """Whether the GM should hear that an action on the whole party left this character of theirs out."""
        return False

    # What a sheet is owed.

    @abstractmethod
    def owed(self, house: House) -> Owed | None: ...

    def overdue(self) -> Action | None:
        """The action that answers this sheet's prompt when its turn ends unanswered."""
        return None

    def excused(self) -> Self:
        """The sheet with one less of what `overdue` answers."""
        return self

    # A sheet at another table.

    def packed(self) -> Self:
        """The sheet as it can be taken to another table."""
        kept = {name: value for name, value in self.without_sources() if name not in self.not_exported}
        return self.model_validate(kept)

    @classmethod
    def export_keys(cls) -> list[str]:
        return [name for name in cls.model_fields if name not in cls.not_exported]

    def exported(self) -> dict[str, Any]:
        return self.without_sources().model_dump(mode="json", exclude=set(self.not_exported))

    @classmethod
    def imported(cls, values: Mapping[str, Any]) -> Self:
        """The sheet that `exported` gave these values for, or that someone wrote them for. It may be refused."""
        return cls.checked(values)

    def under(self, house: House) -> Self:
        """The sheet with anything that follows from the campaign's settings brought up to date."""
        return self

    def renewed(self) -> Self:
        """The sheet as it was before any play: unhurt, rested and supplied."""
        refilled = [counter.but(left=counter.max) for counter in self.counters]
        return self.but(hp=self.max_hp, state="conscious", conditions=(), fresh=(), counters=refilled)

    # An action, as it reaches its targets and then its actor.

    def apply(self, action: Action, situation: Situation) -> tuple["Sheet", Report]:
        """This sheet after it has been the target of an action, and the report of that."""
        if (current := self.under(situation.house)) is not self:
            return current.apply(action, situation)
        report = Report()
        if isinstance(action, Damage):
            action = action.in_words_of(self.damage_types)
        if action.deed:
            self._require_able_doer(action, situation)
        sheet = self._play(action, situation, report) or self.play_shared(action, report)
        if isinstance(action, StartTurn | EndTurn):
            sheet = sheet._at_turn_edge("start" if isinstance(action, StartTurn) else "end", BEARER, situation, report)
        elif isinstance(action, SourcesTurn):
            sheet = sheet._at_turn_edge(action.at, action.source, situation, report)
        sheet = sheet.after_any(self, action, situation, report)
        report.felt.clear()
        report.costs.clear()
        if sheet.conditions and any(condition.goes_with for condition in sheet.conditions):
            sheet = sheet.but(conditions=conditions.without_dependants(sheet.conditions))
        if situation.target.own_turn and not isinstance(action, EndTurn | LeaveFight):
            gained = [new.name for new in sheet.conditions if new.rounds and new not in self.conditions]
            if gained:
                sheet = sheet.but(fresh=tuple(dict.fromkeys([*sheet.fresh, *gained])))
        return sheet, report

    def after_any(self, before: "Sheet", action: Action, situation: Situation, report: Report) -> Self:
        """A game's last word on whatever has just been done to this sheet."""
        return self

    def after_acting(
        self, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
    ) -> Self:
        """This sheet after it has been the actor of an action, given the report on each target.

        It is called once for the whole action. Here the actor pays, and is changed by what they did.
        """
        return self

    def is_of_help(self, action: Action, patient: "Sheet") -> bool:
        """Whether one of this character's ways to heal is worth spending on someone, if the rules allow it."""
        return True

    def after_being_attacked(self) -> Self:
        """This sheet without whatever helps only the next attack on it."""
        return self

    def rolls_as(self, other: "Sheet") -> bool:
        """Whether a roll by or against this sheet is the same as with another. Hit points count by their status."""
        return {**vars(self), "hp": 0} == {**vars(other), "hp": 0} and self.status() == other.status()

    def with_no_more_than(self, other: Self) -> Self:
        """This sheet, with no more uses, slots or rounds left than another copy of it has."""
        return self.but(counters=counters.capped_by(self.counters, other.counters))

    def _require_able_doer(self, action: Action, situation: Situation) -> None:
        """Whoever does it counts as they were when the dice were rolled."""
        does_it_themselves = self.terms(action).who == "owner"
        doer = (situation.target.when_rolled or self) if does_it_themselves else situation.actor
        if doer:
            doer.require_able(action.deed)

    @abstractmethod
    def _play(self, action: Action, situation: Situation, report: Report) -> "Sheet | None":
        """Apply one of the game's own rules, or give None if it has none for this action."""

    # The rules that are the same in every game.

    def play_shared(self, action: Action, report: Report) -> Self:
        match action:
            case SetCounter() | UseCounter() | RemoveCounter():
                return self.but(counters=counters.changed(self.counters, action, self.name, report))
            case Edit():
                return self._edit(action, report)
            case Update():
                return self._update(action, report)
            case AddCondition():
                return self._add_condition(action, report)
            case RemoveCondition():
                gone = conditions.find(self.conditions, action.name, self.name)
                report.head(f"is no longer {self.predicate(gone.name)}")
                return self.but(conditions=conditions.without(self.conditions, gone.name))
            case EndCast():
                return self.but(conditions=[one for one in self.conditions if one.cast != action.cast])
            case EndGrapple():
                return self._let_go(action.grappler, report)
            case EndTurn():
                return self._end_turn(report)
            case StartTurn():
                return self.begin_turn()
            case SourcesTurn():
                return self
            case LeaveFight():
                return self.leave_fight()
        raise self._no_such(action.kind)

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

    def _update(self, update: Update, report: Report) -> Self:
        sheet = self.updated_to(self.model_validate(update.values), update.unstated)
        report.head("is updated")
        if sheet.max_hp != self.max_hp:
            report.confide(f"Maximum HP: {self.max_hp} → {sheet.max_hp}")
        known = self.facts(gm=False)
        for heading, text in sheet.facts(gm=False).items():
            if known.get(heading) != text:
                report.confide(f"{heading}: {' · '.join(text.splitlines())}")
        for note in update.notes:
            report.confide(note)
        return sheet

    def updated_to(self, new: Self, unstated: Collection[str]) -> Self:
        """This sheet with the numbers that a newer copy states. Its damage, conditions and spent uses stay."""
        stated = {field: getattr(new, field) for field in self.editable if field not in unstated}
        maximum = self.max_hp if "max_hp" in unstated else new.max_hp
        renewed = counters.replaced_by(self.counters, new.counters)
        return self.but(**stated, counters=renewed, max_hp=maximum, hp=self.hp_out_of(maximum))

    def tell_changes(self, before: Self, fields: tuple[str, ...], report: Report) -> None:
        for field in fields:
            old, new = getattr(before, field), getattr(self, field)
            if old != new:
                report.confide(f"{field}: {'default' if old is None else _shown(old)} → {_shown(new)}")

    def begin_rest(self, rest: Rest, situation: Situation, report: Report) -> Self:
        self.require_alive()
        if situation.target.in_fight:
            raise Unable(f"{self.name} is in a fight and cannot rest. The GM ends it with /fight end.")
        held = conditions.without(conditions.after_minutes(self.conditions, rest.hours * 60), *self.ends_with_fight)
        held = conditions.without_dependants(conditions.worked_free(held))
        for condition in self.conditions:
            if not conditions.named(held, condition.name):
                report.tell(f"No longer {self.predicate(condition.name)}.")
        report.head(_REST_HEADLINES.get(rest.length, f"waits {rest.hours} h"))
        return self.but(conditions=held, counters=counters.refilled(self.counters, rest, report))


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return str(value)


def roll_damage(hit: Damage, situation: Situation, report: Report, *, crit: bool) -> int:
    """The damage in a game where types make no difference, so that it is halved as a whole."""
    if not hit.half or len(hit.amount.types) < 2:
        return sum(roll_parts(hit, situation.dice, report, crit=crit).values())
    whole = sum(roll_parts(hit.but(half=False), situation.dice, report, crit=crit).values())
    report.show(f"\n{whole} in all, halved to {whole // 2}")
    report.for_players = f"is hit for {whole // 2} damage"
    return whole // 2
