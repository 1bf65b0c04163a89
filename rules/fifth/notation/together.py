"""What goes wrong between the rules of one feature, when each makes sense by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from rules.fifth.notation import effects, provisos
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import Moment


def chosen_together(rules: Sequence[Rule]) -> Iterator[tuple[Rule, Rule]]:
    """Each pair of a feature's rules that one choice could play both of, since a feature is chosen by its name."""
    choices = [rule for rule in rules if rule.is_optional or rule.moment == Moment.ACTION]
    for first, second in combinations(choices, 2):
        assert first.trigger and second.trigger
        if replace(first.trigger, is_bonus_action=False) == replace(second.trigger, is_bonus_action=False):
            yield first, second


def fault_among(rules: Sequence[Rule]) -> str:
    """A sentence about rules that could each be played, but not as one feature. Or else nothing."""
    for first, second in chosen_together(rules):
        asked, also_asked = ({*rule.qualifiers, *rule.facts} for rule in (first, second))
        if first.has(effects.Cost) and second.has(effects.Cost) and (asked <= also_asked or also_asked <= asked):
            return (
                f"One choice would play, and pay for, both “{first}” and “{second}”. Make two features of them. "
                "Both can spend from one counter, as in: spend 1 Grit"
            )
    can_be_stopped = any(isinstance(fact, provisos.IsStopped) for rule in rules for fact in rule.facts)
    if any(rule.has(effects.StopThis) for rule in rules) and not can_be_stopped:
        return "Nothing would stop. End each rule that should with: if this is not stopped"
    return ""
