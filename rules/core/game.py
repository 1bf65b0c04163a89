"""What a game offers besides its sheet: ways to make a character, and help."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple, Protocol

from pydantic import Field
from pydantic.fields import FieldInfo

from rules.core import limits
from rules.core.actions import Action
from rules.core.house import USUAL_HOUSE, House
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.core.sheet import Sheet
from rules.core.values import LazyValue


class Form(LazyValue):
    """The options of one /create command, which are also the columns of a GM's own spreadsheet."""

    name: str
    noun: ClassVar[str]
    plural: ClassVar[str] = ""  # It is given only if it is not the noun with an s.
    for_gm: ClassVar[bool] = False
    class_option: ClassVar[str] = ""  # A spreadsheet's Class column fills this option.
    other_headings: ClassVar[Mapping[str, str]] = {}  # In a spreadsheet for this form, these headings mean its options.

    @classmethod
    def options(cls) -> dict[str, FieldInfo]:
        """Its fields by the names that people type, some of which Python does not allow."""
        return {option.alias or name: option for name, option in cls.model_fields.items()}

    @classmethod
    def has_class(cls, typed: str) -> bool:
        """Whether a spreadsheet's Class cell is meant for this form."""
        return False

    @property
    def given_features(self) -> list[str]:
        """The names of the features that it lists."""
        return []

    @abstractmethod
    def make(self, dice: Dice, report: Report, house: House = USUAL_HOUSE) -> Sheet: ...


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


WeaponOptions = dict[str, str | int | bool]  # These are the options of /weapon add.


class WeaponTable(NamedTuple):
    weapons: list[WeaponOptions]
    left_out: list[str]  # Each says which row, and why.


class Reading(NamedTuple):
    """A character as a filled-in form has them."""

    sheet: Sheet
    notes: list[str]  # These name what was left out or worked out.
    unstated: frozenset[str]  # The form does not state these of the options of /create.


Boxes = Sequence[tuple[str, str]]  # These are the name and the text of each of a form's boxes, in their order.


@dataclass(frozen=True)
class Game:
    sheet: type[Sheet]
    forms: tuple[type[Form], ...]
    topics: Mapping[str, Topic]
    actions: tuple[type[Action], ...] = ()  # Those that it has beyond the ones in `rules.core.actions`.
    house_rules: tuple[str, ...] = ()  # These fields of `House` matter to it.
    # /help gives a player these lines, in which each command is in backticks.
    player_help: tuple[str, ...] = ()
    bestiary: Bestiary | None = None
    monster_sheet: type[Sheet] | None = None  # The sheets that have a `kind` are of this class.
    # Each of these gives None for anything that is not its game's.
    read_weapon_table: Callable[[Sequence[Sequence[str]]], WeaponTable | None] | None = None
    read_form: Callable[[Boxes, House], Reading | None] | None = None

    def sheet_for(self, values: Mapping[str, object]) -> type[Sheet]:
        return self.monster_sheet if self.monster_sheet and values.get("kind") else self.sheet
