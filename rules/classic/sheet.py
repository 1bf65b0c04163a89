"""The numbers that heroes and monsters both have, and what follows from them."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.classic import conditions, defences
from rules.classic.conditions import CONCENTRATION, STANCES
from rules.classic.creatures import shape as shapes
from rules.classic.creatures.repertoire import NO_ACTIONS, Repertoire
from rules.classic.creatures.shape import SetAside, Shape
from rules.classic.features import TABLES
from rules.classic.own_spells import Described, SpellUse
from rules.classic.spells import tables
from rules.classic.spells.spell import Spell
from rules.core import limits, names
from rules.core.conditions import ROUNDS_A_MINUTE, Condition, inflicting, named
from rules.core.house import Edition, House
from rules.core.report import Report
from rules.core.rolling.d20 import Ability
from rules.core.values import Bonus, Count, Label, Positive, sparse
from rules.fifth import skills
from rules.fifth.abilities import Score, reached
from rules.fifth.activity import Activity, Means, Size
from rules.fifth.conditions import EXHAUSTION, PRONE, UNCONSCIOUS
from rules.fifth.exhaustion import MAXIMUM_HALVES_AT
from rules.fifth.features import standing, stated
from rules.fifth.features.activities import BASE_DC
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Feature
from rules.fifth.features.in_force import Origins
from rules.fifth.features.tables import Tables
from rules.fifth.features.tables import condition as condition_rules
from rules.fifth.notation.standing import Number
from rules.fifth.sheet import NO_SAVES, FifthSheet

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SPELLS = 150
MOST_SLOTS = 9  # This is for each level.
# /character edit has an option of its own for each of these.
EDIT_OPTIONS = ("dex", "con", "wis", "cha", "ac", "initiative", "resist", *(f"{one}_save" for one in ABILITIES))

Defences = Annotated[tuple[str, ...], AfterValidator(lambda typed: defences.listed(typed))]
Immunities = Annotated[tuple[str, ...], AfterValidator(lambda typed: defences.listed(typed, conditions.FIFTEEN))]
Slots = dict[Annotated[int, Field(ge=1, le=9)], Annotated[int, Field(ge=0, le=MOST_SLOTS)]]


class ClassicSheet(FifthSheet):
    """A member whose name begins with `own_` gives what holds out of any shape."""

    __slots__ = ("kept_moves", "kept_shape")

    rules: Literal["classic"] = "classic"
    edition: Edition = "2024"  # This follows the campaign's setting, through `under`.
    scores: dict[Ability, Score]

    # Each of these was typed or printed, and takes the place of the number that would follow from the rest.
    save_bonuses: dict[Ability, Bonus] = Field(default_factory=dict)
    initiative: Bonus | None = None
    spell_dc: Count | None = None
    own_slots: Slots | None = None
    skill_bonuses: dict[str, Bonus] = sparse({}, max_length=len(skills.CHECKS))
    casts_with: Ability | None = sparse(None)
    spell_attack: Bonus | None = Field(None, exclude_if=lambda bonus: bonus is None)

    resist: Defences = ()
    vulnerable: Defences = ()
    immune: Immunities = ()

    # `max_hp` is the maximum in force, and follows from these three, from spells such as Aid, and from exhaustion.
    full_max_hp: Positive
    raised: Count = 0
    drained: Count = 0

    slots: Slots = Field(default_factory=dict)  # These are left, without those of Pact Magic.
    pact_slots: Count = 0
    spells: tuple[Label, ...] = Field((), max_length=SPELLS)
    described: dict[Label, Described] = sparse({}, max_length=SPELLS)

    set_aside: SetAside | None = sparse(None)

    game = "Classic 5E"
    not_exported = FifthSheet.not_exported | {"set_aside"}
    damage_types = defences.TYPES
    takes_temp_hp_at_zero = True
    ends_with_fight = (*FifthSheet.ends_with_fight, *STANCES)
    instead = {  # noqa: RUF012 (it is a ClassVar in the base)
        **dict.fromkeys(("add_wound", "adapt_wound", "cure_wound"), "It has no Lasting Wounds: use /condition add."),
        **dict.fromkeys(("reload", "resupply", "stock"), "It counts no ammunition or items: use /counter set."),
        "treat": "Use /stabilize or /heal there, not /treat.",
        **dict.fromkeys(("add_weapon", "take_weapon"), "Give them a weapon with a /weapon add of their own."),
    }
    gm_may_pass_saves = gains_by_hiding = True

    @model_validator(mode="after")
    def _has_every_score(self) -> Self:
        if len(self.scores) != len(ABILITIES):
            raise ValueError("a score is missing")
        return self

    # A shape, and the numbers that it replaces.

    @property
    def shape(self) -> Shape | None:
        if not self.conditions:
            return None
        return self.kept("kept_shape", lambda: shapes.among(self.conditions, self.edition))

    @property
    def has_borrowed_hp(self) -> bool:
        return bool(self.set_aside and self.set_aside.lent_maximum)

    def own_form(self) -> Self:
        aside = self.set_aside
        if not (aside or self.shape):
            return self
        own = self.but(
            conditions=[one for one in self.conditions if not shapes.given_by(one, self.edition)],
            counters=[one for one in self.counters if not (aside and one.name in aside.lent_counters)],
            set_aside=None,
        )
        if not (aside and aside.lent_maximum):
            return own
        maximum = max(own.maximum_in_force, 1)
        if self.dead:
            return own.but(max_hp=maximum)
        return own.but(max_hp=maximum, hp=min(aside.hp or 1, maximum), state="conscious", wakes_in=0, **NO_SAVES)

    def in_shape(self, shape: Shape) -> Self:
        """This sheet, which is in its own form, with a shape's condition, uses and hit points."""
        lent = [one for one in shape.form.counters if not names.among(self.counters, one.name)]
        lent = lent[: min(limits.COUNTERS, limits.ALL_COUNTERS - len(self.counters))]
        aside = SetAside(lent_counters=tuple(one.name for one in lent))
        sheet = self.but(conditions=(*self.conditions, shape.condition), counters=(*self.counters, *lent))
        if shape.source.hit_points != "borrowed" or not self.hp:
            return sheet.but(set_aside=aside if lent else None)
        sheet = sheet.but(set_aside=aside.but(hp=self.hp, lent_maximum=shape.form.max_hp))
        maximum = max(sheet.maximum_in_force, 1)
        return sheet.but(hp=maximum, max_hp=maximum)

    def in_the_shape_of(self, shaped: Self) -> Self:
        if not shaped.shape or self.dead:
            return self
        sheet = self.in_shape(shaped.shape)
        lent = sheet.set_aside.lent_counters if sheet.set_aside else ()
        counters = [(one.name in lent and names.among(shaped.counters, one.name)) or one for one in sheet.counters]
        return sheet.but(counters=counters, hp=min(shaped.hp, sheet.max_hp) if sheet.has_borrowed_hp else sheet.hp)

    def score(self, ability: Ability) -> int:
        shape = self.shape
        return shape.form.scores[ability] if shape and shape.replaces(ability) else self.scores[ability]

    @abstractmethod
    def own_save(self, ability: Ability) -> int: ...

    @abstractmethod
    def own_skill(self, skill: str) -> int: ...

    def save_bonus(self, ability: Ability) -> int:
        if not self.shape:
            return self.own_save(ability)
        return self._in_shape(self.own_form().own_save(ability), self.shape.form.save_bonuses.get(ability), ability)

    def skill_bonus(self, skill: str) -> int:
        if not self.shape:
            return self.own_skill(skill)
        listed = self.shape.form.skill_bonuses.get(skill)
        return self._in_shape(self.own_form().own_skill(skill), listed, skills.CHECKS[skill])

    def _in_shape(self, own_bonus: int, listed: int | None, ability: Ability) -> int:
        assert self.shape
        own = self.own_form()
        training = own_bonus - own.ability_modifier(ability)
        return self.shape.bonus(self.ability_modifier(ability), training, listed, ability, own.proficiency)

    def armor_against(self, attack: Facts) -> int:
        return standing.armor_class(self.shape.form.ac, self, attack) if self.shape else super().armor_against(attack)

    @property
    @abstractmethod
    def own_build(self) -> tuple[Size, str]: ...

    @property
    def build(self) -> tuple[Size, str]:
        if not (shape := self.shape):
            return self.own_build
        return shape.form.size, self.own_build[1] if shape.keeps("type") else shape.form.creature_type

    @property
    def species_sections(self) -> tuple[str, ...]:
        """The parts of the tables of features that come with their species."""
        return ()

    @property
    def origins_in_force(self) -> Origins:
        return self.shape.origins(self.origins, self.species_sections, self.tables) if self.shape else self.origins

    def _defences(self, which: Literal["immune", "resist", "vulnerable"]) -> tuple[str, ...]:
        own: tuple[str, ...] = getattr(self, which)
        if not (shape := self.shape):
            return own
        return (*getattr(shape.form, which), *(own if shape.keeps("species") else ()))

    @property
    def defence_lists(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        return self._defences("immune"), self._defences("resist"), self._defences("vulnerable")

    # The rest of the numbers.

    @property
    def medicine_bonus(self) -> int:
        return self.skill_bonus("medicine")

    @property
    def initiative_bonus(self) -> int:
        if not (shape := self.shape):
            return self.ability_modifier("dex") if self.initiative is None else self.initiative
        if not shape.keeps("class") and shape.form.initiative is not None:
            return shape.form.initiative
        own = self.own_form()
        beyond_dex = own.initiative_bonus - own.ability_modifier("dex") if shape.keeps("class") else 0
        return self.ability_modifier("dex") + beyond_dex

    @property
    def tables(self) -> Tables:
        return TABLES[self.edition]

    @property
    def origins(self) -> Origins:
        return super().origins._replace(spells=self.spells)

    def has(self, condition: str) -> bool:
        return bool(self.exhaustion) if condition == EXHAUSTION else super().has(condition)

    def relieved_of(self, condition: str, report: Report) -> Self:
        if condition != EXHAUSTION or not self.exhaustion:
            return super().relieved_of(condition, report)
        report.tell(f"{self.name} loses a level of exhaustion.", f"{self.name} would lose a level of exhaustion.")
        return self.but(exhaustion=self.exhaustion - 1).refreshed(self)

    def attacks_with(self, name: str) -> bool:
        return super().attacks_with(name) or any(tables.is_same(name, spell) for spell in self.spells)

    def with_numbers_moved(self, numbers: Collection[str], sign: int) -> Self:
        saves = {
            ability: stated.moved(bonus, sign * stated.bonus_to_save(self, ability) * (f"{ability}_save" in numbers))
            for ability, bonus in self.save_bonuses.items()
        }
        changes: dict[str, object] = {"save_bonuses": saves}
        if "skills" in numbers:
            changes["skill_bonuses"] = {
                skill: stated.moved(bonus, sign * stated.bonus_to_skill(self, skill))
                for skill, bonus in self.skill_bonuses.items()
            }
        if "initiative" in numbers:
            changes["initiative"] = stated.moved(self.initiative, sign * stated.bonus_to_initiative(self))
        if "spell_dc" in numbers:
            changes["spell_dc"] = stated.moved(self.spell_dc, sign * stated.bonus_to_spell_dc(self), least=0)
            changes["spell_attack"] = stated.moved(self.spell_attack, sign * stated.bonus_to_spell_attacks(self))
        return super().with_numbers_moved(numbers, sign).but(**changes)

    # Casting.

    @property
    def casting_ability(self) -> Ability | None:
        return self.casts_with

    @property
    def spell_save_dc(self) -> int | None:
        if self.spell_dc is not None or not self.casting_ability:
            return self.spell_dc
        return BASE_DC + self.proficiency + self.ability_modifier(self.casting_ability)

    @property
    def spell_numbers(self) -> tuple[int, int, int]:
        """The save DC, the attack bonus and the ability modifier. With nothing known, the best ability is used."""
        best = max(self.ability_modifier("int"), self.ability_modifier("wis"), self.ability_modifier("cha"))
        dc = BASE_DC + self.proficiency + best if self.spell_save_dc is None else self.spell_save_dc
        ability = self.casting_ability
        to_hit = dc - BASE_DC if self.spell_attack is None else self.spell_attack
        modifier = self.ability_modifier(ability) if ability else dc - BASE_DC - self.proficiency
        return max(dc + standing.total(Number.SPELL_DC, self), 0), to_hit, modifier

    def ability_for(self, spell: Spell) -> Ability | None:
        """The ability that this spell is cast with, if that depends on the spell."""
        return None

    def ability_of_class_with(self, feature: Feature) -> Ability | None:
        """The spellcasting ability of the class that gives a feature, if they have several classes that cast."""
        return None

    def classes_for(self, spell: Spell) -> list[str]:
        """Those of their classes whose spell this counts as."""
        return []

    @property
    def level_for_cantrips(self) -> int:
        return self.level

    @property
    def cantrip_steps(self) -> int:
        return reached(self.level_for_cantrips, 5, 11, 17)

    @property
    def needs_slots(self) -> bool:
        return True

    def spell_use(self, name: str) -> SpellUse | None:
        return None

    @property
    def all_slots(self) -> dict[int, int]:
        return self.own_slots or {}

    @property
    def pact_magic(self) -> dict[int, int]:
        """How many slots Pact Magic gives, by their one level."""
        return {}

    @property
    def all_pact_slots(self) -> int:
        return sum(self.pact_magic.values())

    # The hit point maximum, and keeping the sheet up to date.

    @property
    def maximum_is_halved(self) -> bool:
        return self.edition == "2014" and self.exhaustion >= MAXIMUM_HALVES_AT

    @property
    def raised_by_spells(self) -> int:
        """How much spells add to the hit point maximum. Of two castings of one spell, the stronger counts."""
        weakest_first = sorted(self.conditions, key=lambda condition: condition.raises)
        return sum({condition.name: condition.raises for condition in weakest_first}.values())

    @property
    def all_raised(self) -> int:
        return self.raised + self.raised_by_spells

    @property
    def maximum_in_force(self) -> int:
        """The hit point maximum after raises, drains and exhaustion.

        This is 0 for someone who has been drained of all their hit points.
        """
        base = (self.set_aside and self.set_aside.lent_maximum) or self.full_max_hp
        maximum = min(max(base + self.all_raised - self.drained, 0), limits.NUMBER)
        return max(maximum // 2, min(maximum, 1)) if self.maximum_is_halved else maximum

    def changes_for_maximum(self, maximum: int) -> dict[str, int]:
        """The stored numbers from which this hit point maximum follows, with nothing raised or drained."""
        unhalved = maximum * 2 if self.maximum_is_halved else maximum
        own = max(unhalved - self.raised_by_spells, 1)
        return {"full_max_hp": min(own, limits.NUMBER), "raised": 0, "drained": 0}

    def refreshed(self, before: "ClassicSheet") -> Self:
        """The sheet with all that follows from its other numbers brought up to date. What was spent stays spent."""
        maximum = max(self.maximum_in_force, 1)
        # A slot that a feature has made, beyond the sheet's own, stays too.
        left = Counter(self.all_slots)
        left.update(before.slots)
        left.subtract(before.all_slots)
        return self.but(
            max_hp=maximum,
            hp=min(self.hp, maximum),
            slots={level: min(max(n, 0), MOST_SLOTS) for level, n in left.items() if n > 0 or level in self.all_slots},
            pact_slots=max(self.all_pact_slots - max(before.all_pact_slots - before.pact_slots, 0), 0),
        )

    def with_no_more_than(self, other: Self) -> Self:
        slots = {level: min(left, other.slots.get(level, left)) for level, left in self.slots.items()}
        return super().with_no_more_than(other).but(slots=slots, pact_slots=min(self.pact_slots, other.pact_slots))

    def under(self, house: House) -> Self:
        sheet = super().under(house)
        return sheet if house.edition == self.edition else sheet.but(edition=house.edition).refreshed(self)

    # Conditions and exhaustion.

    def conditions_in_force(self) -> Iterator[Feature]:
        yield from super().conditions_in_force()
        if self.exhaustion:
            yield condition_rules(self.tables, EXHAUSTION, level=self.exhaustion, shown_as="exhaustion")

    def is_immune_to(self, condition: str) -> bool:
        return condition.lower() in self._defences("immune") or super().is_immune_to(condition)

    def fallen_if_unconscious(self) -> Self:
        if self.has(UNCONSCIOUS) and not self.is_immune_to(PRONE):
            return self.but(conditions=inflicting(self.conditions, Condition(name=PRONE)))
        return self

    # Damage, resting and fighting.

    def own_defences(self, type_: str | None, tags: frozenset[str]) -> tuple[bool, bool, bool]:
        immune, resists, vulnerable = (defences.cover(held, type_, tags) for held in self.defence_lists)
        return immune, resists, vulnerable

    @property
    def hit_die_obstacle(self) -> str:
        return "their hit points are a shape's" if self.has_borrowed_hp else super().hit_die_obstacle

    @property
    def least_from_hit_die(self) -> int:
        return 1 if self.edition == "2024" else 0

    @property
    def hit_dice_from_long_rest(self) -> int:
        return self.level if self.edition == "2024" else super().hit_dice_from_long_rest

    def leave_fight(self) -> Self:
        """The sheet after a fight. Whatever lasts for a minute or less ends with the fight."""
        sheet = super().leave_fight()
        longer = [one for one in sheet.conditions if not one.rounds or one.rounds > ROUNDS_A_MINUTE]
        return sheet.but(conditions=longer)

    @property
    def sustains(self) -> str:
        held = named(self.conditions, CONCENTRATION)
        return held.cast or CONCENTRATION if held else ""

    @property
    def own_repertoire(self) -> Repertoire:
        return NO_ACTIONS

    @property
    def repertoire(self) -> Repertoire:
        if not (shape := self.shape):
            return self.own_repertoire
        return Repertoire(
            self.name, shape.form.actions, self.counters, shape.form.recharge, shape.form.proficiency_bonus
        )

    def activities(self) -> Mapping[str, Activity]:
        return self.repertoire.activities()

    def means_of(self, weapon: str) -> Means:
        means = self.repertoire.means_of(weapon, self)
        # A stat block's weapon may be light or finesse, but the bite or claw of a shape is neither.
        return replace(means, possible=frozenset()) if self.shape else means

    def renewed(self) -> Self:
        return FifthSheet.renewed(self.own_form())

    @property
    def offers_responses(self) -> bool:
        return True

    # How its conditions are worded.

    def predicate(self, condition: str) -> str:
        name = condition.partition(" (")[0]
        if name == CONCENTRATION:
            return condition.replace(name, "concentrating", 1)
        is_a_spell = not self.knows_condition(name) and tables.find(name, self.edition)
        return f"under {condition}" if is_a_spell else super().predicate(condition)

    def is_in_background(self, condition: Condition) -> bool:
        is_a_shape = self.shape is not None and self.shape.condition == condition
        if condition == self.bond:
            return True
        return condition.name != CONCENTRATION and not is_a_shape and super().is_in_background(condition)


AnyClassicSheet = TypeVar("AnyClassicSheet", bound=ClassicSheet)
