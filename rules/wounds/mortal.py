"""This game's whole sheet: it sends each action to its rule, and says what it is owed."""

from typing import Self

from rules.core import limits
from rules.core.actions import Action, Correct, Damage, Heal, Rest
from rules.core.house import House
from rules.core.report import Report
from rules.core.rolling.d20 import Modifier
from rules.core.rolling.damage_types import MODERN
from rules.core.situation import Situation
from rules.core.status import GREEN, ORANGE, RED, Owed, Shade, Status
from rules.wounds import care, description, harm, night, wounding
from rules.wounds.actions import AdaptWound, AddWound, CureWound, Treat
from rules.wounds.body import Body


class Mortal(Body):
    """An adventurer or a creature."""

    damage_types = MODERN  # Damage types change nothing in this game, but a card still names them.

    def at_stake(self, action: Action, house: House) -> set[str]:
        return night.at_stake(self) if _is_night(action) else set()

    def is_missed_by(self, action: Action) -> bool:
        if self.dead or not _is_night(action):
            return False
        return self.hp < self.max_hp or self.daily_loss > 0

    def roll_modifiers(self, kind: str) -> list[Modifier]:
        return self.modifiers(kind)

    def renewed(self) -> Self:
        max_hp = self.max_hp + sum(wound.max_lost for wound in self.wounds)
        unwounded = self.but(wounds=(), wounds_owed=0, treated=False, max_hp=min(max_hp, limits.NUMBER))
        return Body.renewed(unwounded)

    def status(self, *, for_players: bool = False) -> Status:
        return description.status(self, for_players=for_players)

    def bands(self) -> list[tuple[int, Shade]]:
        top_of_red = 1 if self.max_hp > 1 else 0  # A creature whose maximum is 1 HP is unhurt at 1.
        return [(top_of_red, RED), (self.max_hp // 2, ORANGE), (self.max_hp, GREEN)]

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self)

    def suggestions(self, option: str) -> dict[str, str]:
        return description.suggestions(self, option)

    def owed(self, house: House) -> Owed | None:
        return wounding.wound_owed(self, house) if self.wounds_owed else None

    def _play(self, action: Action, situation: Situation, report: Report) -> Body | None:
        match action:
            case Damage():
                return harm.take(self, action, situation, report)
            case Correct():
                return harm.correct(self, action, report)
            case Heal():
                return care.heal(self, action, situation, report)
            case Treat():
                healer = situation.actor if isinstance(situation.actor, Mortal) else None
                return care.treat(self, healer, action, situation, report)
            case Rest():
                return night.rest(self, action, situation, report)
            case AddWound():
                return wounding.add(self, action, situation, report)
            case AdaptWound():
                return wounding.adapt(self, action, report)
            case CureWound():
                report.head("is cured")
                wound_index = wounding.find(self, action.wound)
                return wounding.cured(self, wound_index, report)
        return None


def _is_night(action: Action) -> bool:
    return isinstance(action, Rest) and action.length in night.NIGHTS
