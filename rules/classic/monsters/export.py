"""A monster in an export. Its attacks are listed as weapons too, which are not read back."""

from collections.abc import Mapping
from typing import Any

from rules.classic import export as classic_export
from rules.classic.monsters import regeneration
from rules.classic.monsters.monster import LONGEST_SHEET, Monster
from rules.core import export
from rules.core.refusal import Refused
from rules.fifth import export as fifth_export


@export.export_keys.register(Monster)
def export_keys(sheet_class: type[Monster]) -> list[str]:
    return [*classic_export.export_keys(sheet_class), "weapons", "regeneration"]


@export.exported.register(Monster)
def exported(monster: Monster) -> dict[str, Any]:
    if monster.shape:
        return classic_export.with_its_shape(monster)
    values = classic_export.exported(monster)
    values["weapons"] = classic_export.as_weapons(monster.repertoire)
    values["hit_dice"] = {str(monster.hit_die): monster.hit_dice}
    if regenerates := regeneration.of(monster):
        values["regeneration"] = regenerates.model_dump(mode="json")
    return values


@export.imported.register(Monster)
def imported(sheet_class: type[Monster], values: Mapping[str, Any]) -> Monster:
    if values.get("shape") or values.get("own_form"):
        return classic_export.from_its_shape(sheet_class, values)
    given = classic_export.as_stored(sheet_class, values)
    given.pop("weapons", None)
    scores = classic_export.scores_in(given)
    if isinstance(by_size := given.get("hit_dice"), dict):
        given["hit_dice"] = next(iter(by_size.values()), 0)
    sheet = fifth_export.imported(sheet_class, {"full_max_hp": given.get("max_hp"), **given, "scores": scores})
    if len(sheet.model_dump_json()) > LONGEST_SHEET:
        raise Refused(f"its numbers and names come to more than {LONGEST_SHEET:,} bytes. Remove some actions.")
    if "features" not in values:
        sheet = sheet.with_what_its_kind_gained()
    if max(sheet.maximum_in_force, 1) != sheet.max_hp:
        return sheet.but(**sheet.changes_for_maximum(sheet.max_hp))
    return sheet
