"""A trait's sentence about advantage or disadvantage, as rules."""

import re

from rules.classic import conditions
from rules.classic.readers.stat_blocks import as_rules, limiting
from rules.fifth import skills

_EDGE = re.compile(r"\bha(?:s|ve) (?P<edge>advantage|disadvantage) on ?(?P<rolls>[^.]{1,250})")
_AGAINST_IT = re.compile(rf"attack rolls against {limiting.IT} (?:have|are made with) disadvantage")
_ABILITY = re.compile(r"\b(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)\b")
_SKILL = re.compile(rf"\(({'|'.join(skills.SKILLS)})\)")
_CONDITION = re.compile("|".join(conditions.FIFTEEN).lower())
_LIGHT = re.compile(r"while (?:it is )?in (sunlight|bright light|darkness|dim light)")
_IN_BRACKETS = re.compile(r"\(with advantage (if [^()]{1,90})\)")
_ANOTHER_IF = re.compile(r"\b(?:if|while|when|during|unless|until|after|that|made|against any)\b")
_AGAINST_SOME = re.compile(r"attack rolls?(?: made)? (?:against|with|within|in) (?!(?:an?|the) (?:creature|target)$)")
_ON_ATTACKS_AT_IT = re.compile(r"attack rolls against (?:it|the [\w -]{1,30})$")
_NO_IF = re.compile(r"made against effects that would|against (?:any )?effects? that turns? undead")
_AFTER_DAMAGE = re.compile(
    r"if the [\w -]{1,30} takes (\w+) damage, it has disadvantage .{0,60} until the end of its next"
)


def of_an_attack(name: str, words: str) -> list[str]:
    """The rule for an advantage that an attack roll states in brackets, if the bot can tell when that holds."""
    stated = _IN_BRACKETS.search(words.lower())
    facts = limiting.facts(stated[1]) if stated else []
    return [f'advantage on attacks with "{name}"{as_rules.only_if(facts)}'] if facts else []


def read(sentence: str, *, follows_an_if: bool) -> list[str]:
    words = sentence.lower()
    facts = limiting.facts(words)
    if _AGAINST_IT.match(words) and (facts or not _ANOTHER_IF.search(words)):
        return [f"disadvantage on attacks against me{as_rules.only_if(facts)}"]
    stated = _EDGE.search(words)
    if not stated:
        return []
    edge, rolls = stated["edge"], _rolls(stated["rolls"])
    subject = words[: stated.start()].rpartition(", ")[2]
    if limiting.is_about_others(subject):
        is_for_everyone = words.startswith(subject) and len(subject.split()) <= 2 and edge == "disadvantage"
        return ["disadvantage on attacks against me"] if is_for_everyone and _ON_ATTACKS_AT_IT.search(words) else []
    if after := _AFTER_DAMAGE.match(words):
        return [
            f'when I take {after[1]} damage: I am "Rattled" until my next turn ends',
            *_standing(edge, rolls, ['I am "Rattled"']),
        ]
    if light := _LIGHT.search(words):
        return _in_light(light[1], edge, rolls)
    has_an_if = _ANOTHER_IF.search(_NO_IF.sub("", words)) or _AGAINST_SOME.search(words)
    if facts or not (follows_an_if or has_an_if or limiting.begins_with_a_state(words)):
        return _standing(edge, rolls, facts)
    beside = " if an ally is beside the target" if re.search(r"allies is within 5 ?feet", words) else ""
    return [rule + beside for roll in rolls for rule in _offered(edge, roll)]


def _standing(edge: str, rolls: list[str], facts: list[str]) -> list[str]:
    return [f"{edge} on {roll}{as_rules.only_if(facts)}" for roll in rolls]


def _in_light(light: str, edge: str, rolls: list[str]) -> list[str]:
    """The bot cannot see the light, so the GM gives that as a condition, from the menu."""
    state = f'"In {light}"'
    return [
        *_standing(edge, rolls, [f"I am {state}"]),
        f"action: I am {state} if I am not {state}",
        f'when I roll initiative: remind "if it is in {light}, pick this in its menu"',
    ]


def _offered(edge: str, roll: str) -> list[str]:
    """What depends on something that the bot cannot see is offered, and never assumed."""
    if roll.endswith("attacks"):
        return [f"when I attack{' in melee' if 'melee' in roll else ''}, I may: {edge} on the roll"]
    if edge != "advantage":
        return []
    kind, _, against = roll.partition("saves")
    if roll.endswith("checks"):
        skill = roll.removesuffix("checks").strip()
        return [f"when I fail a check{f' with {skill}' if skill else ''}, I may: roll again"]
    return [f"when I fail a {kind.replace(' and ', ' or ')}save{against}, I may: roll again"]


def _rolls(words: str) -> list[str]:
    if "d20 tests" in words:
        return ["attacks", "saves", "checks"]
    found = [f"{'melee ' if 'melee' in words else ''}attacks"] if re.search(r"attack rolls?", words) else []
    found += [f"{skill} checks" for skill in _SKILL.findall(words)] or (["checks"] if "ability checks" in words else [])
    before, has_saves, after = words.partition("saving throws")
    if not has_saves:
        return found
    abilities = " and ".join(dict.fromkeys(map(str.upper, _ABILITY.findall(before.rpartition("checks")[2]))))
    saves = f"{abilities} saves".strip()
    if "against" not in after:
        return [*found, saves]
    threats = [name.title() for name in _CONDITION.findall(after)]
    threats += ["poison"] if re.search(r"\bpoison\b", after) else []
    threats += ["magic"] if re.search(r"spells|magic\b(?! can)", after) else []
    found += [f'{saves} with "Turn Undead"'] if re.search(r"turns? undead", after) else []
    return [*found, f"{saves} against {' or '.join(dict.fromkeys(threats))}"] if threats else found
