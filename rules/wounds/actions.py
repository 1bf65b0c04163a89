from typing import Literal

from rules.actions import Action, Terms, Waits


class Treat(Action):
    kind: Literal["treat"] = "treat"
    dc: int | None = None
    roll: int | None = None
    wound: str | None = None

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALWAYS if self.wound else Waits.ALL if self.roll is None else Waits.KEY)


class AddWound(Action):
    kind: Literal["add_wound"] = "add_wound"
    wound: str  # A kind of wound, `roll` or `waive`.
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


OwnAction = Treat | AddWound | AdaptWound | CureWound
