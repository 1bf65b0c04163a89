"""The actions that only this game has: treatment, and gaining, adapting to and curing a wound."""

from typing import Literal

from rules.core.actions import Action, Terms, Waits
from rules.core.attacks import NewWeapon
from rules.wounds.weapon import Weapon

DEFAULT_DC = 10


class Treat(Action):
    kind: Literal["treat"] = "treat"
    dc: int | None = None
    roll: int | None = None
    wound: str | None = None
    deed = "help anyone"

    @property
    def tells_of_sheet(self) -> bool:
        return bool(self.wound)

    def terms(self) -> Terms:
        if self.wound:
            return Terms("anyone", Waits.ALWAYS)
        real_die = self.roll is not None
        easier_dc = self.dc is not None and self.dc < DEFAULT_DC
        if real_die or easier_dc:
            return Terms("anyone", Waits.KEY)
        return Terms("anyone", Waits.ALL)


class AddWound(Action):
    kind: Literal["add_wound"] = "add_wound"
    wound: str  # This is a kind of wound, or "roll", or "waive".
    name: str | None = None
    hit: int = 0
    perception: int = 0
    drain: int = 0
    bookkeeping = True


class AdaptWound(Action):
    kind: Literal["adapt_wound"] = "adapt_wound"
    wound: str
    bookkeeping = True


class CureWound(Action):
    kind: Literal["cure_wound"] = "cure_wound"
    wound: str
    bookkeeping = True


class TakeWeapon(NewWeapon):
    kind: Literal["take_weapon"] = "take_weapon"
    weapon: Weapon


OwnAction = TakeWeapon | Treat | AddWound | AdaptWound | CureWound
