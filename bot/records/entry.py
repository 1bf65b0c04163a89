"""An entry is an event with its dice, what it came to, the GM's ruling on it, and where its card is."""

import operator
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, model_validator

from bot.records import version_1
from bot.records.events import Advance, AnyEvent, Fix, PlainRoll, Request, Screen
from bot.records.report import StoredReport
from bot.records.table import Character, Encounter, Fight, Person, Settings, Shelf, Template
from rules.core.house import RULES_VERSION, House
from rules.core.report import Response
from rules.core.rolling.dice import BEHIND_THE_SCREEN
from rules.core.status import Owed
from rules.core.values import RENAMED_FIELDS, Value, stored_as
from rules.games import AnySheet

EntryState = Literal["waiting", "held", "applied", "rejected", "void", "withdrawn", "undone", "removed"]
Hook = Literal["start", "end", "leave", "surprise", "initiative", "begin"]
RolledOn = dict[int, dict[int, AnySheet]]  # The keys are a roll's number, and then a character's id.


class StoryPlace(NamedTuple):
    """Entries change the sheets in this order."""

    moment: int
    made: int


class Effect(Value):
    before: Character | None
    after: Character | None
    report: StoredReport
    aside: bool = False  # The character is no target, but changed along the way, as when a medic uses up a bandage.

    @property
    def character(self) -> Character:
        character = self.after or self.before
        assert character
        return character

    @property
    def kills(self) -> bool:
        return self.before is not None and not self.before.sheet.dead and self.character.sheet.dead


class FightChange(Value):
    channel: int
    before: Fight | None
    after: Fight | None


class LibraryChange(Value):
    name: str
    before: Encounter | Template | None
    after: Encounter | Template | None

    @property
    def shelf(self) -> Shelf:
        item = self.after or self.before
        assert item
        return item.shelf


class Prompt(Value):
    model_config = RENAMED_FIELDS

    card: int
    character: int
    sheet: AnySheet
    owed: Owed
    rolled: int = 0  # This many answers have been rolled, and wait for the GM.
    closed: str = ""  # This is empty while the prompt is open, and then says why it closed.
    hidden: bool = stored_as("unseen", default=False)

    @property
    def asking(self) -> bool:
        return not self.closed and self.owed.count > self.rolled


class Turn(Value):
    """A turn as it was when its card was made. While the turn lasts, the card shows the fight as it is now."""

    entry: int
    round: int
    name: str
    then: str = ""
    deadline: float | None = None

    @property
    def title(self) -> str:
        """The round and whose turn it is. There is no name if whoever is acting has been hidden since."""
        return f"Round {self.round}: {self.name}'s turn" if self.name else f"Round {self.round}"

    @property
    def title_of_reminder(self) -> str:
        return f"Round {self.round}: still {self.name}'s turn" if self.name else self.title


class Use(Value):
    """What one of a group used, which the report on a target of several of them cannot say."""

    used: str | None
    rounds: int | None


class Changeable(BaseModel):
    """A record that the journal changes in place, some twenty times for each command."""

    # pydantic's own is several times slower, since it notes which fields have been set. Nothing here asks that.
    __setattr__ = object.__setattr__


class Result(Changeable):
    """What an event came to, or would. Its text is for anyone who may see the entry, except `secrets`."""

    model_config = RENAMED_FIELDS

    effects: list[Effect] = Field(default_factory=list)
    fights: list[FightChange] = Field(default_factory=list)
    hooks: list[tuple[int, Hook]] = Field(default_factory=list)  # Each says what the turn order did to whom.
    title: str = ""
    lines: list[str] = Field(default_factory=list)
    secrets: list[str] = Field(default_factory=list)
    lapsed: str = ""  # If a fix has left the entry only hidden targets, players see it as void under this title.
    actor: str = stored_as("helper", default="")
    uses: dict[int, Use] = Field(default_factory=dict, exclude_if=operator.not_)
    turn: Turn | None = None
    versions: list["Version"] = Field(default_factory=list)  # A fix rewrites these earlier entries.
    # A fix, or a roll that is confirmed late, says that each roll that still waits was rolled on these sheets. Once it
    # is applied, these are the sheets that the roll had before.
    rolled_on: RolledOn = Field(default_factory=dict)


class Ruling(Changeable):
    """Whether an entry has taken effect, and who or what decided that.

    Attributes:
        why: The reason that the entry is void.
        queued: Whether it needs no ruling itself, but must follow an earlier roll that does.
        held_by: The numbers of the waiting rolls that hold it up.
        voided: The numbers of the waiting entries that it made impossible.
        voided_a_roll: Whether any entry in `voided` had dice that players had seen.
        fixed_by: The number of the last fix to rewrite it.
        only_answered: Each fix that rewrote it was an answer to a roll, and none was the GM's correction.
        only_moved: Each fix that rewrote it only put things in order, and its dice came to the same.
    """

    state: EntryState = "applied"
    confirmed_by: Person | None = None
    closed_by: Person | None = None
    why: str = ""
    queued: bool = False
    held_by: list[int] = Field(default_factory=list)
    reminded: bool = False
    voided: list[int] = Field(default_factory=list)
    voided_a_roll: bool = False
    fixed_by: int = 0
    only_answered: bool = Field(False, exclude_if=operator.not_)
    only_moved: bool = Field(False, exclude_if=operator.not_)


class Version(Changeable):
    """An entry as a fix left it. Once the fix is applied, this is the entry as it was before."""

    model_config = RENAMED_FIELDS

    number: int
    event: AnyEvent
    moment: int = 0  # The first three releases left this out.
    counts_from: int = Field(0, exclude_if=operator.not_)
    dice: dict[str, list[int]]
    when_rolled: dict[int, AnySheet] = stored_as("stood")
    responses: tuple[Response, ...] = Field((), exclude_if=operator.not_)
    result: Result
    ruling: Ruling


class Delivery(Changeable):
    pings: list[int] = Field(default_factory=list)
    buttons: bool = False  # The card has Confirm and Reject buttons where the bot may not add reactions.
    echoes: list[int] = Field(default_factory=list)  # These later cards repeat this card's prompt.

    # The fields below are stored in columns of their own, so that they change without the entry being written again.
    message: int | None = Field(None, exclude=True)
    revision: int = Field(1, exclude=True)
    shown: int = Field(0, exclude=True)
    digest: int | None = Field(None, exclude=True)  # This is a hash of the card as it was last shown.


class Entry(Changeable):
    model_config = RENAMED_FIELDS

    number: int  # An entry that players must not know of has a number below 0, so that they see no gap.
    event: AnyEvent
    channel: int
    member: Person = stored_as("actor")
    at: float
    made: int  # This is its place in the campaign's order of events when it was made.
    moment: int  # This is its place in the order of events when it took effect, which for a confirmed roll is later.
    counts_from: int = Field(0, exclude_if=operator.not_)  # It took effect late, and was moved back to this moment.
    interaction: int | None = None
    typed_in: int = Field(0, exclude_if=operator.not_)  # It was asked for in this channel, and is told in its own.
    automatic: bool = False
    private: bool = False
    irreversible: bool = False
    legacy: bool = False  # A legacy entry was stored by a release that kept too little to play it again.
    rules_version: int = RULES_VERSION

    dice: dict[str, list[int]] = Field(default_factory=dict)
    house: House | None = None
    # These are the sheets of a waiting roll's actors and targets, as they were when it was rolled.
    when_rolled: dict[int, AnySheet] = stored_as("stood", default_factory=dict)
    responses: tuple[Response, ...] = Field((), exclude_if=operator.not_)  # These have been made to its rolls.
    result: Result = Field(default_factory=Result)
    settings: tuple[Settings, Settings] | None = None  # An import keeps the settings from before and after it.
    library: list[LibraryChange] = Field(default_factory=list)
    parent: int | None = None
    caused: list[int] = Field(default_factory=list)
    prompts: list[Prompt] = Field(default_factory=list)
    ruling: Ruling = Field(default_factory=Ruling)
    delivery: Delivery = Field(default_factory=Delivery)

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, data: Any) -> Any:
        return version_1.entry(data) if isinstance(data, dict) and "event" not in data else data

    @property
    def kind(self) -> str:
        return self.event.kind

    @property
    def request(self) -> Request | None:
        return self.event if isinstance(self.event, Request) else None

    @property
    def state(self) -> EntryState:
        return self.ruling.state

    @property
    def place(self) -> StoryPlace:
        return StoryPlace(self.counts_from or self.moment, self.made)

    @property
    def reorders(self) -> bool:
        return isinstance(self.event, Fix) and self.event.reorders

    @property
    def effects(self) -> list[Effect]:
        return self.result.effects

    @property
    def subjects(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.aside]

    @property
    def harmless(self) -> bool:
        """Whether there is nothing in it for a GM to confirm, as with a miss."""
        return all(effect.report.harmless for effect in self.subjects)

    @property
    def waiting(self) -> bool:
        return self.ruling.state == "waiting"

    @property
    def pending(self) -> bool:
        return self.ruling.state in ("waiting", "held")

    @property
    def stands(self) -> bool:
        return self.ruling.state in ("waiting", "held", "applied")

    @property
    def happened(self) -> bool:
        return self.ruling.state in ("applied", "undone", "removed")

    @property
    def posted(self) -> bool:
        """Whether its card belongs in a channel."""
        return not self.private or isinstance(self.event, Screen)

    @property
    def final(self) -> bool:
        """Whether it cannot be undone, as when that would bring back the character of a member who was forgotten."""
        if self.event.final or self.irreversible:
            return True
        return any(_owner_forgotten(effect.before) or _owner_forgotten(effect.after) for effect in self.effects)

    @property
    def fixable(self) -> bool:
        """Whether a fix can change it.

        A fix leaves out a forgotten member's character, so it needs only one target who is still there.
        """
        if self.event.final or self.irreversible:
            return False
        return not (self.subjects and all(_owner_forgotten(effect.character) for effect in self.subjects))

    @property
    def quiet(self) -> bool:
        """Whether it is a turn that began with nothing to tell the players."""
        if not isinstance(self.event, Advance) or self.result.lines:
            return False
        for effect in self.effects:
            told = [step for step in effect.report.steps if step.for_players or not effect.character.npc]
            if not effect.character.hidden and (told or effect.report.asks):
                return False
        return True

    @property
    def rolled(self) -> bool:
        """Whether players have seen any of the bot's dice in it. While it waits, an enemy's own are not shown."""
        # The purpose of a die that is rolled for one character starts with that character's id.
        secret_prefixes = [BEHIND_THE_SCREEN]
        for effect in self.effects:
            character = effect.character
            if character.hidden or (character.npc and not self.happened):
                secret_prefixes.append(f"{character.id}/")
        prefixes = tuple(secret_prefixes)
        return any(not purpose.startswith(prefixes) for purpose in self.dice)

    @property
    def needs_a_verdict(self) -> bool:
        return bool(self.request and self.request.action.needs_a_verdict)

    @property
    def needs_gm(self) -> bool:
        if self.waiting and not self.ruling.queued:
            return True
        return any(prompt.asking and prompt.owed.of_gm for prompt in self.prompts)

    def known_as(self, character: Character) -> str:
        """If a player aimed this at a character who has been hidden since, the name that they used."""
        when_rolled = self.when_rolled.get(character.id)
        return when_rolled.name if when_rolled and character.hidden and not self.member.gm else ""

    @property
    def concerned(self) -> set[int]:
        """The ids of the characters that it is about."""
        ids = {effect.character.id for effect in self.effects}
        if request := self.request:
            ids.update(request.targets, request.actors)
        return ids

    @property
    def involves(self) -> set[int]:
        """The ids of all whose sheets it has read or changed."""
        ids = self.concerned | {id_ for id_, _ in self.result.hooks} | {response.by for response in self.responses}
        if isinstance(self.event, PlainRoll) and self.event.test and self.event.by:
            ids.add(self.event.by)
        return ids


def _owner_forgotten(character: Character | None) -> bool:
    return character is not None and not character.owner and not character.npc
