"""The lines of both editions' bestiaries. `tools.bestiary` makes the two files, which are read on first use."""

import json
import re
from fractions import Fraction
from functools import cache
from importlib import resources
from typing import NamedTuple, get_args

from rules.core import names
from rules.core.house import Edition
from rules.fifth.activity import Size


class Listed(NamedTuple):
    name: str
    cr: str
    creature_type: str
    size: Size
    speeds: tuple[str, ...]  # It has "fly" and "swim", if it can.
    hp: int
    line: str  # This is its sheet, which is parsed only when one is made.
    texts: dict[str, str]  # These are our own notes on its traits.

    @property
    def challenge(self) -> float:
        return challenge(self.cr)


def challenge(cr: str) -> float:
    return float(Fraction(cr)) if re.fullmatch("[0-9]+(/[1-9])?", cr) else 0


@cache
def monsters(edition: Edition) -> dict[str, Listed]:
    """Each kind, by the key of its name."""
    text = resources.files("rules.classic").joinpath(f"data/{edition}/bestiary.jsonl").read_text(encoding="utf-8")
    return {names.key(listed.name): listed for listed in map(_listed, text.splitlines())}


def _listed(line: str) -> Listed:
    values = json.loads(line)
    texts, speeds = values.pop("texts", {}), values.pop("speeds", ())
    return Listed(
        name=values["kind"],
        cr=values.get("cr", ""),
        creature_type=values.get("creature_type", ""),
        size=values.get("size", "medium"),
        speeds=tuple(speeds),
        hp=values["max_hp"],
        line=json.dumps(values) if texts or speeds else line,
        texts=texts,
    )


def lines_of(kind: str) -> list[str]:
    found = (monsters(edition).get(names.key(kind)) for edition in get_args(Edition))
    return [listed.line for listed in found if listed]
