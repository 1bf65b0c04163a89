"""Each edition's tables of conditions and features."""

from rules.classic.classes import CLASSES
from rules.classic.defences import TYPES
from rules.core.house import Edition
from rules.fifth.features.tables import SHARED, Tables


def _of(edition: Edition) -> Tables:
    return Tables([SHARED, ("rules.classic", "data"), ("rules.classic", f"data/{edition}")], TYPES, tuple(CLASSES))


TABLES: dict[Edition, Tables] = {"2024": _of("2024"), "2014": _of("2014")}
