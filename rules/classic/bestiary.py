"""The monsters of both editions, as the GM finds and makes them."""

from collections.abc import Mapping
from functools import cache

from rules.classic.creatures import book
from rules.classic.monsters.monster import Monster
from rules.core import names
from rules.core.game import Kind
from rules.core.house import Edition, House


def summary(challenge: str) -> str:
    return f"CR {challenge or 'unknown'}"


def _other(edition: Edition) -> Edition:
    return "2014" if edition == "2024" else "2024"


@cache
def _summaries(edition: Edition) -> dict[str, str]:
    own = book.monsters(edition)
    summaries = {monster.name: summary(monster.cr) for monster in own.values()}
    for key, monster in book.monsters(_other(edition)).items():
        if key not in own:
            summaries[monster.name] = f"{summary(monster.cr)}, {_other(edition)}"
    return summaries


class Bestiary:
    def summaries(self, house: House) -> Mapping[str, str]:
        return _summaries(house.edition)

    def find(self, name: str, house: House) -> Kind | None:
        for edition in (house.edition, _other(house.edition)):
            if listed := book.monsters(edition).get(names.key(name)):
                note = f"Only the {edition} rules have the {listed.name}, so it comes from there."
                sheet = Monster.model_validate_json(listed.line)
                return Kind(sheet, summary(listed.cr), listed.texts, note="" if edition == house.edition else note)
        return None

    def read(self, text: str) -> list[Kind]:
        # The reader's patterns take time to compile, which a host whose GMs paste nothing need not spend.
        from rules.classic.readers import stat_blocks

        return [Kind(monster, summary(monster.cr), texts) for monster, texts in stat_blocks.read_all(text)]
