from typing import Literal, Self

from pydantic import Field, model_validator

from rules import limits
from rules.actions import Action, Correct, Damage, Heal, Rest
from rules.dice import Dice, Roll
from rules.house import House
from rules.report import Report
from rules.sheet import Scene, Sheet
from rules.status import GREEN, ORANGE, RED, Owed, Shade, Status
from rules.values import Bonus, Count
from rules.wounds import care, description, harm, night, wounding
from rules.wounds.actions import AdaptWound, AddWound, CureWound, Treat
from rules.wounds.roles import Role
from rules.wounds.wound import LastingWound


class Mortal(Sheet):
    """An adventurer or a creature."""

    rules: Literal["wounds"] = "wounds"
    role: Role = "player"
    strength: Bonus = 0
    healing: Bonus = 0
    initiative: Bonus = 0
    wounds: tuple[LastingWound, ...] = Field((), max_length=limits.WOUNDS)
    wounds_owed: Count = 0
    treated: bool = False

    game = "Lasting Wounds"
    editable = ("initiative", "healing")
    instead = {  # noqa: RUF012 (a ClassVar in Sheet)
        "stabilize": "Nobody lies dying in that game: use /treat to tend them.",
        "deathsave": "That game has no death saves: 0 HP is death. Use /treat before it comes to that.",
        "levelup": "That game has no levels. The GM changes a maximum with /gm set and a reason.",
        "stock": "That game has no medical items: use /treat, or /heal for magic.",
    }

    @model_validator(mode="after")
    def _awake_or_dead(self) -> Self:
        if self.state in ("dying", "stable"):
            raise ValueError(f"nobody is {self.state} in Lasting Wounds")
        return self

    @property
    def hidden(self) -> bool:
        return self.role != "player"

    @property
    def critical(self) -> bool:
        return self.hp == 1 < self.max_hp

    @property
    def penalty(self) -> int:
        """On all rolls."""
        return harm.HURT_PENALTY if self.hp <= self.max_hp // 2 else 0

    def penalties(self) -> dict[str, int]:
        blind = any(wound.kind == "lost_sight" for wound in self.wounds)
        felt = [w for w in self.wounds if not w.adapted and not (blind and w.kind == "lost_eye")]
        return {
            "to hit": self.penalty + sum(wound.hit for wound in felt),
            "to perception": self.penalty + sum(wound.perception for wound in felt),
            "to other rolls": self.penalty,
        }

    @property
    def daily_loss(self) -> int:
        return sum(wound.drain for wound in self.wounds)

    @property
    def initiative_bonus(self) -> int:
        return self.initiative

    def roll_initiative(self, dice: Dice) -> Roll:
        return dice.check("initiative", self.initiative - self.penalty)

    def at(self, hp: int) -> Self:
        if hp <= 0:
            return self.but(hp=0, state="dead", wounds_owed=0, treated=False, conditions=())
        return self.but(hp=min(hp, self.max_hp))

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

    def _play(self, action: Action, scene: Scene, report: Report) -> "Mortal | None":
        match action:
            case Damage():
                return harm.take(self, action, scene, report)
            case Correct():
                return harm.correct(self, action, report)
            case Heal():
                return care.heal(self, action, scene, report)
            case Treat():
                healer = scene.helper if isinstance(scene.helper, Mortal) else None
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
