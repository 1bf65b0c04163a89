"""Short aliases for names that a release made public and that have since changed. New code uses none of them."""

import functools
import inspect
from collections.abc import Callable
from typing import Any


class _Member(property):
    """It is a property, so that pydantic does not take it for a field."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None, /) -> Any:
        return getattr(owner if instance is None else instance, self._name)


def member(name: str) -> Any:
    """The released name of a method, property or class variable that is now called `name`."""
    return _Member(name)


def function(new: Callable[..., Any], **renamed: str) -> Callable[..., Any]:
    """The released form of a function. Each keyword is an argument's released name, and gives its name now."""

    @functools.wraps(new)
    def old(*arguments: Any, **keywords: Any) -> Any:
        return new(*arguments, **{renamed.get(name, name): value for name, value in keywords.items()})

    old_names = {now: then for then, now in renamed.items()}
    signature = inspect.signature(new)
    parameters = [one.replace(name=old_names.get(one.name, one.name)) for one in signature.parameters.values()]
    old.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return old
