"""Triage Codes and the exhaustion that they add."""

from dataclasses import dataclass

from rules import status


@dataclass(frozen=True)
class TriageCode:
    word: str
    name: str
    shade: status.Shade
    quarters: int  # It holds up to this many quarters of the maximum.
    divisor: int
    exhaustion: int

    def top(self, max_hp: int) -> int:
        return self.quarters * max_hp // 4


GREEN = TriageCode("Green", "Healthy", status.GREEN, 4, 1, 0)
YELLOW = TriageCode("Yellow", "Injured", status.YELLOW, 3, 2, 0)
ORANGE = TriageCode("Orange", "Wounded", status.ORANGE, 2, 5, 1)
RED = TriageCode("Red", "Critically Wounded", status.RED, 1, 10, 2)
BLACK = TriageCode("Black", "Deceased", status.BLACK, 0, 0, 5)

LIVING = (RED, ORANGE, YELLOW, GREEN)

EXHAUSTION = (
    "disadvantage on checks",
    "half speed",
    "disadvantage on attacks and saves",
    "half maximum HP",
    "speed 0",
    "death",
)
CHECKS_SUFFER_AT = 1
SAVES_SUFFER_AT = 3
GM_RULES_AT = (4, 6)


def code_at(hp: int, max_hp: int) -> TriageCode:
    return LIVING[max(4 * hp - 1, 0) // max_hp]


def bottom_of_yellow(max_hp: int) -> int:
    return ORANGE.top(max_hp) + 1
