"""An export has the names that people have for Strength and Intelligence."""

from collections.abc import Mapping
from typing import Any

from rules.core import export
from rules.fifth import export as fifth_export
from rules.triage import old_data
from rules.triage.sheet import STORED_AS, TriageSheet


@export.export_keys.register(TriageSheet)
def export_keys(sheet_class: type[TriageSheet]) -> list[str]:
    shared = [key for key in fifth_export.export_keys(sheet_class) if key not in STORED_AS.values()]
    return [*shared, *STORED_AS, old_data.KEY]


@export.exported.register(TriageSheet)
def exported(sheet: TriageSheet) -> dict[str, Any]:
    keys = {stored: key for key, stored in STORED_AS.items()}
    values = {keys.get(name, name): value for name, value in fifth_export.exported(sheet).items()}
    return values | {old_data.KEY: old_data.is_used(sheet)}


@export.imported.register(TriageSheet)
def imported(sheet_class: type[TriageSheet], values: Mapping[str, Any]) -> TriageSheet:
    return fifth_export.imported(sheet_class, {STORED_AS.get(key, key): value for key, value in values.items()})
