"""A weapon, and the rounds in it."""

from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules import limits
from rules.amount import Amount, parse
from rules.refusal import Refused
from rules.values import Bonus, Count, Label, Positive, Value

MOST_DICE = 50  # A critical volley rolls them many times over.
DEFAULT_TYPE = "piercing"

Face = Annotated[int, Field(ge=1, le=20)]


class Weapon(Value):
    name: Label
    damage: str
    to_hit: Bonus | None = None
    damage_bonus: Bonus | None = None
    misfire: Annotated[int, Field(ge=0, le=19)] = 1
    crit: Face = 20
    magazine: Positive | None = None
    spares: Annotated[int, Field(ge=0, le=limits.SPARES)] | None = None
    blast: bool = False
    loaded: Count | None = None
    pouch: tuple[Positive, ...] = Field((), max_length=limits.SPARES)  # The rounds in each spare that is left.

    @model_validator(mode="before")
    @classmethod
    def _starts_full(cls, data: object) -> object:
        if not isinstance(data, dict) or not (full := data.get("magazine")):
            return data
        spares = data.get("spares")
        pouch = [full] * min(spares, limits.SPARES) if isinstance(spares, int) else []
        return {"pouch": pouch, **data, "loaded": full if data.get("loaded") is None else data["loaded"]}

    @field_validator("damage")
    @classmethod
    def _rollable(cls, text: str, info: ValidationInfo) -> str:
        if info.context and parse(text).dice > MOST_DICE:
            raise Refused(f"A weapon rolls at most {MOST_DICE} dice.")
        return " ".join(text.split())

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.magazine is None and (self.spares or self.loaded is not None or self.pouch):
            raise ValueError("spares and rounds are counted only with magazine, so give that too")
        if max(self.loaded or 0, *self.pouch, 0) > (self.magazine or 0):
            raise ValueError("there are more rounds than the magazine holds")
        return self

    @property
    def amount(self) -> Amount:
        amount = parse(self.damage)
        return amount if amount.types else amount.but(type=DEFAULT_TYPE)

    @property
    def thrown(self) -> bool:
        """Its `magazine` is how many are carried, so there is nothing to reload from."""
        return self.blast and self.spares is None

    @property
    def reloadable(self) -> bool:
        fullest = self.magazine if self.spares is None else max(self.pouch, default=0)
        return not self.thrown and (fullest or 0) > (self.loaded or 0)

    @property
    def low(self) -> bool:
        return self.reloadable and (self.loaded or 0) * 3 <= max(self.magazine or 0, 6)

    def reloaded(self) -> Self:
        if self.spares is None:
            return self.but(loaded=self.magazine)
        fullest, *rest = sorted(self.pouch, reverse=True)
        return self.but(loaded=fullest, pouch=sorted(filter(None, [*rest, self.loaded]), reverse=True))

    def resupplied(self) -> Self:
        return self.but(loaded=self.magazine, pouch=[self.magazine] * (self.spares or 0))

    def __str__(self) -> str:
        return f"{self.name} {self.loaded}/{self.magazine}" if self.magazine else self.name
