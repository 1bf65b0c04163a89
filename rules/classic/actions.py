"""The actions that only this game has."""

from typing import Literal

from rules.actions import Action, Terms, Waits
from rules.classic.weapons import Weapon


class Arm(Action):
    kind: Literal["arm"] = "arm"
    weapon: Weapon
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"weapon {self.weapon.name}"

    def heading(self, whom: str, helper: str) -> str:
        return f"{whom} are armed: {self.weapon.name}"
