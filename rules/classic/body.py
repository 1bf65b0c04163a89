"""The numbers that heroes and monsters both have. The rules for both import this, and `Creature` joins the two."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, model_validator

from rules.classic import conditions, defences, lasting
from rules.classic.own_spells import Described, SpellUse
from rules.core import limits
from rules.core.conditions import named
from rules.core.house import Edition, House
from rules.core.rolling.d20 import Ability
from rules.core.values import Bonus, Count, Label, Positive, sparse
from rules.fifth import skills
from rules.fifth.abilities import Score
from rules.fifth.activity import Activity
from rules.fifth.exhaustion import MAXIMUM_HALVES_AT
from rules.fifth.sheet import FifthSheet

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SPELLS = 150
BASE_DC = 8

Defences = Annotated[tuple[str, ...], AfterValidator(defences.listed)]
Immunities = Annotated[tuple[str, ...], AfterValidator(lambda typed: defences.listed(typed, conditions.FIFTEEN))]
Slots = dict[Annotated[int, Field(ge=1, le=9)], Annotated[int, Field(ge=0, le=9)]]


class Body(FifthSheet):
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

    @abstractmethod
    def weapon_in_spell(self, typed: str, modifier: int) -> Activity:
        """A weapon's attack, as a spell makes it with this modifier in place of STR or DEX."""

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

    @property
    def maximum_is_halved(self) -> bool:
        return self.edition == "2014" and self.exhaustion >= MAXIMUM_HALVES_AT

    @property
    def raised_by_spells(self) -> int:
        """Of two castings of one spell, the stronger counts."""
        weakest_first = sorted(self.conditions, key=lambda condition: condition.raises)
        return sum({condition.name: condition.raises for condition in weakest_first}.values())

    @property
    def all_raised(self) -> int:
        return self.raised + self.raised_by_spells

    @property
    def maximum_in_force(self) -> int:
        """This is 0 for someone who has been drained of all their hit points."""
        maximum = min(max(self.full_max_hp + self.all_raised - self.drained, 0), limits.NUMBER)
        return max(maximum // 2, min(maximum, 1)) if self.maximum_is_halved else maximum

    def changes_for_maximum(self, maximum: int) -> dict[str, int]:
        """The stored numbers from which this hit point maximum follows, with nothing raised or drained."""
        unhalved = maximum * 2 if self.maximum_is_halved else maximum
        own = max(unhalved - self.raised_by_spells, 1)
        return {"full_max_hp": min(own, limits.NUMBER), "raised": 0, "drained": 0}

    def refreshed(self, before: "Body") -> Self:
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

    # An export has a key for each score, and the AC that is in force, as people expect of a 5E sheet.

    @classmethod
    def export_keys(cls) -> list[str]:
        return [*(key for key in super().export_keys() if key != "scores"), *ABILITIES, "own_ac", "concentration"]

    def exported(self) -> dict[str, Any]:
        values = super().exported()
        scores = values.pop("scores")
        keeping = named(self.conditions, lasting.CONCENTRATION)
        concentration = keeping.detail or keeping.name if keeping else None
        own_ac = None if self.ac == self.armor_class else self.ac
        return {**values, **scores, "ac": self.armor_class, "own_ac": own_ac, "concentration": concentration}

    @classmethod
    def as_stored(cls, exported: Mapping[str, Any]) -> dict[str, Any]:
        """The values of an export that are not null, with its AC and its concentration as a sheet keeps them."""
        given = {key: value for key, value in exported.items() if value is not None}
        if "own_ac" in given:
            given["ac"] = given.pop("own_ac")
        spell, held = given.pop("concentration", None), given.get("conditions", [])
        if spell and isinstance(held, list) and lasting.CONCENTRATION not in str(held):
            given["conditions"] = [*held, {"name": lasting.CONCENTRATION, "detail": spell}]
        return given


AnyBody = TypeVar("AnyBody", bound=Body)
