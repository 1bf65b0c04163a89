from typing import Literal

from rules.actions import Action, Terms, Waits


class DeathSave(Action):
    kind: Literal["deathsave"] = "deathsave"
    roll: int | None = None
    answers = "deathsave"

    def terms(self) -> Terms:
        return Terms("owner", Waits.ALL if self.roll is None else Waits.KEY)


class Stabilize(Action):
    kind: Literal["stabilize"] = "stabilize"
    roll: int | None = None

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALL if self.roll is None else Waits.KEY)


class SpendHitDie(Action):
    kind: Literal["hit_die"] = "hit_die"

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


OwnAction = DeathSave | Stabilize | SpendHitDie | LevelUp | Stock
