"""This game's suggestions."""

from rules.core import offering
from rules.wounds import description
from rules.wounds.sheet import WoundsSheet


@offering.suggestions.register(WoundsSheet)
def suggestions(sheet: WoundsSheet, option: str) -> dict[str, str]:
    return description.suggestions(sheet, option)
