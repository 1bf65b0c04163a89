"""The one d20 routine, for every check, save and attack."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.core.rolling.dice import Dice, Roll
from rules.core.wording import plus, signed

ADVANTAGE, DISADVANTAGE = 1, -1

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
    die: int = 0  # A die of this size is rolled and added or, if this is negative, taken off.

    def __str__(self) -> str:
        return f"{self.cause} {signed(self.bonus)}" if self.bonus else self.cause


@dataclass(frozen=True)
class Throw(Roll):
    """A d20 that has been rolled. `text` is the sum alone, and `causes` continues it with whatever changed the roll."""

    face: int = 0
    causes: str = ""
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
    return sum({modifier.edge for modifier in modifiers})


def rolled(modifier: Modifier, dice: Dice, purpose: str) -> Modifier:
    """The modifier with its die, if it has one, as a bonus."""
    if not modifier.die:
        return modifier
    face = dice.die(f"{purpose} {modifier.cause}", abs(modifier.die))
    return Modifier(modifier.cause, face if modifier.die > 0 else -face)


def roll(dice: Dice, purpose: str, bonus: int, modifiers: Iterable[Modifier] = (), typed: int | None = None) -> Throw:
    modifiers = list(modifiers)
    if failing := [modifier.cause for modifier in modifiers if modifier.fails]:
        return Throw(0, "no roll", causes=f" ({failing[0]})", doomed=True)
    face, text = dice.d20(purpose, net_edge(modifiers), typed)
    modifiers = [rolled(modifier, dice, purpose) for modifier in modifiers]
    bonus += sum(modifier.bonus for modifier in modifiers)
    causes = f" ({', '.join(map(str, modifiers))})" if modifiers else ""
    return Throw(face + bonus, f"{text}{plus(bonus)} = {face + bonus}".replace("-", "−"), face, causes)
