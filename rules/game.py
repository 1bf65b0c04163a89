"""What a game offers besides its sheet: ways to make a character, and help."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Protocol

from pydantic import Field
from pydantic.fields import FieldInfo

from rules import limits
from rules.actions import Action
from rules.dice import Dice
from rules.house import House
from rules.report import Report
from rules.sheet import Sheet
from rules.values import Value


class Form(Value):
    """The options of one /create command, which are also the columns of a GM's own spreadsheet."""

    name: str
    noun: ClassVar[str]
    plural: ClassVar[str] = ""  # It is given only if it is not the noun with an s.
    for_gm: ClassVar[bool] = False
    # A spreadsheet's rows can become this without being told to. No newer form is, or an old file could change meaning.
    guessed: ClassVar[bool] = True
    other_headings: ClassVar[Mapping[str, str]] = {}  # In a spreadsheet for this form, these headings mean its options.

    @classmethod
    def options(cls) -> dict[str, FieldInfo]:
        """Its fields by the names that people type, some of which Python does not allow."""
        return {option.alias or name: option for name, option in cls.model_fields.items()}

    @abstractmethod
    def make(self, dice: Dice, report: Report) -> Sheet: ...


class GroupForm(Form):
    count: Annotated[int, Field(ge=1, le=limits.TARGETS)] | None = None
    hidden: bool = False
    for_gm = True


@dataclass(frozen=True)
class Topic:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Kind:
    """A sheet from which the GM makes characters, as it was pasted or is bundled."""

    sheet: Sheet
    summary: str  # This follows its name in a list, as "CR 2" does.
    texts: Mapping[str, str] = field(default_factory=dict)  # These were pasted, for the parts that are not played.
    note: str = ""  # The GM is told this on making one.


class Bestiary(Protocol):
    """A game's own kinds of monster, and its reader of more."""

    def summaries(self, house: House) -> Mapping[str, str]:
        """What to say of each kind, by its name."""

    def find(self, name: str, house: House) -> Kind | None: ...

    def read(self, text: str) -> list[Kind]:
        """Each stat block in some text. It is refused if there is none, or if one lacks what it must have."""


@dataclass(frozen=True)
class Game:
    sheet: type[Sheet]
    forms: tuple[type[Form], ...]
    topics: Mapping[str, Topic]
    actions: tuple[type[Action], ...] = ()  # Those that it has beyond the ones in `rules.actions`.
    bestiary: Bestiary | None = None
    monster_sheet: type[Sheet] | None = None  # The sheets that have a `kind` are of this class.

    def sheet_for(self, values: Mapping[str, object]) -> type[Sheet]:
        return self.monster_sheet if self.monster_sheet and values.get("kind") else self.sheet
