"""The actions that only this game has."""

from typing import Literal

from rules.core.actions import Action, Terms, Waits
from rules.core.attacks import Attack, NewWeapon, RemoveWeapon
from rules.fifth.actions import DeathSave, LevelUp, Save, SpendHitDie, Stabilize
from rules.triage.weapon import Weapon


class Stock(Action):
    kind: Literal["stock"] = "stock"
    item: str
    count: int
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"stock {self.item}"


class AddWeapon(NewWeapon):
    kind: Literal["add_weapon"] = "add_weapon"
    weapon: Weapon


class Reload(Action):
    kind: Literal["reload"] = "reload"
    name: str | None = None
    follows = ("attack",)
    deed = "reload"

    def terms(self) -> Terms:
        return Terms("owner")

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} reload"


class Resupply(Action):
    kind: Literal["resupply"] = "resupply"
    bookkeeping = True
    follows = ("attack",)

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are resupplied"


OwnAction = (
    DeathSave | Stabilize | SpendHitDie | LevelUp | Stock | Save | Attack | AddWeapon | RemoveWeapon | Reload | Resupply
)
