"""The numbers that heroes and monsters both have. The rules for both import this, and `Creature` joins the two."""

from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, model_validator

from rules import limits
from rules.classic import conditions, defences
from rules.d20 import Ability
from rules.fifth import FifthSheet
from rules.fifth.abilities import Score
from rules.house import Edition, House
from rules.values import Bonus, Count, Label, Positive

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SPELLS = 150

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

    resist: Defences = ()
    vulnerable: Defences = ()
    immune: Immunities = ()

    # `max_hp` is the maximum in force, and follows from these three and from exhaustion.
    full_max_hp: Positive
    raised: Count = 0
    drained: Count = 0

    slots: Slots = Field(default_factory=dict)  # These are left, without those of Pact Magic.
    pact_slots: Count = 0
    spells: tuple[Label, ...] = Field((), max_length=SPELLS)
    concentration: Label | None = None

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
    def spell_save_dc(self) -> int | None:
        return self.spell_dc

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
        return self.edition == "2014" and self.exhaustion >= conditions.MAXIMUM_HALVES_AT

    @property
    def maximum_in_force(self) -> int:
        """This is 0 for someone who has been drained of all their hit points."""
        maximum = min(max(self.full_max_hp + self.raised - self.drained, 0), limits.NUMBER)
        return max(maximum // 2, min(maximum, 1)) if self.maximum_is_halved else maximum

    def changes_for_maximum(self, maximum: int) -> dict[str, int]:
        """The stored numbers from which this hit point maximum follows, with nothing raised or drained."""
        unhalved = maximum * 2 if self.maximum_is_halved else maximum
        return {"full_max_hp": min(unhalved, limits.NUMBER), "raised": 0, "drained": 0}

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

    def under(self, house: House) -> Self:
        return self if house.edition == self.edition else self.but(edition=house.edition).refreshed(self)

    # An export has a key for each score, as people expect of a 5E sheet.

    @classmethod
    def export_keys(cls) -> list[str]:
        return [*(key for key in super().export_keys() if key != "scores"), *ABILITIES]

    def exported(self) -> dict[str, Any]:
        values = super().exported()
        scores = values.pop("scores")
        return {**values, **scores}


AnyBody = TypeVar("AnyBody", bound=Body)
