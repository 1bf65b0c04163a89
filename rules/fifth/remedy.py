"""Something that a character can do about a d20 after it has been rolled, as data."""

from dataclasses import dataclass, field
from typing import Literal

from rules.core.report import Costs

INDOMITABLE = "Indomitable"

# The first three are rolls of their own that have failed. The others are an attack that has hit them, and a dart
# that needed no roll to hit.
Occasion = Literal["attack", "save", "check", "hit", "dart"]


@dataclass(frozen=True)
class Remedy:
    name: str
    costs: Costs = field(default_factory=dict)
    gm_only: bool = False

    passes: bool = False
    rerolls: bool = False
    bonus: int = 0  # This is added to the new roll.
    die: int = 0  # A die of this size is added to the roll.

    armor: int = 0  # This is added to their AC, for later attacks too.
    halves: bool = False
