"""The damage types, and resistance, vulnerability and immunity to them."""

from collections.abc import Container, Iterable

from rules.damage_types import DamageTypes
from rules.refusal import Refused

PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPES = DamageTypes(
    names=(
        "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
        "radiant", "slashing", "thunder",
    ),
    other_words={
        "pierce": "piercing", "slash": "slashing", "bludgeon": "bludgeoning", "blunt": "bludgeoning",
        "electrical": "lightning", "electric": "lightning", "shock": "lightning", "sonic": "thunder",
    },
)  # fmt: skip

# A defence such as nonmagical-slashing holds only against an attack that has none of these qualities.
_GETS_PAST = {"nonmagical": ("magical",), "nonsilvered": ("magical", "silvered")}


def listed(typed: Iterable[str], conditions: Iterable[str] = ()) -> tuple[str, ...]:
    """A sheet's list of defences. It raises ValueError, as a field's validator must.

    The word nonmagical limits the physical types that follow it, or stands for all three if none does.
    """
    by_word = {name.lower(): name.lower() for name in conditions}
    words = [part for word in typed for part in _parts(word)]
    found: list[str] = []
    limit = ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in _GETS_PAST:
            limit = word
            if not (TYPES.knows(following) and TYPES.resolve(following) in PHYSICAL):
                found += [f"{limit}-{type_}" for type_ in PHYSICAL]
        elif word in by_word or word.partition("-")[0] in _GETS_PAST:
            found.append(word)
        elif word not in ("none", "and"):
            type_ = _type(word)
            limit = limit if type_ in PHYSICAL else ""
            found.append(f"{limit}-{type_}" if limit else type_)
    return tuple(dict.fromkeys(found))


def _parts(entry: str) -> list[str]:
    words = entry.lower().replace("non-", "non").split()
    for word in words:
        limit, _, type_ = word.partition("-")
        if limit in _GETS_PAST and type_ and type_ not in TYPES.names:
            _type(type_)
    return words


def _type(word: str) -> str:
    try:
        return TYPES.resolve(word)
    except Refused as refusal:
        raise ValueError(str(refusal).rstrip(".")) from None


def cover(defences: Container[str], type_: str | None, qualities: Iterable[str]) -> bool:
    """Whether any of these defences holds against damage of a type, from an attack with these qualities."""
    if type_ is None:
        return False
    limited = [limit for limit, past in _GETS_PAST.items() if set(past).isdisjoint(qualities)]
    return type_ in defences or any(f"{limit}-{type_}" in defences for limit in limited)


def in_words(defences: Iterable[str]) -> str:
    return ", ".join(defence.replace("-", " ") for defence in defences)
