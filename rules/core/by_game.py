"""Functions that each game may replace for its own sheets.

A sheet is a record, and imports none of the rules that act on it. So where games differ, a function is declared here
with its standard body, and a game registers another for its sheet's class. It is built on `singledispatch`, with
types that keep the function's own signature.
"""

from collections.abc import Callable
from functools import cache, singledispatch, wraps
from typing import Any, Generic, Protocol, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Replacement = TypeVar("_Replacement", bound=Callable[..., Any])


class ByGame(Protocol[_Function]):
    __call__: _Function
    standard: _Function  # A replacement calls this to add to the standard rule.

    def register(self, sheet_class: type) -> Callable[[_Replacement], _Replacement]: ...


def by_game(standard: _Function) -> ByGame[_Function]:
    """Mark a function that a game may replace, chosen by the class of the sheet that is its first argument."""
    versions = _Versions(standard)

    def for_sheet(sheet: Any, /, *arguments: Any, **named: Any) -> Any:
        return versions.of(sheet.__class__)(sheet, *arguments, **named)

    return versions.behind(for_sheet)


def by_game_class(standard: _Function) -> ByGame[_Function]:
    """Mark a function that a game may replace, chosen by the sheet class that is its first argument."""
    versions = _Versions(standard)

    def for_class(sheet_class: type, /, *arguments: Any) -> Any:
        return versions.of(sheet_class)(sheet_class, *arguments)

    return versions.behind(for_class)


class _Versions(Generic[_Function]):
    """A function's standard body and its replacements."""

    def __init__(self, standard: _Function) -> None:
        self._standard = standard
        self._registry = singledispatch(standard)
        # One command makes a dozen of these calls, and singledispatch's own cache is written in Python.
        self.of = cache(self._registry.dispatch)

    def _register(self, sheet_class: type) -> Callable[[_Replacement], _Replacement]:
        def add(replacement: _Replacement) -> _Replacement:
            self._registry.register(sheet_class, replacement)
            self.of.cache_clear()
            return replacement

        return add

    def behind(self, choose: Callable[..., Any]) -> ByGame[_Function]:
        function: Any = wraps(self._standard)(choose)
        function.standard, function.register = self._standard, self._register
        return cast(ByGame[_Function], function)
