"""The damage types, and resistance, vulnerability and immunity to them."""

from collections.abc import Container, Iterable
from functools import lru_cache

from rules.core.refusal import Refused
from rules.core.rolling.damage_types import DamageTypes
from rules.core.wording import did_you_mean, quoted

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
_FILLERS = ("none", "and", "from", "damage", "attacks", "weapons")


# A sheet is validated again at every change, and nearly always has the same lists.
@lru_cache(maxsize=256)
def listed(typed: tuple[str, ...], of_conditions: tuple[str, ...] = ()) -> tuple[str, ...]:
    """A sheet's list of defences. It raises ValueError, as a field's validator must.

    The word nonmagical limits the physical types just after it, or else those just before it, as a stat block has
    them. With neither, it stands for all three.
    """
    if not typed:
        return typed
    conditions = [name.lower() for name in of_conditions]
    words = [word for entry in typed for word in entry.lower().replace("non-", "non").split() if word not in _FILLERS]
    found: list[str] = []
    limit = ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        written_limit, _, limited_type = word.partition("-")
        if word in conditions:
            found.append(word)
        elif written_limit in _GETS_PAST and limited_type:
            found.append(f"{written_limit}-{_type(limited_type, conditions)}")
        elif word in _GETS_PAST and TYPES.knows(following) and TYPES.resolve(following) in PHYSICAL:
            limit = word
        elif word in _GETS_PAST:
            just_before: list[str] = []
            while found and found[-1] in PHYSICAL:
                just_before.insert(0, found.pop())
            found += [f"{word}-{type_}" for type_ in just_before or PHYSICAL]
        else:
            type_ = _type(word, conditions)
            limit = limit if type_ in PHYSICAL else ""
            found.append(f"{limit}-{type_}" if limit else type_)
    return tuple(dict.fromkeys(found))


def _type(word: str, conditions: list[str]) -> str:
    if not TYPES.knows(word) and not did_you_mean(word, TYPES.names) and (nearest := did_you_mean(word, conditions)):
        raise ValueError(f"{quoted(word)} is not a damage type or a condition.{nearest} Correct it")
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
