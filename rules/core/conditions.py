"""The conditions that a character has, and how long each lasts. What one does is up to the game."""

import math
import re
from typing import Annotated, Literal

from pydantic import Field

from rules.core import limits, names
from rules.core.refusal import Unable
from rules.core.rolling.amount import Written
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, Label, Positive, Value, sparse
from rules.core.wording import counted, quoted

SURPRISED = "Surprised"
GRAPPLED = "Grappled"
RESTRAINED = "Restrained"
FULL_COVER = "Full cover"

TurnEdge = Literal["start", "end"]
ROUNDS_A_MINUTE = 10
CAST_SEPARATOR = "#"  # A casting's key is its spell, its moment and its choice, with this between them.
BEARER = 0  # In place of a character's id, this stands for whoever has the condition.
ANYONE = -1  # This stands for whoever's turn is going on.


_READS_AS_IT_IS = re.compile(
    r"^(in|on|at|out|under|behind|not) |^[a-z]+(ed|ing) (at|in|on|by|down|out|up)\b|(ed|ing|\bhit)( [0-9]+)?$"
)
_IS_A_NOUN = re.compile(r"[a-z] [a-z]|(ion|ness|ment|ity|nce)$")


class RepeatedSave(Value):
    ability: Ability
    dc: Count = 0
    magical: bool = sparse(False)
    advantage: bool = sparse(False)
    damage: Written | None = sparse(None)  # Each failure costs this.
    worsens_to: str = sparse("")  # A failure replaces the condition with this one, which no save ends.
    needs: Count = sparse(0)  # If this is given, only so many passes end it, and only so many failures worsen it.
    passed: Count = sparse(0)
    failed: Count = sparse(0)


class Ending(Value):
    """A moment in the turn of whoever has a condition, or of whoever gave it, at which the condition ends."""

    at: TurnEdge = "end"
    of: Literal["bearer", "source", "anyone"] = "bearer"
    save: RepeatedSave | None = None  # It ends only if this is passed, and is tried again each round.
    after_this_turn: bool = False  # It was given during that turn, and lasts until the end of the next.
    with_this_turn: bool = sparse(False)  # It ends with the turn in which it was given.
    damage: Written | None = sparse(None)  # The bearer takes this at that moment, before any save.

    def __str__(self) -> str:
        if self.save and self.save.needs:
            return f"{self.save.ability.upper()} saves ✓{self.save.passed} ✗{self.save.failed} of {self.save.needs}"
        if self.save:
            return f"{self.save.ability.upper()} save ends"
        if self.with_this_turn:
            return "until this turn ends"
        whose = "their" if self.of == "bearer" else "its source's"
        return f"until {whose} next turn {self.at}s"


class Condition(Value):
    name: Label
    rounds: Positive | None = None
    ends: Ending | None = Field(None, exclude_if=lambda ends: ends is None)
    source: int = sparse(0)  # This is the id of the character who gave it.
    minutes: Annotated[int, Field(ge=0)] = sparse(0)  # It lasts for this much game time, which only rests count down.
    detail: Annotated[str, Field(max_length=limits.DETAIL_LENGTH)] = sparse("")  # It might be "fire" or "escape DC 13".
    until_hurt: bool = sparse(False)
    save_when_hurt: RepeatedSave | None = sparse(None)
    until_it_acts: bool = sparse(False)  # It ends when the bearer attacks or casts.
    goes_with: str = sparse("")  # It ends when the condition of this name does.
    raises: Count = sparse(0)  # The bearer's maximum is this much higher while it lasts.
    slot: Annotated[int, Field(ge=0, le=9)] = sparse(0)  # It keeps up a spell that was cast at this level.
    cast: str = sparse("", max_length=limits.TEXT_LENGTH)  # It ends when nobody sustains the casting with this key.
    is_all_of_its_spell: bool = sparse(False)  # Its casting ends when nobody has such a condition of it.
    is_personal: bool = sparse(False)  # It is between its bearer and its source, so each source's stands.
    needs_source: bool = sparse(False)  # It ends when its source drops to 0 HP.
    one_at_a_time: bool = sparse(False)  # It ends when its source gives it to another.
    value: str = sparse("", max_length=limits.DETAIL_LENGTH)  # This fills in its rules, as "1d8" or "fire" might.
    does: str = sparse("", max_length=limits.PRINTED_RULES_LENGTH)  # The table gave it these rules.

    def __str__(self) -> str:
        lasting = [self.detail] if self.detail else []
        if self.rounds:
            lasting.append(counted(self.rounds, "round"))
        if self.minutes:
            lasting.append(span_of(self.minutes))
        if self.ends:
            lasting.append(str(self.ends))
        return f"{self.name} ({', '.join(lasting)})" if lasting else self.name

    @property
    def turn_of(self) -> int:
        """The character in whose turn its ending comes."""
        if not self.ends or self.ends.of == "bearer":
            return BEARER
        return self.source if self.ends.of == "source" else ANYONE

    @property
    def is_tied(self) -> bool:
        """Whether what becomes of its source can end it."""
        return self.name == GRAPPLED or self.needs_source or self.one_at_a_time

    @property
    def length(self) -> float:
        """The most rounds that it can last."""
        if self.ends and not self.ends.save:
            return 1
        return self.rounds or self.minutes * ROUNDS_A_MINUTE or math.inf


Conditions = tuple[Condition, ...]


def span_of(minutes: int) -> str:
    return f"{minutes // 60} h" if minutes % 60 == 0 else f"{minutes} min"


def predicate(condition: str) -> str:
    """A condition as it follows "is". Someone is Prone or On fire, but is in Half cover, and under Sacred Weapon."""
    name = condition.partition(" (")[0].lower()
    if _READS_AS_IT_IS.search(name):
        return condition
    if name.endswith("cover"):
        return f"in {condition}"
    return f"under {condition}" if _IS_A_NOUN.search(name) else condition


def moment_of(cast: str) -> str:
    parts = cast.rsplit(CAST_SEPARATOR, 2)
    return parts[1] if len(parts) > 1 else ""


def rekeyed(cast: str, moment: str) -> str:
    """A casting's key, with something else in place of its moment."""
    spell, *others = cast.rsplit(CAST_SEPARATOR, 2)
    choice = others[1] if len(others) > 1 else ""
    return CAST_SEPARATOR.join([spell, moment, choice])


def named(held: Conditions, name: str) -> Condition | None:
    return names.among(held, name) if held else None


def inflicting(held: Conditions, new: Condition) -> Conditions:
    """Add a condition to those held, unless one of them already outlasts it.

    Of two with one name, the longer stands. Of two as long, so does one that no moment or save will end.
    Rules that the table gave the old one go on.

    Two that come of different castings, or of different grapplers, both stand, since either may end first.
    """
    rivals = tuple(one for one in held if one.cast == new.cast and not _is_anothers_hold(one, new))
    old = named(rivals, new.name)
    if old and old.does and not new.does:
        new = new.but(does=old.does)
    is_stronger = bool(
        old and (new.raises > old.raises or new.slot or (new.detail, new.does) != (old.detail, old.does))
    )
    if old and (old.length > new.length or (old.length == new.length and not old.ends and not is_stronger)):
        return held
    others = [condition for condition in held if condition is not old]
    return (*others, new)


def _is_anothers_hold(one: Condition, other: Condition) -> bool:
    is_a_tie = one.is_personal or one.name in (GRAPPLED, RESTRAINED)
    return is_a_tie and bool(one.source and other.source) and one.source != other.source


def require_room(held: Conditions, name: str, bearer: str) -> None:
    if len(held) >= limits.CONDITIONS and not named(held, name):
        raise Unable(f"{bearer} has {limits.CONDITIONS} conditions, the most allowed. Remove one first.")


def find(held: Conditions, name: str, bearer: str) -> Condition:
    if condition := named(held, name):
        return condition
    listed = ", ".join(condition.name for condition in held)
    have = f"They have: {listed}." if held else "They have none."
    raise Unable(f"{bearer} has no condition named {quoted(name)}. {have}")


def counted_down(held: Conditions) -> Conditions:
    """The conditions one round later."""
    going_on = [condition for condition in held if condition.rounds != 1]
    return tuple(one.but(rounds=one.rounds - 1) if one.rounds else one for one in going_on)


def untimed(held: Conditions) -> Conditions:
    return tuple(condition for condition in held if not condition.rounds and not condition.ends)


def after_minutes(held: Conditions, minutes: int) -> Conditions:
    """The conditions that outlast some game time. Those that are timed in rounds or by turns do not."""
    return tuple(
        condition.but(minutes=condition.minutes - minutes) if condition.minutes else condition
        for condition in untimed(held)
        if not 0 < condition.minutes <= minutes
    )


def worked_free(held: Conditions) -> Conditions:
    """The conditions, less any grapple or web. A restraint that the table typed may be a pair of manacles."""
    return tuple(one for one in held if one.name != GRAPPLED and not (one.name == RESTRAINED and _is_a_snare(one)))


def _is_a_snare(condition: Condition) -> bool:
    return bool(condition.source) and not (condition.cast or condition.minutes)


def without_dependants(held: Conditions) -> Conditions:
    """The conditions, less those that went with one that has ended."""

    def is_kept_up(dependant: Condition) -> bool:
        candidates = tuple(one for one in held if not _is_anothers_hold(one, dependant))
        return named(candidates, dependant.goes_with) is not None

    return tuple(condition for condition in held if not condition.goes_with or is_kept_up(condition))


def without(held: Conditions, *gone: str) -> Conditions:
    keys = set(map(names.key, gone))
    return tuple(condition for condition in held if names.key(condition.name) not in keys)
