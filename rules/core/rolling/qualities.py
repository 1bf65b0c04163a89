"""The words that can stand before a damage type, as in 8 magical slashing."""

import re

_WORDS = {"magical": "magical", "magic": "magical", "silvered": "silvered", "silver": "silvered"}
_ANY = re.compile(rf"\b(?:non-?magical|{'|'.join(_WORDS)})\b", re.IGNORECASE)


def named_in(text: str) -> tuple[str, ...]:
    words = [word.lower() for word in _ANY.findall(text)]
    return tuple(dict.fromkeys(_WORDS[word] for word in words if word in _WORDS))


def without(text: str) -> str:
    return " ".join(_ANY.sub("", text).split()) if _ANY.search(text) else text
