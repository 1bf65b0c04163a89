"""A sheet as it goes to another table, and as it comes from one."""

from collections.abc import Mapping
from typing import Any

from rules.core.by_game import by_game, by_game_class
from rules.core.sheet import Sheet, SomeSheet


def packed(sheet: SomeSheet) -> SomeSheet:
    """The sheet as it can be taken to another table."""
    kept = {name: value for name, value in sheet.without_sources() if name not in sheet.not_exported}
    return sheet.model_validate(kept)


@by_game_class
def upgraded(model: type, values: dict[str, Any]) -> dict[str, Any]:
    """The stored or exported values of a sheet or an action, as this release has them. It may change `values`."""
    return values


@by_game_class
def export_keys(sheet_class: type[Sheet]) -> list[str]:
    """The keys that an export has for a sheet of this class."""
    return [name for name in sheet_class.model_fields if name not in sheet_class.not_exported]


@by_game
def exported(sheet: Sheet) -> dict[str, Any]:
    """The sheet's values as an export has them, by key."""
    return sheet.without_sources().model_dump(mode="json", exclude=set(sheet.not_exported))


@by_game_class
def imported(sheet_class: type[SomeSheet], values: Mapping[str, Any]) -> SomeSheet:
    """The sheet that `exported` gave these values for, or that someone wrote them for. It may be refused."""
    return sheet_class.checked(values)
