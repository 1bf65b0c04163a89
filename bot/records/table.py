"""The present state of one server's game."""

from typing import Literal

from pydantic import Field

from rules.games import AnySheet
from rules.house import House
from rules.order import Order
from rules.values import Value

MOST_TURN_HOURS = 720


class Person(Value):
    id: int
    name: str
    gm: bool = False


NOBODY = Person(id=0, name="")


class Settings(House):
    role: int | None = None
    confirm: Literal["all", "key", "off"] = Field(
        "all", description="Which players' actions wait for the GM: all, the key ones, or none"
    )
    turn_hours: int = Field(
        0, ge=0, le=MOST_TURN_HOURS, description="Hours until a player's turn passes by itself; 0 is off"
    )


class Server(Value):
    settings: Settings = Settings()
    last_gm: int = 0
    current: dict[int, int] = Field(default_factory=dict)  # Each member's chosen character.
    last_id: int = 0
    erased_up_to: int = 0  # Entry numbers go on from here, so that no old button means something new.


class Character(Value):
    id: int
    sheet: AnySheet
    owner: int = 0
    stamp: int = 0  # The last entry to change it.
    prompt: int | None = None  # The entry whose card asks for what the sheet is owed.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def hidden(self) -> bool:
        return self.sheet.hidden


class Clock(Value):
    remind_at: float | None = None
    deadline: float | None = None
    paused: Literal["", "idle", "gm"] = ""
    passes: int = 0  # Turns passed since a person last acted.


class Fight(Value):
    channel: int
    gm: int
    board: int  # The entry that started it, whose card is the board.
    order: Order = Order()
    turn: int = 0  # The entry that started the current turn.
    stamp: int = 0
    clock: Clock = Clock()
