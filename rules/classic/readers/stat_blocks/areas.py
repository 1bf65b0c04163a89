"""Whom an action reaches: the shape of its area, and how many times it strikes."""

import re

from rules.classic.readers.stat_blocks import text

_SHAPE = re.compile(
    r"([0-9]{1,3})[- ]{1,2}foot(?:[- ]{1,2}(radius|long))?(?:,? [0-9]{1,3}[- ]foot[- ](?:wide|high|tall))?"
    r" (cone|line|cube|sphere|cylinder|emanation|square)",
    re.IGNORECASE,
)
_AROUND_IT = re.compile(r"(?:each|any|every) [^.]{0,70}?within ([0-9]{1,3}) f(?:ee)?t", re.IGNORECASE)
_SEVERAL = re.compile(r"\b(two|three|four|five|six) \w{3,12}(?: of \w{3,12})?, each of which can strike")


def shape_in(words: str) -> str:
    if shape := _SHAPE.search(words):
        return f"{shape[1]}-ft{' radius' if shape[2] == 'radius' else ''} {shape[3].lower()}"
    around = _AROUND_IT.search(words)
    return f"within {around[1]} ft" if around else ""


def times_in(words: str) -> int:
    several = _SEVERAL.search(words)
    return text.number(several[1]) if several else 1
