"""Triage Codes and the exhaustion that they add."""

from dataclasses import dataclass

from rules.core import status
from rules.fifth import exhaustion


@dataclass(frozen=True, eq=False)
class TriageCode:
    word: str
    name: str
    shade: status.Shade
    quarters: int  # The Code applies up to this many quarters of the maximum HP.
    divisor: int  # Natural healing is divided by this.
    exhaustion: int

    def top(self, max_hp: int) -> int:
        """The highest HP at which this Code applies."""
        return self.quarters * max_hp // 4


GREEN = TriageCode("Green", "Healthy", status.GREEN, quarters=4, divisor=1, exhaustion=0)
YELLOW = TriageCode("Yellow", "Injured", status.YELLOW, quarters=3, divisor=2, exhaustion=0)
ORANGE = TriageCode("Orange", "Wounded", status.ORANGE, quarters=2, divisor=5, exhaustion=1)
RED = TriageCode("Red", "Critically Wounded", status.RED, quarters=1, divisor=10, exhaustion=2)
BLACK = TriageCode("Black", "Deceased", status.BLACK, quarters=0, divisor=0, exhaustion=5)

LIVING = (RED, ORANGE, YELLOW, GREEN)

EXHAUSTION = exhaustion.EFFECTS
CHECKS_SUFFER_AT = exhaustion.CHECKS_SUFFER_AT
SAVES_SUFFER_AT = exhaustion.SAVES_SUFFER_AT
GM_RULES_AT = (4, 6)  # The bot only warns of these levels, and leaves their effects to the GM.


def code_at(hp: int, max_hp: int) -> TriageCode:
    for code in (RED, ORANGE, YELLOW):
        if hp <= code.top(max_hp):
            return code
    return GREEN


def bottom_of_yellow(max_hp: int) -> int:
    return ORANGE.top(max_hp) + 1
