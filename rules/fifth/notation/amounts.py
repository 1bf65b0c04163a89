"""The dice and numbers in a rule, such as 1d12+CON."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.rolling.d20 import Ability
from rules.fifth.notation.phrase import Phrase


class SomeDice(NamedTuple):
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


class Term(Phrase):
    part = "term"


class Stat(Term):
    """A number that comes from the sheet, or from the moment."""

    part = "stat"


@dataclass(frozen=True)
class AbilityModifier(Stat):
    ability: Ability
    says = ("{ability:ABILITY}",)


@dataclass(frozen=True)
class AbilityScore(Stat):
    ability: Ability
    says = ("{ability:ABILITY} score",)


class Proficiency(Stat):
    says = ("proficiency",)


@dataclass(frozen=True)
class Level(Stat):
    in_class: str = ""
    says = ("[{in_class:CLASS}] level",)


class SlotLevel(Stat):
    says = ("slot level",)


class DamageTaken(Stat):
    says = ("damage taken",)


class DamageDealt(Stat):
    """This is the damage as it was rolled, since what got through would tell of an enemy's defences."""

    says = ("damage dealt",)


class AttackModifier(Stat):
    says = ("ability modifier",)


class TimesUsed(Stat):
    """This is how many of the feature's uses have been spent."""

    says = ("times used",)


class SpellDC(Stat):
    says = ("spell DC",)


class SpellModifier(Stat):
    says = ("spell modifier",)


@dataclass(frozen=True)
class Plain(Term):
    number: int
    says = ("{number:NUMBER}", "{number:ZERO}")


@dataclass(frozen=True)
class Rolled(Term):
    """Dice. With `per`, they are rolled that many times over, but no more times than `most`."""

    dice: SomeDice
    per: Stat | None = None
    most: int = 0
    says = ("{dice:DICE}", "{dice:DICE} per {per:stat} [up to {most:NUMBER}]")


@dataclass(frozen=True)
class Half(Term):
    stat: Stat
    says = ("half {stat:stat}",)


@dataclass(frozen=True)
class Times(Term):
    number: int
    stat: Stat
    says = ("{number:NUMBER} × {stat:stat}",)


@dataclass(frozen=True)
class AtLeast(Term):
    stat: Stat
    least: int
    says = (
        "{stat:stat} (at least {least:NUMBER})",
        "{stat:stat} (minimum {least:NUMBER})",
        "{stat:stat} (at least {least:ZERO})",
    )


@dataclass(frozen=True)
class Addend(Phrase):
    sign: str
    term: Term
    part = "addend"
    says = ("{sign:SIGN} {term:term}",)

    def __str__(self) -> str:
        return f"{self.sign}{self.term}"


@dataclass(frozen=True)
class Signed(Phrase):
    """An amount that begins with its sign, since it is added to something."""

    addends: tuple[Addend, ...]
    part = "signed"
    says = ("{addends:addends}",)

    def __str__(self) -> str:
        return "".join(map(str, self.addends))

    @property
    def dice(self) -> list[Rolled]:
        return [addend.term for addend in self.addends if isinstance(addend.term, Rolled)]

    @property
    def stats(self) -> list[Stat]:
        terms = [addend.term for addend in self.addends]
        return [part for term in terms for part in (term, *vars(term).values()) if isinstance(part, Stat)]


class Sum(Signed):
    """An amount that stands by itself."""

    def __str__(self) -> str:
        return super().__str__().removeprefix("+")


@dataclass(frozen=True)
class _SumAsWritten(Phrase):
    first: Term
    rest: tuple[Addend, ...] = ()
    part = "sum"
    says = ("{first:term} [{rest:addends}]",)

    def meant(self) -> Sum:
        return Sum((Addend("+", self.first), *self.rest))
