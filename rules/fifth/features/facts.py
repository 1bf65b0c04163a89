"""Whether a rule's qualifiers and facts hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rules.core import names
from rules.core.conditions import GRAPPLED
from rules.core.counters import Counters
from rules.core.rolling.d20 import Ability, D20Test
from rules.fifth.activity import Size
from rules.fifth.features import marks
from rules.fifth.features.feature import Active, Feature
from rules.fifth.notation import provisos, words
from rules.fifth.notation.provisos import Fact, Qualifier
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import State, Who

# These are tags, as are a weapon's properties, the abilities, the damage types and the keys of conditions.
ATTACK = "attack"
CLOSE = "close"
CRITICAL = "critical"
FAILED_SAVE = "failed save"
INCAPACITATED = "Incapacitated"


class Character(Protocol):
    """What rules may ask of a sheet."""

    @property
    def name(self) -> str: ...
    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def used(self) -> tuple[str, ...]: ...
    @property
    def npc(self) -> bool: ...
    @property
    def incapacity(self) -> str: ...
    @property
    def can_move(self) -> bool: ...
    @property
    def build(self) -> tuple[Size, str]: ...
    @property
    def proficiency(self) -> int: ...
    @property
    def spell_numbers(self) -> tuple[int, int, int]: ...
    @property
    def challenge(self) -> float: ...
    @property
    def counters(self) -> Counters: ...
    def has_from(self, condition: str, source: int) -> bool: ...
    def feature(self, name: str) -> Feature | None: ...
    def own_training(self, test: D20Test, tags: frozenset[str]) -> int: ...
    def score_in_force(self, ability: Ability) -> int: ...
    def ability_modifier(self, ability: Ability) -> int: ...
    def class_level(self, name: str) -> int: ...
    def has(self, condition: str) -> bool: ...
    def is_in_state(self, word: str) -> bool: ...
    def rules_at(self, key: object) -> Sequence[Active]: ...


@dataclass(frozen=True)
class Facts:
    """What is known of one roll, hit or moment.

    Attributes:
        other: Whom the bearer attacks, or who attacks them.
        tags: What is true of the attack, the damage, or whatever a save is against.
        possible: These tags may be true too, so a rule that the player chooses is not denied for lack of them.
        modifier: That of the ability with which the attack is made.
        casting: The spell DC and the spell modifier for this rule, if they may not be its bearer's usual ones.
    """

    other: Character | None = None
    tags: frozenset[str] = frozenset()
    possible: frozenset[str] = frozenset()
    modifier: int | None = None
    slot: int = 0
    damage: int = 0
    is_own_turn: bool = False
    own_id: int = 0
    other_id: int = 0
    times_used: int = 0
    casting: tuple[int, int] | None = None

    def with_tags(self, *tags: str) -> "Facts":
        return replace(self, tags=self.tags.union(tags))


NO_FACTS = Facts()


def dc_and_modifier(bearer: Character, facts: Facts) -> tuple[int, int]:
    if facts.casting:
        return facts.casting
    dc, _, modifier = bearer.spell_numbers
    return dc, modifier


def name_tag(name: str) -> str:
    """The tag of a weapon or a spell with this name."""
    return f"named {names.key(name)}"


def face_tag(face: int) -> str:
    return f"face {face}"


def threat_tags(*conditions: str) -> set[str]:
    """The tags of a save against these conditions."""
    tags = set(map(names.key, conditions))
    return tags | {"poison"} if "poisoned" in tags else tags


def hold(active: Active, bearer: Character, facts: Facts) -> bool:
    rule = active.rule
    return not (rule.qualifiers or rule.facts) or not first_to_fail(active, bearer, facts)


def first_to_fail(active: Active, bearer: Character, facts: Facts) -> Qualifier | Fact | None:
    rule = active.rule
    tags = facts.tags | facts.possible if rule.is_optional else facts.tags
    for qualifier in rule.qualifiers:
        if not qualifies(qualifier, tags, facts.other):
            return qualifier
    return next((fact for fact in rule.facts if not holds(fact, active, bearer, facts)), None)


def explained(failing: Qualifier | Fact) -> str:
    return f"It works only “{'if ' if isinstance(failing, Fact) else ''}{failing}”."


def cannot_use(feature: str, bearer: str, failing: Qualifier | Fact) -> str:
    return f"{bearer} cannot use {feature} now. {explained(failing)}"


def qualifies(qualifier: Qualifier, tags: frozenset[str], other: Character | None) -> bool:
    match qualifier:
        case provisos.With(groups=groups):
            return all(not tags.isdisjoint(group) for group in groups)
        case provisos.WithNamed(name=name):
            return name_tag(name) in tags
        case provisos.Without(kind=kind, name=name):
            return (kind or name_tag(name)) not in tags
        case provisos.Against(threats=threats):
            return any(_is_against(threat, tags, other) for threat in threats)
        case provisos.AgainstAttacks(kind=kind):
            return ATTACK in tags and (not kind or kind in tags)
        case provisos.InMelee():
            return "melee" in tags and "thrown" not in tags
        case provisos.AtRange():
            return "ranged" in tags or "thrown" in tags
        case provisos.Close():
            return CLOSE in tags
    assert isinstance(qualifier, provisos.Far)
    return CLOSE not in tags


def _is_against(threat: str, tags: frozenset[str], other: Character | None) -> bool:
    if isinstance(threat, State):
        return other is not None and other.build[1] == threat
    return threat in tags or names.key(threat) in tags


def holds(fact: Fact, active: Active, bearer: Character, facts: Facts) -> bool:
    match fact:
        case provisos.Is(who=who, states=states):
            subject = bearer if who == Who.ME else facts.other
            if subject is None:
                return fact.negated
            if (
                words.ITS_SOURCE in states
                and subject is not bearer
                and bearer.has_from(active.feature.name, facts.other_id)
            ):
                return not fact.negated
            is_true = any(_is_in(state, subject, bearer, facts) for state in states)
        case provisos.IsBelow(who=who, hp=hp, cr=cr):
            subject = bearer if who == Who.ME else facts.other
            is_true = subject is not None and (subject.hp < hp if hp else subject.challenge < cr)
        case provisos.HasFewer(counter=name, than=than):
            counter = names.among(bearer.counters, name)
            is_true = counter is not None and counter.left < than
        case provisos.FaceIs(face=face):
            is_true = face_tag(face) in facts.tags
        case provisos.TargetFails():
            is_true = FAILED_SAVE in facts.tags
        case provisos.HasEdge(edge=edge):
            is_true = edge in facts.tags
        case provisos.IsCritical():
            is_true = CRITICAL in facts.tags
        case provisos.DamageIs(types=types):
            is_true = not facts.tags.isdisjoint(types)
        case provisos.AllyIsClose():
            return True
        case provisos.IsStopped():
            is_true = marks.stopped(active.feature.name) in bearer.used
        case _:
            assert isinstance(fact, provisos.IsOwnTurn)
            is_true = facts.is_own_turn
    return is_true != fact.negated


def _is_in(state: str, subject: Character, bearer: Character, facts: Facts) -> bool:
    if not isinstance(state, State):
        return bool(subject.incapacity) if state == INCAPACITATED else subject.has(state)
    size, creature_type = subject.build
    if state in words.AT_MOST:
        return words.SIZES.index(size) <= words.SIZES.index(words.AT_MOST[state])
    if state in words.AT_LEAST:
        return words.SIZES.index(size) >= words.SIZES.index(words.AT_LEAST[state])
    match state:
        case words.BLOODIED:
            return 0 < subject.hp <= subject.max_hp // 2
        case words.HURT:
            return subject.hp < subject.max_hp
        case words.DOWN:
            return not subject.hp
        case words.ABLE_TO_MOVE:
            return subject.can_move
        case words.HELD:
            return subject.has_from(GRAPPLED, facts.own_id)
        case words.MYSELF:
            return subject.name == bearer.name
        case words.ALLY | words.ENEMY:
            return (subject.npc == bearer.npc) == (state == words.ALLY)
        case words.PROFICIENT:
            return words.PROFICIENT in facts.tags
    return state == creature_type or subject.is_in_state(state)


def ask_what_the_other_is(rule: Rule) -> bool:
    """Whether a rule depends on the other's type, size or numbers, which players may not know of an enemy."""
    asked = [
        one for qualifier in rule.qualifiers if isinstance(qualifier, provisos.Against) for one in qualifier.threats
    ]
    asked += [one for fact in rule.facts if isinstance(fact, provisos.Is) and fact.who != Who.ME for one in fact.states]
    if any(isinstance(fact, provisos.IsBelow) and fact.who != Who.ME for fact in rule.facts):
        return True
    secrets = (*words.CREATURE_TYPES, *words.AT_MOST, *words.AT_LEAST)
    return any(isinstance(one, State) and one in secrets for one in asked)
