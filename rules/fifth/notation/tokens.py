"""Cutting text into the words of the notation, without its case, spacing, articles or long forms."""

import re
from typing import NamedTuple

from rules.fifth.notation import words

_TOKEN = re.compile(
    r"""["“”][^"“”]*["“”]"""
    r"|[0-9]+ ?[dD] ?[0-9]+|[dD][0-9]+|[0-9]+"
    r"|[^\W\d_]+(?:['’-][^\W\d_]+)*"
    r"|\S"
)


class Token(NamedTuple):
    stem: str
    start: int
    end: int

    @property
    def is_a_word(self) -> bool:
        return self.stem[0].isalpha() and not self.stem[-1].isdigit()


def split(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        token = Token(words.stem(match[0]), match.start(), match.end())
        if token.stem in words.ARTICLES:
            continue
        if tokens and (short := words.SHORTENED_PAIRS.get((tokens[-1].stem, token.stem))):
            token = Token(short, tokens.pop().start, token.end)
        tokens.append(token)
    return tokens


def stems(text: str) -> tuple[str, ...]:
    return tuple(token.stem for token in split(text))
