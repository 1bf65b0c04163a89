"""What a sheet says about itself, in a shape that cards can draw for any game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core.values import Value

# An action is taken on its character's turn, after another's, or on the turn of their lair.
Occasion = Literal["turn", "legendary", "lair"]


@dataclass(frozen=True)
class Shade:
    severity: int
    colour: int
    emoji: str


GREEN = Shade(0, 0x2ECC71, "🟢")
YELLOW = Shade(1, 0xF1C40F, "🟡")
ORANGE = Shade(2, 0xE67E22, "🟠")
RED = Shade(3, 0xE74C3C, "🔴")
BLACK = Shade(4, 0x010101, "⚫")  # Discord reads 0 as "no colour".


class Status(NamedTuple):
    shade: Shade
    word: str
    label: str
    meaning: str = ""
    marks: tuple[str, ...] = ()  # These are short enough to share one line of the board.
    background: tuple[str, ...] = ()  # A card shows these of the marks only if it has changed them.
    warnings: tuple[str, ...] = ()
    danger: str = ""  # This says why the character cannot be left alone, as it follows "is still".
    failures: int = 0


class Answer(Value):
    id: str
    label: str
    harms: bool = Field(False, exclude=True)
    needs_a_patient: bool = Field(False, exclude=True)  # It is offered only while an ally would gain by it.


@dataclass(frozen=True)
class Moves:
    """What a character can do from the turn card, with no typing."""

    buttons: tuple[Answer, ...] = ()
    menu: Answer | None = None
    choices: tuple[Answer, ...] = ()
    between_turns: tuple[Answer, ...] = ()  # The GM's view has these while it is someone else's turn.


@dataclass(frozen=True)
class AttackChoices:
    """What the Attack form offers, as labels by id. One mode is picked, and any number of extras."""

    modes: Mapping[str, str]
    extras: Mapping[str, str]
    aims: Mapping[str, str] = field(default_factory=dict)  # At most one of these is picked, as one more extra.


@dataclass(frozen=True)
class Question:
    """A choice that a feature offers. Each option is the name of a feature to give, with its label."""

    title: str
    options: Mapping[str, str]


class Owed(Value):
    """Something that a sheet is waiting for. It is shown as a prompt for as long as it is owed."""

    kind: str
    title: str
    lines: tuple[str, ...] = ()
    count: int = 1
    of_gm: bool = False
    optional: bool = False
    buttons: tuple[Answer, ...] = ()
    menu: Answer | None = None
    choices: tuple[Answer, ...] = ()
