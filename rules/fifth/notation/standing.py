"""The rules that always apply: they change a number or a roll, defend, or forbid."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from rules.core.rolling.d20 import Ability, D20Test
from rules.fifth import abilities, skills
from rules.fifth.notation.amounts import Signed, Sum
from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.words import Deed, Expiry

CONCENTRATION = "concentration"


class Number(StrEnum):
    """What a rule can add to, besides a d20."""

    ARMOR_CLASS = "armor class"
    DAMAGE = "damage"
    HEALING = "healing"


Tests = tuple[D20Test | Number, ...]


class Rolls(Phrase):
    """A kind of roll. It is any of `tests` that has one of `tags`, or any at all if there are no tags."""

    part = "roll"
    every_test: ClassVar[Tests]

    @property
    def tests(self) -> Tests:
        return self.every_test

    @property
    def tags(self) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True)
class RollsOfAKind(Rolls):
    kind: str = ""

    @property
    def tags(self) -> tuple[str, ...]:
        return (self.kind,) if self.kind else ()


class Attacks(RollsOfAKind):
    says = ("[{kind:PROPERTY}] attacks",)
    every_test = (D20Test.ATTACK,)


class AttacksAgainstMe(RollsOfAKind):
    says = ("[{kind:PROPERTY}] attacks against_me",)
    every_test = (D20Test.ATTACKED, D20Test.ATTACKED_CLOSE)


@dataclass(frozen=True)
class Saves(Rolls):
    of: tuple[Ability, ...] = ()
    says = ("[{of:abilities}] saves",)
    every_test = (*abilities.SAVES.values(), D20Test.DEATH_SAVE)

    @property
    def tests(self) -> Tests:
        return tuple(abilities.SAVES[ability] for ability in self.of) or self.every_test


class AbilitySaves(Rolls):
    says = ("ability saves",)
    every_test = tuple(abilities.SAVES.values())


class ConcentrationSaves(Rolls):
    says = ("concentration saves",)
    every_test = (D20Test.CON_SAVE,)

    @property
    def tags(self) -> tuple[str, ...]:
        return (CONCENTRATION,)


class DeathSaves(Rolls):
    says = ("death saves",)
    every_test = (D20Test.DEATH_SAVE,)


@dataclass(frozen=True)
class Checks(Rolls):
    of: tuple[Ability, ...] = ()
    says = ("[{of:abilities}] checks",)
    every_test = abilities.EVERY_CHECK

    @property
    def tests(self) -> Tests:
        initiative = (D20Test.INITIATIVE,) if "dex" in self.of else ()
        return (*(abilities.CHECKS[ability] for ability in self.of), *initiative) or self.every_test


@dataclass(frozen=True)
class SkillChecks(Rolls):
    of: tuple[str, ...]
    says = ("{of:skills} checks",)

    @property
    def tests(self) -> Tests:
        return tuple(abilities.CHECKS[skills.SKILLS[skill]] for skill in self.of)

    @property
    def tags(self) -> tuple[str, ...]:
        return self.of


class Initiative(Rolls):
    says = ("initiative",)
    every_test = (D20Test.INITIATIVE,)


class ArmorClass(Rolls):
    says = ("AC",)
    every_test = (Number.ARMOR_CLASS,)


class Cover(Rolls):
    """This counts for AC, and is named with the attack roll since both sides can see it."""

    says = ("cover",)
    every_test = (D20Test.ARMOR_CLASS,)


class DamageRolls(RollsOfAKind):
    says = ("[{kind:PROPERTY}] damage", "{kind:TYPE} damage")
    every_test = (Number.DAMAGE,)


class HealingGiven(Rolls):
    says = ("healing that I give", "healing [I give]")
    every_test = (Number.HEALING,)


class Standing(Phrase):
    part = "standing"


@dataclass(frozen=True)
class OnRolls(Standing):
    rolls: tuple[Rolls, ...]

    def meant(self) -> Self:
        """In "STR checks and saves", the saves are STR saves too."""
        rolls = list(self.rolls)
        for place in range(1, len(rolls)):
            earlier, later = rolls[place - 1 : place + 1]
            if isinstance(earlier, Checks | Saves) and isinstance(later, Checks | Saves) and not later.of:
                rolls[place] = replace(later, of=earlier.of)
        return replace(self, rolls=tuple(rolls))


@dataclass(frozen=True)
class Bonus(OnRolls):
    amount: Signed
    says = ("{amount:signed} to {rolls:rolls}", "{amount:signed} on {rolls:rolls}")


@dataclass(frozen=True)
class _ArmorBonus(Standing):
    amount: Signed
    says = ("{amount:signed} AC",)

    def meant(self) -> Bonus:
        return Bonus((ArmorClass(),), self.amount)


@dataclass(frozen=True)
class Edge(OnRolls):
    edge: str
    says = ("{edge:EDGE} on {rolls:rolls}",)


class Fail(OnRolls):
    says = ("fail {rolls:rolls}",)


@dataclass(frozen=True)
class CriticalOn(Standing):
    face: int
    says = ("critical on {face:NUMBER}",)


class HitsAreCritical(Standing):
    says = ("hits against me are critical",)


@dataclass(frozen=True)
class Resist(Standing):
    """With no types, it is all damage."""

    types: tuple[str, ...] = ()
    nonmagical: bool = False
    says = (
        "resist [{nonmagical=nonmagical}] {types:types}",
        "resist all damage",
        "resist [{nonmagical=nonmagical}] {types:types} damage",
        "resistance to {types:types} [damage]",
    )


@dataclass(frozen=True)
class Vulnerable(Standing):
    types: tuple[str, ...]
    says = ("vulnerable to {types:types}", "vulnerable to {types:types} damage")


@dataclass(frozen=True)
class Immune(Standing):
    to: tuple[str, ...]  # These are damage types and conditions.
    says = ("immune to {to:immunities}", "immune to {to:immunities} damage")


@dataclass(frozen=True)
class Reduce(Standing):
    amount: Sum
    types: tuple[str, ...] = ()
    nonmagical: bool = False
    says = ("reduce [{nonmagical=nonmagical}] [{types:types}] damage by {amount:sum}",)


@dataclass(frozen=True)
class Evade(Standing):
    """A save for half damage is for none instead, and a failed one for half."""

    of: tuple[Ability, ...]
    says = ("evade on {of:abilities} saves",)


@dataclass(frozen=True)
class BaseArmor(Standing):
    """This takes the place of the sheet's own AC, if it is better. Bonuses are added to it."""

    amount: Sum
    says = ("AC is {amount:sum}",)


@dataclass(frozen=True)
class LeastArmor(Standing):
    amount: Sum
    says = ("AC is at least {amount:sum}",)


@dataclass(frozen=True)
class Cannot(Standing):
    deeds: tuple[Deed, ...]
    says = ("cannot {deeds:deeds}",)


class LoseTurn(Standing):
    says = ("lose my next turn",)


@dataclass(frozen=True)
class Expires(Standing):
    when: Expiry
    says = ("ends {when:EXPIRY}",)
