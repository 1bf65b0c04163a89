"""Reads dice notation into terms. Text is understood whole or refused."""

import re
import unicodedata
from collections.abc import Callable

from rules import limits
from rules.refusal import Refused
from rules.terms import Term
from rules.wording import quoted

_WORD = r"(?!(?:plus|and|minus|times|damage|dmg)\b)[a-z]{3,}\b"
_TYPE = rf"\[ ?([a-z]+) ?(?:damage ?)?\]|({_WORD})(?! ?(?:lowest|highest))"
_COMPARISON = r"(<=|>=|<|>|=)?([0-9]+)"
_SELECTORS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}


def read(typed: str, damage_type: Callable[[str], str]) -> tuple[Term, ...]:
    """The terms, each with the damage type that was written beside it, if one was."""
    text = "".join("-" if c == "−" or unicodedata.category(c) == "Pd" else c for c in typed.lower())
    text = " ".join(text.split())
    if text.startswith("-"):
        raise Refused(
            f"{quoted(typed)} is negative. Leave out the minus: /damage takes HP away and /heal gives it back."
        )
    if text.startswith("[[") and text.endswith("]]"):
        text = text[2:-2].strip()
    reader = _Reader(re.sub(r"(?<=[a-z)])\.$", "", text), typed, damage_type)
    terms = reader.sum(0)
    if reader.at < len(reader.text):
        raise reader.stuck()
    return terms


class _Reader:
    def __init__(self, text: str, typed: str, damage_type: Callable[[str], str]) -> None:
        self.text, self.typed, self.damage_type = text, typed, damage_type
        self.at = 0

    def take(self, pattern: str, *, spaced: bool = True) -> re.Match[str] | None:
        match = re.compile(f" ?(?:{pattern})" if spaced else pattern).match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match

    def stuck(self, why: str = "") -> Refused:
        rest = self.text[self.at :].strip()
        why = why or (f"I got as far as {quoted(rest)}" if rest else "it ends too soon")
        return Refused(
            f"I can't read {quoted(self.typed)} as dice, so nothing was rolled: {why}. "
            "Write a number or dice, like 7, 2d6+3, 4d6kh3 or 2d8 force + 2d8 piercing."
        )

    def sum(self, depth: int) -> tuple[Term, ...]:
        terms: list[Term] = []
        negative, leading = False, None
        while True:
            # A type written in front holds until the next one.
            ahead = self.type(then=r"(?= ?[0-9(]| d[0-9%])")
            term = self.product(depth)
            behind = self.type()
            self.take(r"(?:damage|dmg)\b")
            if len(types := {ahead, term.type, behind} - {None}) > 1:
                raise self.stuck(f"{term} has two damage types")
            leading = ahead or (None if types else leading)
            terms.append(term.but(negative=negative != term.negative, type=types.pop() if types else leading))
            sign = self.take(r"\+|plus\b|and\b|(-|minus\b)")
            if not sign:
                return tuple(terms)
            negative = bool(sign[1])

    def type(self, then: str = "") -> str | None:
        match = self.take(f"(?:{_TYPE}){then}")
        return self.damage_type(match[1] or match[2]) if match else None

    def product(self, depth: int) -> Term:
        term, scale = self.factor(depth), []
        while sign := self.take(r"([*×]|x(?![a-z])|times\b)|[/÷]"):
            factor = self.factor(depth)
            if not sign[1] and (factor.sides or factor.inner or factor.negative or not factor.count):
                raise self.stuck("only a plain number above 0 can divide")
            if factor.type:
                raise self.stuck("a damage type goes after the whole product")
            scale.append(("×" if sign[1] else "÷", factor))
        return term.but(scale=scale) if scale else term

    def factor(self, depth: int) -> Term:
        sign = self.take("[-+]")
        term = self.atom(depth)
        return term.but(negative=True) if sign and "-" in sign[0] else term

    def atom(self, depth: int) -> Term:
        if self.take(r"\("):
            return self.bracket(depth + 1)
        if dice := self.take(r"([0-9]*)d([0-9]+|%)"):
            return self.dice(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
        if not (number := self.take("[0-9]+")):
            raise self.stuck()
        if int(number[0]) > limits.NUMBER:
            raise Refused(f"That number is too big. Numbers go up to {limits.NUMBER:,}.")
        if not self.take(r"\("):
            return Term(count=int(number[0]))
        block = self.bracket(depth + 1)
        if not block.dice or abs(int(number[0]) - _average(block.inner)) >= 1:
            raise self.stuck(f"{int(number[0])} is not the average of {block}. To multiply, put * between them")
        return block

    def bracket(self, depth: int) -> Term:
        if depth > limits.NESTING:
            raise Refused(f"That has too many brackets inside each other. Use at most {limits.NESTING} levels.")
        inner = self.sum(depth)
        if not self.take(r"\)"):
            raise self.stuck("" if self.at < len(self.text) else "a bracket is never closed")
        if len(types := {term.type for term in inner} - {None}) > 1:
            raise self.stuck("brackets can hold only one damage type")
        return Term(count=0, inner=tuple(term.but(type=None) for term in inner), type=types.pop() if types else None)

    def dice(self, count: int, sides: int) -> Term:
        if not 1 <= count <= limits.DICE:
            raise Refused(f"Roll from 1 to {limits.DICE} dice at once.")
        if not 1 <= sides <= limits.SIDES:
            raise Refused(f"A die has from 1 to {limits.SIDES:,} sides.")
        given: dict[str, object] = {}
        while mark := self.mark(count, sides):
            if mark.keys() & given.keys():
                raise self.stuck(f"{count}d{sides} is told the same kind of thing twice")
            given |= mark
        return Term.model_validate({"count": count, "sides": sides, **given})

    def mark(self, count: int, sides: int) -> dict[str, object]:
        if match := self.take(r"(kh|kl|dh|dl|pl|ph|k|d(?=[0-9]))([0-9]+|(?![a-z]))", spaced=False):
            select, n = _SELECTORS.get(match[1], match[1]), int(match[2] or 1)
            if not 1 <= (n if select.startswith("k") else count - n) <= count:
                raise Refused(f"Keep from 1 to {count} of those dice, as in 4d6kh3 or 4d6dl1.")
            return {"select": select, "n": n}
        if match := self.take(f"(ro|rr|r){_COMPARISON}", spaced=False):
            return {"reroll": self.faces(match, sides), "once": match[1] == "ro"}
        if match := self.take(f"(!!?|e(?=[0-9<>=]))(?:{_COMPARISON})?", spaced=False):
            low, high = self.faces(match, sides)
            if high != sides:
                raise self.stuck("only the highest faces can explode")
            return {"explode": low}
        if match := self.take("(mi|ma)[nx]?([0-9]+)", spaced=False):
            if not 1 <= int(match[2]) <= sides:
                raise self.stuck(f"a d{sides} has no face {match[2]}")
            return {"least" if match[1] == "mi" else "most": int(match[2])}
        return {}

    def faces(self, match: re.Match[str], sides: int) -> tuple[int, int]:
        n = int(match[3] or sides)
        spans = {"<": (1, n - 1), "<=": (1, n), ">": (n + 1, sides), ">=": (n, sides)}
        low, high = spans.get(match[2], (n, n))
        if not 1 <= low <= high <= sides or (low, high) == (1, sides):
            raise self.stuck(f"{quoted(match[0])} must pick some faces of a d{sides}, and not all")
        return low, high


def _average(terms: tuple[Term, ...]) -> float:
    return sum((-1 if t.negative else 1) * t.count * ((t.sides + 1) / 2 if t.sides else 1) for t in terms)
