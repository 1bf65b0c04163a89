"""One term of a sum of dice: how it is written, and how it is rolled."""

from rules import limits
from rules.dice import Dice
from rules.values import Value


class Term(Value):
    """`count` dice, the plain number `count` when there are no sides, or the sum `inner` in brackets."""

    negative: bool = False
    count: int
    sides: int = 0
    select: str = ""
    n: int = 0
    reroll: tuple[int, int] | None = None  # The lowest and highest face that is rolled again,
    once: bool = False  # once, or until it is something else.
    explode: int = 0  # This face or a higher one adds a die.
    least: int = 0
    most: int = 0
    inner: tuple["Term", ...] = ()
    scale: tuple[tuple[str, "Term"], ...] = ()  # Each × or ÷, in order.
    type: str | None = None  # Only in a hit of several types.

    def __str__(self) -> str:
        body = f"({written(self.inner)})" if self.inner else self._dice() if self.sides else str(self.count)
        return body + "".join(f"{sign}{'−' * factor.negative}{factor}" for sign, factor in self.scale)

    def _dice(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.reroll:
            low, high = self.reroll
            faces = str(low) if low == high else f"<{high + 1}" if low == 1 else f">{low - 1}"
            text += f"{'ro' if self.once else 'rr'}{faces}"
        if self.explode:
            text += "!" if self.explode == self.sides else f"!>{self.explode - 1}"
        marks = ((self.select, self.n), ("mi" * bool(self.least), self.least), ("ma" * bool(self.most), self.most))
        return text + "".join(f"{mark}{number}" for mark, number in marks if mark)

    @property
    def dice(self) -> int:
        own = self.count if self.sides else sum(term.dice for term in self.inner)
        return own + sum(factor.dice for _, factor in self.scale)

    @property
    def reach(self) -> int:
        """The furthest from 0 that it gets on the way to its value."""
        size = sum(term.reach for term in self.inner) or self.count * (self.sides or 1)
        size *= 1 + limits.REROLLS * bool(self.explode)
        for sign, factor in self.scale:
            size *= max(factor.reach, 1) if sign == "×" else 1
        return size

    def dropped(self, faces: list[int]) -> set[int]:
        lowest_first = sorted(range(len(faces)), key=faces.__getitem__)
        drop = len(faces) - self.n if self.select.startswith("k") else self.n
        return set((lowest_first if self.select in ("kh", "dl") else lowest_first[::-1])[:drop])

    def roll(self, dice: Dice, sets: list[str], place: str, shown: list[str]) -> int:
        """Its dice are rolled once for each purpose in `sets`. Every face is added to `shown`."""
        if self.inner:
            total = sum(term.roll(dice, sets, f"{place}.{at}", shown) for at, term in enumerate(self.inner))
        elif self.sides:
            total = sum(self._roll_set(dice, f"{purpose} {place}", shown) for purpose in sets)
        else:
            total = self.count
        for at, (sign, factor) in enumerate(self.scale):
            by = factor.roll(dice, sets, f"{place}x{at}", shown)
            total = total * by if sign == "×" else total // by
        return -total if self.negative else total

    def _roll_set(self, dice: Dice, purpose: str, shown: list[str]) -> int:
        firsts = dice.roll(purpose, self.count, self.sides)
        rolled = [self._settled(face, dice, f"{purpose} die {at}") for at, face in enumerate(firsts)]
        dropped = self.dropped([value for value, _ in rolled]) if self.select else ()
        shown += [f"{text} dropped" if at in dropped else text for at, (_, text) in enumerate(rolled)]
        return sum(value for at, (value, _) in enumerate(rolled) if at not in dropped)

    def _settled(self, face: int, dice: Dice, purpose: str) -> tuple[int, str]:
        text = str(face)
        for n in range(1 if self.once else limits.REROLLS):
            if not (self.reroll and self.reroll[0] <= face <= self.reroll[1]):
                break
            face = dice.die(f"{purpose} again {n}", self.sides)
            text += f"→{face}"
        value = face
        for n in range(limits.REROLLS):
            if not (self.explode and face >= self.explode):
                break
            face = dice.die(f"{purpose} more {n}", self.sides)
            value, text = value + face, f"{text}+{face}"
        held = max(min(value, self.most or value), self.least)
        return held, text if held == value else f"{text} as {held}"


def written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'−' if term.negative else '+'}{term}" for term in terms).removeprefix("+")
