"""A whole rule: one that always applies, or one that fires at a moment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.core.rolling.d20 import Ability
from rules.fifth.notation import symbols
from rules.fifth.notation.effects import Effect
from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.provisos import Fact, IsCritical, Qualifier
from rules.fifth.notation.standing import Standing
from rules.fifth.notation.words import ALLYS_MOMENTS, Moment, Span

_Kind = TypeVar("_Kind")


@dataclass(frozen=True)
class Trigger:
    """A rule's moment. With `tags`, it is only the damage of those types, or the saves of those abilities."""

    moment: Moment
    tags: tuple[str, ...] = ()
    of_ally: bool = False
    is_bonus_action: bool = False

    def __str__(self) -> str:
        if self.moment == Moment.ACTION:
            return "bonus action" if self.is_bonus_action else "action"
        if self.of_ally:
            return f"when {ALLYS_MOMENTS[self.moment]}"
        if not self.tags:
            return f"when {self.moment}"
        if self.moment == Moment.TAKE_DAMAGE:
            return f"when I take {symbols.printed('any_type', self.tags)} damage"
        article = "an" if self.tags[0] == "int" else "a"
        return f"when I fail {article} {symbols.printed('any_ability', self.tags)} save"


@dataclass(frozen=True)
class Rule:
    effects: tuple[Effect | Standing, ...]
    trigger: Trigger | None = None
    qualifiers: tuple[Qualifier, ...] = ()
    facts: tuple[Fact, ...] = ()
    once_a: Span | None = None
    is_optional: bool = False
    is_reaction: bool = False
    is_for_those_near: bool = False  # At its moment, whoever runs its bearer is asked who they are.

    def __str__(self) -> str:
        effects = ", ".join(map(str, self.effects))
        facts = f" if {symbols.printed('facts', self.facts)}" if self.facts else ""
        if not self.trigger:
            return " ".join([effects, *map(str, self.qualifiers)]) + facts
        heading = [" ".join(map(str, (self.trigger, *self.qualifiers)))]
        if self.once_a:
            heading.append(f"once a {self.once_a}")
        if self.is_optional:
            heading.append("I may")
        if self.is_reaction:
            heading.append("as a reaction")
        if self.is_for_those_near:
            heading.append("to those near")
        return f"{', '.join(heading)}: {effects}{facts}"

    @property
    def moment(self) -> Moment | None:
        """When it is played. A rule for those near is played as an action is, once they have been named."""
        if self.is_for_those_near:
            return Moment.ACTION
        return self.trigger.moment if self.trigger else None

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        """Its effects of one kind."""
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def has(self, *kinds: type) -> bool:
        return any(isinstance(effect, kinds) for effect in self.effects)


def printed(rules: Iterable[Rule]) -> str:
    return "; ".join(map(str, rules))


# The rest is how the parts of a rule are written. None of these is kept once the rule has been read.


@dataclass(frozen=True)
class _When(Phrase):
    moment: Moment
    part = "trigger"
    says = ("when {moment:MOMENT}",)

    def meant(self) -> Trigger:
        return Trigger(self.moment)


class _WhenAnAlly(_When):
    says = ("when {moment:ALLYS_MOMENT}",)

    def meant(self) -> Trigger:
        return Trigger(self.moment, of_ally=True)


@dataclass(frozen=True)
class _WhenDamaged(Phrase):
    types: tuple[str, ...]
    part = "trigger"
    says = ("when I take {types:any_type} damage",)

    def meant(self) -> Trigger:
        return Trigger(Moment.TAKE_DAMAGE, self.types)


@dataclass(frozen=True)
class _WhenSaveFails(Phrase):
    abilities: tuple[Ability, ...]
    part = "trigger"
    says = ("when I fail a {abilities:any_ability} save",)

    def meant(self) -> Trigger:
        return Trigger(Moment.FAIL_SAVE, self.abilities)


@dataclass(frozen=True)
class _AsAnAction(Phrase):
    is_bonus: bool = False
    part = "trigger"
    says = ("[as] [{is_bonus=bonus}] action",)

    def meant(self) -> Trigger:
        return Trigger(Moment.ACTION, is_bonus_action=self.is_bonus)


@dataclass(frozen=True)
class _Option(Phrase):
    once_a: Span | None = None
    is_optional: bool = False
    is_reaction: bool = False
    is_for_those_near: bool = False
    facts: tuple[Fact, ...] = ()
    part = "option"
    says = (
        ", once [per] {once_a:SPAN}",
        ", {is_optional=I may}",
        ", {is_reaction=as a reaction}",
        ", {is_for_those_near=to those near}",
        ", if {facts:facts}",
    )


@dataclass(frozen=True)
class _Facts(Phrase):
    facts: tuple[Fact, ...] = ()
    exception: Fact | None = None
    part = "provisos"
    says = ("if {facts:facts} [unless {exception:fact}]", "while {facts:facts}", "unless {exception:fact}")

    def meant(self) -> tuple[Fact, ...]:
        if not self.exception:
            return self.facts
        return (*self.facts, replace(self.exception, negated=not self.exception.negated))


@dataclass(frozen=True)
class _Always(Phrase):
    effect: Standing
    qualifiers: tuple[Qualifier, ...] = ()
    facts: tuple[Fact, ...] = ()
    part = "rule"
    says = ("{effect:standing} [{qualifiers:qualifiers}] [{facts:provisos}]",)

    def meant(self) -> Rule:
        return Rule((self.effect,), None, self.qualifiers, self.facts)


@dataclass(frozen=True)
class _AtAMoment(Phrase):
    trigger: Trigger
    effects: tuple[Effect, ...]
    qualifiers: tuple[Qualifier, ...] = ()
    options: tuple[_Option, ...] = ()
    facts: tuple[Fact, ...] = ()
    part = "rule"
    says = ("{trigger:trigger} [{qualifiers:qualifiers}] [{options:options}] : {effects:effects} [{facts:provisos}]",)

    def meant(self) -> Rule:
        spans = {option.once_a for option in self.options}
        return Rule(
            self.effects,
            self.trigger,
            self.qualifiers,
            (*(fact for option in self.options for fact in option.facts), *self.facts),
            once_a=next((longest for longest in reversed(Span) if longest in spans), None),
            is_optional=any(option.is_optional for option in self.options),
            is_reaction=any(option.is_reaction for option in self.options),
            is_for_those_near=any(option.is_for_those_near for option in self.options),
        )


@dataclass(frozen=True)
class _OnACriticalHit(Phrase):
    effects: tuple[Effect, ...]
    qualifiers: tuple[Qualifier, ...] = ()
    options: tuple[_Option, ...] = ()
    facts: tuple[Fact, ...] = ()
    part = "rule"
    says = ("when I score a critical hit [{qualifiers:qualifiers}] [{options:options}] : {effects:effects}",)

    def meant(self) -> Rule:
        return _AtAMoment(Trigger(Moment.HIT), self.effects, self.qualifiers, self.options, (IsCritical(),)).meant()
