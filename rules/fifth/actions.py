"""The actions that every 5E game has."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from rules.core.actions import Action, Refill, Terms, Waits
from rules.core.features import Definition, GivenFeature
from rules.core.refusal import Refused
from rules.core.report import Costs
from rules.core.rolling.amount import Amount, Written
from rules.core.rolling.d20 import Ability
from rules.core.values import Positive, sparse
from rules.fifth import skills
from rules.fifth.activity import Activity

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
    shown_as: str = sparse("")  # Cards call it just this, if its weapon's name or its extras would give a secret away.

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
        return self.shown_as or " + ".join([self.weapon, *self.extras])

    def heading(self, whom: str, actor: str) -> str:
        verb = "suppresses" if self.mode == "suppress" else "attacks"
        return f"{actor} {verb} {whom} ({self.shown_as or self.weapon})"


class UseFeature(Act):
    """A feature's action. All but its name and its amount is filled in from its user before it is stored.

    Attributes:
        amount: This takes the place of its dice, or says how much to heal from a pool.
        shown_as: Cards call it this, if its name is a secret.
    """

    kind: Literal["use_feature"] = "use_feature"
    name: str
    amount: Written | None = sparse(None)
    on_self: bool = sparse(False)
    harmful: bool = sparse(False)
    imposes: bool = sparse(False)
    changes_hp: bool = sparse(False)
    shown_as: str = sparse("")
    deed = "use a feature"

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALL if self.harmful or self.changes_hp else Waits.NEVER, imposes=self.imposes)

    @property
    def is_harmful(self) -> bool:
        return self.harmful

    @property
    def is_on_self(self) -> bool:
        return self.on_self

    @property
    def made_with(self) -> str:
        return self.shown_as or self.name

    def slot(self) -> str:
        return f"feature {self.name}"

    def with_amount(self, amount: Amount) -> "UseFeature":
        if not self.changes_hp:
            raise Refused(f"{self.made_with} neither harms nor heals, so it has no amount.")
        return self.but(amount=amount)

    def heading(self, whom: str, actor: str) -> str:
        return f"{actor} uses {self.made_with} on {whom}"


class Befall(Action):
    """What a rule does to someone after the action that set it off. It is part of that entry, and never stored.

    Attributes:
        cause: The feature's name.
        is_secret: Players may not read that name.
        is_own: The feature is that of whom it befalls.
        costs: A count below 0 gives uses back.
    """

    kind: Literal["befall"] = "befall"
    cause: str
    is_secret: bool = False
    is_own: bool = True
    once_real: bool = False
    costs: Costs = {}  # noqa: RUF012 (pydantic copies it)
    activity: Activity | None = None
    reminders: tuple[str, ...] = ()

    @property
    def tells_result(self) -> bool:
        return self.once_real

    @property
    def subject(self) -> str:
        return self.cause if self.activity else self.kind


class AddFeature(Action):
    """With `defines`, its rules go to the campaign's library, and to everyone else who has the feature.

    `usual_uses` and `usual_refill` are the library's, for a character who has no counter for it yet.
    """

    kind: Literal["add_feature"] = "add_feature"
    feature: GivenFeature
    uses: Positive | None = sparse(None)
    refill: Refill | None = sparse(None)
    usual_uses: Positive | None = sparse(None)
    usual_refill: Refill | None = sparse(None)
    defines: bool = sparse(False)
    bookkeeping = True

    @property
    def definition(self) -> Definition:
        name, does, hidden = self.feature.name, self.feature.does, self.feature.hidden
        uses, refill = self.uses or self.usual_uses, self.refill or self.usual_refill
        return Definition(name=name, does=does, hidden=hidden, uses=uses, refill=refill if uses else None)

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"feature {self.feature.name}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} gain a feature" if self.feature.hidden else f"{whom} have {self.feature.name}"

    def for_everyone_else(self) -> Action | None:
        return Redefine(definitions=(self.definition,)) if self.defines else None


class Redefine(Action):
    """A sheet that has any of these features takes their new rules."""

    kind: Literal["redefine"] = "redefine"
    definitions: tuple[Definition, ...]
    bookkeeping = True

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} have the library's rules"


class RemoveFeature(Action):
    kind: Literal["remove_feature"] = "remove_feature"
    name: str
    bookkeeping = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.KEY)

    def slot(self) -> str:
        return f"feature {self.name}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} lose a feature"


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
    UseFeature,
    AddFeature,
    Redefine,
    RemoveFeature,
    LevelUp,
    RemoveWeapon,
    EditWeapon,
)
