"""The spells of both editions, which are read on first use. `tools.spells` checks each file against its SRD."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib import resources

from rules.classic.spells.spell import Spell
from rules.core import names
from rules.core.house import Edition
from rules.core.wording import series

_WIZARDS_NAME = re.compile(r"^\w+['’`]s ")
# The SRDs gave these new names when they took the wizards' names off.
_RENAMED = {"hand": "arcanehand", "sword": "arcanesword", "magicaura": "arcanistsmagicaura"}
_UNKNOWN_NAMED = 8


def key(name: str) -> str:
    return names.key(names.unlabelled(name)).replace("-", "")


@cache
def of(edition: Edition) -> dict[str, Spell]:
    """Each spell by the key of its name."""
    text = resources.files("rules.classic").joinpath(f"data/{edition}/spells.toml").read_text(encoding="utf-8")
    return {key(name): Spell.model_validate({"name": name, **values}) for name, values in tomllib.loads(text).items()}


def other(edition: Edition) -> Edition:
    return "2014" if edition == "2024" else "2024"


@lru_cache(maxsize=1024)
def find(typed: str, edition: Edition) -> Spell | None:
    """Look up a spell by name.

    A spell that only the other edition has comes from there. A wizard's name in front is ignored.
    """
    for wanted in (key(typed), _bare_key(typed)):
        if spell := of(edition).get(wanted) or of(other(edition)).get(wanted):
            return spell
    return None


def _bare_key(typed: str) -> str:
    bare = key(_WIZARDS_NAME.sub("", typed.strip()))
    return _RENAMED.get(bare, bare)


def warning_of_unknown(spells: Iterable[str], edition: Edition) -> str:
    """What to tell a player who has listed spells that neither edition has, or "" if there are none."""
    unknown = [name for name in spells if not find(name, edition)]
    if not unknown:
        return ""
    named = unknown[:_UNKNOWN_NAMED] + (["others"] if len(unknown) > _UNKNOWN_NAMED else [])
    return f"Not in the SRD: {series(named)}. Check the spelling, or give /cast the damage, heal or save of each, once."


def is_same(first: str, second: str) -> bool:
    return not {key(first), _bare_key(first)}.isdisjoint({key(second), _bare_key(second)})


def is_borrowed(name: str, edition: Edition) -> bool:
    return key(name) not in of(edition) and key(name) in of(other(edition))


@cache
def every(edition: Edition) -> tuple[Spell, ...]:
    return tuple((of(other(edition)) | of(edition)).values())


def names_in(edition: Edition) -> list[str]:
    return [spell.name for spell in every(edition)]
