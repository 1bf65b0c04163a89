"""All that the rules of whoever acts have added to one activity, and the activity with that."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core import limits
from rules.core.rolling.amount import Amount
from rules.core.rolling.terms import Term
from rules.fifth.activity import Activity
from rules.fifth.features import dice
from rules.fifth.notation.phrase import Phrase

MOST_NAMED = 8

# Damage is added in this order. An entry with no `rules_version` stored its dice by their place in the sum.
FROM_MARKS, OWN_DICE, OWN_NUMBERS, NAMED, ANSWERED = 0, 1, 2, 3, 3 + limits.EXTRAS + limits.FEATURES


class Cause(NamedTuple):
    name: str
    is_secret: bool = False


@dataclass
class AddedDamage:
    place: int
    cause: Cause
    terms: tuple[Term, ...]
    is_named_on_card: bool = True


@dataclass
class Additions:
    """What rules have added.

    Attributes:
        unseen: Damage that would tell players what the target is, by its cause.
        on_failure: Damage for a target who fails the save, by its cause.
        dice_changes: Each effect that changes how the activity's own dice are rolled, with its count if it has one.
        least_damage: What the damage comes to, however much is taken off it.
    """

    damage: list[AddedDamage] = field(default_factory=list)
    unseen: list[tuple[str, Amount]] = field(default_factory=list)
    on_failure: list[tuple[str, Amount]] = field(default_factory=list)
    dice_changes: list[tuple[Phrase, int]] = field(default_factory=list)
    least_damage: int = 0
    one_more_die_against: tuple[str, ...] = ()
    other_causes: list[Cause] = field(default_factory=list)

    def _causes(self) -> list[Cause]:
        return [*(one.cause for one in self._in_order() if one.is_named_on_card), *self.other_causes]

    @property
    def public_names(self) -> list[str]:
        names = list(dict.fromkeys(cause.name for cause in self._causes() if not cause.is_secret))
        return names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]

    @property
    def secret_names(self) -> list[str]:
        return [cause.name for cause in self._causes() if cause.is_secret]

    def _in_order(self) -> list[AddedDamage]:
        return sorted(self.damage, key=lambda added: added.place)

    def times_added_by(self, name: str) -> int:
        causes = [one.cause.name for one in self.damage] + [cause for cause, _ in (*self.unseen, *self.on_failure)]
        return causes.count(name)

    def dice_of(self, name: str) -> int:
        return sum(term.dice for one in self.damage if one.cause.name == name for term in one.terms)

    def forgo(self, name: str, count: int) -> None:
        """Take some of the dice away that a feature has added."""
        for added in (one for one in self.damage if one.cause.name == name):
            kept = []
            for term in added.terms:
                lost = min(count, term.dice)
                count -= lost
                kept += [term.but(count=term.count - lost)] if lost < term.count else []
            added.terms = tuple(kept)

    def applied_to(self, activity: Activity) -> Activity:
        if not (activity.damage and (self.damage or self.dice_changes or self.least_damage)):
            return activity
        return activity.but(
            damage=self._applied_to(activity.damage),
            damage_if=[other.but(damage=self._applied_to(other.damage)) for other in activity.damage_if],
            one_more_die_against=self.one_more_die_against or activity.one_more_die_against,
        )

    def _applied_to(self, damage: Amount) -> Amount:
        for effect, count in self.dice_changes:
            damage = dice.changed(damage, effect, count)
        terms = tuple(term for added in self._in_order() for term in added.terms)
        damage = damage.added(Amount(terms=terms)) if terms else damage
        return damage.but(least=self.least_damage) if self.least_damage else damage
