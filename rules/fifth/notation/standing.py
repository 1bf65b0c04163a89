"""The rules that always apply: they change a number or a roll, defend, or forbid."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from rules.core import names
from rules.core.rolling.d20 import Ability, D20Test
from rules.fifth import abilities, skills
from rules.fifth.notation.amounts import Signed, SomeDice, Sum
from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.words import Deed, Expiry

CONCENTRATION = "concentration"


class Number(StrEnum):
    """What a rule can add to, besides a d20."""

    ARMOR_CLASS = "armor class"
    DAMAGE = "damage"
    HEALING = "healing"
    HEALING_RECEIVED = "healing received"
    ROUNDS_FIRED = "rounds fired"
    SPELL_DC = "spell DC"
    TARGETS = "targets"
    MAXIMUM = "maximum"
    USES = "uses"
    OPTIONS = "options"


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


class AnySkillChecks(Rolls):
    says = ("skill checks",)
    every_test = tuple(abilities.CHECKS.values())

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(skills.SKILLS)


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


class HealingReceived(Rolls):
    says = ("healing that I receive",)
    every_test = (Number.HEALING_RECEIVED,)


class RoundsFired(Rolls):
    says = ("rounds fired",)
    every_test = (Number.ROUNDS_FIRED,)


class SaveDC(Rolls):
    says = ("spell_DC",)
    every_test = (Number.SPELL_DC,)


class Targets(Rolls):
    says = ("targets suppressed",)
    every_test = (Number.TARGETS,)


class Maximum(Rolls):
    says = ("HP maximum",)
    every_test = (Number.MAXIMUM,)


@dataclass(frozen=True)
class Uses(Rolls):
    counter: str
    says = ("uses of {counter:name}",)
    every_test = (Number.USES,)

    @property
    def tags(self) -> tuple[str, ...]:
        return (names.key(self.counter),)


class Options(Uses):
    """This is how many features of one group can go on one hit or one spell."""

    says = ("options of {counter:name}",)
    every_test = (Number.OPTIONS,)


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


class NoAdvantage(OnRolls):
    says = ("no advantage on {rolls:rolls}",)


class Fail(OnRolls):
    says = ("fail {rolls:rolls}",)


class Pass(OnRolls):
    says = ("pass {rolls:rolls}",)


@dataclass(frozen=True)
class Ignore(OnRolls):
    """Whatever these would do to the roll is left out."""

    causes: tuple[str, ...]
    says = ("ignore {causes:conditions} on {rolls:rolls}",)


@dataclass(frozen=True)
class Trained(OnRolls):
    """This adds what the proficiency bonus comes to, less what the sheet's own training has added."""

    is_expert: bool = False
    is_half: bool = False
    rounded_up: bool = False
    says = (
        "proficient in {rolls:rolls}",
        "{is_expert=expertise} in {rolls:rolls}",
        "{is_half=half} proficiency [{rounded_up=rounded up}] on {rolls:rolls}",
    )


class OnDice(OnRolls):
    """This changes how the dice of a roll are read."""


@dataclass(frozen=True)
class Reroll(OnDice):
    up_to: int
    says = ("reroll up to {up_to:NUMBER} on {rolls:rolls}",)


@dataclass(frozen=True)
class LeastFace(OnDice):
    face: int
    says = ("each die is at least {face:NUMBER} on {rolls:rolls}",)


class DoubleDice(OnDice):
    says = ("double dice on {rolls:rolls}",)


class HighestDice(OnDice):
    says = ("highest dice on {rolls:rolls}",)


class ExplodingDice(OnDice):
    """A die that shows its highest face adds one more, once."""

    says = ("exploding dice on {rolls:rolls}",)


@dataclass(frozen=True)
class LeastTotal(OnRolls):
    amount: Sum
    says = ("each total is at least {amount:sum} on {rolls:rolls}",)


@dataclass(frozen=True)
class MarkDice(Standing):
    """These take the place of the dice that a condition adds to its source's hits."""

    condition: str
    dice: SomeDice
    says = ("dice of {condition:condition} are {dice:DICE}",)


@dataclass(frozen=True)
class Overcome(Standing):
    types: tuple[str, ...]
    says = ("overcome resistance to {types:types}",)


@dataclass(frozen=True)
class LeastScore(Standing):
    ability: Ability
    score: int
    says = ("{ability:ABILITY} is at least {score:NUMBER}",)


class OnWeapons(Standing):
    """This changes the weapons that the rule's qualifiers describe, where that makes them better."""


@dataclass(frozen=True)
class AttackWith(OnWeapons):
    """With no ability, it is the one that spells are cast with."""

    ability: Ability | None = None
    says = ("use {ability:ABILITY}", "use my spell modifier")


@dataclass(frozen=True)
class WeaponDice(OnWeapons):
    dice: SomeDice
    says = ("weapon dice are {dice:DICE}",)


class Magical(OnWeapons):
    says = ("hits are magical",)


@dataclass(frozen=True)
class Know(Standing):
    spell: str
    says = ("know {spell:name}",)


@dataclass(frozen=True)
class CanCast(Standing):
    """It takes no slot. With no uses to pay, it is at will. Up to `highest`, each further use adds a level."""

    spell: str
    level: int = 0
    ability: Ability | None = None
    dc: int = 0
    uses: int = 0
    highest: int = 0
    counter: str = ""
    says = (
        "can cast {spell:name} [at level {level:NUMBER}] [from {ability:ABILITY}] [DC {dc:NUMBER}] "
        "[for {uses:NUMBER} use(s)] [up to level {highest:NUMBER}]",
        "can cast {spell:name} for {uses:NUMBER} {counter:name}",
    )


@dataclass(frozen=True)
class CastFrom(Standing):
    """The spells that the rule's qualifiers describe are cast with this ability. A feature's name means its spells."""

    ability: Ability
    says = ("cast from {ability:ABILITY}",)


@dataclass(frozen=True)
class HalfAnyway(Standing):
    on_a_miss: bool = False
    says = ("deal half damage on a save [{on_a_miss=or a miss}]",)


@dataclass(frozen=True)
class RiseOn(Standing):
    face: int
    says = ("a death save of {face:NUMBER} counts as a natural twenty",)


class NoCriticalHits(Standing):
    says = ("hits against me are not critical",)


class AttackOutOfTurn(Standing):
    says = ("can attack out of turn",)


@dataclass(frozen=True)
class Absorb(Standing):
    """Damage of these types heals instead."""

    types: tuple[str, ...]
    says = ("absorb {types:types}",)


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
    but_for: tuple[str, ...] = ()
    nonmagical: bool = False
    says = (
        "resist [{nonmagical=nonmagical}] {types:types}",
        "resist all damage [except {but_for:types}]",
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
