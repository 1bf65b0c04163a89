"""A weapon, and the rounds in it."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount, has_average, parse
from rules.core.values import Bonus, Count, Label, Positive, Value, sparse
from rules.triage.properties import Properties, read

MOST_DICE = 50  # This is low because a critical volley rolls the dice many times over.
DEFAULT_TYPE = "piercing"
_FEW_ROUNDS = 2

Face = Annotated[int, Field(ge=1, le=20)]


class Weapon(Value):
    """A weapon on a sheet.

    Attributes:
        to_hit: The attack bonus. If it is None, it follows from the sheet, and so does `damage_bonus`.
        misfire: The highest face of the d20 that is a misfire.
        crit: The lowest face of the d20 that is a critical hit.
        magazine: The rounds that it holds when full. If it is None, rounds are not counted.
        spares: The spare magazines that a resupply gives. If it is None, they are not counted.
        blast: Whether its targets make a DEX save, in place of an attack roll.
        loaded: The rounds that are in it now.
        pouch: The rounds in each spare magazine that is left.
        properties: These are as the book prints them.
        fault: What a misfire has done to it, at a table that tracks that.
    """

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
    pouch: tuple[Positive, ...] = Field((), max_length=limits.SPARES)
    properties: str = sparse("", max_length=limits.PROPERTIES)
    fault: Literal["", "jammed", "broken", "destroyed"] = sparse("")

    @model_validator(mode="before")
    @classmethod
    def _starts_full(cls, data: object) -> object:
        if not isinstance(data, dict) or not data.get("magazine"):
            return data
        filled = dict(data)
        if data.get("loaded") is None:
            filled["loaded"] = data["magazine"]
        spares = data.get("spares")
        if "pouch" not in data and isinstance(spares, int):
            # `spares` has not been validated yet, so it could be huge.
            filled["pouch"] = [data["magazine"]] * min(spares, limits.SPARES)
        return filled

    @field_validator("damage")
    @classmethod
    def _rollable(cls, text: str, info: ValidationInfo) -> str:
        from_a_user = bool(info.context)
        if from_a_user and parse(text).dice > MOST_DICE:
            raise Refused(f"A weapon rolls at most {MOST_DICE} dice.")
        return " ".join(text.split())

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.magazine is None and (self.spares or self.loaded is not None or self.pouch):
            raise ValueError("spares and rounds are counted only with magazine, so give that too")
        fullest = max([self.loaded or 0, *self.pouch])
        if fullest > (self.magazine or 0):
            raise ValueError("there are more rounds than the magazine holds")
        return self

    @property
    def amount(self) -> Amount:
        amount = parse(self.damage)
        return amount if amount.types else amount.but(type=DEFAULT_TYPE)

    @property
    def traits(self) -> Properties:
        return read(self.properties, has_magazine=bool(self.magazine))

    @property
    def thrown(self) -> bool:
        """Whether it is like a grenade: `magazine` is how many are carried, so there is nothing to reload from."""
        return self.blast and self.spares is None and not self.traits.ammo

    @property
    def reloadable(self) -> bool:
        if self.thrown or not self.magazine:
            return False
        fullest_spare = self.magazine if self.spares is None else max(self.pouch, default=0)
        return fullest_spare > (self.loaded or 0)

    @property
    def low(self) -> bool:
        """Whether a reload is worth offering, with only a few rounds or a third of the magazine left."""
        if not self.reloadable or not self.magazine:
            return False
        return (self.loaded or 0) <= max(self.magazine // 3, _FEW_ROUNDS)

    def reloaded(self) -> Self:
        """The weapon after a reload.

        The fullest spare goes in. The magazine that comes out is kept, unless it is empty.
        """
        if self.spares is None:
            return self.but(loaded=self.magazine)
        fullest, *pouch = sorted(self.pouch, reverse=True)
        if self.loaded:
            pouch.append(self.loaded)
        return self.but(loaded=fullest, pouch=sorted(pouch, reverse=True))

    def no_fuller_than(self, others: tuple["Weapon", ...]) -> "Weapon":
        """This weapon, with no more rounds in it than its namesake among some others has."""
        namesake = names.among(others, self.name)
        if not self.loaded or not namesake or namesake.loaded is None:
            return self
        return self.but(loaded=min(self.loaded, namesake.loaded))

    def resupplied(self) -> Self:
        return self.but(loaded=self.magazine, pouch=[self.magazine] * (self.spares or 0), fault="")

    def edited(self, options: Mapping[str, object]) -> "Weapon":
        """The weapon with these options changed.

        The rounds stay as they are, as far as the magazine holds them. More spares arrive full.
        """
        if "damage" in options:
            options = {**options, "damage": self._with_own_type(str(options["damage"]))}
        fresh = made({**self.model_dump(exclude={"loaded", "pouch"}), **_implied(options), **options})
        if not (self.magazine and fresh.magazine):
            return fresh
        pouch = [*self.pouch, *fresh.pouch[self.spares or 0 :]][: fresh.spares or 0]
        loaded = min(self.loaded or 0, fresh.magazine)
        return fresh.but(loaded=loaded, pouch=[min(rounds, fresh.magazine) for rounds in pouch])

    def _with_own_type(self, damage: str) -> str:
        """Add the weapon's damage type to new dice that name none."""
        typed = parse(damage)
        kept = typed.in_place_of(parse(self.damage)).type
        return f"{damage} {kept}" if kept and not typed.types else damage

    def __str__(self) -> str:
        return f"{self.name} {self.loaded}/{self.magazine}" if self.magazine else self.name


def made(options: Mapping[str, object]) -> Weapon:
    """A weapon from the options of /weapon add."""
    if "damage" not in options:
        raise Refused("That weapon needs damage, unless the GM has pasted its row into the library with /gm paste.")
    given = {name: value for name, value in options.items() if value is not None}
    return Weapon.checked({**_implied(given), **given})


def _implied(options: Mapping[str, object]) -> dict[str, object]:
    """The options that follow from the others, unless they are given too."""
    traits = read(str(options.get("properties", ""))[: limits.PROPERTIES])
    implied: dict[str, object] = {"blast": True} if traits.blast else {}
    if traits.ammo:
        implied["magazine"] = traits.ammo
    if has_average(str(options.get("damage", ""))):
        implied["damage_bonus"] = 0
    return implied
