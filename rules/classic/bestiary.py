"""The monsters of both editions. `tools.bestiary` makes the two files, which are read on first use."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import NamedTuple

from rules.classic.monsters.monster import Monster
from rules.core import names
from rules.core.game import Kind
from rules.core.house import Edition, House


class _Listed(NamedTuple):
    name: str
    summary: str
    line: str  # This is its sheet, which is parsed only when one is made.


def summary(challenge: str) -> str:
    return f"CR {challenge or 'unknown'}"


@cache
def _monsters(edition: Edition) -> dict[str, _Listed]:
    text = resources.files("rules.classic").joinpath(f"data/{edition}/bestiary.jsonl").read_text(encoding="utf-8")
    listed = {}
    for line in text.splitlines():
        values = json.loads(line)
        listed[names.key(values["kind"])] = _Listed(values["kind"], summary(values.get("cr", "")), line)
    return listed


def _other(edition: Edition) -> Edition:
    return "2014" if edition == "2024" else "2024"


@cache
def _summaries(edition: Edition) -> dict[str, str]:
    own = _monsters(edition)
    summaries = {monster.name: monster.summary for monster in own.values()}
    for key, monster in _monsters(_other(edition)).items():
        if key not in own:
            summaries[monster.name] = f"{monster.summary}, {_other(edition)}"
    return summaries


class Bestiary:
    def summaries(self, house: House) -> Mapping[str, str]:
        return _summaries(house.edition)

    def find(self, name: str, house: House) -> Kind | None:
        for edition in (house.edition, _other(house.edition)):
            if listed := _monsters(edition).get(names.key(name)):
                note = f"Only the {edition} rules have the {listed.name}, so it comes from there."
                sheet = Monster.model_validate_json(listed.line)
                return Kind(sheet, listed.summary, note="" if edition == house.edition else note)
        return None

    def read(self, text: str) -> list[Kind]:
        # The reader's patterns take time to compile, which a host whose GMs paste nothing need not spend.
        from rules.classic.readers import stat_blocks

        return [Kind(monster, summary(monster.cr), texts) for monster, texts in stat_blocks.read_all(text)]
