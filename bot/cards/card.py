from dataclasses import dataclass, field
from typing import Literal

from bot.journal.recap import Recap

NEUTRAL = 0x5865F2
SPENT = 0x80848E

# Discord's limits.
TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
CHOICES = 25
CHOICE = 100


@dataclass(frozen=True)
class Button:
    id: str
    label: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class Menu:
    id: str
    placeholder: str
    options: dict[str, str]  # Labels by value.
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


@dataclass
class Card:
    embeds: list[Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    content: str = ""
    ping: int = 0
    private: bool = False
    in_place: bool = False  # Replaces the message whose button was pressed.
    file: tuple[str, bytes] | None = None
    chart: Recap | None = None
    then: "Card | None" = None  # A second message, for the same reader.


def button_id(name: str, *numbers: int) -> str:
    """Old messages keep their ids for years, so a name and the meaning of its numbers never change."""
    return ":".join(map(str, (name, *numbers)))
