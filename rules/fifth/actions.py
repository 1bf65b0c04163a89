"""The actions that every 5E game has."""

from typing import Literal

from rules.core.actions import Action, Refill, Terms, Waits
from rules.core.attacks import Act, Edge, waits_with
from rules.core.features import Definition, GivenFeature
from rules.core.refusal import Refused
from rules.core.report import Costs
from rules.core.rolling.amount import Amount, Written
from rules.core.rolling.d20 import Ability
from rules.core.values import Positive, Value, sparse
from rules.fifth import skills
from rules.fifth.activity import Activity


class DeathSave(Action):
    kind: Literal["deathsave"] = "deathsave"
    roll: int | None = None
    advantage: Edge | None = sparse(None)
    answers = "deathsave"
    follows = ("deathsave",)

    def terms(self) -> Terms:
        return Terms("owner", waits_with(self.roll))


class Stabilize(Action):
    kind: Literal["stabilize"] = "stabilize"
    roll: int | None = None
    deed = "help anyone"

    def terms(self) -> Terms:
        return Terms("anyone", waits_with(self.roll))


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
    condition: str = sparse("")  # Whoever fails is given this.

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


class UseFeature(Act):
    """A feature's action. All but its name, creature and amount is filled in from its user before it is stored.

    Attributes:
        amount: This takes the place of its dice, or says how much to heal from a pool.
        creature: The kind whose shape it takes.
        shown_as: Cards call it this, if its name is a secret.
    """

    kind: Literal["use_feature"] = "use_feature"
    name: str
    creature: str = sparse("")
    amount: Written | None = sparse(None)
    on_self: bool = sparse(False)
    harmful: bool = sparse(False)
    imposes: bool = sparse(False)
    needs_a_target: bool = sparse(False)
    needs_no_action: bool = sparse(False)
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
    def takes_effort(self) -> bool:
        return not self.needs_no_action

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


class SlotsBack(Value):
    """Spell slots to regain, the highest first: so many levels in all, or so many pact slots, or else one slot."""

    levels: int | None = None
    pact_slots: int | None = None
    highest: int = 0
    is_new: bool = False  # The one slot is of the level `highest`, and need not have been spent.


class Befall(Action):
    """What a rule does to someone after the action that set it off. It is part of that entry, and never stored.

    Attributes:
        cause: The feature's name.
        is_secret: Players may not read that name.
        is_own: The feature is that of whom it befalls.
        source: The id of whoever has the feature, if that is someone else.
        costs: A count below 0 gives uses back.
    """

    kind: Literal["befall"] = "befall"
    cause: str
    is_secret: bool = False
    is_own: bool = True
    source: int = 0
    once_real: bool = False
    costs: Costs = {}  # noqa: RUF012 (pydantic copies it)
    activity: Activity | None = None
    slots: tuple[SlotsBack, ...] = ()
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
    is_an_answer: bool = sparse(False)  # It was picked from a card's question, and counts only while that is open.
    bookkeeping = rewrites_sheet = True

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
    bookkeeping = rewrites_sheet = True

    def heading(self, whom: str, actor: str) -> str:
        return f"{whom} have the library's rules"


class RemoveFeature(Action):
    kind: Literal["remove_feature"] = "remove_feature"
    name: str
    bookkeeping = rewrites_sheet = True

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
    bookkeeping = rewrites_sheet = True

    def terms(self) -> Terms:
        return Terms("owner", Waits.ALL)


STORED: tuple[type[Action], ...] = (
    DeathSave,
    Stabilize,
    SpendHitDie,
    Save,
    Check,
    UseFeature,
    AddFeature,
    Redefine,
    RemoveFeature,
    LevelUp,
)
