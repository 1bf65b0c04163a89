"""What a condition does to a d20. Each game has a table of these, which starts from the standard one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.core import names
from rules.core.conditions import SURPRISED
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, D20Test, Modifier
from rules.fifth.abilities import EVERY_CHECK

PRONE = "Prone"
DODGING = "Dodging"
UNCONSCIOUS = "Unconscious"
HALF_COVER = "Half cover"
THREE_QUARTERS_COVER = "Three-quarters cover"
HELPLESS = ("Stunned", "Paralyzed", UNCONSCIOUS)

# A table's modifiers have no cause. It is filled in with the condition's name when one applies.
BETTER = Modifier("", edge=ADVANTAGE)
WORSE = Modifier("", edge=DISADVANTAGE)
FAILS = Modifier("", fails=True)
EXPOSED = {D20Test.ATTACKED: BETTER, D20Test.ATTACKED_CLOSE: BETTER}


@dataclass(frozen=True)
class ConditionRule:
    summary: str
    tests: Mapping[D20Test, Modifier] = field(default_factory=dict)


Table = Mapping[str, ConditionRule]


def _cover(bonus: int) -> ConditionRule:
    shelter = Modifier("", bonus)
    return ConditionRule(f"+{bonus} to AC and DEX saves", {D20Test.ARMOR_CLASS: shelter, D20Test.DEX_SAVE: shelter})


_HAMPERED = ConditionRule("attacks and checks at disadvantage", dict.fromkeys((D20Test.ATTACK, *EVERY_CHECK), WORSE))
_HELPLESS = ConditionRule(
    "cannot act; attacked at advantage; fails STR and DEX saves",
    {D20Test.STR_SAVE: FAILS, D20Test.DEX_SAVE: FAILS, **EXPOSED},
)

STANDARD: Table = {
    HALF_COVER: _cover(2),
    THREE_QUARTERS_COVER: _cover(5),
    PRONE: ConditionRule(
        "attacks and is attacked at disadvantage; attacked at advantage if close",
        {D20Test.ATTACK: WORSE, D20Test.ATTACKED: WORSE, D20Test.ATTACKED_CLOSE: BETTER},
    ),
    DODGING: ConditionRule(
        "attacked at disadvantage; advantage on DEX saves; until their next turn",
        {D20Test.ATTACKED: WORSE, D20Test.ATTACKED_CLOSE: WORSE, D20Test.DEX_SAVE: BETTER},
    ),
    "Frightened": _HAMPERED,
    "Poisoned": _HAMPERED,
    "Blinded": ConditionRule("attacks at disadvantage; attacked at advantage", {D20Test.ATTACK: WORSE, **EXPOSED}),
    **dict.fromkeys(HELPLESS, _HELPLESS),
    SURPRISED: ConditionRule("their next turn passes by itself"),
}

SPEED_ZERO = ("Grappled", "Restrained")
AS_IN_2014: Table = {
    "Grappled": ConditionRule("cannot move or dodge"),
    "Incapacitated": ConditionRule("cannot act"),
    "Invisible": ConditionRule(
        "attacks at advantage; attacked at disadvantage",
        {D20Test.ATTACK: BETTER, D20Test.ATTACKED: WORSE, D20Test.ATTACKED_CLOSE: WORSE},
    ),
    "Restrained": ConditionRule(
        "attacks and DEX saves at disadvantage; attacked at advantage",
        {D20Test.ATTACK: WORSE, D20Test.DEX_SAVE: WORSE, **EXPOSED},
    ),
}

_OTHER_SPELLINGS = {
    "3/4cover": THREE_QUARTERS_COVER,
    "threequartercover": THREE_QUARTERS_COVER,
    "1/2cover": HALF_COVER,
    "paralysed": "Paralyzed",
    "exhausted": "Exhaustion",
    "grapple": "Grappled",
}


def _key(name: str) -> str:
    return names.key(name.replace("-", "").replace("_", ""))


def known_as(table: Table, typed: str) -> str:
    """The table's spelling of a condition, or the name as it was typed."""
    if typed in table:
        return typed
    key = _key(names.unlabelled(typed))
    return next((name for name in table if _key(name) == key or name == _OTHER_SPELLINGS.get(key)), typed)


def modifiers(table: Table, test: D20Test, held: Iterable[str], *, down: bool) -> list[Modifier]:
    """What the conditions that are held do to one kind of roll. Someone who is `down` counts as Unconscious."""
    known = (known_as(table, name) for name in held)
    rules = {name: table[name] for name in known if name in table}
    if down:
        rules["0 HP"] = table[UNCONSCIOUS]
    return [replace(rule.tests[test], cause=cause) for cause, rule in rules.items() if test in rule.tests]
