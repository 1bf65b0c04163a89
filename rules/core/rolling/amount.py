"""An amount: a sum of dice and numbers, with its damage types."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.rolling import notation, terms
from rules.core.rolling.damage_types import MODERN, DamageTypes
from rules.core.rolling.dice import Dice, Roll
from rules.core.rolling.terms import Term
from rules.core.values import Value, sparse
from rules.core.wording import series


class Amount(Value):
    terms: tuple[Term, ...]
    type: str | None = None  # In a hit of several types this is None, and each term has its own.
    least: int = sparse(0)  # A lower total counts as this. Only a feature sets it, and it is not written.

    @classmethod
    def of(cls, count: int, sides: int, bonus: int = 0) -> "Amount":
        return cls(terms=(Term(count=count, sides=sides),)).plus(bonus)

    def __str__(self) -> str:
        if not self._has_several_types:
            return terms.written(self.terms)
        runs = [(type_, tuple(run)) for type_, run in groupby(self.terms, lambda term: term.type)]
        first_type, first_run = runs[0]
        text = f"{terms.written(first_run)} {first_type}"
        for type_, run in runs[1:]:
            sign = "−" if run[0].negative else "+"
            text += f" {sign} {terms.written(run).removeprefix('−')} {type_}"
        return text

    @property
    def _has_several_types(self) -> bool:
        return bool(self.terms[0].type)

    @property
    def written(self) -> str:
        """The amount and its type, in a form that `parse` reads back."""
        text = f"{self} {self.type or ''}".strip()
        return f"+{text}" if text.startswith("−") else text

    @property
    def types(self) -> tuple[str, ...]:
        """Each damage type once, in the order written."""
        found = [self.type] if self.type else []
        for term in self.terms:
            if term.type and term.type not in found:
                found.append(term.type)
        return tuple(found)

    @property
    def dice(self) -> int:
        return sum(term.dice for term in self.terms)

    @property
    def flat_part(self) -> int:
        return terms.flat_part(self.terms)

    def parts(self) -> list["Amount"]:
        """One amount for each type, in the order written. Only the first has the `least`."""
        if not self._has_several_types:
            return [self]
        parts: list[Amount] = []
        for type_ in self.types:
            own_terms = tuple(term.but(type=None) for term in self.terms if term.type == type_)
            parts.append(Amount(terms=own_terms, type=type_, least=0 if parts else self.least))
        return parts

    def resolved(self, types: DamageTypes) -> "Amount":
        """The same amount, with each type as one game names it."""
        if all(type_ in types.names for type_ in self.types):
            return self
        if self.type:
            return self.but(type=types.resolve(self.type))
        renamed = tuple(term.but(type=types.resolve(term.type or "")) for term in self.terms)
        return _from_terms(renamed)

    def in_place_of(self, old: "Amount") -> "Amount":
        """This amount as a replacement for `old`, whose damage type it takes if it has none of its own."""
        if self.types:
            return self
        if len(old.types) > 1:
            example = f"5 {old.types[0]} + 3 {old.types[1]}"
            raise Refused(f"That was {series(old.types)} damage. Give each part its type, as in {example}.")
        return self.but(type=old.type)

    def plus(self, bonus: int) -> "Amount":
        """The amount with a number added to its first part."""
        if not bonus:
            return self
        first_type = self.terms[0].type
        first_part = tuple(takewhile(lambda term: term.type == first_type, self.terms))
        other_parts = self.terms[len(first_part) :]
        added = Term(negative=bonus < 0, count=abs(bonus), type=first_type)
        return self.but(terms=(*first_part, added, *other_parts))

    def summed(self) -> "Amount":
        """The amount with each type's plain numbers as one, for showing. Dice are stored by their term's place."""
        plain = [term for term in self.terms if not (term.sides or term.inner or term.scale)]
        if len(plain) < 2 or len(plain) == len(self.terms):
            return self
        summed = []
        for term in self.terms:
            alike = [other for other in plain if other.type == term.type]
            if not any(term is other for other in alike):
                summed.append(term)
            elif term is alike[0] and (total := terms.flat_part(alike)):
                summed.append(term.but(negative=total < 0, count=abs(total)))
        return self.but(terms=summed)

    def added(self, other: "Amount") -> "Amount":
        """The sum of two amounts. If the other has no damage type, it takes this one's first."""
        first_type = next(iter(self.types), None)
        own = [term.but(type=term.type or self.type) for term in self.terms]
        extra = [term.but(type=term.type or other.type or first_type) for term in other.terms]
        return _from_terms((*own, *extra))

    def roll(
        self, dice: Dice, purpose: str, *, crit: bool = False, floor: bool = True, sets: int = 1, hits: int = 1
    ) -> Roll:
        """Roll the amount, and return its total and working.

        The dice are rolled `sets` times, and twice that for `crit`. Plain numbers count once. Where those sets
        come of a volley's several `hits`, dice that a feature adds count for only one of them.
        """
        purposes = _purposes(purpose, sets, crit=crit)
        faces: list[str] = []
        total = 0
        for place, term in enumerate(self.terms):
            if term.cause:
                own = _purposes(f"added by {term.cause}", sets // hits, crit=crit and not term.never_doubled)
                total += term.roll(dice, own, "0", faces)
            else:
                total += term.roll(dice, purposes, str(place), faces)

        text = str(self.summed() if floor else self)
        if faces:
            text += self._sets_in_words(sets, hits)
            if crit:
                text += " critical"
            text += f" ({', '.join(faces)})"
        if not text.isdigit():
            text += f" = {total}".replace("-", "−")
        if floor and total < self.least:
            return Roll(self.least, f"{text}, counted as {self.least}")
        return Roll(total, text)

    def _sets_in_words(self, sets: int, hits: int) -> str:
        has_own_dice = any(term.dice and not term.cause for term in self.terms)
        has_added_dice = any(term.dice and term.cause for term in self.terms)
        if hits > 1 and has_own_dice and has_added_dice:
            return f", {sets} sets of the weapon's dice"
        rolled = sets // hits if has_added_dice and not has_own_dice else sets
        return f", {rolled} sets of dice" if rolled > 1 else ""


def _purposes(purpose: str, sets: int, *, crit: bool) -> list[str]:
    """A purpose for each set of dice. Faces are stored under these, so their wording must not change."""
    purposes = [purpose]
    for number in range(1, sets):
        purposes.append(f"{purpose} set {number}")
    if crit:
        purposes += [f"{normal} crit" for normal in purposes]
    return purposes


def parse(typed: str) -> Amount:
    """Read an amount whose damage types, if it has any, are among `MODERN`."""
    return read(typed, damage_type)


@lru_cache(maxsize=256)
def read(typed: str, name_type: Callable[[str], str]) -> Amount:
    """Parse an amount, and refuse one that is over the limits.

    `name_type` gives the name to keep for a word that stands where a damage type would, or refuses it.
    """
    if len(typed) > limits.DICE_TEXT:
        raise Refused(f"Dice can be at most {limits.DICE_TEXT} characters long. Shorten them.")
    amount = _from_terms(notation.read(typed, name_type))
    if amount.dice > limits.DICE:
        raise Refused(f"That is too many dice. Roll at most {limits.DICE} at once.")
    if sum(term.reach for term in amount.terms) > limits.TOTAL:
        raise Refused(f"That could come to more than {limits.TOTAL:,}. Use smaller numbers.")
    return amount


def _from_text(value: object) -> Amount:
    if isinstance(value, Amount):
        return value
    if not isinstance(value, str):
        raise ValueError("dice must be text, such as 2d6+3 fire")
    return read(value, str.lower)


# An amount that is stored as people write it, which takes a tenth of the room.
Written = Annotated[Amount, BeforeValidator(_from_text), PlainSerializer(lambda amount: amount.written, str)]


def has_average(typed: str) -> bool:
    """Whether dice are written as a stat block has them, such as 11 (2d6 + 4), with every bonus already in."""
    single_spaced = " ".join(typed.split())
    return bool(re.search(r"[0-9]\s?\(", single_spaced))


def _from_terms(written: tuple[Term, ...]) -> Amount:
    """Make an amount from parsed terms.

    A term with no damage type takes the next type that is written or, if none follows, the last one.
    """
    types = [term.type for term in written if term.type]
    if len(set(types)) < 2:
        untyped = tuple(term.but(type=None) if term.type else term for term in written)
        return Amount(terms=untyped, type=types[0] if types else None)
    typed: list[Term] = []
    following = types[-1]
    for term in reversed(written):
        following = term.type or following
        typed.insert(0, term.but(type=following))
    return Amount(terms=tuple(typed))


def damage_type(typed: str) -> str:
    return MODERN.resolve(typed)
