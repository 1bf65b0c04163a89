"""Reads dice notation into terms. Text is understood whole or refused."""

import re
import unicodedata
from collections.abc import Callable

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.rolling.terms import Term
from rules.core.wording import quoted

_WORD = r"(?!(?:plus|and|minus|times|damage|dmg)\b)[a-z]{3,}\b"
_TYPE = rf"\[ ?(?P<bracketed>[a-z]+) ?(?:damage ?)?\]|(?P<bare>{_WORD})(?! ?(?:lowest|highest))"
_COMPARISON = r"(?P<comparison><=|>=|<|>|=)?(?P<face>[0-9]+)"
# Other bots spell "keep highest", "drop lowest" and "drop highest" in these ways.
_SELECTORS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}
_PERCENTILE_SIDES = 100


def read(typed: str, damage_type: Callable[[str], str]) -> tuple[Term, ...]:
    """The terms, each with the damage type that was written beside it, if one was."""
    text = "".join("-" if _is_dash(character) else character for character in typed.lower())
    text = " ".join(text.split())
    if text.startswith("-"):
        raise Refused(
            f"{quoted(typed)} is negative. Leave out the minus: /damage takes HP away and /heal gives it back."
        )
    if text.startswith("[[") and text.endswith("]]"):
        text = text.removeprefix("[[").removesuffix("]]").strip()
    # Text that is pasted from a book may end with its sentence's full stop.
    text = re.sub(r"(?<=[a-z)])\.$", "", text)
    reader = _Reader(text, typed, damage_type)
    terms = reader.sum(depth=0)
    if reader.position < len(reader.text):
        raise reader.stuck()
    return terms


def _is_dash(character: str) -> bool:
    return character == "−" or unicodedata.category(character) == "Pd"


class _Reader:
    """A recursive-descent parser. A sum is made of products, a product of factors, and a factor is a signed atom."""

    def __init__(self, text: str, typed: str, damage_type: Callable[[str], str]) -> None:
        self.text = text
        self.typed = typed
        self.damage_type = damage_type
        self.position = 0

    def take(self, pattern: str, *, spaced: bool = True) -> re.Match[str] | None:
        """Move past the pattern if it comes next. If `spaced`, a space may come before it."""
        if spaced:
            pattern = f" ?(?:{pattern})"
        match = re.compile(pattern).match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def stuck(self, why: str = "") -> Refused:
        if not why:
            rest = self.text[self.position :].strip()
            why = f"I got as far as {quoted(rest)}" if rest else "it ends too soon"
        return Refused(
            f"I can't read {quoted(self.typed)} as dice, so nothing was rolled: {why}. "
            "Write a number or dice, like 7, 2d6+3, 4d6kh3 or 2d8 force + 2d8 piercing."
        )

    def sum(self, depth: int) -> tuple[Term, ...]:
        terms: list[Term] = []
        subtracted = False
        # A type written in front of a term also covers the terms after it, until another type is written.
        running_type = None
        while True:
            type_before = self.type(followed_by=r"(?= ?[0-9(]| d[0-9%])")
            term = self.product(depth)
            type_after = self.type()
            self.take(r"(?:damage|dmg)\b")

            types = {type_before, term.type, type_after} - {None}
            if len(types) > 1:
                raise self.stuck(f"{term} has two damage types")
            if types:
                term_type = types.pop()
                running_type = type_before
            else:
                term_type = running_type
            negative = not term.negative if subtracted else term.negative
            terms.append(term.but(negative=negative, type=term_type))

            sign = self.take(r"\+|plus\b|and\b|(?P<minus>-|minus\b)")
            if not sign:
                return tuple(terms)
            subtracted = bool(sign["minus"])

    def type(self, followed_by: str = "") -> str | None:
        match = self.take(f"(?:{_TYPE}){followed_by}")
        if not match:
            return None
        return self.damage_type(match["bracketed"] or match["bare"])

    def product(self, depth: int) -> Term:
        term = self.factor(depth)
        scale = []
        while sign := self.take(r"(?P<times>[*×]|x(?![a-z])|times\b)|[/÷]"):
            factor = self.factor(depth)
            operator = "×" if sign["times"] else "÷"
            can_divide = factor.count and not (factor.sides or factor.inner or factor.negative)
            if operator == "÷" and not can_divide:
                raise self.stuck("only a plain number above 0 can divide")
            if factor.type:
                raise self.stuck("a damage type goes after the whole product")
            scale.append((operator, factor))
        return term.but(scale=scale) if scale else term

    def factor(self, depth: int) -> Term:
        sign = self.take("[-+]")
        term = self.atom(depth)
        return term.but(negative=True) if sign and "-" in sign[0] else term

    def atom(self, depth: int) -> Term:
        if self.take(r"\("):
            return self.bracket(depth + 1)
        if dice := self.take(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)"):
            count = int(dice["count"] or 1)
            sides = _PERCENTILE_SIDES if dice["sides"] == "%" else int(dice["sides"])
            return self.dice(count, sides)
        digits = self.take("[0-9]+")
        if not digits:
            raise self.stuck()
        number = int(digits[0])
        if number > limits.NUMBER:
            raise Refused(f"That number is too big. Numbers go up to {limits.NUMBER:,}.")
        if not self.take(r"\("):
            return Term(count=number)
        # A stat block gives the average and then the dice, as in "7 (2d6)". Only the dice count.
        bracketed = self.bracket(depth + 1)
        if not bracketed.dice or abs(number - _average(bracketed.inner)) >= 1:
            raise self.stuck(f"{number} is not the average of {bracketed}. To multiply, put * between them")
        return bracketed

    def bracket(self, depth: int) -> Term:
        if depth > limits.NESTING:
            raise Refused(f"That has too many brackets inside each other. Use at most {limits.NESTING} levels.")
        inner = self.sum(depth)
        if not self.take(r"\)"):
            raise self.stuck("" if self.position < len(self.text) else "a bracket is never closed")
        types = {term.type for term in inner} - {None}
        if len(types) > 1:
            raise self.stuck("brackets can hold only one damage type")
        shared_type = types.pop() if types else None
        untyped = tuple(term.but(type=None) for term in inner)
        return Term(count=0, inner=untyped, type=shared_type)

    def dice(self, count: int, sides: int) -> Term:
        if not 1 <= count <= limits.DICE:
            raise Refused(f"Roll from 1 to {limits.DICE} dice at once.")
        if not 1 <= sides <= limits.SIDES:
            raise Refused(f"A die has from 1 to {limits.SIDES:,} sides.")
        fields: dict[str, object] = {}
        while new_fields := self.suffix(count, sides):
            if new_fields.keys() & fields.keys():
                raise self.stuck(f"{count}d{sides} is told the same kind of thing twice")
            fields |= new_fields
        return Term.model_validate({"count": count, "sides": sides, **fields})

    def suffix(self, count: int, sides: int) -> dict[str, object]:
        """Read one suffix of some dice, such as `kh3`, `ro1`, `!` or `mi2`, as the fields that it sets on a Term."""
        if match := self.take(r"(?P<select>kh|kl|dh|dl|pl|ph|k|d(?=[0-9]))(?P<n>[0-9]+|(?![a-z]))", spaced=False):
            select = _SELECTORS.get(match["select"], match["select"])
            selected = int(match["n"] or 1)
            kept = selected if select.startswith("k") else count - selected
            if not 1 <= kept <= count:
                raise Refused(f"Keep from 1 to {count} of those dice, as in 4d6kh3 or 4d6dl1.")
            return {"select": select, "n": selected}
        if match := self.take(f"(?P<reroll>ro|rr|r){_COMPARISON}", spaced=False):
            return {"reroll": self.faces(match, sides), "once": match["reroll"] == "ro"}
        if match := self.take(f"(!!?|e(?=[0-9<>=]))(?:{_COMPARISON})?", spaced=False):
            low, high = self.faces(match, sides)
            if high != sides:
                raise self.stuck("only the highest faces can explode")
            return {"explode": low}
        if match := self.take("(?P<bound>mi|ma)[nx]?(?P<face>[0-9]+)", spaced=False):
            face = int(match["face"])
            if not 1 <= face <= sides:
                raise self.stuck(f"a d{sides} has no face {match['face']}")
            field = "least" if match["bound"] == "mi" else "most"
            return {field: face}
        return {}

    def faces(self, match: re.Match[str], sides: int) -> tuple[int, int]:
        """Return the lowest and highest face that a comparison picks. With no comparison, that is the top face."""
        face = int(match["face"] or sides)
        spans = {"<": (1, face - 1), "<=": (1, face), ">": (face + 1, sides), ">=": (face, sides)}
        low, high = spans.get(match["comparison"], (face, face))
        if not 1 <= low <= high <= sides or (low, high) == (1, sides):
            raise self.stuck(f"{quoted(match[0])} must pick some faces of a d{sides}, and not all")
        return low, high


def _average(terms: tuple[Term, ...]) -> float:
    total = 0.0
    for term in terms:
        average = term.count * (term.sides + 1) / 2 if term.sides else term.count
        total += -average if term.negative else average
    return total
