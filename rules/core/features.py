"""A feature as it is stored and shown. What its rules mean is up to the game."""

from typing import NamedTuple

from pydantic import Field

from rules.core import limits
from rules.core.actions import Refill
from rules.core.values import Label, Positive, Value, sparse


class GivenFeature(Value):
    """A feature that a sheet was given by name.

    A table's own has its rules here too. Every entry then keeps the rules that it was played with.

    Attributes:
        hidden: The GM defined it, and players have not been given it.
        innate: Its rules are from the monster's stat block, so the library's feature of that name is another one.
        times: It has been taken this often.
        with_sheet: It came with the sheet. So the stated numbers hold its bonuses even before it is played, and a
            newer copy of the sheet that lacks it takes it away.
    """

    name: Label
    does: str = sparse("", max_length=limits.PRINTED_RULES_LENGTH)
    hidden: bool = sparse(False)
    times: int = Field(1, ge=1, le=3, exclude_if=lambda times: times == 1)
    innate: bool = sparse(False)
    with_sheet: bool = sparse(False)


class Definition(Value):
    """A table's own feature, as its library has it."""

    name: Label
    does: str = Field(max_length=limits.PRINTED_RULES_LENGTH)
    hidden: bool = sparse(False)
    uses: Positive | None = sparse(None)
    refill: Refill | None = sparse(None)

    @property
    def feature(self) -> GivenFeature:
        return GivenFeature(name=self.name, does=self.does, hidden=self.hidden)


class Explanation(NamedTuple):
    name: str
    whose: str
    rules: list[str]
    notes: list[str]
    is_condition: bool = False
