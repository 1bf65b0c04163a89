"""Keeping a monster's kind out of the names of its actions, when it goes by another name."""

import re

_WORD = re.compile(r"[^\W\d]{3,}")
_PLAIN_WORDS = {"the", "and"}
_NAMELESS = "Attack"


def secret_words(kind: str, name: str) -> set[str]:
    return set(_WORD.findall(kind.lower())) - set(_WORD.findall(name.lower())) - _PLAIN_WORDS


def without_words(action: str, secret: set[str]) -> str:
    """Take the secret words out of an action's name.

    Unicorn's Blessing becomes Blessing, and Wall of Ice becomes Wall.
    """
    spellings = secret | {f"{word}s" for word in secret}
    words = action.split()
    kept = [word for word in words if spellings.isdisjoint(_WORD.findall(word.lower()))]
    if kept == words:
        return action
    return " ".join(kept).removeprefix("of ").removesuffix(" of") or _NAMELESS
