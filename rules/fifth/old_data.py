"""Reading what the 5E games stored before their features were written in the notation."""

import re
from typing import Any

from rules.core import export
from rules.core.attacks import Attack
from rules.fifth.sheet import FifthSheet

_SMITE = "Divine Smite"
_SMITE_WITH_SLOT = re.compile(f"{_SMITE} ([1-9])")


@export.upgraded.register(FifthSheet)
def upgraded(sheet_class: type[FifthSheet], values: dict[str, Any]) -> dict[str, Any]:
    values.setdefault("rules_version", 0)
    return values


@export.upgraded.register(Attack)
def upgraded_attack(action_class: type[Attack], values: dict[str, Any]) -> dict[str, Any]:
    """A slot was written after the name of the extra that spent it."""
    for place, extra in enumerate(values.get("extras", ())):
        if with_slot := _SMITE_WITH_SLOT.fullmatch(extra):
            values["extras"][place], values["slots"] = _SMITE, {_SMITE: int(with_slot[1])}
    return values
