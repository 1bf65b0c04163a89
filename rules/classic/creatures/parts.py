"""The parts of a stat block that a monster's sheet keeps: names, numbers, and notes on what is not played."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.classic.weapons import MOST_DICE
from rules.core import limits, names
from rules.core.status import Occasion
from rules.core.values import Count, Value, sparse
from rules.fifth.activity import Activity
from rules.fifth.features import marks
from rules.fifth.notation.words import Span

MULTIATTACK = "Multiattack"
LEGENDARY_ACTIONS = "Legendary Actions"  # This is the name of a counter.
MOST_ACTIONS = 40
MOST_PARTS = 8  # An action has at most this many saves and limits of its own.
LONGEST_NOTE = 200

Name = Annotated[str, Field(min_length=1, max_length=limits.DETAIL_LENGTH)]
Note = Annotated[str, Field(max_length=LONGEST_NOTE)]


def lair_mark(round_: int) -> str:
    return marks.once_a(Span.ROUND, "lair action", round_)


class MonsterAction(Value):
    """Anything that a monster can do. With neither an activity nor strikes, all of it is up to the GM.

    Attributes:
        strikes: The names of the other actions that it is made of, as a Multiattack is.
        times: It is played this many times, on targets that are dealt round, as three bolts of lightning are.
        swaps_for: It makes fewer attacks, in return for this other action.
        also: Any of these other actions can go with it.
        takes: It is a bonus action, or one of its lair's.
        area: The shape that it covers, in a few words.
        counter: The counter that it spends from.
        cost: How many legendary actions it takes.
        casts: The spell that it casts.
        left_to_gm: What the stat block says of it that is not played: its sentences, or notes of our own.
    """

    name: Name
    activity: Activity | None = sparse(None)
    ranged: bool = sparse(False)
    strikes: tuple[Name, ...] = sparse((), max_length=limits.STRIKES)
    times: int = Field(1, ge=1, le=limits.STRIKES, exclude_if=lambda times: times == 1)
    swaps_for: str = sparse("", max_length=limits.DETAIL_LENGTH)
    also: tuple[Name, ...] = sparse((), max_length=MOST_PARTS)
    takes: Literal["", "bonus", "lair"] = sparse("")
    area: str = sparse("", max_length=limits.DETAIL_LENGTH)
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
    def occasion(self) -> Occasion:
        return "lair" if self.takes == "lair" else "legendary" if self.cost else "turn"

    @property
    def is_played(self) -> bool:
        return bool(self.activity or self.strikes or self.casts)


def with_newer_actions(
    own: Sequence[MonsterAction], newer: Sequence[MonsterAction], now_traits: Sequence[str]
) -> list[MonsterAction]:
    """A monster's actions with the notes and the choices that a newer reading of its stat block has.

    The numbers stay its own, since the GM may have edited them, and an attack that was removed does not come back.
    """
    actions = []
    for action in own:
        new = names.among(newer, action.name)
        if new or action.name not in now_traits:
            actions.append(new.but(activity=action.activity or new.activity) if new else action)
    held = {action.name for action in actions}
    choices = [one for one in newer if one.name not in held and not one.activity and held.issuperset(one.strikes)]
    return [*actions, *choices][:MOST_ACTIONS]
