"""Copied text as plain lines, whatever it was copied from.

Every repeat in this package's patterns is bounded, or cannot overlap its neighbour, so reading takes linear time.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules.core import limits
from rules.core.refusal import Refused

_LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|div|tr|li|h[1-6])>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
_LINK = re.compile(r"\[([^\[\]]{0,100})\]\([^()\s]{0,300}\)")
_ENTITY = re.compile(r"&#?\w{1,32};?")
# Normalizing holds the interpreter's lock, and is quadratic in a run of accents, so it gets only a little at a time.
_NOT_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,100}")
# A line that is longer than a whole stat block is wrapped, at a space if it has one.
_PART_OF_A_LINE = re.compile(rf".{{1,{limits.STAT_BLOCK}}}(?: |$)|.{{{limits.STAT_BLOCK}}}")
_EDITOR_LINE = re.compile(r"\{\{[\w,-]{0,60}|\}\}|\\(?:page|column)\w{0,10}|```\w{0,10}")
_TABLE_RULE = re.compile(r"[-:= ]+")
_BULLET = re.compile(r"[-•●▪◦·+] (?![0-9])|[◆♦■►] ?")
_SQUARE_LIMIT = re.compile(r"\[((?:recharge|costs|[0-9]/)[^\[\]]{0,40})\]", re.IGNORECASE)
# A scanned page has the letter l for the digit 1, and spaces inside a number.
_SCANNED_DICE = re.compile(r"\((?:[0-9lI] ?){1,2}d ?(?:[0-9lI] ?){1,2}(?=[-+)])")
_SPACED_SIGN = re.compile(r"(?<=[(:] )([+-]) (?=[0-9])|(?<=\()([+-]) (?=[0-9])")
_AS_DIGITS = str.maketrans("lI", "11", " ")
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("−‐‑‒–", "-"),
        **dict.fromkeys("’‘`´", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("|#>\t", " "),
        **dict.fromkeys("*_\\\u00ad\u200b\ufeff", ""),
        # A pattern that ignores case takes these for an i, but `lower` does not make them one.
        "\u0131": "i",
        "\u0130": "I",
        "⁄": "/",
        "—": " — ",
    }
)


class Line(NamedTuple):
    words: str
    had_a_bullet: bool


def plain_lines(text: str) -> list[str]:
    """The lines that say anything, without markup, with single spaces and one kind of hyphen."""
    return [line.words for line in marked_lines(text)]


def marked_lines(text: str) -> list[Line]:
    text = _TAG.sub(" ", _LINE_BREAK.sub("\n", text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _EDITOR_LINE.sub("", _LINK.sub(r"\1", text))
    lines = []
    for part in _short_lines(_normalized(text)):
        raw = part.translate(_PLAIN).replace("::", " ").replace("--", "-")
        line = " ".join("".join(filter(str.isprintable, raw)).split())
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        if line and not _TABLE_RULE.fullmatch(line):
            lines.append(Line(_mended(line), bool(bullet)))
    return lines


def _normalized(text: str) -> str:
    growth = 0

    def normal(piece: re.Match[str]) -> str:
        nonlocal growth
        spelled_out = unicodedata.normalize("NFKC", piece[0])
        growth += len(spelled_out) - len(piece[0])
        if growth > limits.GROWTH:
            raise Refused(
                f"The text has so many ligatures or symbols that spelling them out adds over {limits.GROWTH:,} "
                "characters. Remove them."
            )
        return spelled_out

    return _NOT_ASCII.sub(normal, text)


def _short_lines(text: str) -> Iterator[str]:
    for line in text.splitlines():
        yield from _PART_OF_A_LINE.findall(line)


def _mended(line: str) -> str:
    line = _SPACED_SIGN.sub(r"\1\2", line)
    line = _SQUARE_LIMIT.sub(r"(\1)", line)
    return _SCANNED_DICE.sub(lambda dice: dice[0].translate(_AS_DIGITS), line)


def joined(first: str, second: str) -> str:
    """Two parts of a wrapped line. A word that was broken at the margin is made whole."""
    is_broken_word = re.search(r"(?<![0-9])[^\W\d]{2}-$", first[-4:]) and second[:1].islower()
    if is_broken_word:
        return first[:-1] + second
    is_broken_at_hyphen = re.search(r"[0-9](?:st|nd|rd|th)?-$", first[-4:]) and second[:1].islower()
    return first + second if is_broken_at_hyphen else f"{first} {second}".strip()


_SENTENCE_END = re.compile(r"(?<!\bft)\. ?(?=[A-Z])|\.$")


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


NUMBERS = {
    "a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10,
}  # fmt: skip


def number(word: str) -> int:
    return int(word) if word.isdecimal() else NUMBERS[word.lower()]
