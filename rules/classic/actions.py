"""The actions that only this game has."""

from typing import Literal

from rules.classic.own_spells import Described, SpellLevel
from rules.classic.weapons import Weapon
from rules.core.actions import Terms, Waits
from rules.core.attacks import Act, Edge, NewWeapon
from rules.core.report import Costs
from rules.core.rolling.amount import Amount, Written
from rules.core.values import sparse


class Arm(NewWeapon):
    kind: Literal["arm"] = "arm"
    weapon: Weapon


class Cast(Act):
    """A casting of a spell. What was not typed, and its cost, are filled in from the caster before it is stored.

    Attributes:
        at_level: As it is typed, this is the slot, and 0 spends none. From then on it is the level of the casting.
        choice: The damage type or condition, for a spell that offers several.
        creature: The kind whose shape it gives, or that it summons.
        at_nobody: No target was named.
        extras: The features that were chosen for it.
        source: The feature that it is cast by, with no slot.
        repeats: It is a spell that still lasts, striking again.
        corrected: This is the GM's correction: all of the damage, or of the healing.
    """

    kind: Literal["cast"] = "cast"
    spell: str
    at_level: SpellLevel | None = None
    choice: str = sparse("")
    creature: str = sparse("")
    advantage: Edge | None = sparse(None)
    bonus: int = sparse(0)
    described: Described | None = sparse(None)
    at_nobody: bool = sparse(False)
    extras: tuple[str, ...] = sparse(())

    source: str = sparse("")
    costs: Costs = sparse({})
    repeats: bool = sparse(False)
    on_self: bool = sparse(False)
    harmful: bool = sparse(False)
    corrected: Written | None = sparse(None)
    deed = "cast a spell"

    def terms(self) -> Terms:
        return Terms("anyone", Waits.ALL)

    @property
    def own_costs(self) -> Costs:
        return self.costs

    @property
    def is_harmful(self) -> bool:
        return self.harmful

    @property
    def is_on_self(self) -> bool:
        return self.on_self

    def again(self) -> "Cast | None":
        """The cast that the Again button makes, or None.

        Only a cantrip is offered again, since a stray tap must not spend a slot.
        """
        if not self.harmful or self.at_level or self.costs:
            return None
        return Cast(spell=self.spell, choice=self.choice, advantage=self.advantage, bonus=self.bonus)

    @property
    def made_with(self) -> str:
        return self.spell

    def with_amount(self, amount: Amount) -> "Cast":
        return self.but(corrected=amount)

    def doing(self, actor: str) -> str:
        return f"{actor} {'uses' if self.repeats else 'casts'} {self.spell}"

    def heading(self, whom: str, actor: str) -> str:
        return f"{self.doing(actor)} {'at' if self.harmful else 'on'} {whom}"
