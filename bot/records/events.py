"""What an entry says happened. With its dice and house rules, an event is enough to play it again."""

import operator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.core.features import Definition
from rules.core.game import WeaponOptions
from rules.core.report import Response
from rules.core.rolling.amount import Amount
from rules.core.values import RENAMED_FIELDS, Value, stored_as
from rules.games import AnyAction, AnySheet


class Event(Value):
    type: str
    logged: ClassVar[bool] = True
    final: ClassVar[bool] = False  # A final event cannot be undone.
    rewrites: ClassVar[bool] = False  # An event that rewrites history is no part of the story.
    call: ClassVar[str] = ""  # The card says this to those whom it pings.

    @property
    def kind(self) -> str:
        return self.type

    def heading(self, whom: str, actor: str) -> str:
        """The title of a card about several characters."""
        return whom


class Share(Value):
    """One character's part in a group's attack."""

    actor: int
    action: AnyAction


class Request(Event):
    """An action on sheets. For a group, `actor` and `action` are those of its first share."""

    model_config = RENAMED_FIELDS

    type: Literal["request"] = "request"
    action: AnyAction
    targets: tuple[int, ...]
    actor: int | None = stored_as("helper", default=None)
    group: tuple[Share, ...] = Field((), exclude_if=operator.not_)
    # It was made by one of a group who each have an entry of their own. Again repeats the whole of that.
    part_of: "Request | None" = Field(None, exclude_if=operator.not_)
    out_of_turn: bool = Field(False, exclude_if=operator.not_)  # It is an attack that was not its actor's to make.
    between_turns: bool = Field(False, exclude_if=operator.not_)  # Its actor was in a fight, in another's turn.
    notes: tuple[str, ...] = Field((), exclude_if=operator.not_)  # These tell of what was typed and not used.
    newcomers: tuple[int, ...] = Field((), exclude_if=operator.not_)  # Whatever it summons has these ids.
    # In a fight, these are the `turn_id` and the round in which it was made.
    made_in: tuple[int, int] | None = Field(None, exclude_if=operator.not_)

    @property
    def kind(self) -> str:
        return self.action.kind

    @property
    def actors(self) -> list[int]:
        if self.group:
            return [share.actor for share in self.group]
        return [self.actor] if self.actor else []

    def with_amount(self, amount: Amount) -> "Request":
        group = [share.but(action=share.action.with_amount(amount)) for share in self.group]
        return self.but(action=self.action.with_amount(amount), group=group)

    def heading(self, whom: str, actor: str) -> str:
        return f"{actor} attack {whom}" if self.group else self.action.heading(whom, actor)


class Newcomer(Value):
    """A character to make from a form's options, or to take in whole."""

    model_config = RENAMED_FIELDS

    id: int
    name: str
    form: str = ""
    options: dict[str, Any] = Field(default_factory=dict)
    hp: Amount | None = None
    weapons: tuple[WeaponOptions, ...] = Field((), exclude_if=operator.not_)
    definitions: tuple[Definition, ...] = Field((), exclude_if=operator.not_)
    sheet: AnySheet | None = None
    owner: int = 0
    hidden: bool = stored_as("unseen", default=False)
    where: str = ""  # A refusal cites this place in an imported file.


class Admit(Event):
    type: Literal["create", "import", "load", "move_in"] = "create"
    newcomers: tuple[Newcomer, ...] = ()

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are ready"


class Depart(Event):
    """Characters go to the library or to another campaign, or with a member who is forgotten."""

    type: Literal["shelve", "move_out", "delete"] = "delete"
    targets: tuple[int, ...] = ()


class Join(Event):
    type: Literal["join"] = "join"
    targets: tuple[int, ...] = ()
    initiative: int | None = None
    together: bool = False

    def heading(self, whom: str, actor: str) -> str:
        return f"Initiative for {whom}"


class StartFight(Event):
    type: Literal["fight_start"] = "fight_start"
    newcomers: tuple[Newcomer, ...] = ()
    joins: tuple[Join, ...] = ()
    surprised: tuple[int, ...] = ()


class Advance(Event):
    """The turn ends, and the next one starts."""

    type: Literal["turn"] = "turn"
    away: tuple[int, ...] = ()  # These characters' turns pass at once.
    waits_if_hidden: bool = Field(False, exclude_if=operator.not_)  # Otherwise a hidden turn passes at once too.
    call = "it's your turn."


class EndPart(Event):
    """Some of those who share a turn are done."""

    type: Literal["part"] = "part"
    targets: tuple[int, ...]

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are done"


class Remove(Event):
    type: Literal["remove"] = "remove"
    targets: tuple[int, ...] = ()

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} leave the fight"


class EndFight(Event):
    type: Literal["fight_end"] = "fight_end"
    waiting: tuple[int, ...] = ()  # These rolls were made in the fight, and had no ruling when it ended.
    defeated: tuple[int, ...] = ()


class PlainRoll(Event):
    """Plain dice, which touch no sheet."""

    type: Literal["roll"] = "roll"
    amount: Amount | None = None
    label: str = ""
    times: int = 1
    by: int | None = None
    test: str = ""
    secret: bool = False
    final = True


class Undo(Event):
    type: Literal["undo"] = "undo"
    number: int = 0
    final = rewrites = True
    call = "it's your turn again."


class Fix(Event):
    """A correction to an earlier entry. With nothing but a number, that entry is taken out.

    With `reorders`, that entry took effect late, and all that has taken effect since it was made is put in the order in
    which it was made.
    """

    type: Literal["fix"] = "fix"
    number: int
    targets: tuple[int, ...] = ()
    amount: Amount | None = None
    response: Response | None = Field(None, exclude_if=operator.not_)
    reorders: bool = Field(False, exclude_if=operator.not_)

    rewrites = True

    @property
    def takes_out(self) -> bool:
        return not (self.targets or self.amount or self.response or self.reorders)


class Amend(Event):
    """A response to a roll that still waits. That roll's own entry keeps it, and plays it."""

    type: Literal["amend"] = "amend"
    number: int
    response: Response


class Remark(Event):
    """Something done that changes no sheet."""

    final = True


class Notice(Event):
    """A card that is no action: it is not in the log, and there is nothing to undo."""

    logged = False
    final = True


class Pause(Remark):
    type: Literal["pause"] = "pause"
    call = "the table has gone quiet."


class Resume(Remark):
    type: Literal["resume"] = "resume"
    call = "it's your turn."


class Away(Remark):
    type: Literal["away"] = "away"
    call = "you are their deputy."


class Aftereffects(Remark):
    """What an entry that players cannot read has done to characters whom they can see."""

    type: Literal["tidings"] = "tidings"

    def heading(self, whom: str, actor: str) -> str:
        return f"Something changes for {whom}"


class Ask(Notice):
    type: Literal["prompt"] = "prompt"
    call = "this is yours to decide."


class Reminder(Notice):
    type: Literal["reminder"] = "reminder"
    call = "it's still your turn."


class Nudge(Notice):
    type: Literal["inbox"] = "inbox"
    call = "the table is waiting for you."


class Hold(Notice):
    """Stands in for the next turn, until the GM has ruled on the rolls that it would overtake."""

    type: Literal["hold"] = "hold"
    turn: int
    ending: tuple[int, ...]
    unpaid: bool = False  # Those who are ending have yet to roll what is due, such as a death save.


class Summary(Notice):
    type: Literal["recap"] = "recap"


class Screen(Notice):
    type: Literal["screen"] = "screen"


class Proposal(Notice):
    """A fix that has been previewed. It keeps the dice that the preview rolled."""

    type: Literal["proposal"] = "proposal"
    fix: Fix


AnyEvent = Annotated[
    Request
    | Admit
    | Depart
    | Join
    | StartFight
    | Advance
    | EndPart
    | Remove
    | EndFight
    | PlainRoll
    | Undo
    | Fix
    | Amend
    | Pause
    | Resume
    | Away
    | Aftereffects
    | Ask
    | Reminder
    | Nudge
    | Hold
    | Summary
    | Screen
    | Proposal,
    Field(discriminator="type"),
]
