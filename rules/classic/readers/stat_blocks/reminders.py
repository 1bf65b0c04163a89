"""What a trait says that is not played, as a reminder at the moment that its sentence names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.classic import defences
from rules.classic.features import TABLES
from rules.core import limits
from rules.fifth.notation import reading, rule, sense
from rules.fifth.notation.effects import Remind
from rules.fifth.notation.rule import Rule

_WHEN = r"(?:when|whenever|if|any time|trigger:) [\w ,'-]{0,70}?"
_TYPES = "|".join(defences.TYPES.names)
_TAKES_A_TYPE = re.compile(rf"{_WHEN}(?:takes|took|subjected to) (?:[0-9]+\+? )?({_TYPES}) damage")
_MOMENTS = {
    r"^as a bonus action|(?:uses?|as) a bonus action": "bonus action",
    r"can use (?:its|an) action|^as an action": "action",
    rf"{_WHEN}(?:drops|is reduced|reduces (?:it|the [\w -]{{1,30}})) to 0 hit points": "when I drop to 0 HP",
    r"when (?:an?|another) (?:creature|ally|enemy)[^,]{0,70} dies": "when I roll initiative",
    rf"{_WHEN}\b(?:dies|is destroyed|is slain)|upon (?:its )?death": "when I die",
    r"(?:creature|enemy|humanoid)[^.]{0,70} (?:starts|ends) its turn": "when an enemy's turn starts, I may",
    r"starts its turn|at the start of (?:each of )?(?:its|the [\w -]{1,30}'s) turn": "when my turn starts",
    r"ends (?:its|any) turn|at the end of (?:each of )?(?:its|the [\w -]{1,30}'s) turn": "when my turn ends",
    r"\bis (?:hit|targeted) by|(?:\bhits|attack rolls? against) (?:it|the (?!target))": "when I am hit",
    rf"{_WHEN}takes (?:[\w ]{{1,20}} )?damage": "when I take damage",
    rf"{_WHEN}\bhits (?:with|an?|the target)\b": "when I hit",
    rf"{_WHEN}fails a saving throw": "when I fail a save",
}
_ABOUT_A_DEFENCE = re.compile(r"its (?:resistance|immunity|vulnerability|Regeneration)")
AS_THE_FIGHT_BEGINS = "when I roll initiative"
THE_REST = "/sheet has the rest"


def moment_in(sentence: str) -> str:
    """The heading of a rule for the moment that a sentence names. It is empty if it names none."""
    words = sentence.lower()
    if typed := _TAKES_A_TYPE.search(words):
        return f"when I take {typed[1]} damage"
    return next((heading for pattern, heading in _MOMENTS.items() if re.search(pattern, words)), "")


def of_defences(remarks: Sequence[str]) -> str:
    """Rules that recall each remark about a defence when it matters, which is on taking that kind of damage."""
    notes = []
    for remark in filter(_ABOUT_A_DEFENCE.search, remarks):
        types = defences.PHYSICAL if "such a weapon" in remark else dict.fromkeys(re.findall(_TYPES, remark))
        notes.append((f"when I take {' or '.join(types)} damage" if types else AS_THE_FIGHT_BEGINS, remark))
    return rule.printed(added([], notes))


def added(rules: Sequence[Rule], notes: Sequence[tuple[str, str]]) -> list[Rule]:
    """The rules with each note, as far as one feature has room. A note is a rule's heading, and what to say then.

    A note with no heading goes with the rule before it.
    """
    result = list(rules)
    for place, (heading, words) in enumerate(notes):
        longer = _with_note(result, heading, words.replace('"', "'"))
        room = limits.PRINTED_RULES_LENGTH - (len(f', remind "{THE_REST}"') if place + 1 < len(notes) else 0)
        if not _fit(longer, room):
            shorter = _with_note(result, "", THE_REST)
            return shorter if _fit(shorter, limits.PRINTED_RULES_LENGTH) else result
        result = longer
    return result


def _fit(rules: list[Rule], length: int) -> bool:
    is_playable = not any(sense.fault_in(one, "feature") for one in rules)
    return is_playable and len(rules) <= limits.RULES and len(rule.printed(rules)) <= length


def _with_note(rules: list[Rule], heading: str, words: str) -> list[Rule]:
    alone = _reminder(heading or AS_THE_FIGHT_BEGINS, words)
    for place, one in reversed(list(enumerate(rules))):
        if one.trigger and (not heading or (one.trigger, one.facts) == (alone.trigger, alone.facts)):
            return [*rules[:place], replace(one, effects=(*one.effects, Remind(words))), *rules[place + 1 :]]
    return [*rules, alone]


def _reminder(heading: str, words: str) -> Rule:
    (empty,) = reading.read(f'{heading}: remind "…"', TABLES["2014"].vocabulary)
    return replace(empty, effects=(Remind(words),))
