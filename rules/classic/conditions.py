"""What each condition, and each level of exhaustion, does to a d20 in each edition."""

from dataclasses import replace

from rules.classic import lasting
from rules.core.conditions import FULL_COVER, SURPRISED
from rules.core.house import Edition
from rules.core.rolling.d20 import DISADVANTAGE, D20Test, Modifier
from rules.fifth import abilities
from rules.fifth.conditions import (
    AS_IN_2014,
    BETTER,
    DODGING,
    HALF_COVER,
    PRONE,
    STANDARD,
    THREE_QUARTERS_COVER,
    UNCONSCIOUS,
    WORSE,
    ConditionRule,
    Table,
)
from rules.fifth.exhaustion import CHECKS_SUFFER_AT, EFFECTS, SAVES_SUFFER_AT

EXHAUSTION = "Exhaustion"
PETRIFIED = "Petrified"
COVERS = (HALF_COVER, THREE_QUARTERS_COVER, FULL_COVER)
STANCES = (*COVERS, PRONE, DODGING)
INCAPACITATING = ("Paralyzed", PETRIFIED, "Stunned", UNCONSCIOUS, "Incapacitated")
CRITICAL_WHEN_CLOSE = ("Paralyzed", UNCONSCIOUS)
FIFTEEN = (
    "Blinded", "Charmed", "Deafened", EXHAUSTION, "Frightened", "Grappled", "Incapacitated", "Invisible", "Paralyzed",
    PETRIFIED, "Poisoned", PRONE, "Restrained", "Stunned", UNCONSCIOUS,
)  # fmt: skip

PENALTY_A_LEVEL = 2  # This is the whole of the rule in 2024.

_HELPLESS = STANDARD[UNCONSCIOUS]
_DEFENCELESS = replace(_HELPLESS, summary=f"{_HELPLESS.summary}; a close hit is critical")

_IN_2014: Table = {
    **STANDARD,
    FULL_COVER: ConditionRule("cannot be attacked"),
    "Charmed": ConditionRule("cannot harm the charmer, which is up to the GM"),
    "Deafened": ConditionRule("fails checks that need hearing, which is up to the GM"),
    EXHAUSTION: ConditionRule("one more level; six kill"),
    **AS_IN_2014,
    "Paralyzed": _DEFENCELESS,
    PETRIFIED: replace(_HELPLESS, summary=f"{_HELPLESS.summary}; resists all damage"),
    UNCONSCIOUS: _DEFENCELESS,
}


def _with_initiative(name: str, modifier: Modifier) -> ConditionRule:
    rule = _IN_2014[name]
    return replace(rule, tests={**rule.tests, D20Test.INITIATIVE: modifier})


_IN_2024: Table = {
    **_IN_2014,
    **{name: _with_initiative(name, WORSE) for name in INCAPACITATING},
    "Invisible": _with_initiative("Invisible", BETTER),
    "Grappled": ConditionRule("attacks at disadvantage; give advantage against the grappler", {D20Test.ATTACK: WORSE}),
    SURPRISED: ConditionRule("initiative at disadvantage", {D20Test.INITIATIVE: WORSE}),
}

TABLES: dict[Edition, Table] = {"2024": {**_IN_2024, **lasting.TABLE}, "2014": {**_IN_2014, **lasting.TABLE}}

_OWN_ROLLS = (D20Test.ATTACK, D20Test.DEATH_SAVE, *abilities.SAVES.values(), *abilities.EVERY_CHECK)


def exhaustion(test: D20Test, level: int, edition: Edition) -> list[Modifier]:
    if not level or test not in _OWN_ROLLS:
        return []
    if edition == "2024":
        return [Modifier("exhaustion", -PENALTY_A_LEVEL * level)]
    suffers_at = CHECKS_SUFFER_AT if test in abilities.EVERY_CHECK else SAVES_SUFFER_AT
    return [Modifier("exhaustion", edge=DISADVANTAGE)] if level >= suffers_at else []


def meaning(level: int, edition: Edition) -> str:
    """What a level of exhaustion does, in words."""
    if not level:
        return ""
    if edition == "2024":
        return f"Exhaustion {level}: −{PENALTY_A_LEVEL * level} on every d20 test"
    return f"Exhaustion {level}: {', '.join(EFFECTS[:level])}"
