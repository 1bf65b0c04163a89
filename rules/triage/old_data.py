"""Second Wind as sheets used to store it, and as exports still have it."""

from typing import Any

from rules.core import export
from rules.core.values import Value
from rules.fifth.features import marks
from rules.fifth.notation.words import Span
from rules.fifth.old_data import upgraded as upgraded_fifth
from rules.triage.sheet import TriageSheet

KEY = "second_wind_used"
_MARK = marks.once_a(Span.REST, "Second Wind")


@export.upgraded.register(TriageSheet)
def upgraded(sheet_class: type[TriageSheet], values: dict[str, Any]) -> dict[str, Any]:
    values = upgraded_fifth(sheet_class, values)
    if KEY in values:
        is_used = _Flag.checked({KEY: values.pop(KEY)}).second_wind_used
        if isinstance(used := values.get("used", []), list):
            values["used"] = [*(mark for mark in used if mark != _MARK), *([_MARK] if is_used else [])]
    return values


class _Flag(Value):
    second_wind_used: bool


def is_used(sheet: TriageSheet) -> bool:
    return _MARK in sheet.used
