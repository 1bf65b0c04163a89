"""Which sentences read as rules, and the note for one that the bot does not play."""

import re

from rules.classic import conditions
from rules.classic.creatures.parts import LONGEST_NOTE

_CONDITION = re.compile(rf"\b(?:{'|'.join(conditions.FIFTEEN)})\b", re.IGNORECASE)
_RULE_WORDS = re.compile(
    r"target|\bDC|damage|hit point|sav(?:ing throw|e\b)|\b(?:the|that|this|a) (?:\w+ )?creature\b|attack roll"
    r"|this attack|curse|Failure|Success:|[0-9] f(?:ee)?t\b|^[0-9]{1,2}d[0-9]|(?:fly|move) up to",
    re.IGNORECASE,
)


def is_a_rule(sentence: str) -> bool:
    """Whether a sentence reads as a rule. A book's description of the monster often follows its last action."""
    return bool(_RULE_WORDS.search(sentence) or _CONDITION.search(sentence))


def note(sentence: str) -> str:
    """The sentence as it was pasted. The bestiary has notes of our own in their place."""
    words = " ".join(sentence.split()).strip(" ,.")
    return words if len(words) <= LONGEST_NOTE else f"{words[: LONGEST_NOTE - 1]}…"
