"""The lines of both editions' bestiaries. `tools.bestiary` makes the two files, which are read on first use."""

import json
from functools import cache
from importlib import resources
from typing import NamedTuple, get_args

from rules.core import names
from rules.core.house import Edition


class Listed(NamedTuple):
    name: str
    cr: str
    creature_type: str
    line: str  # This is its sheet, which is parsed only when one is made.
    texts: dict[str, str]  # These are our own notes on its traits.


@cache
def monsters(edition: Edition) -> dict[str, Listed]:
    """Each kind, by the key of its name."""
    text = resources.files("rules.classic").joinpath(f"data/{edition}/bestiary.jsonl").read_text(encoding="utf-8")
    listed = {}
    for line in text.splitlines():
        values = json.loads(line)
        kind, texts = values["kind"], values.pop("texts", {})
        line = json.dumps(values) if texts else line
        listed[names.key(kind)] = Listed(kind, values.get("cr", ""), values.get("creature_type", ""), line, texts)
    return listed


def lines_of(kind: str) -> list[str]:
    found = (monsters(edition).get(names.key(kind)) for edition in get_args(Edition))
    return [listed.line for listed in found if listed]
