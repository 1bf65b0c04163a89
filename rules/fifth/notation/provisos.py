"""What limits a rule: the qualifiers after its moment or its roll, and the facts after "if"."""

from dataclasses import dataclass

from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.words import Who


class Qualifier(Phrase):
    part = "qualifier"


@dataclass(frozen=True)
class With(Qualifier):
    """The weapon or spell has one property from each group, as in "with finesse or ranged weapons"."""

    groups: tuple[tuple[str, ...], ...]
    says = ("with {groups:properties}",)


@dataclass(frozen=True)
class WithNamed(Qualifier):
    name: str
    says = ("with {name:name}",)


@dataclass(frozen=True)
class Without(Qualifier):
    """The weapon or spell lacks this property, or the feature of this name was not chosen for it."""

    kind: str = ""
    name: str = ""
    says = ("without {kind:PROPERTY}", "without {name:QUOTED}")


@dataclass(frozen=True)
class Against(Qualifier):
    """A save against a condition, a damage type or magic, or any roll against a type of creature."""

    threats: tuple[str, ...]
    says = ("against {threats:threats}",)


@dataclass(frozen=True)
class AgainstAttacks(Qualifier):
    kind: str = ""
    says = ("against [{kind:PROPERTY}] attacks", "from [{kind:PROPERTY}] attacks")


class InMelee(Qualifier):
    says = ("in melee",)


class AtRange(Qualifier):
    says = ("at range",)


class Close(Qualifier):
    says = ("within 5 ft",)


class Far(Qualifier):
    says = ("beyond 5 ft",)


ABOUT_THE_WEAPON = (With, WithNamed, InMelee, AtRange)


@dataclass(frozen=True, kw_only=True)
class Fact(Phrase):
    negated: bool = False
    part = "fact"


@dataclass(frozen=True)
class Is(Fact):
    who: Who
    states: tuple[str, ...]
    says = ("{who:WHO} [{negated=not}] {states:states}",)


@dataclass(frozen=True)
class IsBelow(Fact):
    who: Who
    hp: int = 0
    cr: int = 0
    says = ("{who:WHO} [{negated=not}] below {hp:NUMBER} HP", "{who:WHO} [{negated=not}] below CR {cr:NUMBER}")


@dataclass(frozen=True)
class HasFewer(Fact):
    counter: str
    than: int = 1
    says = (
        "I [{negated=do not}] have no {counter:name}",
        "I [{negated=do not}] have fewer than {than:NUMBER} {counter:name}",
    )


@dataclass(frozen=True)
class FaceIs(Fact):
    face: int
    says = ("the roll is [{negated=not}] {face:NUMBER}",)


class TargetFails(Fact):
    says = ("the target [{negated=never}] fails its save",)


@dataclass(frozen=True)
class HasEdge(Fact):
    edge: str
    says = ("I [{negated=do not}] have {edge:EDGE}",)


class IsCritical(Fact):
    says = ("the hit is [{negated=not}] critical",)


@dataclass(frozen=True)
class DamageIs(Fact):
    types: tuple[str, ...]
    says = ("the damage is [{negated=not}] {types:types_or}",)


class IsStopped(Fact):
    says = ("this is [{negated=not}] stopped",)


class IsOwnTurn(Fact):
    says = ("it is [{negated=not}] my turn",)


class AllyIsClose(Fact):
    """The bot cannot see this, so whoever chooses the rule vouches for it."""

    says = ("an ally is [{negated=not}] beside the target",)


def is_about_another(fact: Fact) -> bool:
    return getattr(fact, "who", Who.ME) != Who.ME
