"""Each edition's tables of conditions and features."""

from rules.classic.classes import CLASSES
from rules.classic.defences import TYPES
from rules.core.house import Edition
from rules.core.rolling.d20 import Ability
from rules.fifth.features.tables import SHARED, Tables

UNARMORED = "unarmored"  # A hero is, whose AC has never been stated.
ARMORED = "armored"  # A hero is, whose stated AC nothing but armor would explain.
SHAPED = "shaped"
SMALL = "small"
HEAVY_NEEDS = 13
# A hero is one of these if that score is below what a Heavy weapon needs.
LOW_SCORES: dict[str, Ability] = {"weak": "str", "clumsy": "dex"}
MONK_WEAPON = "monk weapon"
MUNDANE = "mundane"  # A weapon is, that has no magic of its own.
SINGLE_TARGET = "single-target"
SPREADING = "spreading"  # A spell is, that takes more targets from a higher slot.
BORROWED = "borrowed"  # A cantrip is, that neither a class's list nor a feature's rules give its caster.
SCHOOLS = (
    "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation",
)  # fmt: skip


def _of(edition: Edition) -> Tables:
    folders = [SHARED, ("rules.classic", "data"), ("rules.classic", f"data/{edition}")]
    return Tables(
        folders,
        TYPES,
        tuple(CLASSES),
        states=(UNARMORED, ARMORED, SHAPED, SMALL, *LOW_SCORES),
        properties=(MONK_WEAPON, MUNDANE, SINGLE_TARGET, SPREADING, BORROWED, *SCHOOLS, *CLASSES),
    )


TABLES: dict[Edition, Tables] = {"2024": _of("2024"), "2014": _of("2014")}


def get_ready() -> None:
    """Read the tables, which takes too long to do while anyone waits."""
    for tables in TABLES.values():
        tables.get_ready()
