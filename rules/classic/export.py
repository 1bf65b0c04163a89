"""An export has a key for each score, and the AC that is in force, as people expect of a 5E sheet."""

from collections.abc import Mapping
from typing import Any

from rules.classic.conditions import CONCENTRATION
from rules.classic.creatures import shape as shapes
from rules.classic.creatures.repertoire import Repertoire
from rules.classic.creatures.shape import SetAside
from rules.classic.sheet import ABILITIES, AnyClassicSheet, ClassicSheet
from rules.core import export, names
from rules.core.conditions import Conditions, named
from rules.core.counters import Counters
from rules.core.house import Edition
from rules.core.values import Count, LazyValue
from rules.fifth import export as fifth_export

_LENT = "lacks_counters"


@export.export_keys.register(ClassicSheet)
def export_keys(sheet_class: type[ClassicSheet]) -> list[str]:
    return [
        *(key for key in fifth_export.export_keys(sheet_class) if key != "scores"),
        *ABILITIES,
        "own_ac",
        "own_scores",
        "concentration",
        "shape",
        "own_form",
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


def as_weapons(repertoire: Repertoire) -> list[dict[str, Any]]:
    return [
        {"name": action.name, "damage": played.damage.written if played.damage else "0", "to_hit": roll.bonus}
        for action in repertoire.actions
        if (played := action.activity) and (roll := played.attack)
    ]


def with_its_shape(creature: ClassicSheet) -> dict[str, Any]:
    """The export of a sheet in a shape. It has the numbers in force, and `own_form` has those that they replace."""
    assert creature.shape
    own = export.exported(creature.own_form())
    stored = export.exported.standard(creature)
    in_force = {key: stored[key] for key in ("hp", "max_hp", "conditions", "counters")}
    in_force |= {ability: creature.score_in_force(ability) for ability in ABILITIES}
    in_force |= {"ac": creature.armor_class, "weapons": as_weapons(creature.repertoire)}
    replaced = [key for key in in_force if key not in ("conditions", "counters")]
    kept = {key: own[key] for key in replaced if creature.has_borrowed_hp or key not in ("hp", "max_hp")}
    kept[_LENT] = list(creature.set_aside.lent_counters) if creature.set_aside else []
    return own | in_force | {"shape": creature.shape.form.kind, "own_form": kept}


def from_its_shape(sheet_class: type[AnyClassicSheet], values: Mapping[str, Any]) -> AnyClassicSheet:
    """The sheet that `with_its_shape` gave these values for. With its shape's condition taken out, it is in none."""
    given = _InShape.checked({key: values.get(key) for key in _InShape.model_fields if values.get(key) is not None})
    others = {key: value for key, value in values.items() if key not in ("shape", "own_form")}
    shape = shapes.among(given.conditions, given.edition)
    own_conditions = [one for one in given.conditions if not shapes.given_by(one, given.edition)]
    lent = SetAside.checked({"lent_counters": given.own_form.get(_LENT) or ()})
    own_counters = [one for one in given.counters if one.name not in lent.lent_counters]
    as_listed = _InShape(conditions=tuple(own_conditions), counters=tuple(own_counters))
    own_lists = as_listed.model_dump(mode="json", include={"conditions", "counters"})
    replaced = {key: value for key, value in given.own_form.items() if key != _LENT}
    own = export.imported(sheet_class, others | replaced | own_lists)
    if not shape or own.dead:
        return own
    sheet = own.in_shape(shape)
    hp = min(given.hp or sheet.hp, sheet.max_hp) if sheet.has_borrowed_hp else sheet.hp
    return sheet.but(hp=hp, counters=[names.among(given.counters, one.name) or one for one in sheet.counters])


class _InShape(LazyValue):
    hp: Count = 0
    edition: Edition = "2024"
    conditions: Conditions = ()
    counters: Counters = ()
    own_form: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)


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
