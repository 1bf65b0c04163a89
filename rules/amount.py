"""An amount: a sum of dice and numbers, with its damage types."""

import re
from functools import lru_cache

from rules import limits, notation, terms
from rules.dice import Dice, Roll
from rules.refusal import Refused
from rules.terms import Term
from rules.values import Value
from rules.wording import quoted, series

__all__ = ["DAMAGE_TYPES", "Amount", "Term", "damage_type", "parse"]

DAMAGE_TYPES = (
    "piercing", "slashing", "bludgeoning", "fire", "cold", "electrical", "acid", "poison",
    "radiation", "force", "flash", "sound", "stun", "stress", "subdual",
)  # fmt: skip
_OTHER_WORDS = {
    "pierce": "piercing", "slash": "slashing", "bludgeon": "bludgeoning", "blunt": "bludgeoning",
    "lightning": "electrical", "electric": "electrical", "electricity": "electrical", "shock": "electrical",
    "bang": "sound", "thunder": "sound", "sonic": "sound", "nonlethal": "subdual",
}  # fmt: skip


class Amount(Value):
    terms: tuple[Term, ...]
    type: str | None = None  # Of the whole. In a hit of several types, each term has its own.

    @classmethod
    def of(cls, count: int, sides: int, bonus: int = 0) -> "Amount":
        return cls(terms=(Term(count=count, sides=sides),)).plus(bonus)

    def __str__(self) -> str:
        if not self.terms[0].type:
            return terms.written(self.terms)
        text = ""
        for term, following in zip(self.terms, (*self.terms[1:], None), strict=True):
            text += f"{'−' if term.negative else '+'}{' ' * text.endswith(' ')}{term}"
            text += "" if following and following.type == term.type else f" {term.type} "
        return text.removeprefix("+").strip()

    @property
    def written(self) -> str:
        """As `parse` reads it back."""
        text = f"{self} {self.type or ''}".strip()
        return f"+{text}" if text.startswith("−") else text

    @property
    def types(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.type, *(term.type for term in self.terms)))))

    @property
    def dice(self) -> int:
        return sum(term.dice for term in self.terms)

    def parts(self) -> list["Amount"]:
        """One amount for each type, in the order written."""
        if not self.terms[0].type:
            return [self]
        return [Amount(terms=tuple(t.but(type=None) for t in self.terms if t.type == x), type=x) for x in self.types]

    def in_place_of(self, old: "Amount") -> "Amount":
        """With no damage type of its own, it takes that of the amount that it replaces."""
        if self.types:
            return self
        if len(old.types) > 1:
            example = " + ".join(f"{size} {type_}" for size, type_ in zip((5, 3), old.types, strict=False))
            raise Refused(f"That was {series(old.types)} damage. Give each part its type, as in {example}.")
        return self.but(type=old.type)

    def plus(self, bonus: int) -> "Amount":
        """With a number added to the first part."""
        if not bonus:
            return self
        first = self.terms[0].type
        at = next((at for at, term in enumerate(self.terms) if term.type != first), len(self.terms))
        term = Term(negative=bonus < 0, count=abs(bonus), type=first)
        return self.but(terms=(*self.terms[:at], term, *self.terms[at:]))

    def roll(self, dice: Dice, purpose: str, *, crit: bool = False, floor: bool = True, sets: int = 1) -> Roll:
        """The dice are rolled `sets` times, and twice that for `crit`. Plain numbers count once."""
        hits = [purpose, *(f"{purpose} set {n}" for n in range(1, sets))]
        purposes = [*hits, *(f"{hit} crit" for hit in hits if crit)]
        shown: list[str] = []
        total = sum(term.roll(dice, purposes, str(place), shown) for place, term in enumerate(self.terms))
        text = str(self)
        if shown:
            text += f"{f', {sets} sets of dice' if sets > 1 else ''}{' critical' if crit else ''} ({', '.join(shown)})"
        if not text.isdigit():
            text += f" = {total}".replace("-", "−")
        if floor and total < 0:
            return Roll(0, f"{text}, counted as 0")
        return Roll(total, text)


@lru_cache(maxsize=256)
def parse(typed: str) -> Amount:
    if len(typed) > limits.DICE_TEXT:
        raise Refused(f"Dice can be at most {limits.DICE_TEXT} characters long. Shorten them.")
    amount = _typed(notation.read(typed, damage_type))
    if amount.dice > limits.DICE:
        raise Refused(f"That is too many dice. Roll at most {limits.DICE} at once.")
    if sum(term.reach for term in amount.terms) > limits.TOTAL:
        raise Refused(f"That could come to more than {limits.TOTAL:,}. Use smaller numbers.")
    return amount


def has_average(typed: str) -> bool:
    """Whether dice are written as a stat block has them, such as 11 (2d6 + 4), with every bonus already in."""
    return bool(re.search(r"[0-9]\s?\(", " ".join(typed.split())))


def _typed(read: tuple[Term, ...]) -> Amount:
    """A term with no type belongs to the next that has one or, if none follows, the last."""
    types = [term.type for term in read if term.type]
    if len(set(types)) < 2:
        return Amount(terms=tuple(t.but(type=None) if t.type else t for t in read), type=types[0] if types else None)
    following = [next((later.type for later in read[at:] if later.type), types[-1]) for at in range(len(read))]
    return Amount(terms=tuple(term.but(type=type_) for term, type_ in zip(read, following, strict=True)))


def damage_type(typed: str) -> str:
    word = typed.strip().lower()
    word = _OTHER_WORDS.get(word, word)
    if word not in DAMAGE_TYPES:
        raise Refused(f"{quoted(typed)} is not a damage type. Use {series(DAMAGE_TYPES, 'or')}, or none.")
    return word
