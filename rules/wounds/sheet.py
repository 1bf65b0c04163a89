"""The sheet of an adventurer or a creature, and what follows from its numbers."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core import limits
from rules.core.rolling import d20
from rules.core.rolling.d20 import Modifier
from rules.core.rolling.damage_types import MODERN
from rules.core.rolling.dice import Dice, Roll
from rules.core.sheet import Sheet
from rules.core.status import GREEN, ORANGE, RED, Shade
from rules.core.values import Bonus, Count, sparse
from rules.wounds.roles import Role
from rules.wounds.weapon import Weapon
from rules.wounds.wound import SENSES, LastingWound

HURT_PENALTY = 2


class WoundsSheet(Sheet):
    """An adventurer or a creature."""

    rules: Literal["wounds"] = "wounds"
    role: Role = "player"
    strength: Bonus = 0
    healing: Bonus = 0
    initiative: Bonus = 0
    wounds: tuple[LastingWound, ...] = Field((), max_length=limits.WOUNDS)
    wounds_owed: Count = 0
    treated: bool = False
    weapons: tuple[Weapon, ...] = sparse((), max_length=limits.WEAPONS)

    game = "Lasting Wounds"
    editable = ("initiative", "healing")
    instead = {  # noqa: RUF012 (a ClassVar in Sheet)
        "stabilize": "Nobody lies dying in that game: use /treat to tend them.",
        "deathsave": "That game has no death saves: 0 HP is death. Use /treat before it comes to that.",
        "levelup": "That game has no levels. The GM changes a maximum with /gm set and a reason.",
        "stock": "That game has no medical items: use /treat, or /heal for magic.",
        **dict.fromkeys(("cast", "inspire"), "That game has no spells: use /damage, /heal or /condition add."),
        "save": "That game has no saves: use /roll with kind:other.",
        **dict.fromkeys(("add_weapon", "arm"), "Give them a weapon with a /weapon add of their own."),
        **dict.fromkeys(("reload", "resupply"), "That game counts no ammunition: use /counter set."),
        **dict.fromkeys(
            ("add_feature", "use_feature"), "That game has no features: use /condition add or /counter set."
        ),
    }

    penalizes_every_roll = True
    damage_types = MODERN  # Damage types change nothing in this game, but a card still names them.

    @model_validator(mode="after")
    def _awake_or_dead(self) -> Self:
        if self.state in ("dying", "stable"):
            raise ValueError(f"nobody is {self.state} in Lasting Wounds")
        return self

    @property
    def npc(self) -> bool:
        return self.role != "player"

    @property
    def critical(self) -> bool:
        return self.hp == 1 and self.max_hp > 1

    @property
    def penalty(self) -> int:
        """The penalty on all rolls for being at half HP or less."""
        return HURT_PENALTY if self.hp <= self.max_hp // 2 else 0

    def penalties(self) -> dict[str, int]:
        """Return the whole penalty to each kind of roll, as a positive number, by the words that describe it."""
        tests = {"to hit": "hit", "to perception": "perception", "to other rolls": "other"}
        totals = {}
        for words, test in tests.items():
            totals[words] = -sum(modifier.bonus for modifier in self.modifiers(test))
        return totals

    def modifiers(self, test: str) -> list[Modifier]:
        kinds = [wound.kind for wound in self.wounds]
        modifiers = [Modifier("Hurt", -self.penalty)]
        for position, wound in enumerate(self.wounds):
            sense_already_lost = wound.kind in SENSES and wound.kind in kinds[:position]
            covered_by_blindness = wound.kind == "lost_eye" and "lost_sight" in kinds
            if wound.adapted or sense_already_lost or covered_by_blindness:
                continue
            penalties = {"hit": wound.hit, "perception": wound.perception}
            modifiers.append(Modifier(wound.name, -penalties.get(test, 0)))
        return [modifier for modifier in modifiers if modifier.bonus]

    @property
    def daily_loss(self) -> int:
        return sum(wound.drain for wound in self.wounds)

    @property
    def initiative_bonus(self) -> int:
        return self.initiative

    def roll_initiative(self, dice: Dice) -> Roll:
        return d20.roll(dice, "initiative", self.initiative, self.modifiers("other"))

    def at(self, hp: int) -> Self:
        """Return the sheet with this many HP, up to its maximum. At 0 or less, that is death."""
        if hp <= 0:
            return self.but(hp=0, state="dead", wounds_owed=0, treated=False, conditions=())
        return self.but(hp=min(hp, self.max_hp))

    def roll_modifiers(self, kind: str) -> list[Modifier]:
        return self.modifiers(kind)

    def renewed(self) -> Self:
        max_hp = self.max_hp + sum(wound.max_lost for wound in self.wounds)
        unwounded = self.but(wounds=(), wounds_owed=0, treated=False, max_hp=min(max_hp, limits.NUMBER))
        return Sheet.renewed(unwounded)

    def bands(self) -> list[tuple[int, Shade]]:
        top_of_red = 1 if self.max_hp > 1 else 0  # A creature whose maximum is 1 HP is unhurt at 1.
        return [(top_of_red, RED), (self.max_hp // 2, ORANGE), (self.max_hp, GREEN)]
