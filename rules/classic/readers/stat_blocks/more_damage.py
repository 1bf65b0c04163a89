"""What a trait or an attack adds to a hit, by a charge or otherwise, as rules."""

import re
from collections.abc import Sequence

from rules.classic.readers.stat_blocks import as_rules, damage, effects, limiting, outcome, saves
from rules.classic.readers.stat_blocks.limiting import IT

EXTRA = re.compile(r"(?:deals?|takes) (?:an )?(?:extra|additional) (?=[0-9])")
CHARGES = re.compile(
    r"(?:moves|dives|flies|swims|charges) (?:at least )?(?P<feet>[0-9]{1,3})(?: or more|\+)? (?:feet|ft\.?) "
    r".{0,60}?hits (?:[\w ]{1,20}? )?with (?:an?|its) (?P<attack>[\w ]{1,25}?)(?: attack)?(?: (?:on|in|during)\b|(?=,))"
)
_HITS = re.compile(
    rf"(?:when|whenever|each time) {IT} hits(?: (?:an?|the) (?:target|creature))?"
    r"(?: with (?:an?|any|its) (?P<attack>[\w ]{1,25}?)(?: attack)?)?(?=,|$)"
)
_IS_CRITICAL = re.compile(rf"(?:(?:when|whenever|if) {IT} (?:scores|lands|rolls)|on) a critical hit")
_ITS_ATTACKS = re.compile(r"(?:its|'s) (?P<attack>[\w ]{1,25}?) attacks? deals?")
_IS_MOVED = re.compile(r"(?:pushed|pulled|thrown) (?:up to )?([0-9]{1,3}) feet")
_TO_SOME = re.compile(r"damage to (?!(?:the|an?) (?:target|creature)(?: it hits\b|,|$))")
_TAKEN_BY_ANOTHER = re.compile(r"\b(?:target|creature) takes|\bhits\b|\bhit by\b")


def of_a_charge(words: str, attacks: Sequence[str]) -> list[str]:
    charge = CHARGES.search(words)
    if not charge:
        return []
    how = limiting.to_an_attack(charge["attack"], attacks)
    return on_a_charge(how, words[charge.end() :].partition(", ")[2], [], charge["feet"])


def on_a_charge(how: str, result: str, facts: list[str], feet: str) -> list[str]:
    before_the_save = result[: save.start()] if (save := saves.first_in(result)) else result.partition(". ")[0]
    found = outcome.read(before_the_save.replace("an extra ", ""))
    what = as_rules.damage(found.damage.usual, lead="+") if found.damage else []
    what += [f"the target is {as_rules.condition(one)}" for one in found.conditions]
    if save and (activity := effects.read(result[max(result.rfind(" must ", 0, save.start()), 0) :]).activity):
        what += as_rules.effects(activity)
    more = (
        ", and then it can make one more attack on a prone target" if re.search("bonus action|make one", result) else ""
    )
    more += f", and can move the target {moved[1]} feet" if (moved := _IS_MOVED.search(result)) else ""
    what += [f'remind "that needs a straight run of {feet} feet{more}"'] if what else []
    return as_rules.rule(f"when I hit{how}, once a turn, I may", what, facts)


def read(sentence: str, attacks: Sequence[str]) -> list[str]:
    extra, words = EXTRA.search(sentence), sentence.lower()
    run = damage.run_in(sentence[extra.end() :]) if extra else None
    if not extra or not run:
        return []
    if extra[0].startswith("takes") and not _TAKEN_BY_ANOTHER.search(words):
        return []
    if extra[0].startswith("deal ") and limiting.is_about_others(words[: extra.start()].rpartition(", ")[2]):
        return []
    more = as_rules.damage(run.usual, lead="+")
    named = _HITS.search(words) or _ITS_ATTACKS.search(words)
    how = limiting.to_an_attack(named["attack"], attacks) if named and named["attack"] else ""
    heading = f"when I hit{how or (' in melee' if 'melee' in words else '')}"
    heading += ", once a turn" if re.search(r"once (?:per|a|each|on each of its) turn", words) else ""
    if "surprises" in words:
        return as_rules.rule(heading, more, ["the target is Surprised"])
    if "spell slot" in words:
        return as_rules.rule(
            f"{heading}, once a turn, I may", ["spend a slot", *more, 'remind "a higher slot adds more"']
        )
    by_itself = as_rules.rule(heading, more, ["I have advantage"]) if "has advantage on the attack" in words else []
    facts = limiting.facts(words) + (["the hit is critical"] if _IS_CRITICAL.search(words) else [])
    rest = _IS_CRITICAL.sub("", _HITS.sub("", words))
    has_an_if = limiting.has_another(rest) or (_TO_SOME.search(rest) and not facts)
    return [*by_itself, *as_rules.rule(f"{heading}, I may" if has_an_if else heading, more, facts)]
