"""The grammar that follows from the phrases' wordings, and lark's parser for it."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

from lark import Lark, Token
from lark.lexer import Lexer

from rules.fifth.notation import phrase, rule, symbols, tokens  # noqa: F401 (`rule` declares every phrase)
from rules.fifth.notation.phrase import Flag, Phrase, Slot, Wording
from rules.fifth.notation.words import Word

Builder = Callable[[list[Token | Any]], Any]


class _NoLexer(Lexer):
    """The reader feeds the parser itself, since what a word is depends on what may come next."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Any:
        raise NotImplementedError


class Grammar:
    def __init__(self) -> None:
        self.keywords: dict[tuple[str, ...], Word] = {}
        self._expansions: dict[str, dict[str, str]] = {}  # For each symbol, the builder's name by the expansion.
        self._builders: dict[str, Builder] = {}
        for kind in phrase.every():
            for wording in phrase.wordings(kind.says):
                self._add(kind.part, self._symbols_of(wording), partial(_phrase, kind, wording))
        for symbol, alternatives in symbols.ALTERNATIVES.items():
            for alternative in alternatives:
                self._add(symbol, [alternative], lambda parts: _value(parts[0]))
        for symbol, (item, separators) in symbols.LISTS.items():
            self._add(symbol, [item], lambda parts: (_value(parts[0]),))
            for separator in separators or ("",):
                between = self._keywords(separator)
                self._add(symbol, [symbol, *between, item], lambda parts: (*parts[0], _value(parts[1])))
        builders = SimpleNamespace(**self._builders)
        self.parser = Lark(self._text(), parser="lalr", lexer=_NoLexer, start=["rule", "sum"], transformer=builders)

    def _add(self, symbol: str, expansion: Iterable[str], builder: Builder) -> None:
        name = f"build_{len(self._builders)}"
        self._builders[name] = builder
        self._expansions.setdefault(symbol, {}).setdefault(" ".join(expansion), name)

    def _symbols_of(self, wording: Wording) -> list[str]:
        found = []
        for piece in wording:
            if isinstance(piece, Slot):
                found.append(piece.symbol)
            else:
                found += self._keywords(piece.words if isinstance(piece, Flag) else piece.removesuffix("(s)"))
        return found

    def _keywords(self, text: str) -> list[str]:
        """A symbol for each word, which lark leaves out of what it builds. Words joined by _ are one symbol."""
        found = []
        for spelling in (word.replace("_", " ") for word in text.split()):
            if stems := tokens.stems(spelling):
                keyword = self.keywords.setdefault(stems, Word(spelling, f"_K{len(self.keywords)}", None))
                found.append(keyword.symbol)
        return found

    def _text(self) -> str:
        lines = []
        used: set[str] = set()
        for symbol, expansions in self._expansions.items():
            lines.append(f"{symbol}: " + " | ".join(f"{parts} -> {builder}" for parts, builder in expansions.items()))
            used.update(" ".join(expansions).split())
        terminals = sorted(symbol for symbol in used if symbol.isupper())
        return "\n".join([*lines, f"%declare {' '.join(terminals)}"])


def _value(part: Token | Any) -> Any:
    return part.value if isinstance(part, Token) else part


def _phrase(kind: type[Phrase], wording: Wording, parts: list[Token | Any]) -> Any:
    slots = [piece.field for piece in wording if isinstance(piece, Slot)]
    flags = {piece.field: True for piece in wording if isinstance(piece, Flag)}
    return kind(**dict(zip(slots, map(_value, parts), strict=True)), **flags).meant()


@cache
def grammar() -> Grammar:
    return Grammar()
