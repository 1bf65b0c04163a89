"""An entry is an action plus its dice. Sheets change only when one is applied, and every card shows one."""

from typing import Literal

from pydantic import BaseModel, Field

from bot.records.table import Character, Fight, Person, Settings
from rules.dice import UNSEEN
from rules.games import AnyAction, AnySheet
from rules.report import Report
from rules.status import Owed
from rules.values import Value


class Request(Value):
    action: AnyAction
    targets: tuple[int, ...]
    helper: int | None = None


class Effect(Value):
    before: Character | None
    after: Character | None
    report: Report
    aside: bool = False  # Changed along the way, such as a helper's stock.

    @property
    def character(self) -> Character:
        character = self.after or self.before
        assert character
        return character


class FightChange(Value):
    channel: int
    before: Fight | None
    after: Fight | None


class Prompt(Value):
    card: int
    character: int
    sheet: AnySheet
    owed: Owed
    rolled: int = 0  # Answers that wait for the GM.
    closed: str = ""  # Why, once it is.

    @property
    def asking(self) -> bool:
        return not self.closed and self.owed.count > self.rolled


class Turn(Value):
    entry: int
    round: int
    name: str
    then: str = ""
    deadline: float | None = None


class Entry(BaseModel):
    number: int
    kind: str
    channel: int
    actor: Person
    at: float
    made: int  # Its place in the order of events when it was made,
    moment: int  # and when it took effect, which for a confirmed roll is later.
    interaction: int | None = None
    state: Literal["waiting", "applied", "rejected", "void", "withdrawn", "undone"] = "applied"
    automatic: bool = False
    private: bool = False
    logged: bool = True
    final: bool = False  # Cannot be undone.

    request: Request | None = None
    dice: dict[str, list[int]] = Field(default_factory=dict)
    effects: list[Effect] = Field(default_factory=list)
    fights: list[FightChange] = Field(default_factory=list)
    settings: tuple[Settings, Settings] | None = None
    parent: int | None = None
    caused: list[int] = Field(default_factory=list)

    confirmed_by: Person | None = None
    queued: bool = False  # Needs no ruling, but must follow an earlier roll that does.
    reminded: bool = False
    voided_a_roll: bool = False
    closed_by: Person | None = None
    why: str = ""

    title: str = ""
    lines: list[str] = Field(default_factory=list)
    ping: int = 0
    turn: Turn | None = None
    prompts: list[Prompt] = Field(default_factory=list)
    echoes: list[int] = Field(default_factory=list)  # Later cards that repeat this one's prompt.
    buttons: bool = False  # Confirm and Reject, where the bot may not add reactions.

    # Columns of their own: the courier records these two without rewriting the entry.
    message: int | None = Field(None, exclude=True)
    shown: int = Field(0, exclude=True)
    revision: int = 1

    @property
    def waiting(self) -> bool:
        return self.state == "waiting"

    @property
    def happened(self) -> bool:
        return self.state in ("applied", "undone")

    @property
    def rolled(self) -> bool:
        """Whether players have seen any of the bot's dice in it. While it waits, an enemy's own are not shown."""
        enemies = (f"{e.character.id}/" for e in self.effects if e.character.hidden and not self.happened)
        unseen = (UNSEEN, *enemies)
        return any(not purpose.startswith(unseen) for purpose in self.dice)

    @property
    def shown_prompts(self) -> list[Prompt]:
        """A prompt that would give something away stays with the entry that caused it, off its card."""
        return [prompt for prompt in self.prompts if self.kind == "prompt" or not prompt.owed.of_gm]

    @property
    def needs_gm(self) -> bool:
        return (self.waiting and not self.queued) or any(p.asking and p.owed.of_gm for p in self.prompts)

    @property
    def subjects(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.aside]

    def summary(self, *, gm: bool) -> str:
        if self.title:
            return self.title
        effect = self.subjects[0]
        veiled = effect.character.hidden and not gm
        return f"{effect.character.name} {effect.report.veiled if veiled else effect.report.headline}"
