"""Rules made at random from the notation's own wordings, so that a new phrase is tried as soon as it is declared."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from unittest.mock import patch

from rules.core.refusal import Refused
from rules.fifth.notation import examples, phrase, reading, symbols, words
from rules.fifth.notation.phrase import Flag, Slot

NAMES = ["Grit", "Focus", "slot x", "reaction", "Mace", "Hex"]


@cache
def _ways(vocabulary):
    ways = defaultdict(list)
    for kind in phrase.every():
        ways[kind.part].append(phrase.wordings(kind.says))
    for symbol, alternatives in symbols.ALTERNATIVES.items():
        ways[symbol] += [[(Slot("", alternative),)] for alternative in alternatives]
    for word in words.listed(vocabulary):
        ways[word.symbol].append([(word.spelling,)])
    return ways


def _said(symbol, vocabulary, chance):
    match symbol:
        case "NUMBER":
            return str(chance.choice([1, 1, 2, 2, 3, 5, 13, 19, 9999]))
        case "ZERO":
            return "0"
        case "DICE":
            return chance.choice(["1d4", "d6", "2d8", "1d1", "25d100", "50d6"])
        case "NAME":
            return chance.choice(NAMES)
        case "QUOTED":
            return f'"{chance.choice([*NAMES, "Prone", "**if** @everyone; and", "x" * 32])}"'
    if symbol in symbols.LISTS:
        item, separators = symbols.LISTS[symbol]
        items = [_said(item, vocabulary, chance) for _ in range(chance.choice([1, 1, 1, 2, 3]))]
        return f" {chance.choice(separators or [''])} ".join(items)
    said = []
    for piece in chance.choice(chance.choice(_ways(vocabulary)[symbol])):
        if isinstance(piece, Slot):
            said.append(_said(piece.symbol, vocabulary, chance))
        else:
            said.append(piece.words if isinstance(piece, Flag) else piece.replace("(s)", "s").replace("_", " "))
    return " ".join(said)


def well_formed(vocabulary, chance):
    """A rule that follows the grammar. Most make no sense."""
    return _said("rule", vocabulary, chance)


def accepted(vocabulary, chance, bearer="feature"):
    while True:
        # Most are refused, and finding the examples for a refusal takes longer than reading the rule.
        with patch.object(examples, "nearest_to", lambda _rule: []), suppress(Refused):
            return reading.understood(well_formed(vocabulary, chance), vocabulary, bearer)
