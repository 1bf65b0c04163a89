"""What each spell summons, as data/*/summons.toml lists it."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from rules.classic.creatures import book, kinds
from rules.classic.creatures.kinds import Kinds
from rules.core import limits, names
from rules.core.house import Edition
from rules.core.values import Label, LazyValue, Value, sparse
from rules.fifth.features.tables import at_level

_PLACEHOLDER = re.compile(r"\{(\w+)([+-][0-9]+)?}")


class Option(Kinds):
    """Some of what a spell can summon. A name in `named` may be that of a stat block in the same file.

    Attributes:
        count: How many come, from each level of slot up. Below the lowest, none do.
        one_for_each: In place of that, one comes for each so many points of the caster's modifier.
        needs: The caster has this feature.
        cannot_attack: It comes without its attacks.
    """

    count: dict[int, int] = {0: 1}  # noqa: RUF012 (pydantic copies it)
    one_for_each: int = 0
    needs: str = ""
    cannot_attack: bool = False

    def how_many(self, level: int, modifier: int) -> int:
        if self.one_for_each:
            return min(max(modifier // self.one_for_each, 0), limits.GROUP)
        return at_level(self.count, level) if level >= min(self.count) else 0


class Offered(NamedTuple):
    kind: str
    how_many: int
    label: str
    option: Option


class Summoning(LazyValue):
    """A spell that summons.

    Attributes:
        condition: Its creatures have this, and go when they lose it.
        follows_caster: They act just after the caster. Otherwise they roll initiative as a group.
        one_at_a_time: They take the place of any that the caster had by this spell.
        turns_hostile: If concentration is broken in a fight, they stay, as the GM's.
        creature_type, least_int: These change each one's stat block.
        minutes_with: For a caster who has one of these features, they last only so long.
    """

    options: tuple[Option, ...]
    condition: str
    follows_caster: bool = False
    one_at_a_time: bool = False
    turns_hostile: bool = False
    creature_type: str = ""
    least_int: int = 0
    minutes_with: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)

    def offered(self, edition: Edition, level: int, modifier: int, has: Callable[[str], object]) -> dict[str, Offered]:
        """Each kind that can be summoned, with as many of it as any option allows. Those of the first come first."""
        found: dict[str, Offered] = {}
        for option in self.options:
            count = option.how_many(level, modifier)
            for kind, label in _kinds_of(option, edition, level) if not option.needs or has(option.needs) else ():
                if count > (found[kind].how_many if kind in found else 0):
                    found[kind] = Offered(kind, count, f"{label} · {count} of them" if count > 1 else label, option)
        return found


class Summoned(Value):
    """What a summoned creature's sheet keeps of its `Summoning`."""

    condition: Label
    follows_caster: bool = sparse(False)
    turns_hostile: bool = sparse(False)


def _kinds_of(option: Option, edition: Edition, level: int) -> Iterator[tuple[str, str]]:
    blocks = _file(edition).get("blocks", {})
    yield from ((name, name) for name in option.named if name in blocks)
    yield from ((one.name, kinds.label(one)) for one in option.allowed(edition, level))


@cache
def _file(edition: Edition) -> dict[str, Any]:
    return tomllib.loads(resources.files("rules.classic").joinpath(f"data/{edition}/summons.toml").read_text("utf-8"))


@cache
def of(edition: Edition) -> dict[str, Summoning]:
    return {name: Summoning.model_validate(values) for name, values in _file(edition)["spells"].items()}


def stat_block(kind: str, edition: Edition, numbers: Mapping[str, int]) -> dict[str, Any]:
    """The values of a kind's sheet. One that a spell describes has `numbers` in their places."""
    blocks = _file(edition).get("blocks", {})
    if kind not in blocks:
        return dict(json.loads(book.monsters(edition)[names.key(kind)].line))
    variant = dict(blocks[kind])
    base, words = blocks[variant.pop("like")], variant.pop("words", {})
    merged = base | variant | {"actions": [*base["actions"], *variant.get("actions", ())]}

    def filled_in(match: re.Match[str]) -> str:
        return str(words[match[1]]) if match[1] in words else str(numbers[match[1]] + int(match[2] or 0))

    values: dict[str, Any] = json.loads(_PLACEHOLDER.sub(filled_in, json.dumps(merged)))
    for action in values["actions"]:
        if times := int(action.pop("strikes_times", 0)):
            action["strikes"] *= times
    return values | dict.fromkeys(("max_hp", "full_max_hp"), values["hp"]) | {"name": kind, "kind": kind}
