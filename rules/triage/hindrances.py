"""This game's stances, and what each level of exhaustion and of Shaken does to a d20."""

from rules.core.conditions import FULL_COVER
from rules.core.rolling.d20 import DISADVANTAGE, D20Test, Modifier
from rules.fifth import abilities
from rules.fifth.conditions import (
    DODGING,
    HALF_COVER,
    PRONE,
    THREE_QUARTERS_COVER,
)
from rules.triage.code import CHECKS_SUFFER_AT, SAVES_SUFFER_AT

SUPPRESSED = "Suppressed"
BURNING = "Burning"
AIMING = "Aiming"
COVERS = (HALF_COVER, THREE_QUARTERS_COVER, FULL_COVER)
STANCES = (*COVERS, "Crouched", PRONE, AIMING, DODGING)

CHECKS = abilities.EVERY_CHECK
SAVES = tuple(abilities.SAVES.values())

# Each level of Shaken adds disadvantage on the next of these.
SHAKEN = {
    "INT, WIS and CHA checks": (D20Test.INT_CHECK, D20Test.WIS_CHECK, D20Test.CHA_CHECK),
    "INT, WIS and CHA saves": (D20Test.INT_SAVE, D20Test.WIS_SAVE, D20Test.CHA_SAVE),
    "initiative": (D20Test.INITIATIVE,),
    "STR and DEX checks and saves": (D20Test.STR_CHECK, D20Test.STR_SAVE, D20Test.DEX_CHECK, D20Test.DEX_SAVE),
    "attacks, CON checks and saves": (D20Test.ATTACK, D20Test.CON_CHECK, D20Test.CON_SAVE),
}


def modifiers(test: D20Test, *, exhaustion: int, shaken: int) -> list[Modifier]:
    found = []
    if _exhaustion_hinders(test, exhaustion):
        found.append(Modifier("exhaustion", edge=DISADVANTAGE))
    if shaken and any(test in tests for tests in list(SHAKEN.values())[:shaken]):
        found.append(Modifier("Shaken", edge=DISADVANTAGE))
    return found


def _exhaustion_hinders(test: D20Test, exhaustion: int) -> bool:
    if test in CHECKS:
        return exhaustion >= CHECKS_SUFFER_AT
    return exhaustion >= SAVES_SUFFER_AT and test in (D20Test.ATTACK, *SAVES)
