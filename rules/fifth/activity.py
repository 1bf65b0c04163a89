"""What a weapon, an item, a spell or a feature does, as data. `routine.play` plays any of it."""

from dataclasses import dataclass

from rules.actions import Ability
from rules.amount import Amount
from rules.conditions import Ending
from rules.d20 import Throw
from rules.dice import Dice
from rules.report import Report
from rules.values import Value


@dataclass(frozen=True)
class Blow:
    """How well an attack has hit."""

    hits: int = 1
    crit: bool = False  # It counts as a critical hit, as for the failures that it costs at 0 HP.
    sets: int = 1  # The damage dice are rolled this many times.
    doubled: bool = False  # Each set is rolled twice. A game whose critical hit does something else leaves this off.


class AttackRoll(Value):
    """A d20 against the target's AC. A game with other ways to fumble or to hit overrides these methods."""

    bonus: int
    crit_from: int = 20

    def fumbles(self, throw: Throw, dice: Dice, report: Report) -> bool:
        """Whether the attack misses whatever the AC is. If it does, this says so."""
        if throw.face == 1:
            report.show(": a miss")
        return throw.face == 1

    def always_hits(self, throw: Throw) -> bool:
        return throw.face >= self.crit_from

    def blow(self, throw: Throw, margin: int) -> Blow:
        """`margin` is how far the roll is above the AC."""
        crit = throw.face >= self.crit_from
        return Blow(crit=crit, doubled=crit)


class SavingThrow(Value):
    ability: Ability
    dc: int
    for_half: bool = False  # A target who passes takes half of the damage, instead of none.


class Healing(Value):
    amount: Amount
    natural: bool = False  # It goes through the target's `natural_healing`, as a Hit Die does.
    medicine_dc: int | None = None  # It heals nothing unless the actor passes this check.
    rolled_for_each: bool = False  # Otherwise one roll serves every target.


class Infliction(Value):
    """A condition that is given to a target whom the activity has hit, or who has failed its save."""

    name: str
    rounds: int | None = None
    rounds_die: int | None = None  # It lasts for one roll of this die, in place of `rounds`.
    ends: Ending | None = None
    save: Ability | None = None  # The condition has a save of its own.
    dc: int | None = None  # If this is left out, that save's DC is the damage taken.
    cause: str = ""  # Its dice are stored under this, or else under its name.


class Activity(Value):
    """The parts are played in this order. A miss, or a save that is passed, spares the target what comes after it."""

    name: str = ""
    attack: AttackRoll | None = None
    save: SavingThrow | None = None
    damage: Amount | None = None
    qualities: tuple[str, ...] = ()  # Its damage is magical, or silvered.
    healing: Healing | None = None
    temp_hp: Amount | None = None
    conditions: tuple[Infliction, ...] = ()
