"""What can be done to a sheet in any game. Each game adds its own actions."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from rules.core import names
from rules.core.conditions import CAST_SEPARATOR, SURPRISED, TurnEdge, predicate
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import Ability
from rules.core.rolling.damage_types import DamageTypes
from rules.core.values import RENAMED_FIELDS, LazyValue, Positive, sparse, stored_as

State = Literal["conscious", "dying", "stable", "dead"]
Refill = Literal["short", "long", "never", "one"]  # With "one", a short rest gives one use back and a long rest all.


class Waits(IntEnum):
    """When a player's action waits for the GM to confirm it.

    A table chooses to confirm all actions, only the key ones, or none. An `ALL` action waits under the first choice,
    a `KEY` action under the first two, and an `ALWAYS` action under all three.
    """

    NEVER = 0
    ALL = 1
    KEY = 2
    ALWAYS = 3


Who = Literal["anyone", "owner", "gm"]


@dataclass(frozen=True)
class Terms:
    """Who may do an action, and when it waits for the GM."""

    who: Who
    waits: Waits = Waits.NEVER
    imposes: bool = False  # On a character who is not the player's own, it waits as damage does.
    effort: bool = False  # A player can do it for their own character only while that character can act.


class Action(LazyValue):
    """Something that is done to a sheet. A subclass's fields are stored, and its class variables describe its kind.

    Attributes:
        bookkeeping: It is no event in the story, so it is kept private for one of the GM's characters.
        rewrites_sheet: It changes the character themselves, and not any shape that they are in.
        answers: The kind of prompt that it settles, such as a death save that is due.
        follows: The kinds of action that must be applied first, if the same character has one waiting.
        harms: It is meant to hurt its targets.
        heading_says_all: The card's heading says all that each target's headline would.
        passes_time: Game time goes by, so it waits for any roll that would spare a target the cost of that.
        corrects: What it does to HP counts as neither harm nor healing.
        deed: If only a character who can act may do it, the words that follow "cannot" in the refusal.
    """

    if TYPE_CHECKING:

        @property
        def kind(self) -> str: ...

    bookkeeping: ClassVar[bool] = False
    rewrites_sheet: ClassVar[bool] = False
    answers: ClassVar[str | None] = None
    follows: ClassVar[tuple[str, ...]] = ()
    harms: ClassVar[bool] = False
    heading_says_all: ClassVar[bool] = False
    passes_time: ClassVar[bool] = False
    corrects: ClassVar[bool] = False
    deed: ClassVar[str] = ""

    def terms(self) -> Terms:
        return Terms("gm")

    @property
    def is_harmful(self) -> bool:
        return self.harms

    @property
    def needs_a_verdict(self) -> bool:
        """Whether it waits for the GM whoever does it, to be confirmed as a hit or rejected as a miss."""
        return False

    @property
    def takes_effort(self) -> bool:
        """Whether only a character who can act may do it."""
        return bool(self.deed)

    @property
    def is_on_self(self) -> bool:
        """Whether its one target is its actor, whoever was named."""
        return False

    @property
    def tells_of_sheet(self) -> bool:
        """Whether its options say more about a target's sheet than players may know of an enemy's."""
        return self.bookkeeping

    def slot(self) -> str | None:
        """A key that prevents rerolls. For one actor and target, only one action with each key can be waiting."""
        return self.kind

    def again(self) -> "Action | None":
        """What one tap on Again does, if that is offered."""
        return None

    @property
    def secret(self) -> bool:
        """Whether only its actor and the GM may know of it."""
        return False

    @property
    def tells_result(self) -> bool:
        """Whether it follows from a roll, and would give away what that roll does to an enemy while it still waits."""
        return False

    @property
    def subject(self) -> str:
        """If it follows from another action, its dice are stored under this."""
        return self.kind

    @property
    def made_with(self) -> str:
        """The weapon, or the like, that the Again button names."""
        return ""

    def for_everyone_else(self) -> "Action | None":
        """What it does to every character who is not its target."""
        return None

    def doing(self, actor: str) -> str:
        """The opening words of a card about several blows of one action."""
        return f"{actor} attacks"

    def with_amount(self, amount: Amount) -> "Action":
        raise Refused("Only damage, attacks and healing have an amount. Give target, or neither to take it out.")

    def heading(self, whom: str, actor: str) -> str:
        """The title of a card about several targets. `whom` names them, and `actor` names the actor."""
        return f"{whom}: {self.kind.replace('_', ' ')}"


class Damage(Action):
    kind: Literal["damage"] = "damage"
    amount: Amount
    crit: bool = False
    close: bool = False
    half: bool = False
    save: Ability | None = None
    dc: int = 0
    ignore_dr: bool = False
    qualities: tuple[str, ...] = ()  # Being magical or silvered gets it past some defences.
    knocks_out: bool = sparse(False)
    leaves_one: bool = sparse(False)  # It cannot take the last hit point.
    condition: str = sparse("")  # Whoever fails the save is given this.
    harms = True

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are hit"

    def in_words_of(self, types: DamageTypes) -> "Damage":
        """The same hit, with its types as the target's game names them."""
        amount = self.amount.resolved(types)
        return self if amount is self.amount else self.but(amount=amount)

    def with_amount(self, amount: Amount) -> "Damage":
        return self.but(amount=amount.in_place_of(self.amount))

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALL)

    def slot(self) -> None:
        return None


class Heal(Action):
    kind: Literal["heal"] = "heal"
    amount: Amount | None = None
    source: str | None = None
    roll: int | None = None
    cures: str | None = None
    deed = "help anyone"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are healed"

    def with_amount(self, amount: Amount) -> "Heal":
        if amount.types:
            raise Refused(f"Healing has no damage type. Leave out {amount.types[0]}, or use /damage.")
        return self.but(amount=amount, roll=None)

    @property
    def tells_of_sheet(self) -> bool:
        return bool(self.cures)

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALWAYS if self.cures else Waits.ALL)


class Rest(Action):
    kind: Literal["rest"] = "rest"
    length: Literal["short", "long", "sleepless", "wait"]
    hours: int
    hit_dice: int = 0
    rolls: tuple[int, ...] = ()
    called_by_gm: bool = False
    passes_time = True
    heading_says_all = True

    def heading(self, whom: str, actor: str) -> str:
        return self.title

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    @property
    def tells_of_sheet(self) -> bool:
        return bool(self.hit_dice)

    @property
    def title(self) -> str:
        titles = {"short": "Short rest", "long": "Long rest", "sleepless": "Sleepless night"}
        return titles.get(self.length, f"Waiting {self.hours} h")


class Edit(Action):
    kind: Literal["edit"] = "edit"
    name: str | None = None
    numbers: dict[str, int | tuple[str, ...]] = {}  # noqa: RUF012 (pydantic copies it)
    player: int | None = None
    bookkeeping = rewrites_sheet = True

    def terms(self) -> Terms:
        if self.player:
            return Terms("gm")
        if self.numbers:
            return Terms("owner", Waits.KEY)
        return Terms("owner")

    def slot(self) -> str:
        return f"edit {sorted(self.numbers)}"


class Update(Action):
    """A sheet takes its numbers from a newer copy, and keeps what has happened to it in play."""

    kind: Literal["update"] = "update"
    values: dict[str, Any]  # This is the newer sheet, as it would be stored.
    unstated: tuple[str, ...] = ()  # It has only a default for each of these options of /create.
    notes: tuple[str, ...] = ()
    bookkeeping = rewrites_sheet = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)


class Correct(Action):
    """The GM's correction: it triggers no rule."""

    kind: Literal["correct"] = "correct"
    hp: int | None = None
    max_hp: int | None = None
    state: State | None = None
    tracks: dict[str, int | str] = {}  # noqa: RUF012 (pydantic copies it)
    reason: str = ""
    bookkeeping = True
    corrects = True


class Delete(Action):
    kind: Literal["delete"] = "delete"
    bookkeeping = True

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are deleted"

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)


class Conceal(Action):
    """Hides a GM's character from the players, or reveals it."""

    model_config = RENAMED_FIELDS

    kind: Literal["conceal"] = "conceal"
    hidden: bool = stored_as("unseen")

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are hidden" if self.hidden else f"{whom} appear"


class SetCounter(Action):
    kind: Literal["set_counter"] = "set_counter"
    name: str
    max: Positive
    refill: Refill | None = None
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"counter {self.name}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} have {self.name}"


class UseCounter(Action):
    kind: Literal["use_counter"] = "use_counter"
    name: str
    count: Positive = 1
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", effort=True)


class RemoveCounter(Action):
    kind: Literal["remove_counter"] = "remove_counter"
    name: str
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)


class AddCondition(Action):
    kind: Literal["add_condition"] = "add_condition"
    name: str
    rounds: int | None = None
    does: str = sparse("")  # These are rules, in the notation of the 5E games.
    source: int = sparse(0)  # This is the id of whoever was named as giving it.

    def terms(self) -> Terms:
        costs_a_turn = names.key(self.name) == names.key(SURPRISED)
        return Terms("anyone", imposes=costs_a_turn)

    def slot(self) -> str:
        return f"condition {names.key(self.name)}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are {predicate(self.name)}"


class RemoveCondition(Action):
    kind: Literal["remove_condition"] = "remove_condition"
    name: str

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are no longer {predicate(self.name)}"


class RollInitiative(Action):
    kind: Literal["roll_initiative"] = "roll_initiative"


class BeginFight(Action):
    """It comes after each joining before round 1, so it must do nothing a second time."""

    kind: Literal["begin_fight"] = "begin_fight"


class StartTurn(Action):
    kind: Literal["start_turn"] = "start_turn"


class EndTurn(Action):
    kind: Literal["end_turn"] = "end_turn"


class SourcesTurn(Action):
    """The start or end of the turn of a character who gave the target a condition."""

    kind: Literal["sources_turn"] = "sources_turn"
    source: int
    at: TurnEdge


class EndCast(Action):
    """The end of a casting that its caster no longer sustains."""

    kind: Literal["end_cast"] = "end_cast"
    cast: str

    @property
    def spell(self) -> str:
        return self.cast.rsplit(CAST_SEPARATOR, 2)[0]


class EndTie(Action):
    """The end of a condition that its source no longer keeps up, such as a grapple."""

    kind: Literal["end_tie"] = "end_tie"
    name: str
    source: int


class LeaveFight(Action):
    kind: Literal["leave_fight"] = "leave_fight"


# These can be stored as a journal entry of their own, in any game. The others only happen as part of the turn order.
STORED: tuple[type[Action], ...] = (
    Damage,
    Heal,
    Rest,
    Edit,
    Update,
    Correct,
    Delete,
    AddCondition,
    RemoveCondition,
    Conceal,
    SetCounter,
    UseCounter,
    RemoveCounter,
)
