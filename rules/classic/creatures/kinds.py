"""Which of the bestiary's kinds a shape or a summons may be. A table's own library is never among them."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import get_args

from rules.classic.creatures import book
from rules.classic.creatures.book import Listed
from rules.core import names
from rules.core.house import Edition
from rules.core.refusal import Refused
from rules.core.values import LazyValue
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth.activity import Size
from rules.fifth.features.tables import at_level

ANY_CHALLENGE = 30
_SIZES: tuple[Size, ...] = get_args(Size)
_EXAMPLES = 4


class Kinds(LazyValue):
    """A level here is that of a slot, or for a feature that of its class.

    Attributes:
        named: It is one of these, whatever else is given.
        types, never: The creature types that it may have, if not all, and those that it may not.
        cr: The highest challenge rating, from each level up.
        speeds_from: A kind that can fly, or swim, needs this level.
    """

    named: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    largest: Size = "gargantuan"
    cr: dict[int, float] = {0: ANY_CHALLENGE}  # noqa: RUF012 (pydantic copies it)
    speeds_from: dict[str, int] = {}  # noqa: RUF012

    def up_to(self, challenge: float) -> "Kinds":
        return self.but(cr={0: challenge})

    def allowed(self, edition: Edition, level: int) -> list[Listed]:
        """The kinds that will do, strongest first."""
        found = [one for one in book.monsters(edition).values() if not self.objection_to(one, level)]
        return sorted(found, key=lambda one: (-one.challenge, one.name))

    def objection_to(self, kind: Listed, level: int) -> str:
        """Why a kind will not do, as it follows its name. It is empty if it will."""
        if self.named:
            return "" if kind.name in self.named else "is not one of its kinds"
        if not kind.cr:
            return "has no challenge rating"
        if kind.name.startswith("Swarm"):
            return "is not one creature"
        if kind.creature_type in self.never or kind.creature_type not in (self.types or [kind.creature_type]):
            return f"is of the type {kind.creature_type}"
        if kind.challenge > (highest := at_level(self.cr, level)):
            return f"is CR {kind.cr}, and the limit is {Fraction(highest)}"
        if _SIZES.index(kind.size) > _SIZES.index(self.largest):
            return f"is {kind.size.title()}, and the limit is {self.largest.title()}"
        for speed in kind.speeds:
            if level < self.speeds_from.get(speed, 0):
                return f"can {speed}, which needs level {self.speeds_from[speed]}"
        return ""


def label(kind: Listed) -> str:
    return f"{kind.name} · CR {kind.cr} · {kind.hp} HP"


def picked(typed: str, allowed: Collection[str]) -> str:
    """The one allowed name that was typed, in whole or in part. It is empty if there is none."""
    wanted = names.key(names.unlabelled(typed))
    exact = [name for name in allowed if names.key(name) == wanted]
    if exact or book.lines_of(names.unlabelled(typed)):
        return next(iter(exact), "")
    holding = [name for name in allowed if wanted in names.key(name)]
    return holding[0] if len(holding) == 1 else ""


def refusal(source: str, typed: str, allowed: Iterable[str], why: str = "") -> Refused:
    allowed = list(allowed)
    cause = f"{why}, so {source} cannot make one." if why else f"{source} has no one kind named {quoted(typed)}."
    nearest = "" if why else did_you_mean(typed, allowed)
    examples = allowed[:_EXAMPLES] + (["any other that kind suggests"] if len(allowed) > _EXAMPLES else [])
    advice = f" Pick {series(examples, 'or')}." if examples else ""
    return Refused(f"{cause}{nearest}{advice} Nothing was spent.")
