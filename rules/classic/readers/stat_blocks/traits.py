"""A trait or a reaction as rules, by what its sentences say. Its name decides nothing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.classic.features import TABLES
from rules.classic.readers.stat_blocks import (
    advantages,
    as_rules,
    damage,
    effects,
    limiting,
    more_damage,
    reminders,
    saves,
    text,
    unplayed,
)
from rules.classic.readers.stat_blocks.labels import SIZES
from rules.classic.readers.stat_blocks.limiting import IT
from rules.core import limits
from rules.core.conditions import Ending
from rules.core.refusal import Refused
from rules.fifth.activity import Infliction
from rules.fifth.notation import reading, rule
from rules.fifth.notation.rule import Rule

_MOST_SENTENCES = 12
_MOST_OF_AN_ATTACK = 3
_WHOEVER_FAILS = '"Afflicted"'
_RESPONSE = "Response — "
_MATTERS = re.compile(
    r"dvantage|damage|hit point|\bAC\b|saving throw|attack|reaction|immune|resistance|\bDC\b|[0-9]d[0-9]", re.IGNORECASE
)
_IS_INCLUDED = re.compile(r"included in the attack|\((?:already )?(?:included|reflected|factored)\b")
_NEEDS_NO_NOTE = re.compile(rf"{_IS_INCLUDED.pattern}|weapon attacks are magical|can occupy another creature's space")
_IN_WATER_OR_A_WALL = re.compile(r"ends its turn inside an object|gallon of water")
_DIES = re.compile(
    rf"(?:when|if|as) (?!the target){IT} (?:dies|is (?:destroyed|slain|killed))|(?:up)?on (?:its )?death"
    rf"|(?:when|if) (?!the target){IT} (?:is reduced|drops) to 0 hit points(?=.{{0,120}}(?:each|any|every) creature)",
    re.IGNORECASE,
)
_AT_ITS_TURN = re.compile(r"at the (start|end) of (?:each of )?(?:its|the [\w -]{1,30}'s) turns?\b", re.IGNORECASE)
_STARTS_NEAR = re.compile(r"(?:creature|enemy|humanoid)[^.]{0,70} starts its turn (?:in|within) ", re.IGNORECASE)
_HITS_IT = re.compile(rf"hits {IT} with a melee attack", re.IGNORECASE)
_NOT_EVERY_HIT = re.compile(r"melee attack (?:with|using|made|that)\b|\bunless\b")
_ADDS_TO_AC = re.compile(r"adds ([1-9]) to its AC against (?:one melee|that|the) attack")
_GUARDS = re.compile(r"\+([1-9]) bonus to (?:the \w+'s )?AC")
_REDUCES = re.compile(r"reduces the damage[\w ]{0,30} by (?:[0-9]+ ?\()?([0-9]{1,2}d[0-9]{1,2}(?: ?\+ ?[0-9]{1,2})?)")
_ABSORBS = re.compile(
    r"subjected to (\w+) damage, it (?:takes no damage and (?:instead )?)?regains(?!.*half)", re.IGNORECASE
)
_HOLDS_ON = re.compile(r"takes ([0-9]{1,3}) damage or less that would reduce it to 0")
_OWN_SURROUNDINGS = re.compile(r"(?:if|when) it (starts|ends) its turn in (sunlight|running water)")
_PLAIN = {
    r"can't regain hit points or gain temporary": ["cannot regain HP or gain temporary HP"],
    r"can gain advantage on all melee weapon attack rolls": [
        "when I attack in melee, I may: advantage on the roll, I am under Reckless Attack until my next turn starts"
    ],
    r"automatically succeeds on saving throws against spells": ["pass saves against magic"],
    r"magic can't put [\w ]{1,30} to sleep": ["pass saves with Sleep"],
    r"any hit [\w -]{1,40} against a surprised creature is a critical": [
        "when I attack: a hit is critical if the target is Surprised"
    ],
    r"is immune to features that turn undead": ['pass saves with "Turn Undead"'],
    r"^the [\w -]{1,30} (?:is invisible|has the invisible condition)$": ["when I roll initiative: I am Invisible"],
    r"adds 2 to the roll": [
        "when I fail a save, I may, as a reaction: +2 to the roll",
        "when an ally fails a save, I may, as a reaction: +2 to the roll",
    ],
}


class Trait(NamedTuple):
    does: str = ""
    is_played: bool = False  # Its rules are more than reminders.
    is_whole: bool = False  # Each of its sentences is played, and the GM need not judge when.
    takes_its_action: bool = False  # The save in it is played at its moment, and is no action any more.


def read(words: str, attacks: Sequence[str], *, is_reaction: bool = False, has_uses: bool = False) -> Trait:
    """`attacks` are the names of the monster's attacks."""

    def understood(rules: list[str]) -> list[Rule]:
        chosen = [limiting.offered(one, as_a_reaction=True) for one in rules] if is_reaction else rules
        return _understood(chosen, has_uses=has_uses)

    sentences = text.sentences(words)[:_MOST_SENTENCES]
    with_save = understood(more_damage.of_a_charge(words, attacks) or _with_a_save(words, is_reaction=is_reaction))
    found = [understood(_of_sentence(sentence, words, attacks)) for sentence in sentences]
    rules = list(dict.fromkeys([*with_save, *(one for own in found for one in own)]))[: limits.RULES]
    while len(rule.printed(rules)) > limits.PRINTED_RULES_LENGTH:
        rules.pop()
    left = [sentence for sentence, own in zip(sentences, found, strict=True) if not own]
    left = [one for one in left if not _NEEDS_NO_NOTE.search(one) and not (rules and one.startswith("Trigger"))]
    notes = _left_of_a_save(words) if with_save else _notes(left, is_reaction=is_reaction)
    does = rule.printed(reminders.added(rules, notes))
    is_the_gms_call = any(one.is_optional and not one.is_reaction for one in rules)
    return Trait(does, bool(rules), not (left or with_save or is_the_gms_call), bool(with_save))


def _left_of_a_save(words: str) -> list[tuple[str, str]]:
    left = [] if more_damage.CHARGES.search(words) else effects.read(words.replace(_RESPONSE, "")).left_to_gm
    return [("", note) for note in left]


def _notes(sentences: list[str], *, is_reaction: bool) -> list[tuple[str, str]]:
    """The sentences, each with the moment that it names, if any of them could matter in a fight."""
    matters = is_reaction or any(reminders.moment_in(one) or _MATTERS.search(one) for one in sentences)
    return [(reminders.moment_in(one), unplayed.note(one)) for one in sentences] if matters else []


def of_an_attack(name: str, words: str) -> str:
    """The rules for what an attack's own text says of a miss, a charge or advantage."""
    found = advantages.of_an_attack(name, words)
    for sentence in text.sentences(words)[:_MOST_SENTENCES]:
        if sentence.startswith("Miss:") and effects.traits_play(sentence) and (on_a_miss := damage.run_in(sentence)):
            found += as_rules.rule(f'when I miss with "{name}"', as_rules.damage(on_a_miss.usual))
        elif effects.traits_play(sentence) and (run := effects.HAS_CHARGED.search(sentence)):
            largest = re.search(rf"({SIZES}) or smaller", sentence, re.IGNORECASE)
            facts = [f"the target is {largest[1]} or smaller"] if largest else []
            found += more_damage.on_a_charge(f' with "{name}"', sentence.partition(", ")[2], facts, run[1])
    return rule.printed(_understood(found, has_uses=False)[:_MOST_OF_AN_ATTACK])


def _understood(rules: list[str], *, has_uses: bool) -> list[Rule]:
    """Those of the rules that the notation can play."""
    kept: list[Rule] = []
    for one in rules:
        is_paid_for = has_uses and ": " in one and ": remind" not in one
        try:
            read = reading.read(
                one.replace(": ", ": spend 1 use, ", 1) if is_paid_for else one, TABLES["2014"].vocabulary
            )
        except Refused:
            continue
        kept += read
    return kept


def _with_a_save(words: str, *, is_reaction: bool) -> list[str]:
    """A rule for a trait whose save comes at a moment: a burst, an aura or a touch."""
    activity = effects.read(words.replace(_RESPONSE, "")).activity if saves.first_in(words) else None
    if not activity:
        return []
    if not (activity.damage or activity.conditions):
        # The save is still rolled, and a reminder says what it costs.
        until = Ending(at="start") if _STARTS_NEAR.search(words) else None
        activity = activity.but(conditions=[Infliction(name=_WHOEVER_FAILS, ends=until)])
    facts = as_rules.facts(activity.affects)
    awake = ["I am not Incapacitated"] if re.search("incapacitated", words, re.IGNORECASE) else []
    if _DIES.search(words):
        return as_rules.rule("when I die, to those near", as_rules.effects(activity), facts)
    if _STARTS_NEAR.search(words):
        heading = f"when an enemy's turn starts, I may{', as a reaction' if is_reaction else ''}"
        # The save is made as the turn starts, so the end of "its turn" is the end of that one.
        what = [one.replace("until its next turn ends", "until this turn ends") for one in as_rules.effects(activity)]
        return as_rules.rule(heading, what if "end of its turn" in words else as_rules.effects(activity), facts + awake)
    if turn := _AT_ITS_TURN.search(words.partition("saving throw")[0].partition("Failure")[0]):
        return as_rules.rule(f"when my turn {turn[1]}s, to those near", as_rules.effects(activity), facts + awake)
    if _HITS_IT.search(words):
        rules = as_rules.rule("when I am hit in melee", as_rules.effects(activity, " to the attacker"))
        return [limiting.offered(one) for one in rules] if limiting.begins_with_a_state(words) else rules
    return []


def _of_sentence(sentence: str, whole: str, attacks: Sequence[str]) -> list[str]:
    if _IS_INCLUDED.search(sentence):
        return []
    found = [rule for pattern, rules in _PLAIN.items() if re.search(pattern, sentence, re.IGNORECASE) for rule in rules]
    found += _defence(sentence, whole) + _harm(sentence, whole)
    if limiting.begins_with_a_state(sentence):
        found = [limiting.offered(one) for one in found if ": " in one]
    found += [] if more_damage.CHARGES.search(whole) else more_damage.read(sentence, attacks)
    # Beside a save, an advantage is the target's. Beside more damage, it is what that damage needs.
    if saves.first_in(whole) or more_damage.EXTRA.search(sentence) or "can gain advantage" in sentence:
        return found
    return found + advantages.read(sentence, follows_an_if="While " in whole.partition(sentence)[0])


def _defence(sentence: str, whole: str) -> list[str]:
    if added := _ADDS_TO_AC.search(sentence):
        where = " in melee" if "melee" in whole else ""
        riposte = ', remind "if that makes it miss, attack back"' if "On a miss" in whole else ""
        who = "an ally is" if re.search(r"\b(?:an|one) ally\b|another creature", whole) else "I am"
        return [f"when {who} hit{where}, I may, as a reaction: +{added[1]} to AC{riposte}"]
    if (guards := _GUARDS.search(sentence)) and re.search("wearer|ally", sentence):
        return [f"when an ally is hit, I may, as a reaction: +{guards[1]} to AC"]
    if reduces := _REDUCES.search(sentence):
        where = " at range" if "ranged" in whole else ""
        return [f"when I take damage{where}, I may, as a reaction: reduce it by {reduces[1]}"]
    if absorbs := _ABSORBS.search(sentence):
        return [f"absorb {absorbs[1]}"]
    if holds := _HOLDS_ON.search(sentence):
        return [f'when I drop to 0 HP, I may: stay at 1 HP, remind "only from {holds[1]} damage or less"']
    return []


def _harm(sentence: str, whole: str) -> list[str]:
    """Damage with no save: to whoever hits it, to those near it, or to itself."""
    run = None if saves.first_in(whole) else damage.run_in(sentence)
    if not run or more_damage.EXTRA.search(sentence):
        return []
    if _HITS_IT.search(sentence):
        where = "within 5 ft" if "within 5 feet" in sentence else "in melee"
        may = ", I may" if _NOT_EVERY_HIT.search(sentence) else ""
        return as_rules.rule(f"when I am hit {where}{may}", as_rules.damage(run.usual, " to the attacker"))
    if (turn := _AT_ITS_TURN.search(sentence)) and re.search(r"(?:each|any) creature", sentence):
        awake = ["I am not Incapacitated"] if "ncapacitated" in sentence else []
        return as_rules.rule(f"when my turn {turn[1].lower()}s, to those near", as_rules.damage(run.usual), awake)
    if own := _OWN_SURROUNDINGS.search(sentence):
        state = f'"In {own[2]}"'
        return [
            *as_rules.rule(f"when my turn {own[1]}", as_rules.damage(run.usual, " to me"), [f"I am {state}"]),
            f"action: I am {state} if I am not {state}",
        ]
    if _IN_WATER_OR_A_WALL.search(sentence):
        return as_rules.rule("action", as_rules.damage(run.usual, " to me"))
    if re.search(r"first time it enters a creature's space", sentence):
        return as_rules.rule("action", as_rules.damage(run.usual))
    return []
