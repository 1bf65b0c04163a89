"""The dice parser. Text is understood whole or refused."""

import re
import unicodedata

from rules import limits
from rules.dice import Dice, Roll
from rules.refusal import Refused
from rules.values import Value
from rules.wording import quoted, series

DAMAGE_TYPES = (
    "piercing", "slashing", "bludgeoning", "fire", "cold", "electrical", "acid", "poison",
    "radiation", "force", "flash", "sound", "stun", "stress", "subdual",
)  # fmt: skip

_TYPED = re.compile(r"(?P<sum>.*?[0-9]) ?(?:\[ ?(?P<bracketed>[a-z]+) ?\]|(?P<bare>[a-z]{3,}))")
_TERM = re.compile(
    r" ?(?P<sign>[+-]) ?(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)"
    r"(?:(?P<select>kh|kl|dh|dl)(?P<n>[0-9]+))?|(?P<number>[0-9]+))"
)


class Term(Value):
    """`count` dice, or the plain number `count` when there are no sides."""

    negative: bool = False
    count: int
    sides: int = 0
    select: str = ""
    n: int = 0

    def __str__(self) -> str:
        if not self.sides:
            return str(self.count)
        return f"{self.count}d{self.sides}" + (f"{self.select}{self.n}" if self.select else "")

    def dropped(self, faces: list[int]) -> set[int]:
        lowest_first = sorted(range(len(faces)), key=faces.__getitem__)
        drop = len(faces) - self.n if self.select.startswith("k") else self.n
        return set((lowest_first if self.select in ("kh", "dl") else lowest_first[::-1])[:drop])


class Amount(Value):
    terms: tuple[Term, ...]
    type: str | None = None

    @classmethod
    def of(cls, count: int, sides: int, bonus: int = 0) -> "Amount":
        modifier = (Term(negative=bonus < 0, count=abs(bonus)),) if bonus else ()
        return cls(terms=(Term(count=count, sides=sides), *modifier))

    def __str__(self) -> str:
        return "".join(f"{'−' if term.negative else '+'}{term}" for term in self.terms).removeprefix("+")

    def roll(self, dice: Dice, purpose: str, *, crit: bool = False, floor: bool = True) -> Roll:
        total = 0
        shown: list[str] = []
        for place, term in enumerate(self.terms):
            sign = -1 if term.negative else 1
            if not term.sides:
                total += sign * term.count
                continue
            for purpose_of_set in [purpose, f"{purpose} crit"] if crit else [purpose]:
                faces = dice.roll(f"{purpose_of_set} {place}", term.count, term.sides)
                dropped = term.dropped(faces)
                total += sign * sum(face for at, face in enumerate(faces) if at not in dropped)
                shown += [f"{face} dropped" if at in dropped else str(face) for at, face in enumerate(faces)]
        text = str(self)
        if shown:
            text += f"{' critical' if crit else ''} ({', '.join(shown)})"
        if shown or len(self.terms) > 1:
            text += f" = {total}".replace("-", "−")
        if floor and total < 0:
            return Roll(0, f"{text}, counted as 0")
        return Roll(total, text)


def parse(typed: str) -> Amount:
    if len(typed) > limits.DICE_TEXT:
        raise Refused(f"Dice can be at most {limits.DICE_TEXT} characters long. Shorten them.")
    text = "".join("-" if c == "−" or unicodedata.category(c) == "Pd" else c for c in typed.lower())
    text = " ".join(text.split())
    if text.startswith("-"):
        raise Refused(
            f"{quoted(typed)} is negative. Leave out the minus: /damage takes HP away and /heal gives it back."
        )
    word = None
    if match := _TYPED.fullmatch(text):
        text, word = match["sum"], match["bracketed"] or match["bare"]
    terms = _terms("+" + text.removeprefix("+"), typed)
    if sum(term.count for term in terms if term.sides) > limits.DICE:
        raise Refused(f"That is too many dice. Roll at most {limits.DICE} at once.")
    return Amount(terms=terms, type=damage_type(word) if word else None)


def damage_type(typed: str) -> str:
    word = typed.strip().lower()
    if word not in DAMAGE_TYPES:
        raise Refused(f"{quoted(typed)} is not a damage type. Use {series(DAMAGE_TYPES, 'or')}, or none.")
    return word


def _terms(text: str, typed: str) -> tuple[Term, ...]:
    terms = []
    at = 0
    while at < len(text):
        match = _TERM.match(text, at)
        if not match:
            raise Refused(
                f"I can't read {quoted(typed)} as dice, so nothing was rolled. "
                "Write a number or dice, like 7, 2d6+3 or 4d6kh3, with at most one damage type at the end."
            )
        terms.append(_term(match))
        at = match.end()
    return tuple(terms)


def _term(match: re.Match[str]) -> Term:
    negative = match["sign"] == "-"
    if match["number"]:
        if int(match["number"]) > limits.NUMBER:
            raise Refused(f"That number is too big. Numbers go up to {limits.NUMBER:,}.")
        return Term(negative=negative, count=int(match["number"]))
    count, sides = int(match["count"] or 1), int(match["sides"])
    select, n = match["select"] or "", int(match["n"] or 0)
    if not 1 <= count <= limits.DICE:
        raise Refused(f"Roll from 1 to {limits.DICE} dice at once.")
    if not 1 <= sides <= limits.SIDES:
        raise Refused(f"A die has from 1 to {limits.SIDES:,} sides.")
    if select and not 1 <= (n if select.startswith("k") else count - n) <= count:
        raise Refused(f"Keep from 1 to {count} of those dice, as in 4d6kh3 or 4d6dl1.")
    return Term(negative=negative, count=count, sides=sides, select=select, n=n)
