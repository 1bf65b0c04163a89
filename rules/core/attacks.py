"""The actions of any game that has weapons: attacking, and changing what is carried."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Literal, Protocol

from pydantic import Field

from rules.core.actions import Action, Terms, Waits
from rules.core.refusal import Refused
from rules.core.report import Costs
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, Modifier
from rules.core.status import Answer
from rules.core.values import sparse
from rules.core.wording import series

ATTACK_BUTTON = Answer(id="attack", label="Attack", harms=True)
HIT, MISS = "the GM says hit", "the GM says miss"  # A ruling on a judged attack is kept as a response with this key.

FIREARM_OPTIONS = ("mode", "volleys", "range", "zone")
_OPTIONS = {
    **{name: name for name in ("advantage", "bonus", "roll", "close", *FIREARM_OPTIONS)},
    "far": "close",
    "extras": "extra",
}

# These belong to firearms. They are here because every game's attack is stored as one kind of action.
Mode = Literal["single", "burst", "auto", "suppress"]
Edge = Literal["advantage", "disadvantage"]
Zone = Literal["head", "pelvis", "legs", "arms", "feet", "hands"]


def waits_with(real_die: int | None) -> Waits:
    """When an action with this roll waits for the GM.

    The GM did not see a real die being rolled, so it waits in more modes than the bot's own does.
    """
    return Waits.ALL if real_die is None else Waits.KEY


class Act(Action):
    """Something that the actor's game knows how to do to another character."""

    # Its first attack roll has advantage, for being made from hiding. This is None until that has been decided.
    from_hiding: bool | None = Field(None, exclude_if=lambda decided: decided is None)

    @property
    def own_costs(self) -> Costs:
        """What its actor pays for it, besides the costs of the rules that it sets off."""
        return {}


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
    extras: tuple[str, ...] = sparse(())  # Each is a feature's name, or plain dice.
    slots: dict[str, int] = sparse({})  # These of the features are to spend a slot of this level.
    is_judged: bool = sparse(False)  # Its game has no number to hit, so the GM says whether it has.
    shown_as: str = sparse("")  # Cards call it just this, if its weapon's name or its extras would give a secret away.

    follows = ("reload", "resupply")
    harms = True
    deed = "attack"

    def terms(self) -> Terms:
        return Terms("anyone", waits_with(self.roll))

    @property
    def needs_a_verdict(self) -> bool:
        return self.is_judged

    def again(self) -> "Attack":
        return self.but(roll=None, damage=None, from_hiding=None)

    def with_amount(self, amount: Amount) -> "Attack":
        corrected_before = self.damage
        return self.but(damage=amount.in_place_of(corrected_before) if corrected_before else amount)

    @property
    def made_with(self) -> str:
        return self.shown_as or " + ".join([self.weapon, *self.extras])

    def heading(self, whom: str, actor: str) -> str:
        verb = "suppresses" if self.mode == "suppress" else "attacks"
        return f"{actor} {verb} {whom} ({self.shown_as or self.weapon})"


class NewWeapon(Action):
    """Each game has a kind of its own, with a `weapon` of its own type."""

    bookkeeping = rewrites_sheet = True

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
    bookkeeping = rewrites_sheet = True
    follows = ("attack",)

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)


class EditWeapon(Action):
    kind: Literal["edit_weapon"] = "edit_weapon"
    name: str
    options: dict[str, str | int | bool]  # These are those of /weapon add that were given.
    bookkeeping = rewrites_sheet = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"weapon {self.name}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom}: {self.name} is edited"


class Adjusted(Protocol):
    @property
    def bonus(self) -> int: ...

    @property
    def advantage(self) -> Edge | None: ...


def typed_modifiers(action: Adjusted) -> list[Modifier]:
    """What the table has added to a roll, for whatever the bot does not know of."""
    typed = []
    if action.bonus:
        typed.append(Modifier("bonus", action.bonus))
    if action.advantage:
        edge = ADVANTAGE if action.advantage == "advantage" else DISADVANTAGE
        typed.append(Modifier(action.advantage, edge=edge))
    return typed


def require_unused(action: Attack, why: str, *, but_for: Collection[str] = ()) -> None:
    """Refuse each option that was given for an attack, and that it has no use for."""
    given = [typed for name, typed in _OPTIONS.items() if getattr(action, name) != Attack.model_fields[name].default]
    if unused := [typed for typed in given if typed not in but_for]:
        raise Refused(f"{why}. Leave out {series(unused)}.")


STORED: tuple[type[Action], ...] = (Attack, RemoveWeapon, EditWeapon)
