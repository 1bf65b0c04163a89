"""Functions that each game may replace for its own sheets.

A sheet is a record, and imports none of the rules that act on it. So where games differ, a function is declared here
with its standard body, and a game registers another for its sheet's class. This is `functools.singledispatch`, with
types that keep the function's own signature.
"""

from collections.abc import Callable
from functools import singledispatch, wraps
from typing import Any, Protocol, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Replacement = TypeVar("_Replacement", bound=Callable[..., Any])


class ByGame(Protocol[_Function]):
    __call__: _Function
    standard: _Function  # A replacement calls this to add to the standard rule.

    def register(self, sheet_class: type) -> Callable[[_Replacement], _Replacement]: ...


def by_game(standard: _Function) -> ByGame[_Function]:
    """Mark a function that a game may replace, chosen by the class of the sheet that is its first argument."""
    function: Any = singledispatch(standard)
    function.standard = standard
    return cast(ByGame[_Function], function)


def by_game_class(standard: _Function) -> ByGame[_Function]:
    """Mark a function that a game may replace, chosen by the sheet class that is its first argument."""
    registry = singledispatch(standard)

    @wraps(standard)
    def for_class(sheet_class: type, *arguments: Any) -> Any:
        return registry.dispatch(sheet_class)(sheet_class, *arguments)

    function: Any = for_class
    function.standard, function.register = standard, registry.register
    return cast(ByGame[_Function], function)
