"""Reading what Classic 5E stored or exported before its features were written in the notation."""

import re
from typing import Any, Literal

from rules.classic.monsters import regeneration
from rules.classic.sheet import ClassicSheet
from rules.core import export
from rules.core.status import Answer
from rules.fifth.actions import UseFeature
from rules.fifth.old_data import upgraded as upgraded_fifth

RAGE_BUTTON = Answer(id="rage", label="Rage")

# Each of these conditions kept its numbers in its `detail`.
_VALUE_IN_DETAIL = {
    **dict.fromkeys(("Hex", "Hunter's Mark", "Divine Favor", "Protection from Energy"), "(.+)"),
    "Heroism": "([0-9]+) .*",
    "Bardic Inspiration": "(d[0-9]+)",
}


class Inspire(UseFeature):
    kind: Literal["inspire"] = "inspire"  # type: ignore[assignment]
    name: str = "Bardic Inspiration"


@export.upgraded.register(ClassicSheet)
def upgraded(sheet_class: type[ClassicSheet], values: dict[str, Any]) -> dict[str, Any]:
    values = upgraded_fifth(sheet_class, values)
    if isinstance(held := values.get("conditions"), list):
        values["conditions"] = [_with_value(one) if isinstance(one, dict) else one for one in held]
    if isinstance(numbers := values.pop("regeneration", None), dict):
        regeneration.add_to(values, regeneration.Regeneration.checked(numbers))
    return values


def _with_value(condition: dict[str, Any]) -> dict[str, Any]:
    pattern = _VALUE_IN_DETAIL.get(str(condition.get("name")))
    found = re.fullmatch(pattern, str(condition.get("detail", ""))) if pattern and "value" not in condition else None
    return {**condition, "value": re.sub("^d(?=[0-9])", "1d", found[1])} if found else condition
