"""The conditions that this game's own rules give and take. What each does is in the tables."""

from rules.core.conditions import FULL_COVER
from rules.core.house import Edition
from rules.fifth.conditions import DODGING, EXHAUSTION, HALF_COVER, PRONE, THREE_QUARTERS_COVER, UNCONSCIOUS
from rules.fifth.exhaustion import EFFECTS

CONCENTRATION = "Concentration"
KNOCKED_OUT = "knocked out"  # This is the detail of an Unconscious condition that any healing ends.
COVERS = (HALF_COVER, THREE_QUARTERS_COVER, FULL_COVER)
STANCES = (*COVERS, PRONE, DODGING)
FIFTEEN = (
    "Blinded", "Charmed", "Deafened", EXHAUSTION, "Frightened", "Grappled", "Incapacitated", "Invisible", "Paralyzed",
    "Petrified", "Poisoned", PRONE, "Restrained", "Stunned", UNCONSCIOUS,
)  # fmt: skip

_PENALTY_A_LEVEL = 2


def meaning(level: int, edition: Edition) -> str:
    """What a level of exhaustion does, in words."""
    if not level:
        return ""
    if edition == "2024":
        return f"Exhaustion {level}: −{_PENALTY_A_LEVEL * level} on every d20 test"
    return f"Exhaustion {level}: {', '.join(EFFECTS[:level])}"
