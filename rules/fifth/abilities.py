"""The six abilities, and the numbers that follow from them and from a level."""

from typing import Annotated

from pydantic import Field

from rules.core.rolling.d20 import Ability, D20Test

TOP_LEVEL = 20

Score = Annotated[int, Field(ge=1, le=30)]
Level = Annotated[int, Field(ge=1, le=TOP_LEVEL)]

SAVES: dict[Ability, D20Test] = {
    "str": D20Test.STR_SAVE,
    "dex": D20Test.DEX_SAVE,
    "con": D20Test.CON_SAVE,
    "int": D20Test.INT_SAVE,
    "wis": D20Test.WIS_SAVE,
    "cha": D20Test.CHA_SAVE,
}
CHECKS: dict[Ability, D20Test] = {
    "str": D20Test.STR_CHECK,
    "dex": D20Test.DEX_CHECK,
    "con": D20Test.CON_CHECK,
    "int": D20Test.INT_CHECK,
    "wis": D20Test.WIS_CHECK,
    "cha": D20Test.CHA_CHECK,
}
EVERY_CHECK = (D20Test.CHECK, D20Test.INITIATIVE, *CHECKS.values())


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


def reached(level: int, *steps: int) -> int:
    """How many of these levels have been reached."""
    return sum(level >= step for step in steps)
