"""The one d20 routine, for every check, save and attack."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from rules.core.rolling.dice import REROLLED, Dice, Roll
from rules.core.wording import plus, signed

ADVANTAGE, DISADVANTAGE = 1, -1
_MOST_NAMED = 12

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]


class D20Test(StrEnum):
    """A kind of roll that a character's state can change."""

    ATTACK = "attack"
    ATTACKED = "attacked"  # This is someone else's attack on the character, from more than 5 ft away.
    ATTACKED_CLOSE = "attacked close"
    ARMOR_CLASS = "ac"
    INITIATIVE = "initiative"
    DEATH_SAVE = "death save"
    CHECK = "check"  # This is a check whose ability is not known.
    STR_CHECK = "str check"
    DEX_CHECK = "dex check"
    CON_CHECK = "con check"
    INT_CHECK = "int check"
    WIS_CHECK = "wis check"
    CHA_CHECK = "cha check"
    STR_SAVE = "str save"
    DEX_SAVE = "dex save"
    CON_SAVE = "con save"
    INT_SAVE = "int save"
    WIS_SAVE = "wis save"
    CHA_SAVE = "cha save"


@dataclass(frozen=True)
class Modifier:
    cause: str
    bonus: int = 0
    edge: int = 0  # This is ADVANTAGE, DISADVANTAGE or neither.
    fails: bool = False
    dice: tuple[int, ...] = ()  # A die of each of these sizes is rolled and added or, if it is negative, taken off.
    secret: bool = False  # Players may not read its cause.
    passes: bool = False
    denies_advantage: bool = False
    ignores: tuple[str, ...] = ()  # The modifiers with these causes are left out.
    rerolls: int = 0  # One d20 that shows this or less is rolled again.
    least: int = 0  # A d20 that shows less counts as this.
    least_total: int = 0  # A total that is less counts as this.

    def __str__(self) -> str:
        return f"{self.cause} {signed(self.bonus)}" if self.bonus else self.cause


@dataclass(frozen=True)
class Throw(Roll):
    """A d20 that has been rolled. `text` is the sum alone, and `causes` continues it with whatever changed the roll."""

    face: int = 0
    counted: int = 0  # This is the face, or the least that a rule lets it count as.
    causes: str = ""
    open_causes: str = ""  # These are the causes that players may read.
    doomed: bool = False  # It fails without a roll.
    sure: bool = False  # It has been turned into a success.

    def passes(self, dc: int) -> bool:
        return self.sure or (not self.doomed and self.total >= dc)

    def against(self, dc: int) -> str:
        return f"{self.text} against DC {dc}{self.causes}"


def net_edge(modifiers: Iterable[Modifier]) -> int:
    """Return 1 for advantage, -1 for disadvantage, or 0.

    Any advantage and any disadvantage cancel, however many there are of each.
    """
    return sum({modifier.edge for modifier in counting(list(modifiers))})


def counting(modifiers: list[Modifier]) -> list[Modifier]:
    """The modifiers that no other has cancelled. One that cancels others is listed only if it has."""
    cancelling = [one for one in modifiers if one.ignores or one.denies_advantage]
    if not cancelling:
        return modifiers

    def cancels(one: Modifier, other: Modifier) -> bool:
        return other.cause in one.ignores or (one.denies_advantage and other.edge == ADVANTAGE)

    idle = [one for one in cancelling if not any(cancels(one, other) for other in modifiers)]
    return [one for one in modifiers if one not in idle and not any(cancels(other, one) for other in cancelling)]


def faces_of(sizes: Iterable[int], dice: Dice, purpose: str, already: Counter[int]) -> list[int]:
    """Roll a die of each size, and give each face the sign of its size. `already` counts this purpose's dice."""
    faces = []
    for size in sizes:
        already[abs(size)] += 1
        face = dice.roll(purpose, already[abs(size)], abs(size))[-1]
        faces.append(face if size > 0 else -face)
    return faces


def rolled(modifiers: Iterable[Modifier], dice: Dice, purpose: str) -> list[Modifier]:
    """The modifiers with their dice as bonuses."""
    found = []
    counts: dict[str, Counter[int]] = {}
    for modifier in modifiers:
        if modifier.dice:
            faces = faces_of(
                modifier.dice, dice, f"{purpose} {modifier.cause}", counts.setdefault(modifier.cause, Counter())
            )
            modifier = replace(modifier, bonus=modifier.bonus + sum(faces), dice=())
        found.append(modifier)
    return found


def in_brackets(modifiers: Iterable[Modifier]) -> str:
    listed = list(map(str, modifiers))
    if len(listed) > _MOST_NAMED:
        listed[_MOST_NAMED:] = [f"{len(listed) - _MOST_NAMED} more"]
    return f" ({', '.join(listed)})" if listed else ""


def roll(dice: Dice, purpose: str, bonus: int, modifiers: Iterable[Modifier] = (), typed: int | None = None) -> Throw:
    modifiers = counting(list(modifiers))
    if passing := [modifier for modifier in modifiers if modifier.passes]:
        return Throw(0, "no roll", causes=in_brackets(passing[:1]), sure=True)
    if failing := [modifier for modifier in modifiers if modifier.fails]:
        return Throw(0, "no roll", causes=in_brackets(failing[:1]), doomed=True)
    rerolls = max((modifier.rerolls for modifier in modifiers), default=0)
    face, text = dice.d20(purpose, net_edge(modifiers), typed, rerolls)
    counted = max([face, *(modifier.least for modifier in modifiers)])
    idle = [one for one in modifiers if (one.rerolls and REROLLED not in text) or 0 < one.least <= face]
    modifiers = rolled([one for one in modifiers if one not in idle], dice, purpose)
    bonus += sum(modifier.bonus for modifier in modifiers)
    text += f" as {counted}" if counted != face else ""
    text = f"{text}{plus(bonus)} = {counted + bonus}".replace("-", "−")
    total = max([counted + bonus, *(one.least_total for one in modifiers if one.least_total)])
    text += f" as {total}" if total != counted + bonus else ""
    modifiers = [one for one in modifiers if not 0 < one.least_total <= counted + bonus]
    open_causes = in_brackets(modifier for modifier in modifiers if not modifier.secret)
    return Throw(total, text, face, counted, in_brackets(modifiers), open_causes)
