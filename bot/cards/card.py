"""The parts of a message, as plain values that the poster turns into Discord's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.journal.past.recap import Recap
from rules.core import limits
from rules.core.refusal import Refused

NEUTRAL = 0x5865F2
SPENT = 0x80848E  # This grey marks what is over, closed or undone.

# Discord sets these limits: lengths of text, and how many options or buttons fit.
TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
CHOICES = 25
CHOICE = 100
RADIO = 10
FIELDS = 5
ROW = 5
ROWS = 5


@dataclass(frozen=True)
class Button:
    id: str
    label: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    is_a_ruling: bool = False


@dataclass(frozen=True)
class Menu:
    id: str
    placeholder: str
    options: dict[str, str]  # This maps each value to its label.
    several: bool = False


Row = list[Button] | Menu


@dataclass
class Embed:
    """All but the footer is Markdown, with users' text already escaped."""

    title: str = ""
    description: str = ""
    colour: int = NEUTRAL
    fields: dict[str, str] = field(default_factory=dict)
    footer: str = ""


@dataclass(frozen=True)
class Box:
    """A box is a form's field for text."""

    id: str
    label: str
    hint: str = ""
    required: bool = True
    filled: str = ""
    longest: int = limits.TEXT_LENGTH
    several_lines: bool = False


@dataclass(frozen=True)
class Choice:
    """A choice is a form's field with options. Radio buttons and ticks take one tap, and hold 2 to 10."""

    id: str
    label: str
    options: dict[str, str]
    style: Literal["radio", "ticks", "menu", "multiple"] = "radio"
    chosen: tuple[str, ...] = ()
    required: bool = True


@dataclass(frozen=True)
class Modal:
    id: str
    title: str
    fields: Sequence[Box | Choice]


@dataclass
class Card:
    embeds: list[Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    content: str = ""
    pings: Sequence[int] = ()
    private: bool = False
    in_place: bool = False  # The card replaces the message whose button was pressed.
    file: tuple[str, bytes] | None = None
    chart: Recap | None = None
    then: "Card | None" = None  # This follows as a second message, for the same reader.
    as_older: "Card | None" = None  # If it carries a turn's controls only for being the newest, this is it without.
    form: Modal | None = None  # This form opens in place of a message.
    campaign: int = 0  # The card's buttons belong to this campaign, wherever they are pressed.
    last_number: int = 0  # This was the server's newest entry when it was drawn.
    number: int = 0  # It is the card of this entry.
    waits: bool = False  # That entry waits for the GM.


def button_id(name: str, *numbers: int) -> str:
    """Join a name and its numbers into a button's id.

    Old messages keep their ids for years, so a name and the meaning of its numbers never change.
    """
    return ":".join(map(str, (name, *numbers)))


def in_rows(buttons: list[Button]) -> list[Row]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


class Offer(Refused):
    """An offer is a refusal with a button for what to do instead."""

    def __init__(self, message: str, button: Button, campaign: int) -> None:
        super().__init__(message)
        self.button = button
        self.campaign = campaign
