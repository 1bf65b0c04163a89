"""The present state of a server and its campaigns."""

from typing import Literal

from pydantic import ConfigDict, Field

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
FORMER_MEMBER = Person(id=0, name="a former member")


class Settings(House):
    role: int | None = None
    confirm: Literal["all", "key", "off"] = Field(
        "all", description="Which players' actions wait for the GM: all, the key ones, or none"
    )
    turn_hours: int = Field(
        0, ge=0, le=MOST_TURN_HOURS, description="Hours until a player's turn passes by itself; 0 is off"
    )
    screen: int | None = None


class Server(Value):
    """The counters that its campaigns share, so that no old button means something new."""

    model_config = ConfigDict(extra="ignore")  # Version 1 kept the one campaign here too.

    last_id: int = 0
    last_campaign: int = 0
    erased_up_to: int = 0  # Entry numbers go on from here.
    erased_down_to: int = 0


class Absence(Value):
    until: float
    deputy: int = 0


class Campaign(Value):
    name: str = ""
    gms: tuple[int, ...] = ()  # Members and roles.
    settings: Settings = Settings()
    last_gm: int = 0
    current: dict[int, int] = Field(default_factory=dict)  # Each member's chosen character.
    players: dict[int, str] = Field(default_factory=dict)  # The name of each, for a target typed as @Sam.
    away: dict[int, Absence] = Field(default_factory=dict)
    screen_card: int = 0
    tipped: tuple[int, ...] = ()  # The GMs who have had the tip that comes with a first fight.
    # For each channel played in, whether each role or member that it names could view it at the time.
    audiences: dict[int, dict[int, bool]] = Field(default_factory=dict)
    erased_at: int = 0  # The moment up to which its entries no longer count.

    def plays(self, member: int, character: "Character") -> bool:
        """Whether a member is a character's owner, or their deputy."""
        absence = self.away.get(character.owner)
        return bool(character.owner and member) and member in (character.owner, absence and absence.deputy)


class Character(Value):
    id: int
    sheet: AnySheet
    owner: int = 0
    stamp: int = 0  # The last entry to change it.
    prompt: int | None = None  # The entry whose card asks for what the sheet is owed.
    unseen: bool = False  # To players it does not exist.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def npc(self) -> bool:
        """Whether it is one of the GM's characters, whose numbers players never see."""
        return self.sheet.npc

    @property
    def hidden(self) -> bool:
        """The released name for `npc`."""
        return self.npc


class Encounter(Value):
    name: str
    sheets: tuple[AnySheet, ...]
    unseen: tuple[int, ...] = ()  # The places in `sheets` of those who are hidden from players.

    @property
    def members(self) -> list[Character]:
        """Each as a character that has yet to be given an id."""
        return [Character(id=0, sheet=sheet, unseen=at in self.unseen) for at, sheet in enumerate(self.sheets)]


class Clock(Value):
    remind_at: float | None = None
    deadline: float | None = None
    paused: Literal["", "idle", "gm"] = ""
    passes: int = 0  # Turns passed since a person last acted.
    reminder: int = 0  # The entry that has to be delivered before the turn can pass,
    unheard: bool = False  # and whether a deadline has come without that.


class Fight(Value):
    channel: int
    gm: int
    board: int  # The entry that started it, whose card is the board.
    order: Order = Order()
    turn: int = 0  # The entry that started the current turn.
    stamp: int = 0
    clock: Clock = Clock()
