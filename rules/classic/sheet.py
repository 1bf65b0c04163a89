"""The numbers that heroes and monsters both have, and what follows from them."""

from abc import abstractmethod
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.classic import (
    conditions,
    defences,
    lasting,
)
from rules.classic.conditions import PETRIFIED, STANCES
from rules.classic.features import EVASION
from rules.classic.lasting import CONCENTRATION, DEATH_WARD, RAGE, RECKLESS_ATTACK, SHIELD
from rules.classic.own_spells import Described, SpellUse
from rules.classic.spells import tables
from rules.classic.weapons import Style
from rules.core import limits
from rules.core.actions import (
    Damage,
)
from rules.core.conditions import ROUNDS_A_MINUTE, Condition, inflicting, named, without
from rules.core.house import Edition, House
from rules.core.report import Report
from rules.core.rolling.d20 import Ability, D20Test, Modifier
from rules.core.values import Bonus, Count, Label, Positive, sparse
from rules.fifth import skills
from rules.fifth.abilities import Score
from rules.fifth.conditions import DODGING, PRONE, SPEED_ZERO, UNCONSCIOUS, Table
from rules.fifth.exhaustion import MAXIMUM_HALVES_AT, SPEED_ZERO_AT
from rules.fifth.sheet import FifthSheet, Portion, Portions

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SPELLS = 150
BASE_DC = 8
# /character edit has an option of its own for each of these.
EDIT_OPTIONS = ("dex", "con", "wis", "cha", "ac", "initiative", "resist", *(f"{one}_save" for one in ABILITIES))

Defences = Annotated[tuple[str, ...], AfterValidator(lambda typed: defences.listed(typed))]
Immunities = Annotated[tuple[str, ...], AfterValidator(lambda typed: defences.listed(typed, conditions.FIFTEEN))]
Slots = dict[Annotated[int, Field(ge=1, le=9)], Annotated[int, Field(ge=0, le=9)]]
_PROTECTED_BY = {"Poisoned": PETRIFIED, "Frightened": lasting.HEROISM}
_PREDICATES = {
    CONCENTRATION: "concentrating",
    RAGE: "in a Rage",
    RECKLESS_ATTACK: "reckless",
    lasting.BARDIC_INSPIRATION: "inspired",
    lasting.HEROIC_INSPIRATION: "heroically inspired",
}


class ClassicSheet(FifthSheet):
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
    reacted: bool = sparse(False)  # The reaction is spent until their next turn starts.

    not_exported = FifthSheet.not_exported | {"reacted"}
    game = "Classic 5E"
    damage_types = defences.TYPES
    helpless = conditions.INCAPACITATING
    takes_temp_hp_at_zero = True
    ends_with_fight = (*FifthSheet.ends_with_fight, *STANCES, RAGE)
    instead = {  # noqa: RUF012 (it is a ClassVar in the base)
        **dict.fromkeys(("add_wound", "adapt_wound", "cure_wound"), "It has no Lasting Wounds: use /condition add."),
        **dict.fromkeys(("reload", "resupply", "stock"), "It counts no ammunition or items: use /counter set."),
        "treat": "Use /stabilize or /heal there, not /treat.",
        "add_weapon": "Give them a weapon with a /weapon add of their own.",
    }
    has_extras = gains_by_hiding = True

    @model_validator(mode="after")
    def _has_every_score(self) -> Self:
        if len(self.scores) != len(ABILITIES):
            raise ValueError("a score is missing")
        return self

    def score(self, ability: Ability) -> int:
        return self.scores[ability]

    @property
    def medicine_bonus(self) -> int:
        return self.skill_bonus("medicine")

    @property
    def initiative_bonus(self) -> int:
        return self.ability_modifier("dex") if self.initiative is None else self.initiative

    @property
    def armor_class(self) -> int:
        own = super().armor_class
        if not self.conditions:
            return own
        return lasting.armor_class(own, self.conditions, self.ability_modifier("dex"), self.edition)

    def class_level(self, name: str) -> int:
        return 0

    @abstractmethod
    def has_feature(self, feature: str) -> bool: ...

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
        return dc, to_hit, self.ability_modifier(ability) if ability else dc - BASE_DC - self.proficiency

    @property
    def level_for_cantrips(self) -> int:
        return self.level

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
        maximum = min(max(self.full_max_hp + self.all_raised - self.drained, 0), limits.NUMBER)
        return max(maximum // 2, min(maximum, 1)) if self.maximum_is_halved else maximum

    def changes_for_maximum(self, maximum: int) -> dict[str, int]:
        """The stored numbers from which this hit point maximum follows, with nothing raised or drained."""
        unhalved = maximum * 2 if self.maximum_is_halved else maximum
        own = max(unhalved - self.raised_by_spells, 1)
        return {"full_max_hp": min(own, limits.NUMBER), "raised": 0, "drained": 0}

    def refreshed(self, before: "ClassicSheet") -> Self:
        """The sheet with all that follows from its other numbers brought up to date. What was spent stays spent."""
        maximum = max(self.maximum_in_force, 1)
        spent = {level: count - before.slots.get(level, 0) for level, count in before.all_slots.items()}
        return self.but(
            max_hp=maximum,
            hp=min(self.hp, maximum),
            slots={level: min(max(count - spent.get(level, 0), 0), count) for level, count in self.all_slots.items()},
            pact_slots=max(self.all_pact_slots - max(before.all_pact_slots - before.pact_slots, 0), 0),
        )

    def with_no_more_than(self, other: Self) -> Self:
        slots = {level: min(left, other.slots.get(level, left)) for level, left in self.slots.items()}
        return super().with_no_more_than(other).but(slots=slots, pact_slots=min(self.pact_slots, other.pact_slots))

    def under(self, house: House) -> Self:
        return self if house.edition == self.edition else self.but(edition=house.edition).refreshed(self)

    # Conditions and exhaustion.

    @property
    def condition_rules(self) -> Table:
        return conditions.TABLES[self.edition]

    @property
    def loses_turn(self) -> str:
        return super().loses_turn if self.edition == "2014" else ""

    @property
    def is_critically_hit_when_close(self) -> bool:
        return not self.hp or any(map(self.has, conditions.CRITICAL_WHEN_CLOSE))

    def modifiers(self, test: D20Test) -> list[Modifier]:
        found = super().modifiers(test)
        too_tired_to_move = self.edition == "2014" and self.exhaustion >= SPEED_ZERO_AT
        if self.incapacity or too_tired_to_move or any(map(self.has, SPEED_ZERO)):
            found = [modifier for modifier in found if modifier.cause != DODGING]
        if found and self.has(lasting.FAERIE_FIRE):
            found = [modifier for modifier in found if modifier.cause != "Invisible"]
        return found + conditions.exhaustion(test, self.exhaustion, self.edition)

    def is_immune_to(self, condition: str) -> bool:
        protection = _PROTECTED_BY.get(condition)
        return condition.lower() in self.immune or bool(protection and self.has(protection))

    def fallen_if_unconscious(self) -> Self:
        if self.has(UNCONSCIOUS) and not self.is_immune_to(PRONE):
            return self.but(conditions=inflicting(self.conditions, Condition(name=PRONE)))
        return self

    # Damage, resting and fighting.

    def resisted(self, portions: Portions, hit: Damage) -> Portions:
        return {type_: self._defended(type_, part, hit.qualities) for type_, part in portions.items()}

    def _defended(self, type_: str | None, part: Portion, qualities: tuple[str, ...]) -> Portion:
        is_stone = self.has(PETRIFIED)
        poison_on_stone = is_stone and type_ == "poison" and self.edition == "2014"
        if poison_on_stone or defences.cover(self.immune, type_, qualities):
            return part.then("× 0 immune", 0)
        resists = (*self.resist, *lasting.resistances(self.conditions, self.edition))
        if is_stone or defences.cover(resists, type_, qualities):
            part = part.then("÷ 2 resisted", part.size // 2)
        if defences.cover(self.vulnerable, type_, qualities):
            part = part.then("× 2 vulnerable", part.size * 2)
        return part

    @property
    def least_from_hit_die(self) -> int:
        return 1 if self.edition == "2024" else 0

    @property
    def hit_dice_from_long_rest(self) -> int:
        return self.level if self.edition == "2024" else super().hit_dice_from_long_rest

    def leave_fight(self) -> Self:
        """The sheet after a fight, with its reaction back. Whatever lasts for a minute or less ends with the fight."""
        sheet = super().leave_fight()
        longer = [one for one in sheet.conditions if not one.rounds or one.rounds > ROUNDS_A_MINUTE]
        return sheet.but(conditions=longer, reacted=False)

    @property
    def sustains(self) -> str:
        held = named(self.conditions, CONCENTRATION)
        return held.cast or CONCENTRATION if held else ""

    @abstractmethod
    def style_of(self, weapon: str) -> Style: ...

    @property
    def offers_responses(self) -> bool:
        return True

    def armor_gained_since(self, earlier: FifthSheet) -> int:
        return lasting.SHIELD_BONUS if self.has(SHIELD) and not earlier.has(SHIELD) else 0

    def after_being_attacked(self) -> Self:
        held = without(self.conditions, lasting.GUIDING_BOLT) if self.conditions else ()
        return self if held == self.conditions else self.but(conditions=held)

    def evades(self, ability: Ability) -> bool:
        is_prevented = self.edition == "2024" and self.incapacity
        return ability == "dex" and self.has_feature(EVASION) and not is_prevented

    def instead_of_dying(self, report: Report) -> Self | None:
        if not self.has(DEATH_WARD):
            return None
        report.tell(f"Death Ward saves {self.name}, and ends.", f"Death Ward would save {self.name}.")
        return self.but(conditions=without(self.conditions, DEATH_WARD))

    # How its conditions are worded.

    def predicate(self, condition: str) -> str:
        name = condition.partition(" (")[0]
        if name in _PREDICATES:
            return condition.replace(name, _PREDICATES[name], 1)
        is_no_adjective = name in lasting.TABLE or (
            name not in self.condition_rules and tables.find(name, self.edition)
        )
        return f"under {condition}" if is_no_adjective else super().predicate(condition)

    def is_in_background(self, condition: Condition) -> bool:
        return condition.name != CONCENTRATION and super().is_in_background(condition)


AnyClassicSheet = TypeVar("AnyClassicSheet", bound=ClassicSheet)
