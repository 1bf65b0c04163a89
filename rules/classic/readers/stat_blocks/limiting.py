"""The words that limit a sentence to some cases. What the bot cannot judge is offered to the GM, and never assumed."""

import re
from collections.abc import Sequence

from rules.classic import conditions
from rules.classic.readers.stat_blocks.labels import TYPES

IT = r"(?:it|the [\w -]{1,30}?)"  # A stat block calls its monster this.
_ITSELF = r"(?:it|the (?!target|creature)[\w -]{1,30}?)"
_KNOWN_FACTS = {
    rf"(?:while|when|if) (?:{_ITSELF} is )?bloodied": "I am Bloodied",
    rf"(?:while|when|if) {_ITSELF} has half (?:of )?its hit points or (?:fewer|less)": "I am Bloodied",
    r"(?:doesn't|does not) have all (?:of )?its hit points": "the target is hurt",
    r"creature grappled by it|target is grappled by": "the target is grappled by me",
    r"creature it has surprised": "the target is Surprised",
    r"(?:provided|unless) the [\w -]{1,30} (?:doesn't have|has) the incapacitated": "I am not Incapacitated",
}
_WHAT_A_TARGET_IS = "|".join([*conditions.FIFTEEN, "bloodied"]).lower()
_AGAINST_A_KIND = re.compile(
    rf"(?:against|to) (?:an?|any)? ?(?:(?P<state>{_WHAT_A_TARGET_IS}) (?:creatures?|targets?)|(?P<type>{TYPES})s?)$"
)
_LIMITS = re.compile(
    r"\b(?:if|while|when|whenever|during|unless|after|until|against|within|as long as|each time|first|can)\b"
)
_STATE_IN_FRONT = re.compile(r"(?:while|as long as|during|in|if (?:it|the [\w -]{1,30}?) (?:is|has))\b[^,]{1,90}, ")
_OTHERS = re.compile(
    r"(?!the (?!target|attacker))[^,]{0,80}?\b(?:creatures?|enem\w+|all(?:y|ies)|attackers?|foes?|target)\b"
)
_ANY_ATTACK = re.compile(r"(?:(?:melee|ranged|weapon|any) ?){1,2}")


def facts(words: str) -> list[str]:
    """What the bot can judge of some words, which are in small letters."""
    found = [fact for pattern, fact in _KNOWN_FACTS.items() if re.search(pattern, words)]
    if kind := _AGAINST_A_KIND.search(words):
        found.append(f"the target is {kind['type'] or kind['state'].title()}")
    return list(dict.fromkeys(found))


def has_another(words: str) -> bool:
    """Whether the words have a limit besides those that `facts` gives."""
    for pattern in (*_KNOWN_FACTS, _AGAINST_A_KIND.pattern):
        words = re.sub(pattern, "", words)
    return bool(_LIMITS.search(words) or _STATE_IN_FRONT.match(words))


def is_about_others(subject: str) -> bool:
    """Whether the subject of a sentence is someone other than the monster."""
    return bool(_OTHERS.match(subject))


def begins_with_a_state(sentence: str) -> bool:
    return bool(_STATE_IN_FRONT.match(sentence.lower()))


def offered(rule: str, *, as_a_reaction: bool = False) -> str:
    """A rule with a moment, as an answer. Any other rule is left as it is."""
    heading, colon, effects = rule.partition(": ")
    if not colon or not heading.startswith("when") or "I may" in heading or "those near" in heading:
        return rule
    return f"{heading}, I may{', as a reaction' if as_a_reaction else ''}: {effects}"


def to_an_attack(typed: str, attacks: Sequence[str]) -> str:
    """The words that limit a rule to the attack which a sentence names, as "a claw attack" does Claws."""
    wanted = typed.lower().removesuffix("s")
    named = [name for name in attacks if name.lower().removesuffix("s") == wanted]
    named = named or [name for name in attacks if wanted in name.lower()]
    if named and not _ANY_ATTACK.fullmatch(wanted):
        return f' with "{named[0]}"'
    if "ranged" in wanted:
        return " at range"
    return "" if _ANY_ATTACK.fullmatch(wanted) and "melee" not in wanted else " in melee"
