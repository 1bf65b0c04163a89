"""The actions that every 5E game has."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from rules.core.actions import Action, Terms, Waits
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import Ability
from rules.core.values import sparse
from rules.fifth import skills

# These belong to firearms. They are here because every game's attack is stored as one kind of action.
Mode = Literal["single", "burst", "auto", "suppress"]
Edge = Literal["advantage", "disadvantage"]
Zone = Literal["head", "pelvis", "legs", "arms", "feet", "hands"]


def _waits(real_die: int | None) -> Waits:
    """When an action with this roll waits for the GM.

    The GM did not see a real die being rolled, so it waits in more modes than the bot's own does.
    """
    return Waits.ALL if real_die is None else Waits.KEY


class DeathSave(Action):
    kind: Literal["deathsave"] = "deathsave"
    roll: int | None = None
    answers = "deathsave"
    follows = ("deathsave",)

    def terms(self) -> Terms:
        return Terms("owner", _waits(self.roll))


class Stabilize(Action):
    kind: Literal["stabilize"] = "stabilize"
    roll: int | None = None
    deed = "help anyone"

    def terms(self) -> Terms:
        return Terms("anyone", _waits(self.roll))


class SpendHitDie(Action):
    kind: Literal["hit_die"] = "hit_die"
    deed = "spend a Hit Die"

    def terms(self) -> Terms:
        return Terms("owner")


class Save(Action):
    kind: Literal["save"] = "save"
    ability: Ability
    dc: int
    advantage: Edge | None = None
    bonus: int = 0
    roll: int | None = None

    def terms(self) -> Terms:
        return Terms("owner")

    def heading(self, whom: str, actor: str) -> str:
        return f"{self.ability.upper()} saves against DC {self.dc}"


class Check(Action):
    kind: Literal["check"] = "check"
    skill: str  # This is one of `skills.CHECKS`.
    dc: int | None = None
    advantage: Edge | None = None
    bonus: int = 0
    roll: int | None = None
    in_secret: bool = False

    @property
    def secret(self) -> bool:
        return self.in_secret

    def terms(self) -> Terms:
        return Terms("owner")

    def heading(self, whom: str, actor: str) -> str:
        against = "" if self.dc is None else f" against DC {self.dc}"
        return f"{skills.title(self.skill)} checks{against}"


class Act(Action):
    """Something that the actor's game knows how to do to a character of any 5E game."""

    # Its first attack roll has advantage, for being made from hiding. This is None until that has been decided.
    from_hiding: bool | None = Field(None, exclude_if=lambda decided: decided is None)


class Attack(Act):
    """The attacker is the situation's actor, and `weapon` names one of the things that they can attack with."""

    kind: Literal["attack"] = "attack"
    weapon: str
    mode: Mode = "single"
    volleys: int = 1
    advantage: Edge | None = None
    bonus: int = 0  # The table adds this to the roll.
    range: int = 1  # This is the range band, and 1 is the nearest.
    zone: Zone | None = None
    close: bool = False
    far: bool = False  # The table has said that it is not close, although this weapon's attacks usually are.
    roll: int | None = None
    damage: Amount | None = None  # This is the GM's correction: all that a target takes, before its defences.
    extras: tuple[str, ...] = sparse(())  # Each is a feature, such as Sneak Attack, or plain dice.
    shown_as: str = sparse("")  # Cards call the weapon this, if its own name would give a secret away.

    follows = ("reload", "resupply")
    harms = True
    deed = "attack"

    def terms(self) -> Terms:
        return Terms("anyone", _waits(self.roll))

    def again(self) -> "Attack":
        return self.but(roll=None, damage=None, from_hiding=None)

    def with_amount(self, amount: Amount) -> "Attack":
        corrected_before = self.damage
        return self.but(damage=amount.in_place_of(corrected_before) if corrected_before else amount)

    @property
    def made_with(self) -> str:
        return " + ".join([self.shown_as or self.weapon, *self.extras])

    def heading(self, whom: str, actor: str) -> str:
        verb = "suppresses" if self.mode == "suppress" else "attacks"
        return f"{actor} {verb} {whom} ({self.shown_as or self.weapon})"


class LevelUp(Action):
    kind: Literal["levelup"] = "levelup"
    average: bool = False
    roll: int | None = None
    in_class: str = ""  # In a game with classes, the level is in this one.
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.ALL)


class NewWeapon(Action):
    """Each game has a kind of its own, with a `weapon` of its own type."""

    bookkeeping = True

    if TYPE_CHECKING:

        @property
        def weapon(self) -> Any: ...

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"weapon {self.weapon.name}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} are armed: {self.weapon.name}"


class RemoveWeapon(Action):
    kind: Literal["remove_weapon"] = "remove_weapon"
    name: str
    bookkeeping = True
    follows = ("attack",)

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)


class EditWeapon(Action):
    kind: Literal["edit_weapon"] = "edit_weapon"
    name: str
    options: dict[str, str | int | bool]  # These are those of /weapon add that were given.
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"weapon {self.name}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom}: {self.name} is edited"


STORED: tuple[type[Action], ...] = (
    DeathSave,
    Stabilize,
    SpendHitDie,
    Save,
    Check,
    Attack,
    LevelUp,
    RemoveWeapon,
    EditWeapon,
)
