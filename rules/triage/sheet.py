"""The sheet of an operator or a hostile, and what follows from its numbers."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.core import limits, names
from rules.core.counters import following_class
from rules.core.house import House
from rules.core.refusal import Unable
from rules.core.rolling.d20 import Ability, D20Test, Modifier
from rules.core.rolling.damage_types import MODERN
from rules.core.sheet import Sheet
from rules.core.status import Shade
from rules.core.values import Bonus, Count, sparse
from rules.core.wording import quoted
from rules.fifth import skills
from rules.fifth.abilities import Score
from rules.fifth.activity import Means
from rules.fifth.exhaustion import SPEED_ZERO_AT
from rules.fifth.features import stated
from rules.fifth.features.facts import NO_FACTS, Facts, name_tag
from rules.fifth.features.tables import Tables, at_level
from rules.fifth.notation import effects, standing
from rules.fifth.sheet import FifthSheet
from rules.fifth.skills import Skills
from rules.triage import (
    hindrances,
    training,
)
from rules.triage.code import BLACK, EXHAUSTION, LIVING, RED, TriageCode, bottom_of_yellow, code_at
from rules.triage.sources import ITEMS
from rules.triage.training import Designation
from rules.triage.weapon import Weapon

HIT_DIE = 10
NEVER_HP = ("stress", "subdual")
ENDED_BY_DEATH = {"bleed": "none", "knockout_dc": 0, "narcotics": 0, "iv": 0, "iv_due": False}

# Python keeps the names that people have for these two scores.
STORED_AS = {"str": "strength", "int": "intelligence"}

Bleed = Literal["none", "bleed", "major"]
Resistances = Annotated[tuple[str, ...], AfterValidator(MODERN.listed)]


class TriageSheet(FifthSheet):
    """An operator or a hostile."""

    rules: Literal["triage"] = "triage"
    hostile: bool = False
    con: Score = 10
    dex: Score = 10
    wis: Score = 10
    cha: Score | None = None
    strength: Score | None = sparse(None)
    intelligence: Score | None = sparse(None)
    skills: Skills = sparse(())
    expertise: Skills = sparse(())
    designation: Designation | None = sparse(None)  # Only a sheet that has one has class features.

    # A bonus that is None follows from the scores.
    medicine: Bonus | None = None
    con_save: Bonus | None = None
    dex_save: Bonus | None = None
    wis_save: Bonus | None = None
    initiative: Bonus | None = None

    dr: Count = 0
    dr_types: Resistances = ()  # If this is empty, DR holds against every type.
    resist: Resistances = ()
    bleed: Bleed = "none"
    stock: dict[str, Count] = Field(default_factory=dict)
    weapons: tuple[Weapon, ...] = Field((), max_length=limits.WEAPONS)
    stress: Count = 0
    shaken: Annotated[int, Field(ge=0, le=len(hindrances.SHAKEN))] = 0
    knockout_dc: Count = 0  # Someone knocked out repeats a save against this.
    narcotics: Count = 0  # This many more turn starts will heal.
    iv: Count = 0  # This many HP are still in the bag.
    iv_due: bool = False  # The next turn start gives one of them.

    game = "Modern Warfare 5E"
    damage_types = MODERN
    costs_no_hp = NEVER_HP
    editable = (
        "con", "dex", "wis", "medicine", "con_save", "initiative", "dr", "resist", "ac", "dex_save", "dr_types",
        "wis_save", "cha", "strength", "intelligence", "skills", "expertise", "designation",
    )  # fmt: skip
    correctable = ("temp_hp", "hit_dice", "exhaustion", "bleed", "successes", "failures", "stress", "shaken")
    ends_with_fight = (*FifthSheet.ends_with_fight, *hindrances.STANCES, hindrances.SUPPRESSED)
    on_waking = {"knockout_dc": 0}  # noqa: RUF012 (it is a ClassVar in the base)
    on_death = ENDED_BY_DEATH
    instead = {  # noqa: RUF012
        **dict.fromkeys(
            ("add_wound", "adapt_wound", "cure_wound"), "It has no Lasting Wounds: track one with /condition add."
        ),
        "treat": "Use /stabilize or /heal there, not /treat.",
        **dict.fromkeys(("arm", "take_weapon"), "Give them a weapon with a /weapon add of their own."),
    }

    takes_library_weapons = True
    unplayed_effects = (
        standing.OnWeapons,
        standing.Know,
        standing.CanCast,
        effects.TakeShape,
        effects.SpendSlot,
        effects.CastSpell,
    )

    @model_validator(mode="after")
    def _stock_is_known(self) -> Self:
        if unknown := self.stock.keys() - ITEMS.keys():
            raise ValueError(f"{quoted(min(unknown))} is not an item")
        return self

    @property
    def npc(self) -> bool:
        return self.hostile

    @property
    def tables(self) -> Tables:
        return training.TABLES

    @property
    def hit_die(self) -> int:
        return HIT_DIE

    def skill_bonus(self, skill: str) -> int:
        if skill in training.NO_SUCH_SKILLS:
            raise Unable(f"{self.name} plays {self.game}, which has no {skills.title(skill)}. Check Intelligence.")
        if skill == "medicine" and self.medicine is not None:
            return self.medicine
        return super().skill_bonus(skill) + self._times_trained(skill) * self.proficiency

    def _times_trained(self, skill: str) -> int:
        return 2 if skill in self.expertise else int(skill in self.skills)

    def own_training(self, test: D20Test, tags: frozenset[str]) -> int:
        if test in (D20Test.STR_SAVE, D20Test.DEX_SAVE):
            return int(not self.hostile)
        return max([super().own_training(test, tags), *map(self._times_trained, tags)])

    @property
    def role(self) -> Designation | None:
        """The designation that is in force."""
        return "Recruit" if self.designation and self.level < training.DESIGNATED_AT else self.designation

    @property
    def class_levels(self) -> tuple[tuple[str, int], ...]:
        return ((training.EVERY_OPERATOR, self.level), (self.role, self.level)) if self.role else ()

    def with_class_counters(self, before: "TriageSheet") -> Self:
        """The sheet with the counters of its features, and with its bag if it has just been given a new one."""
        counters = following_class(self.counters, before.feature_counters, self.feature_counters)
        return self.but(counters=counters, stock=self.stock | self.bag if self.bag != before.bag else self.stock)

    @property
    def bag(self) -> dict[str, int]:
        """The items that its features give it."""
        bag: dict[str, int] = {}
        for row, level in self.in_force.granted:
            bag |= at_level(row.stock, level) if row.stock else {}
        return bag

    def means_of(self, weapon: Weapon, mode: str = "single") -> Means:
        tags = {"weapon", "dex", name_tag(weapon.name), weapon.traits.weapon_class, *weapon.traits.kinds}
        if weapon.blast:
            tags.add("blast")
        elif mode != "suppress":
            tags |= {"aimed", {"single": "single shot", "auto": "volley"}.get(mode, mode)}
        return Means(frozenset(tags), modifier=self.dex_modifier)

    def with_numbers_moved(self, numbers: Collection[str], sign: int) -> Self:
        bonuses = {
            "initiative": stated.bonus_to_initiative(self),
            "medicine": stated.bonus_to_skill(self, "medicine"),
            "con_save": stated.bonus_to_save(self, "con"),
            "dex_save": stated.bonus_to_save(self, "dex"),
            "wis_save": stated.bonus_to_save(self, "wis"),
        }
        changes = {name: stated.moved(getattr(self, name), sign * bonuses[name]) for name in numbers if name in bonuses}
        weapons = []
        for weapon in self.weapons:
            to_hit, to_damage = stated.bonuses_to_move(self, weapon.name, self.means_of(weapon), numbers, sign)
            to_hit_moved, damage_moved = (
                stated.moved(weapon.to_hit, to_hit),
                stated.moved(weapon.damage_bonus, to_damage),
            )
            weapons.append(weapon.but(to_hit=to_hit_moved, damage_bonus=damage_moved))
        return super().with_numbers_moved(numbers, sign).but(**changes, weapons=weapons)

    @property
    def code(self) -> TriageCode:
        return BLACK if self.dead else code_at(self.hp, self.max_hp)

    @property
    def total_exhaustion(self) -> int:
        return min(self.exhaustion + self.code.exhaustion, len(EXHAUSTION))

    @property
    def bleeding(self) -> bool:
        return self.bleed != "none"

    def score(self, ability: Ability) -> int:
        score: int | None = getattr(self, STORED_AS.get(ability, ability))
        return score or 10

    @property
    def dex_modifier(self) -> int:
        return self.ability_modifier("dex")

    @property
    def con_modifier(self) -> int:
        return self.ability_modifier("con")

    @property
    def wis_modifier(self) -> int:
        return self.ability_modifier("wis")

    @property
    def medicine_bonus(self) -> int:
        return self.skill_bonus("medicine")

    @property
    def initiative_bonus(self) -> int:
        return self.dex_modifier if self.initiative is None else self.initiative

    def save_bonus(self, ability: Ability) -> int:
        typed = {"con": self.con_save, "dex": self.dex_save, "wis": self.wis_save}.get(ability)
        if typed is not None:
            return typed
        proficient = ability in ("str", "dex") and not self.hostile
        return self.ability_modifier(ability) + (self.proficiency if proficient else 0)

    def modifiers(self, test: D20Test, facts: Facts = NO_FACTS) -> list[Modifier]:
        own = hindrances.modifiers(test, exhaustion=self.total_exhaustion, shaken=self.shaken)
        return super().modifiers(test, facts) + own

    @property
    def can_move(self) -> bool:
        return super().can_move and self.total_exhaustion < SPEED_ZERO_AT

    def is_in_state(self, word: str) -> bool:
        return word == self.code.word

    def attacks_with(self, name: str) -> bool:
        return names.among(self.weapons, name) is not None

    def hits_on_a_tie(self, house: House) -> bool:
        return house.ties == "hit"

    def hp_after_natural_20(self, house: House) -> int:
        return bottom_of_yellow(self.max_hp) if house.natural_20 == "yellow" else 1

    @property
    def natural_healing_note(self) -> str:
        return f", ÷ {self.code.divisor} at {self.code.word}"

    @property
    def hit_die_obstacle(self) -> str:
        return "none can be spent at Red" if self.code is RED else super().hit_die_obstacle

    def with_no_more_than(self, other: Self) -> Self:
        return super().with_no_more_than(other).but(weapons=[one.no_fuller_than(other.weapons) for one in self.weapons])

    def bands(self) -> list[tuple[int, Shade]]:
        return [(code.top(self.max_hp), code.shade) for code in LIVING]

    def renewed(self) -> Self:
        lasting = {*self.editable, "name", "hostile", "death_saves", "level", "max_hp", "stock", "counters", "features"}
        kept = {name: value for name, value in self if name in lasting}
        weapons = [weapon.resupplied() for weapon in self.weapons]
        return Sheet.renewed(
            self.model_validate({**kept, "hp": self.max_hp, "hit_dice": self.level, "weapons": weapons})
        )
