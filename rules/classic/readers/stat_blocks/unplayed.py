"""A few words of our own for a sentence that the bot does not play, with its numbers."""

import re

from rules.classic import conditions
from rules.classic.monsters.parts import LONGEST_NOTE
from rules.classic.readers.stat_blocks.damage import DAMAGE, amount_of

# The first that fits names the sentence.
_SUBJECTS = {
    "a charge": r"straight toward (?:it|the target|a \w+)\b(?! ?self)|moved? (?:at least )?[0-9]",
    "swallowing": r"swallow|engulf|regurgitat",
    "a curse": r"curse",
    "a disease": r"disease",
    "failing by 5 or more": r"by 5 or more",
    "falling to 0 HP": r"to 0 hit points",
    "a death": r"\bdies?\b",
    "a repeated save": r"^[^0-9]*repeats? the sav",
    "harm each turn": r"at the (?:start|end) of each",
    "attaching": r"attach",
    "what rises from the slain": r"slain",
    "moving the target": r"push|pull|thrown|flung|moves? the target",
    "catching fire": r"burning|ignite|catch(?:es)? fire",
    "immunity after a save": r"immune to",
    "no healing": r"can't regain",
    "advantage or disadvantage": r"advantage",
    "its own movement": r"(?:fly|flies|moves?) up to",
    "speed": r"speed",
    "limits on what it can do": r"can't|reaction|bonus action",
    "escaping": r"escape|free (?:it|a|the)",
    "the target's hit points": r"hit points or (?:fewer|less)",
    "its form": r"\bform\b",
    "the range": r"at range",
    "an object": r"object|armor|weapon",
    "a spell": r"shillelagh|spell",
    "damage that was not read": r"^ ?[0-9]{1,3}(?: \(|d[0-9])",
    "an “if”": r"\b(?:if|when|whenever|while|unless)\b",
}
_CONDITION = re.compile(rf"\b(?:{'|'.join(conditions.FIFTEEN)})\b", re.IGNORECASE)
_RULE_WORDS = re.compile(
    r"target|\bDC|damage|hit point|sav(?:ing throw|e\b)|\b(?:the|that|this|a) (?:\w+ )?creature\b|attack roll"
    r"|this attack|curse|Failure|Success:|[0-9] f(?:ee)?t\b|^[0-9]{1,2}d[0-9]|(?:fly|move) up to",
    re.IGNORECASE,
)
_DC = re.compile(r"DC ?[0-9]{1,2}")


def is_a_rule(sentence: str) -> bool:
    """Whether a sentence reads as a rule. A book's description of the monster often follows its last action."""
    return bool(_RULE_WORDS.search(sentence) or _CONDITION.search(sentence))


def subject(sentence: str) -> str:
    words = sentence.lower()
    return next((name for name, pattern in _SUBJECTS.items() if re.search(pattern, words)), "another effect")


def note(sentence: str) -> str:
    amounts = [amount.written for match in DAMAGE.finditer(sentence) if (amount := amount_of(match)) and amount.types]
    named = [name.title() for name in _CONDITION.findall(sentence)]
    numbers = ", ".join(dict.fromkeys([*_DC.findall(sentence), *amounts, *named]))
    return (f"{subject(sentence)} ({numbers})" if numbers else subject(sentence))[:LONGEST_NOTE]
