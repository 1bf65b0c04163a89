"""Reading the words of one rule. It takes one pass, so its time grows only as the text does."""

import re
from collections.abc import Container, Iterator
from functools import cache
from typing import Any

import lark

from rules.core import limits, names
from rules.core.wording import did_you_mean, quoted
from rules.fifth.notation import tokens, words
from rules.fifth.notation.amounts import SomeDice, Sum
from rules.fifth.notation.grammar import grammar
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.tokens import Token
from rules.fifth.notation.words import OwnName, PlainName, Vocabulary, Word

_DICE = re.compile(r"([0-9]*) ?d ?([0-9]+)")
_QUOTES = '"“”'
_MOST_DIGITS = 4
_MOST_WORDS_IN_A_NAME = 5
_ENDS_A_NAME = frozenset(tokens.stems(words.ENDS_A_NAME))
_FOLLOWS_NO_NAME = frozenset(tokens.stems(words.FOLLOWS_NO_NAME))

_Entry = tuple[tuple[str, ...], Word]


class Unreadable(Exception):
    """Its message is a sentence about the word at fault."""


@cache
def _dictionary(vocabulary: Vocabulary) -> dict[str, list[_Entry]]:
    """Every keyword and listed word, by its first stem, with the longest first."""
    entries = [*grammar().keywords.items(), *((tokens.stems(word.spelling), word) for word in words.listed(vocabulary))]
    by_first: dict[str, list[_Entry]] = {}
    for stems, word in sorted(entries, key=lambda entry: -len(entry[0])):
        by_first.setdefault(stems[0], []).append((stems, word))
    return by_first


def parse(text: str, rule: list[Token], vocabulary: Vocabulary) -> Rule:
    """The rule that these tokens of a text say."""
    parsed: Rule = _Reader(text, rule, vocabulary, "rule").read()
    return parsed


def parse_amount(text: str, vocabulary: Vocabulary) -> Sum:
    amount: Sum = _Reader(text, tokens.split(text), vocabulary, "sum").read()
    return amount


class _Reader:
    def __init__(self, text: str, rule: list[Token], vocabulary: Vocabulary, symbol: str) -> None:
        self._text = text
        self._tokens = rule
        self._stems = tuple(token.stem for token in rule)
        self._vocabulary = vocabulary
        self._dictionary = _dictionary(vocabulary)
        self._parser: Any = grammar().parser.parse_interactive(start=symbol)

    def read(self) -> Any:
        place = 0
        while place < len(self._tokens):
            expected = self._parser.choices()
            length, symbol, value = self._next(place, expected)
            try:
                self._parser.feed_token(_token(symbol, value))
            except lark.UnexpectedToken:
                raise self._unexpected(place, length, ()) from None
            place += length
        try:
            return self._parser.feed_eof()
        except lark.UnexpectedToken:
            raise Unreadable(f"It stops too soon, at {quoted(self._typed(place - 1))}.") from None

    def _typed(self, place: int, length: int = 1) -> str:
        return self._text[self._tokens[place].start : self._tokens[place + length - 1].end]

    def _next(self, place: int, expected: Container[str]) -> tuple[int, str, object]:
        """How many tokens the next word takes, its symbol and its value."""
        typed = self._typed(place)
        if typed[0] in _QUOTES and len(typed) > 1:
            return 1, *self._in_quotes(typed[1:-1], expected)
        listed = next(self._listed(self._stems, place, expected), None)
        name_length = self._length_of_name(place) if "NAME" in expected else 0
        if not self._is_all_listed(place, place + name_length, expected):
            return name_length, "NAME", self._name(self._typed(place, name_length), expected)
        if listed:
            stems, word = listed
            return len(stems), word.symbol, word.value
        if dice := _DICE.fullmatch(self._stems[place]):
            return 1, "DICE", _dice(typed, dice[1] or "1", dice[2])
        if typed.isascii() and typed.isdecimal():
            number = _number(typed)
            return 1, "NUMBER" if number else "ZERO", number
        raise self._unexpected(place, 1, expected)

    def _listed(self, stems: tuple[str, ...], place: int, expected: Container[str]) -> Iterator[_Entry]:
        for own, word in self._dictionary.get(stems[place], ()):
            if word.symbol in expected and stems[place : place + len(own)] == own:
                yield own, word

    def _is_all_listed(self, start: int, end: int, expected: Container[str]) -> bool:
        """Whether some tokens are nothing but listed words, as "heavy melee" is and "Heavy Crossbow" is not."""
        while start < end:
            listed = next(self._listed(self._stems, start, expected), None)
            if not listed:
                return False
            start += len(listed[0])
        return True

    def _in_quotes(self, text: str, expected: Container[str]) -> tuple[str, object]:
        text = " ".join(text.split())
        if not names.key(text) or not text.isprintable():
            raise Unreadable(f"There must be plain words between the quotes of {quoted(text)}.")
        stems = tokens.stems(text)
        if stems and "CONDITION" in expected:
            for own, word in self._listed(stems, 0, ("CONDITION",)):
                if own == stems:
                    return word.symbol, word.value
        return "QUOTED", OwnName(text)

    def _length_of_name(self, place: int) -> int:
        length = 0
        for token in self._tokens[place : place + _MOST_WORDS_IN_A_NAME]:
            if token.stem in _FOLLOWS_NO_NAME:
                return 0
            if not token.is_a_word or token.stem in _ENDS_A_NAME:
                break
            length += 1
        return length

    def _name(self, typed: str, expected: Container[str]) -> OwnName:
        """A name without quotes. Where a condition is wanted, one that is nearly a known condition is a slip."""
        name = " ".join(typed.split())
        if "CONDITION" not in expected:
            return PlainName(name)
        known = (*self._vocabulary.conditions, *self._vocabulary.lasting)
        mentioned = [one for one in known if one.lower() in name.lower().split()]
        question = f" Did you mean {mentioned[0]}?" if mentioned else did_you_mean(name, known, likeness=0.8)
        if question:
            raise Unreadable(f"I know no condition {quoted(name)}.{question} Put a condition of your own in quotes.")
        return OwnName(name)

    def _unexpected(self, place: int, length: int, expected: Container[str]) -> Unreadable:
        typed = self._typed(place, length)
        spellings = [word.spelling for entries in self._dictionary.values() for _, word in entries]
        possible = [
            word.spelling for entries in self._dictionary.values() for _, word in entries if word.symbol in expected
        ]
        advice = "" if typed in spellings else did_you_mean(typed, possible)
        if not advice and "CONDITION" in expected and self._tokens[place].is_a_word:
            advice = " Put a condition of your own in quotes."
        if not advice and self._stems[max(place - 1, 0)] in (",", "and"):
            advice = " Separate rules with a semicolon."
        return Unreadable(f"I can't read {quoted(typed)} there.{advice}")


def _token(symbol: str, value: object) -> lark.Token:
    token = lark.Token(symbol, "")
    token.value = value
    return token


def _number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise Unreadable(f"{quoted(digits)} is too large. A number is at most {limits.NUMBER:,}.")
    return int(digits)


def _dice(typed: str, count: str, sides: str) -> SomeDice:
    dice = SomeDice(_number(count), _number(sides))
    if not (1 <= dice.number <= limits.RULE_DICE and 1 <= dice.sides <= limits.RULE_SIDES):
        most = f"{limits.RULE_DICE} dice, of up to {limits.RULE_SIDES} sides"
        raise Unreadable(f"I can't roll {quoted(typed)}. A rule has 1 to {most}.")
    return dice
