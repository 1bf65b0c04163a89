from typing import Literal

from rules.actions import Ability, Action, Terms, Waits
from rules.amount import Amount
from rules.triage.weapon import Weapon

Mode = Literal["single", "burst", "auto", "suppress"]
Zone = Literal["head", "pelvis", "legs", "arms", "feet", "hands"]


class DeathSave(Action):
    kind: Literal["deathsave"] = "deathsave"
    roll: int | None = None
    answers = "deathsave"
    follows = ("deathsave",)

    def terms(self) -> Terms:
        return Terms("owner", Waits.ALL if self.roll is None else Waits.KEY)


class Stabilize(Action):
    kind: Literal["stabilize"] = "stabilize"
    roll: int | None = None
    deed = "help anyone"

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALL if self.roll is None else Waits.KEY)


class SpendHitDie(Action):
    kind: Literal["hit_die"] = "hit_die"
    deed = "spend a Hit Die"

    def terms(self) -> Terms:
        return Terms("owner")


class LevelUp(Action):
    kind: Literal["levelup"] = "levelup"
    average: bool = False
    roll: int | None = None
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.ALL)


class Stock(Action):
    kind: Literal["stock"] = "stock"
    item: str
    count: int
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"stock {self.item}"


class Save(Action):
    kind: Literal["save"] = "save"
    ability: Ability
    dc: int

    def terms(self) -> Terms:
        return Terms("owner")

    def heading(self, whom: str, helper: str) -> str:
        return f"{self.ability.upper()} saves against DC {self.dc}"


class Attack(Action):
    """The attacker is the scene's helper."""

    kind: Literal["attack"] = "attack"
    weapon: str
    mode: Mode = "single"
    volleys: int = 1
    advantage: Literal["advantage", "disadvantage"] | None = None
    bonus: int = 0
    range: int = 1
    zone: Zone | None = None
    close: bool = False
    roll: int | None = None
    damage: Amount | None = None  # The GM's correction: all that a target who is hit takes, before its defences.
    follows = ("reload", "resupply")
    harms = True
    deed = "attack"

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALL if self.roll is None else Waits.KEY)

    def again(self) -> "Attack":
        return self.but(roll=None, damage=None)

    def with_amount(self, amount: Amount) -> "Attack":
        return self.but(damage=amount)

    def heading(self, whom: str, helper: str) -> str:
        return f"{helper} {'suppresses' if self.mode == 'suppress' else 'attacks'} {whom} ({self.weapon})"


class AddWeapon(Action):
    kind: Literal["add_weapon"] = "add_weapon"
    weapon: Weapon
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"weapon {self.weapon.name}"

    def heading(self, whom: str, helper: str) -> str:
        return f"{whom} are armed: {self.weapon.name}"


class RemoveWeapon(Action):
    kind: Literal["remove_weapon"] = "remove_weapon"
    name: str
    bookkeeping = True
    follows = ("attack",)

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)


class Reload(Action):
    kind: Literal["reload"] = "reload"
    name: str | None = None
    follows = ("attack",)
    deed = "reload"

    def terms(self) -> Terms:
        return Terms("owner")

    def heading(self, whom: str, helper: str) -> str:
        return f"{whom} reload"


class Resupply(Action):
    kind: Literal["resupply"] = "resupply"
    bookkeeping = True
    follows = ("attack",)

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def heading(self, whom: str, helper: str) -> str:
        return f"{whom} are resupplied"


OwnAction = (
    DeathSave | Stabilize | SpendHitDie | LevelUp | Stock | Save | Attack | AddWeapon | RemoveWeapon | Reload | Resupply
)
