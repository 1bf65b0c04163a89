from typing import Self

from rules import limits
from rules.actions import Action, Correct, Damage, Heal, Rest
from rules.d20 import Modifier
from rules.damage_types import MODERN
from rules.house import House
from rules.report import Report
from rules.sheet import Situation
from rules.status import GREEN, ORANGE, RED, Owed, Shade, Status
from rules.wounds import care, description, harm, night, wounding
from rules.wounds.actions import AdaptWound, AddWound, CureWound, Treat
from rules.wounds.body import Body


class Mortal(Body):
    """An adventurer or a creature."""

    damage_types = MODERN  # They change nothing in this game, but a card still names them.

    def costs(self, action: Action, house: House) -> set[str]:
        return night.costs(self) if isinstance(action, Rest) and action.length in night.NIGHTS else set()

    def is_missed_by(self, action: Action) -> bool:
        matters = not self.dead and (self.hp < self.max_hp or self.daily_loss > 0)
        return matters and isinstance(action, Rest) and action.length in night.NIGHTS

    def roll_modifiers(self, kind: str) -> list[Modifier]:
        return self.modifiers(kind)

    def renewed(self) -> Self:
        whole = self.max_hp + sum(wound.max_lost for wound in self.wounds)
        return Body.renewed(self.but(wounds=(), wounds_owed=0, treated=False, max_hp=min(whole, limits.NUMBER)))

    def status(self, *, veiled: bool = False) -> Status:
        return description.status(self, veiled=veiled)

    def bands(self) -> list[tuple[int, Shade]]:
        return [(min(1, self.max_hp - 1), RED), (self.max_hp // 2, ORANGE), (self.max_hp, GREEN)]

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self)

    def suggestions(self, option: str) -> dict[str, str]:
        return description.suggestions(self, option)

    def owed(self, house: House) -> Owed | None:
        return wounding.wound_owed(self, house) if self.wounds_owed else None

    def _play(self, action: Action, scene: Situation, report: Report) -> Body | None:
        match action:
            case Damage():
                return harm.take(self, action, scene, report)
            case Correct():
                return harm.correct(self, action, report)
            case Heal():
                return care.heal(self, action, scene, report)
            case Treat():
                healer = scene.actor if isinstance(scene.actor, Mortal) else None
                return care.treat(self, healer, action, scene, report)
            case Rest():
                return night.rest(self, action, scene, report)
            case AddWound():
                return wounding.add(self, action, scene, report)
            case AdaptWound():
                return wounding.adapt(self, action, report)
            case CureWound():
                report.head("is cured")
                return wounding.cured(self, wounding.find(self, action.wound), report)
        return None
