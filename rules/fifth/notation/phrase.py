"""A phrase of the notation. Its wording is declared once, and serves both to read it and to print it.

A wording is words and these:

    {amount:sum}      the field `amount` holds what the grammar's `sum` reads. A symbol in capitals is a kind of word
    {half=for half}   the field `half` is True if these words are there
    [ ... ]           this may be left out, and its fields then have their defaults
    against_me        these words are read as one, where "against" alone could begin something else
    round(s)          this is printed in the plural unless a 1 counts it
"""

import re
from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields
from functools import cache
from itertools import chain, product
from typing import Any, ClassVar, NamedTuple

from rules.fifth.notation import symbols


class Slot(NamedTuple):
    field: str
    symbol: str


class Flag(NamedTuple):
    field: str
    words: str


Wording = tuple[str | Slot | Flag, ...]

_GROUP = re.compile(r"\[([^]]*)]|([^[]+)")
_PIECE = re.compile(r"\{(\w+)([:=])([^}]+)}|\w+\(s\)|\w+|\S")


@dataclass(frozen=True)
class Phrase:
    part: ClassVar[str]  # This is the grammar's symbol for it.
    says: ClassVar[tuple[str, ...]] = ()  # It is printed in the first of these that can say all of it.

    def __str__(self) -> str:
        given = {field.name for field in fields(self) if getattr(self, field.name) != field.default}
        required = {field.name for field in fields(self) if field.default is MISSING}
        wording = next(one for one in wordings(self.says) if _fields_in(one) == given | required)
        printed: list[str] = []
        for piece in wording:
            printed.append(self._printed(piece, printed))
        return " ".join(printed).replace("( ", "(").replace(" )", ")") if "(" in wording else " ".join(printed)

    def _printed(self, piece: str | Slot | Flag, before: list[str]) -> str:
        if isinstance(piece, Slot):
            return symbols.printed(piece.symbol, getattr(self, piece.field))
        if isinstance(piece, Flag):
            return piece.words
        return piece.replace("_", " ").replace("(s)", "" if "1" in before[-2:] else "s")

    def meant(self) -> Any:
        """What the reader makes of this phrase. One that is only another way to say something gives that instead."""
        return self


def every(kind: type[Phrase] = Phrase) -> Iterator[type[Phrase]]:
    for subclass in kind.__subclasses__():
        if "says" in vars(subclass):
            yield subclass
        yield from every(subclass)


@cache
def wordings(says: tuple[str, ...]) -> tuple[Wording, ...]:
    """Each way to say a phrase, with and without each part that may be left out."""
    found: list[Wording] = []
    for text in says:
        ways = [[_pieces(optional), ()] if optional else [_pieces(fixed)] for optional, fixed in _GROUP.findall(text)]
        found += [tuple(chain(*way)) for way in product(*ways)]
    return tuple(found)


def _pieces(text: str) -> Wording:
    pieces: list[str | Slot | Flag] = []
    for match in _PIECE.finditer(text):
        field, mark, rest = match.groups()
        if not field:
            pieces.append(match[0])
        else:
            pieces.append(Slot(field, rest) if mark == ":" else Flag(field, rest))
    return tuple(pieces)


def _fields_in(wording: Wording) -> set[str]:
    return {piece.field for piece in wording if not isinstance(piece, str)}
