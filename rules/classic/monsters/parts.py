"""The parts of a stat block that a monster's sheet keeps: names and numbers, and no prose."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.classic.weapons import MOST_DICE
from rules.core import limits
from rules.core.values import Count, Value, sparse
from rules.fifth.activity import Activity

MULTIATTACK = "Multiattack"
LEGENDARY_ACTIONS = "Legendary Actions"  # This is the name of a counter.
MOST_ACTIONS = 40
MOST_PARTS = 8  # An action has at most this many saves and limits of its own.
LONGEST_NOTE = 120

Name = Annotated[str, Field(min_length=1, max_length=limits.DETAIL_LENGTH)]
Note = Annotated[str, Field(max_length=LONGEST_NOTE)]


class MonsterAction(Value):
    """Anything that a monster can do. With neither an activity nor strikes, all of it is up to the GM.

    Attributes:
        strikes: The names of the other actions that it is made of, as a Multiattack is.
        counter: The counter that it spends from.
        cost: How many legendary actions it takes.
        casts: The spell that it casts.
        left_to_gm: What the stat block says of it that is not played, in a few words each.
    """

    name: Name
    activity: Activity | None = sparse(None)
    ranged: bool = sparse(False)
    strikes: tuple[Name, ...] = sparse((), max_length=limits.STRIKES)
    counter: str = sparse("")
    cost: Count = sparse(0)
    casts: str = sparse("")
    left_to_gm: tuple[Note, ...] = sparse(())

    @model_validator(mode="after")
    def _quick_to_play(self) -> Self:
        parts = list(self.activity.parts()) if self.activity else []
        amounts = [part.damage for part in parts] + [other.damage for part in parts for other in part.damage_if]
        if len(parts) > MOST_PARTS or any(amount and amount.dice > MOST_DICE for amount in amounts):
            raise ValueError(f"{self.name} has more than {MOST_PARTS} parts, or {MOST_DICE} dice in one")
        return self

    @property
    def is_played(self) -> bool:
        return bool(self.activity or self.strikes or self.casts)
