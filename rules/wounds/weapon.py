"""A weapon, which in this game is only a bonus to hit and some dice."""

from collections.abc import Mapping

from pydantic import field_validator

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount, parse
from rules.core.values import Bonus, Label, Value
from rules.core.wording import series, signed


class Weapon(Value):
    name: Label
    damage: str
    to_hit: Bonus = 0

    @field_validator("damage")
    @classmethod
    def _rollable(cls, text: str) -> str:
        if parse(text).dice > limits.RULE_DICE:
            raise Refused(f"A weapon rolls at most {limits.RULE_DICE} dice.")
        return " ".join(text.split())

    @property
    def amount(self) -> Amount:
        return parse(self.damage)

    def __str__(self) -> str:
        return f"{self.name} · {signed(self.to_hit)} to hit · {self.amount.written}"


def made(options: Mapping[str, object]) -> Weapon:
    """A weapon from the options of /weapon add."""
    if foreign := [name for name in options if name not in (*Weapon.model_fields, "damage_bonus")]:
        raise Refused(f"In Lasting Wounds, a weapon has no {series(foreign, 'or')}. Give damage and to_hit.")
    if "damage" not in options:
        raise Refused("That weapon needs damage, such as 1d6+2.")
    weapon = Weapon.checked({name: value for name, value in options.items() if name != "damage_bonus"})
    bonus = int(str(options.get("damage_bonus", 0)))
    return weapon.but(damage=weapon.amount.plus(bonus).summed().written) if bonus else weapon
