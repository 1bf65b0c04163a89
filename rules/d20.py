"""The one d20 routine, for every check, save and attack."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.dice import Dice, Roll
from rules.wording import plus, signed

ADVANTAGE, DISADVANTAGE = 1, -1


@dataclass(frozen=True)
class Modifier:
    cause: str
    bonus: int = 0
    edge: int = 0
    fails: bool = False

    def __str__(self) -> str:
        return f"{self.cause} {signed(self.bonus)}" if self.bonus else self.cause


@dataclass(frozen=True)
class Throw(Roll):
    """`text` is the sum alone. `causes` continues it with whatever changed the roll."""

    face: int = 0
    causes: str = ""
    doomed: bool = False

    def passes(self, dc: int) -> bool:
        return not self.doomed and self.total >= dc

    def against(self, dc: int) -> str:
        return f"{self.text} against DC {dc}{self.causes}"


def net_edge(modifiers: Iterable[Modifier]) -> int:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    return sum({modifier.edge for modifier in modifiers})


def roll(dice: Dice, purpose: str, bonus: int, modifiers: Iterable[Modifier] = (), typed: int | None = None) -> Throw:
    modifiers = list(modifiers)
    if failing := [modifier.cause for modifier in modifiers if modifier.fails]:
        return Throw(0, "no roll", causes=f" ({failing[0]})", doomed=True)
    edge = net_edge(modifiers)
    bonus += sum(modifier.bonus for modifier in modifiers)
    face, text = dice.d20(purpose, edge, typed)
    causes = f" ({', '.join(map(str, modifiers))})" if modifiers else ""
    return Throw(face + bonus, f"{text}{plus(bonus)} = {face + bonus}".replace("-", "−"), face, causes)
