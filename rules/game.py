"""What a game offers besides its sheet: ways to make a character, and help."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from rules import limits
from rules.actions import Action
from rules.dice import Dice
from rules.report import Report
from rules.sheet import Sheet
from rules.values import Value


class Form(Value):
    """The options of one /create command, which are also the columns of a GM's own spreadsheet."""

    name: str
    noun: ClassVar[str]
    for_gm: ClassVar[bool] = False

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
class Game:
    sheet: type[Sheet]
    forms: tuple[type[Form], ...]
    topics: Mapping[str, Topic]
    actions: tuple[type[Action], ...] = ()  # Those that it has beyond the ones in `rules.actions`.
