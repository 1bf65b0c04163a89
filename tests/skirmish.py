"""A whole 5E game that only the tests know, to show how little a new one has to say."""

from typing import Literal

from rules.core import doing
from rules.core.conditions import Ending, RepeatedSave
from rules.core.game import Game
from rules.core.rolling.amount import parse
from rules.core.rolling.damage_types import DamageTypes
from rules.fifth import dying
from rules.fifth.activity import Activity, AttackRoll, Infliction, SavingThrow
from rules.fifth.sheet import FifthSheet

ARMOURY = {
    "Sword": Activity(name="Sword", attack=AttackRoll(bonus=4), damage=parse("1d8+2 slashing")),
    "Leech": Activity(name="Leech", attack=AttackRoll(bonus=4), damage=parse("1d6").but(type="necrotic")),
    "Flare": Activity(
        name="Flare",
        save=SavingThrow(ability="dex", dc=13, for_half=True),
        damage=parse("2d6 fire"),
        conditions=(Infliction(name="Blinded", ends=Ending(at="start", of="source")),),
    ),
    "Jinx": Activity(
        name="Jinx",
        attack=AttackRoll(bonus=4),
        conditions=(Infliction(name="Frightened", ends=Ending(at="end", of="source")),),
    ),
    "Stare": Activity(
        name="Stare",
        save=SavingThrow(ability="wis", dc=12),
        conditions=(Infliction(name="Paralyzed", ends=Ending(save=RepeatedSave(ability="wis", dc=12))),),
    ),
}


class Skirmisher(FifthSheet):
    rules: Literal["skirmish"] = "skirmish"
    monster: bool = False
    scores: dict[str, int] = {}  # noqa: RUF012 (pydantic copies it)

    game = "Skirmish"
    damage_types = DamageTypes(("slashing", "fire", "necrotic"))

    @property
    def npc(self):
        return self.monster

    def score(self, ability):
        return self.scores.get(ability, 10)

    def activities(self):
        return ARMOURY


@doing.after_acting.register(Skirmisher)
def after_acting(sheet, action, reports, report, by):
    """Whoever uses the Leech gains all that it takes."""
    drained = sum(one.taken for one in reports if one.for_actor.used == "Leech")
    if drained:
        report.tell(f"{sheet.name} drinks {drained} HP.")
    return dying.raised_to(sheet, sheet.hp + drained, report)


GAME = Game(Skirmisher, forms=(), topics={})
