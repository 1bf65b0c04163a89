"""An export has the names that people have for Strength and Intelligence."""

from collections.abc import Mapping
from typing import Any

from rules.core import export
from rules.triage.sheet import STORED_AS, TriageSheet


@export.export_keys.register(TriageSheet)
def export_keys(sheet_class: type[TriageSheet]) -> list[str]:
    return [*(key for key in export.export_keys.standard(sheet_class) if key not in STORED_AS.values()), *STORED_AS]


@export.exported.register(TriageSheet)
def exported(sheet: TriageSheet) -> dict[str, Any]:
    keys = {stored: key for key, stored in STORED_AS.items()}
    return {keys.get(name, name): value for name, value in export.exported.standard(sheet).items()}


@export.imported.register(TriageSheet)
def imported(sheet_class: type[TriageSheet], values: Mapping[str, Any]) -> TriageSheet:
    return sheet_class.checked({STORED_AS.get(key, key): value for key, value in values.items()})
