"""One term of a sum of dice: how it is written, and how it is rolled."""

from collections.abc import Iterable

from rules.core import limits
from rules.core.rolling.dice import Dice
from rules.core.values import Value, sparse


class Term(Value):
    """`count` dice, the plain number `count` when there are no sides, or the sum `inner` in brackets."""

    negative: bool = False
    count: int
    sides: int = 0
    select: str = ""  # "kh", "kl", "dh" or "dl" keeps or drops the highest or lowest `n` dice.
    n: int = 0
    reroll: tuple[int, int] | None = None  # A face from the first of these to the second is rolled again.
    once: bool = False  # A die is rolled again only once, and not until it shows something else.
    explode: int = 0  # This face or a higher one adds a die.
    least: int = 0  # A die that shows less counts as this.
    most: int = 0  # A die that shows more counts as this, unless this is 0.
    inner: tuple["Term", ...] = ()
    scale: tuple[tuple[str, "Term"], ...] = ()  # Each is "×" or "÷" with its factor, and they apply in order.
    type: str | None = None  # A term has a damage type only in a hit of several types.

    # Only a feature sets these, and they are not written.
    cause: str = sparse("")  # Its dice are stored under this, and not under its place in the sum.
    never_doubled: bool = sparse(False)  # A critical hit does not roll it again.
    twice: bool = sparse(False)  # It is rolled twice, and the better total counts.
    explodes_once: bool = sparse(False)
    rerolls_lowest: int = sparse(0)  # This many of the dice that show less than their average are rolled again.

    def __str__(self) -> str:
        if self.inner:
            text = f"({written(self.inner)})"
        elif self.sides:
            text = self._written_dice()
        else:
            text = str(self.count)
        for operator, factor in self.scale:
            minus = "−" if factor.negative else ""
            text += f"{operator}{minus}{factor}"
        return text

    def _written_dice(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.reroll:
            text += "ro" if self.once else "rr"
            text += _written_faces(*self.reroll)
        if self.explode:
            text += "!" if self.explode == self.sides else f"!>{self.explode - 1}"
        if self.select:
            text += f"{self.select}{self.n}"
        if self.least:
            text += f"mi{self.least}"
        if self.most:
            text += f"ma{self.most}"
        return text

    @property
    def dice(self) -> int:
        """How many dice the term rolls, before any is rolled again or explodes."""
        unscaled = self.count if self.sides else sum(term.dice for term in self.inner)
        return unscaled + sum(factor.dice for _, factor in self.scale)

    @property
    def reach(self) -> int:
        """The furthest from 0 that the term can get on the way to its value."""
        size = sum(term.reach for term in self.inner)
        if not size:
            size = self.count * (self.sides or 1)
        if self.explode:
            size *= 1 + limits.REROLLS
        for operator, factor in self.scale:
            if operator == "×":
                size *= max(factor.reach, 1)
        return size

    def dropped(self, faces: list[int]) -> set[int]:
        """Return the positions of the faces that do not count."""
        positions = sorted(range(len(faces)), key=lambda position: faces[position])
        drops_lowest = self.select in ("kh", "dl")
        if not drops_lowest:
            positions.reverse()
        how_many = len(faces) - self.n if self.select.startswith("k") else self.n
        return set(positions[:how_many])

    def roll(self, dice: Dice, sets: list[str], place: str, shown: list[str]) -> int:
        """Roll the term and return its value.

        Its dice are rolled once for each purpose in `sets`. Every face is added to `shown`.
        """
        if self.inner:
            total = sum(term.roll(dice, sets, f"{place}.{index}", shown) for index, term in enumerate(self.inner))
        elif self.sides and self.twice:
            total = self._better_of_two(dice, [f"{purpose} {place}" for purpose in sets], shown)
        elif self.sides:
            total = sum(self._roll_set(dice, f"{purpose} {place}", shown) for purpose in sets)
        else:
            total = self.count
        for index, (operator, factor) in enumerate(self.scale):
            operand = factor.roll(dice, sets, f"{place}x{index}", shown)
            total = total * operand if operator == "×" else total // operand
        return -total if self.negative else total

    def _better_of_two(self, dice: Dice, purposes: list[str], shown: list[str]) -> int:
        tries = []
        for suffix in ("", " second"):
            faces: list[str] = []
            tries.append((sum(self._roll_set(dice, purpose + suffix, faces) for purpose in purposes), faces))
        (_, worse), (total, better) = sorted(tries)
        shown += [*better, *(f"{face} dropped" for face in worse)]
        return total

    def _roll_set(self, dice: Dice, purpose: str, shown: list[str]) -> int:
        first_faces = dice.roll(purpose, self.count, self.sides)
        rolled = [self._finish_die(face, dice, f"{purpose} die {index}") for index, face in enumerate(first_faces)]
        low = [index for index, (value, _) in enumerate(rolled) if self.rerolls_lowest and value * 2 <= self.sides]
        for index in sorted(low, key=lambda index: rolled[index][0])[: self.rerolls_lowest]:
            face = dice.die(f"{purpose} die {index} over", self.sides)
            rolled[index] = face, f"{rolled[index][1]}→{face}"
        dropped = self.dropped([value for value, _ in rolled]) if self.select else ()
        total = 0
        for index, (value, text) in enumerate(rolled):
            if index in dropped:
                shown.append(f"{text} dropped")
            else:
                shown.append(text)
                total += value
        return total

    def _finish_die(self, face: int, dice: Dice, purpose: str) -> tuple[int, str]:
        """Reroll, explode and bound one die. Return what it counts as, and the working."""
        text = str(face)
        if self.reroll:
            low, high = self.reroll
            for attempt in range(1 if self.once else limits.REROLLS):
                if not low <= face <= high:
                    break
                face = dice.die(f"{purpose} again {attempt}", self.sides)
                text += f"→{face}"
        value = face
        if self.explode:
            for explosion in range(1 if self.explodes_once else limits.REROLLS):
                if face < self.explode:
                    break
                face = dice.die(f"{purpose} more {explosion}", self.sides)
                value += face
                text += f"+{face}"
        bounded = min(value, self.most) if self.most else value
        bounded = max(bounded, self.least)
        if bounded != value:
            text += f" as {bounded}"
        return bounded, text


def _written_faces(low: int, high: int) -> str:
    if low == high:
        return str(low)
    if low == 1:
        return f"<{high + 1}"
    return f">{low - 1}"


def flat_part(terms: Iterable[Term]) -> int:
    """What the plain numbers among some terms come to."""
    return sum(-term.count if term.negative else term.count for term in terms if not term.sides)


def written(terms: tuple[Term, ...]) -> str:
    text = ""
    for term in terms:
        sign = "−" if term.negative else "+"
        text += f"{sign}{term}"
    return text.removeprefix("+")
