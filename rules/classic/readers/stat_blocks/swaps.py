"""What a Multiattack can do in place of some of its attacks, or besides them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.classic.creatures.parts import MonsterAction
from rules.classic.readers.stat_blocks.multiattack import named_in

_REPLACES = re.compile(r"can replace (?P<old>[\w' ]{1,40}?) with (?P<new>.{1,200})")
_IN_PLACE_OF = re.compile(r"can (?:use|make) (?P<new>[\w' ]{1,50}?) (?:in place|instead) of (?P<old>[\w' ]{1,50})")
_BESIDES = re.compile(r"(?:can (?:also )?use|\buses) (?P<new>(?:(?! and makes)[^.]){1,120})")
# That an action has a use left is known. Any other "if" is the GM's to judge.
_IF_READY = re.compile(r"if (?:available|it can)|when its [\w ]{1,30} is available", re.IGNORECASE)
_AN_IF = re.compile(
    r"\b(?:if|when|while|unless|alternatively|twice|regains|extra|(?:for|against) each)\b", re.IGNORECASE
)


class Swap(NamedTuple):
    strikes: list[str]
    then: str = ""


class Choices(NamedTuple):
    swaps: list[Swap]
    also: list[str]
    is_whole: bool  # The sentence has nothing more for the GM.


def read(sentence: str, usual: list[str], actions: Sequence[MonsterAction]) -> Choices:
    is_plain = not _AN_IF.search(_IF_READY.sub("", sentence))
    if swap := _REPLACES.search(sentence) or _IN_PLACE_OF.search(sentence):
        swaps = [one for new in named_in(swap["new"], actions) for one in _swaps(usual, swap["old"], new, actions)]
        return Choices(swaps, [], is_plain and bool(swaps))
    besides = _BESIDES.search(sentence)
    also = [one.name for one in named_in(besides["new"], actions) if one.name not in usual] if besides else []
    return Choices([], also if is_plain else [], is_plain and bool(also))


def _swaps(usual: list[str], old: str, new: MonsterAction, actions: Sequence[MonsterAction]) -> list[Swap]:
    replaceable = [one.name for one in named_in(old, actions) if one.name in usual] or usual
    count = 2 if "two" in old.split() else 1
    places = [place for place, name in enumerate(usual) if name in replaceable][-count:]
    kept = [name for place, name in enumerate(usual) if place not in places]
    if not (new.activity and new.activity.attack) or new.counter:
        return [Swap(kept, new.name)] if kept else []
    swaps = [Swap([*kept, new.name])]
    return [*swaps, Swap([new.name] * len(usual))] if "any" in old.split() and kept else swaps
