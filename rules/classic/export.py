"""An export has a key for each score, and the AC that is in force, as people expect of a 5E sheet."""

from collections.abc import Mapping
from typing import Any

from rules.classic.conditions import CONCENTRATION
from rules.classic.sheet import ABILITIES, ClassicSheet
from rules.core import export
from rules.core.conditions import named
from rules.fifth import export as fifth_export


@export.export_keys.register(ClassicSheet)
def export_keys(sheet_class: type[ClassicSheet]) -> list[str]:
    return [
        *(key for key in fifth_export.export_keys(sheet_class) if key != "scores"),
        *ABILITIES,
        "own_ac",
        "own_scores",
        "concentration",
    ]


@export.exported.register(ClassicSheet)
def exported(creature: ClassicSheet) -> dict[str, Any]:
    values = fifth_export.exported(creature)
    own_scores = values.pop("scores")
    scores: dict[str, int] = {ability: creature.score_in_force(ability) for ability in ABILITIES}
    if scores != own_scores:
        values["own_scores"] = {ability: own for ability, own in own_scores.items() if own != scores[ability]}
    keeping = named(creature.conditions, CONCENTRATION)
    concentration = keeping.detail or keeping.name if keeping else None
    own_ac = None if values["ac"] == creature.armor_class else values["ac"]
    return {**values, **scores, "ac": creature.armor_class, "own_ac": own_ac, "concentration": concentration}


def scores_in(given: dict[str, Any]) -> dict[str, Any]:
    """Take an export's scores out of its values. Where one in force is not the sheet's own, that is there too."""
    own = given.pop("own_scores", {})
    return {ability: given.pop(ability, 10) for ability in ABILITIES} | (own if isinstance(own, dict) else {})


def as_stored(sheet_class: type[ClassicSheet], exported: Mapping[str, Any]) -> dict[str, Any]:
    """The values of an export that are not null, with its AC and its concentration as a sheet keeps them."""
    given = {key: value for key, value in exported.items() if value is not None}
    if "own_ac" in given:
        given["ac"] = given.pop("own_ac")
    spell, held = given.pop("concentration", None), given.get("conditions", [])
    if spell and isinstance(held, list) and CONCENTRATION not in str(held):
        given["conditions"] = [*held, {"name": CONCENTRATION, "detail": spell}]
    return given
