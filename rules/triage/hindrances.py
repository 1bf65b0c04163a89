"""What each condition, and each level of exhaustion and of Shaken, does to a d20 in this game."""

from collections.abc import Iterable

from rules.core.conditions import FULL_COVER, SURPRISED
from rules.core.rolling.d20 import DISADVANTAGE, D20Test, Modifier
from rules.fifth import abilities
from rules.fifth import conditions as fifth
from rules.fifth.conditions import (
    AS_IN_2014,
    DODGING,
    EXPOSED,
    FAILS,
    HALF_COVER,
    HELPLESS,
    PRONE,
    SPEED_ZERO,
    STANDARD,
    THREE_QUARTERS_COVER,
    WORSE,
    ConditionRule,
)
from rules.fifth.exhaustion import SPEED_ZERO_AT
from rules.triage.code import CHECKS_SUFFER_AT, SAVES_SUFFER_AT

SUPPRESSED = "Suppressed"
BURNING = "Burning"
AIMING = "Aiming"
INCAPACITATED = "Incapacitated"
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

_SHAKY = ConditionRule("attacks at disadvantage", {D20Test.ATTACK: WORSE})
_SLOW = {D20Test.DEX_SAVE: FAILS, **EXPOSED}

# Suggestions and help list them in this order.
TABLE = {
    HALF_COVER: STANDARD[HALF_COVER],
    THREE_QUARTERS_COVER: STANDARD[THREE_QUARTERS_COVER],
    FULL_COVER: ConditionRule("only a blast can hit; +5 to DEX saves", {D20Test.DEX_SAVE: Modifier("", 5)}),
    "Crouched": ConditionRule("attacked at −2, unless close", {D20Test.ATTACKED: Modifier("", -2)}),
    PRONE: STANDARD[PRONE],
    AIMING: ConditionRule("+2 to attacks", {D20Test.ATTACK: Modifier("", 2)}),
    DODGING: STANDARD[DODGING],
    SUPPRESSED: _SHAKY,
    "Frightened": _SHAKY,
    "Poisoned": STANDARD["Poisoned"],
    "Blinded": STANDARD["Blinded"],
    "Slowed": ConditionRule("attacked at advantage; fails DEX saves", _SLOW),
    **dict.fromkeys(HELPLESS, ConditionRule("as Slowed, and cannot act", _SLOW)),
    SURPRISED: STANDARD[SURPRISED],
    BURNING: ConditionRule("1d6 fire when their turn starts; cannot rest"),
    **AS_IN_2014,
}


def known_as(typed: str) -> str:
    return fifth.known_as(TABLE, typed)


def modifiers(test: D20Test, conditions: Iterable[str], *, down: bool, exhaustion: int, shaken: int) -> list[Modifier]:
    held = [known_as(name) for name in conditions]
    cannot_move = down or exhaustion >= SPEED_ZERO_AT or any(name in SPEED_ZERO for name in held)
    if cannot_move or any(name in (*HELPLESS, INCAPACITATED) for name in held):
        held = [name for name in held if name != DODGING]
    found = fifth.modifiers(TABLE, test, held, down=down)
    if _exhaustion_hinders(test, exhaustion):
        found.append(Modifier("exhaustion", edge=DISADVANTAGE))
    if any(test in tests for tests in list(SHAKEN.values())[:shaken]):
        found.append(Modifier("Shaken", edge=DISADVANTAGE))
    return found


def _exhaustion_hinders(test: D20Test, exhaustion: int) -> bool:
    if test in CHECKS:
        return exhaustion >= CHECKS_SUFFER_AT
    return exhaustion >= SAVES_SUFFER_AT and test in (D20Test.ATTACK, *SAVES)
