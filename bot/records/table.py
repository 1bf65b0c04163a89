"""The present state of a server and its campaigns."""

from typing import Literal

from pydantic import ConfigDict, Field

from rules.core.game import WeaponOptions
from rules.core.house import House
from rules.core.order import Order, Place
from rules.core.values import RENAMED_FIELDS, Value, sparse, stored_as
from rules.games import AnySheet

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
    erased_up_to: int = 0  # Entry numbers go up from here, even though the entries have been erased.
    erased_down_to: int = 0  # Secret entries' numbers go down from here.


class Absence(Value):
    until: float
    deputy: int = 0


class Campaign(Value):
    """All of a campaign but its characters, fights, encounters and entries.

    Attributes:
        gms: The ids of the members and roles that run it.
        current: The id of each member's chosen character.
        players: The name of each member, for a target typed as @Sam.
        tipped: The GMs who have had the tip that comes with a first fight.
        audiences: For each channel played in, whether each role or member that it names could view it at the time.
        erased_at: The moment up to which its entries no longer count.
        reserved: The moments to come that no entry may take, since a spell that was cast elsewhere has each as its key.
    """

    name: str = ""
    gms: tuple[int, ...] = ()
    settings: Settings = Settings()
    last_gm: int = 0
    current: dict[int, int] = Field(default_factory=dict)
    players: dict[int, str] = Field(default_factory=dict)
    away: dict[int, Absence] = Field(default_factory=dict)
    screen_card: int = 0
    tipped: tuple[int, ...] = ()
    audiences: dict[int, dict[int, bool]] = Field(default_factory=dict)
    erased_at: int = 0
    reserved: tuple[int, ...] = sparse(())

    def plays(self, member: int, character: "Character") -> bool:
        """Return whether a member is a character's owner, or that owner's deputy."""
        if not (character.owner and member):
            return False
        if member == character.owner:
            return True
        absence = self.away.get(character.owner)
        return absence is not None and member == absence.deputy


class Character(Value):
    model_config = RENAMED_FIELDS

    id: int
    sheet: AnySheet
    owner: int = 0
    # This is the number of the last entry to change the character.
    last_entry: int = stored_as("stamp", default=0)
    prompt: int | None = None  # The card of this entry asks for what the sheet is owed.
    # To players, a hidden character does not exist.
    hidden: bool = stored_as("unseen", default=False)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def npc(self) -> bool:
        """Whether it is one of the GM's characters, whose numbers players never see."""
        return self.sheet.npc

    @property
    def is_of_the_party(self) -> bool:
        return not (self.npc or self.sheet.is_summoned)


Shelf = Literal["encounter", "monster", "weapon", "feature", "hidden feature"]


class Template(Value):
    """A kind of monster, a weapon or a feature, in the library. Its pasted text is kept here alone, and on no sheet."""

    shelf: Shelf
    name: str
    summary: str
    sheet: AnySheet | None = None
    texts: dict[str, str] = Field(default_factory=dict)
    options: WeaponOptions = sparse({})


class Encounter(Value):
    model_config = RENAMED_FIELDS

    name: str
    sheets: tuple[AnySheet, ...]
    # The sheets at these indexes are hidden from players.
    hidden: tuple[int, ...] = stored_as("unseen", default=())

    @property
    def shelf(self) -> Shelf:
        return "encounter"

    @property
    def members(self) -> list[Character]:
        """Each sheet, as a character that has yet to be given an id."""
        return [Character(id=0, sheet=sheet, hidden=index in self.hidden) for index, sheet in enumerate(self.sheets)]


class Clock(Value):
    """A fight's play-by-post timer.

    Attributes:
        passes: How many turns have passed by themselves since a person last acted.
        reminder: The number of the entry that has to be delivered before the turn can pass.
        unheard: Whether a deadline has come while that reminder was still undelivered.
    """

    remind_at: float | None = None
    deadline: float | None = None
    paused: Literal["", "idle", "gm"] = ""
    passes: int = 0
    reminder: int = 0
    unheard: bool = False


class HiddenTurn(Value):
    """A turn of hidden characters at which a fight waits. To players, the turn before it is still going on."""

    entry: int  # This secret entry began it.
    seen_round: int
    seen_turn: Place | None
    seen_sharing: tuple[int, ...]


class Fight(Value):
    model_config = RENAMED_FIELDS

    channel: int
    gm: int
    board: int  # This entry started the fight, and its card is the board.
    order: Order = Order()
    turn: int = 0  # This entry started the last turn that had a card.
    # This entry was the last to change the fight.
    last_entry: int = stored_as("stamp", default=0)
    clock: Clock = Clock()
    surprised: tuple[int, ...] = sparse(())  # These were surprised at its start, and may never join it.
    hidden_turn: HiddenTurn | None = sparse(None)
    # These had a turn go by while they were hidden, in this round. The GM can play it until their next.
    unplayed: dict[int, int] = sparse({})

    @property
    def turn_id(self) -> int:
        """The number of the entry that started the current turn or, before the first, the fight."""
        return self.hidden_turn.entry if self.hidden_turn else self.turn or self.board
