"""What each condition, and each level of exhaustion and of Shaken, does to a d20."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules import names
from rules.conditions import SURPRISED
from rules.d20 import ADVANTAGE, DISADVANTAGE, Modifier
from rules.triage.code import CHECKS_SUFFER_AT, SAVES_SUFFER_AT

PRONE, DODGING, SUPPRESSED, BURNING, UNCONSCIOUS = "Prone", "Dodging", "Suppressed", "Burning", "Unconscious"
FULL_COVER = "Full cover"
COVERS = ("Half cover", "Three-quarters cover", FULL_COVER)
STANCES = (*COVERS, "Crouched", PRONE, "Aiming", DODGING)
HELPLESS = ("Stunned", "Paralyzed", UNCONSCIOUS)

CHECKS = ("check", "wis check", "initiative")
SAVES = ("dex save", "con save", "wis save")
SHAKEN = {
    "INT, WIS and CHA checks": ("wis check",),
    "INT, WIS and CHA saves": ("wis save",),
    "initiative": ("initiative",),
    "STR and DEX checks and saves": ("dex save",),
    "attacks, CON checks and saves": ("attack", "con save"),
}


@dataclass(frozen=True)
class Hindrance:
    """`tests` also has `ac`, and `attacked` and `attacked close`, for the attacker's roll."""

    summary: str
    tests: dict[str, Modifier] = field(default_factory=dict)


_BETTER, _WORSE, _FAILS = Modifier("", edge=ADVANTAGE), Modifier("", edge=DISADVANTAGE), Modifier("", fails=True)
_EXPOSED = {"attacked": _BETTER, "attacked close": _BETTER}
_SHAKY = Hindrance("attacks at disadvantage", {"attack": _WORSE})


def _cover(bonus: int) -> Hindrance:
    return Hindrance(f"+{bonus} to AC and DEX saves", dict.fromkeys(("ac", "dex save"), Modifier("", bonus)))


TABLE = {
    COVERS[0]: _cover(2),
    COVERS[1]: _cover(5),
    FULL_COVER: Hindrance("only a blast can hit; +5 to DEX saves", {"dex save": Modifier("", 5)}),
    "Crouched": Hindrance("attacked at −2, unless close", {"attacked": Modifier("", -2)}),
    PRONE: Hindrance(
        "attacks and is attacked at disadvantage; attacked at advantage if close",
        {"attack": _WORSE, "attacked": _WORSE, "attacked close": _BETTER},
    ),
    "Aiming": Hindrance("+2 to attacks", {"attack": Modifier("", 2)}),
    DODGING: Hindrance(
        "attacked at disadvantage; advantage on DEX saves; until their next turn",
        {"attacked": _WORSE, "attacked close": _WORSE, "dex save": _BETTER},
    ),
    SUPPRESSED: _SHAKY,
    "Frightened": _SHAKY,
    "Poisoned": Hindrance("attacks and checks at disadvantage", dict.fromkeys(("attack", *CHECKS), _WORSE)),
    "Blinded": Hindrance("attacks at disadvantage; attacked at advantage", {"attack": _WORSE, **_EXPOSED}),
    "Slowed": Hindrance("attacked at advantage; fails DEX saves", {"dex save": _FAILS, **_EXPOSED}),
    **dict.fromkeys(HELPLESS, Hindrance("as Slowed, and cannot act", {"dex save": _FAILS, **_EXPOSED})),
    SURPRISED: Hindrance("their next turn passes by itself"),
    BURNING: Hindrance("1d6 fire when their turn starts; cannot rest"),
}
_BY_KEY = {names.key(name.replace("-", "")): name for name in TABLE} | {
    "3/4cover": COVERS[1],
    "threequartercover": COVERS[1],
    "1/2cover": COVERS[0],
    "paralysed": "Paralyzed",
}


def known_as(typed: str) -> str:
    """The book's spelling of a condition, or the name as it was typed."""
    name = names.unlabelled(typed)
    return _BY_KEY.get(names.key(name.replace("-", "").replace("_", "")), typed)


def modifiers(test: str, conditions: Iterable[str], *, down: bool, exhaustion: int, shaken: int) -> list[Modifier]:
    causes = {name: TABLE.get(name) for name in map(known_as, conditions)}
    if down:
        causes["0 HP"] = TABLE[UNCONSCIOUS]
    found = [replace(held.tests[test], cause=name) for name, held in causes.items() if held and test in held.tests]
    if (test in CHECKS and exhaustion >= CHECKS_SUFFER_AT) or (
        test in ("attack", *SAVES) and exhaustion >= SAVES_SUFFER_AT
    ):
        found.append(Modifier("exhaustion", edge=DISADVANTAGE))
    if any(test in tests for tests in list(SHAKEN.values())[:shaken]):
        found.append(Modifier("Shaken", edge=DISADVANTAGE))
    return found
