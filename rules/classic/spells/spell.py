"""A spell as the tables write it. `magic.effects` turns one into an activity, for a caster and a slot.

Dice are text, in which MOD stands for the caster's spellcasting modifier. Damage with no type has the chosen one.
"""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rules.classic.conditions import FIFTEEN
from rules.core.rolling.d20 import Ability
from rules.core.values import LazyValue, Value
from rules.fifth.activity import Size

CHOICE = "CHOICE"  # As a condition's name or detail, this stands for whichever of the spell's `choices` was picked.
Until = Literal[
    "the spell ends",
    "removed",
    "this turn ends",
    "its turn starts",
    "its turn ends",
    "caster's turn starts",
    "caster's turn ends",
]
_UNWANTED = set(FIFTEEN) - {"Invisible"}


class Given(Value):
    """A condition that a spell gives: one of the 15, or a name of the spell's own.

    Attributes:
        if_chosen: It is given only with this one of the spell's `choices`.
        until: With a turn, it is the next one, unless it is "this turn".
        rounds, minutes: It lasts for this long, and not for as long as the spell.
        needs: The repeated save ends it only after this many passes, and worsens it only after as many failures.
        repeats: The spell's save is made again at this moment of each of the bearer's turns, and ends it if passed.
        save: The ability for that save, if it is not the spell's own or the spell has none.
        when_hurt: What damage to the bearer does: it ends the condition, or brings the save again.
        worsens_to: If the repeated save fails, the condition becomes this one for the rest of the spell.
        damage: The bearer takes this at the moment of `repeats`, before the save, or else at that of `until`.
        damage_on_failure: The bearer takes this each time that the repeated save fails.
        more: This is added to either damage for each slot level above the spell's.
        until_it_acts: It ends when the bearer attacks or casts.
        goes_with: It has no ending of its own, and ends with the condition of this name.
    """

    name: str
    detail: str = ""
    value: str = ""
    is_unwanted: bool = False
    if_chosen: str = ""
    until: Until = "the spell ends"
    rounds: int = 0
    minutes: int = 0
    repeats: Literal["", "start", "end"] = ""
    needs: int = 0
    save: Ability | None = None
    when_hurt: Literal["", "ends", "save", "save with advantage"] = ""
    worsens_to: str = ""
    damage: str = ""
    damage_on_failure: str = ""
    more: str = ""
    until_it_acts: bool = False
    goes_with: str = ""


class Effect(LazyValue):
    """What a spell does to each target, in this order. A miss, or a save that is passed, spares them the rest.

    Attributes:
        targets: The most targets that it takes. It is 0 for an area, and wherever the text gives no number.
        more_targets: It takes this many more with each step of growth.
        willing: On the caster's own side it only helps, so those targets choose to fail its save.
        only, never, largest, hp_at_most: Whom it works on, by creature type, size or current hit points.
        unless_immune_to: It does not work on anyone who is immune to this condition.
        otherwise: What it does to anyone else.
        pool: It works on the targets with the fewest hit points, for as many hit points as these dice show.
        stopped_by: It does nothing to someone who has this condition, or who answers with the feature of that name.
        strikes: How many rays or darts are dealt round the targets. Each has the whole effect.
        more_strikes: There is one more of them with each step of growth.
        half: A miss, or a save that is passed, still deals half of the damage.
        with_weapon: The attack and its dice are those of the caster's weapon, and `damage` is added to them.
        more: This is added to the damage, healing, temporary HP, pool or raise with each step of growth. A step is a
            slot level above the spell's or, for a cantrip, each of character levels 5, 11 and 17.
        every: A step takes this many slot levels.
        leaps: It goes on to the next target only from a hit on which two dice match.
        explodes: Each die that shows its highest face adds another, up to the caster's modifier.
        one_more_die_against: Against these creature types, its damage has one more die.
        leaves_one: Its damage cannot take the last hit point.
        drains: The target's maximum falls by the damage that it takes.
        drain_leaves_one: That cannot take the last point of the maximum.
        feeds: The caster regains all of the damage dealt, or half.
        kills: It kills outright, or only if its damage leaves no hit points.
        revives: The dead come back with one hit point, or with all.
        heal: This is dice, or "all".
        shared: It heals this many hit points in all, in the order of its targets.
        takes_temp_hp: It gives as temporary HP whatever the table types in `heal`, such as a new form's.
        raises: The maximum and the hit points rise by this while the spell lasts.
        raises_by_dice: They rise by these dice while its condition lasts.
        restores: If it ends no condition, it takes off a level of exhaustion, or else restores a drained maximum.
        ends: It ends these conditions. With `ends_one`, it ends the chosen one, or else the first that is held.
        then: These follow, each with a save and limits of its own.
        burst: This befalls every target whatever else happens, and the rest of the effect only the first target.
    """

    targets: int = 0
    more_targets: int = 0
    willing: bool = False
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    largest: Size | None = None
    hp_at_most: int = 0
    unless_immune_to: str = ""
    otherwise: "Effect | None" = None
    pool: str = ""
    stopped_by: str = ""

    strikes: int = 1
    more_strikes: bool = False
    attack: Literal["", "melee", "ranged"] = ""
    save: Ability | None = None
    half: bool = False
    with_weapon: bool = False
    damage: str = ""
    more: str = ""
    every: int = 1
    leaps: bool = False
    explodes: bool = False
    one_more_die_against: tuple[str, ...] = ()
    leaves_one: bool = False
    drains: bool = False
    drain_leaves_one: bool = False
    feeds: Literal["", "all", "half"] = ""
    kills: Literal["", "outright", "at zero"] = ""

    revives: Literal["", "one", "all"] = ""
    stabilizes: bool = False
    heal: str = ""
    temp_hp: str = ""
    shared: int = 0
    takes_temp_hp: bool = False
    raises: int = 0
    raises_by_dice: str = ""
    restores: bool = False
    ends: tuple[str, ...] = ()
    ends_one: bool = False
    conditions: tuple[Given, ...] = ()
    then: tuple["Effect", ...] = ()
    burst: "Effect | None" = None

    @property
    def is_harmful(self) -> bool:
        is_resisted = self.attack or self.save or self.with_weapon
        is_unwanted = any(one.is_unwanted or one.name in _UNWANTED for one in self.conditions)
        return bool(is_resisted or self.damage or self.kills or is_unwanted)


class Spell(Effect):
    """One spell: its effect, and how it is cast and lasts.

    Attributes:
        rounds, minutes: How long it lasts. A minute is 10 rounds, and anything longer is in minutes.
        on_self: It is cast on the caster, whoever is named.
        choices: The damage types or conditions that it offers. The first is the default.
        again: What it can do again on later turns while it lasts, with no second slot. True means the same as at first.
        moves: When it is used again, it leaves whoever it was on.
        left_to_gm: What is not played, in a few words of our own.
        not_played: The dice in its text that are not in this data.
        in_full: This is False if its casting deals damage, heals, or brings or ends a condition that is not played.
    """

    name: str
    level: Annotated[int, Field(ge=0, le=9)]
    concentration: bool = False
    rounds: int = 0
    minutes: int = 0
    on_self: bool = False
    is_reaction: bool = False
    choices: tuple[str, ...] = ()
    again: Effect | bool = False
    moves: bool = False
    left_to_gm: str = ""
    not_played: tuple[str, ...] = ()
    in_full: bool = True

    @property
    def label(self) -> str:
        level = f"level {self.level}" if self.level else "cantrip"
        return " · ".join(filter(None, [self.name, level, "concentration" if self.concentration else ""]))

    @cached_property
    def effect(self) -> Effect:
        return Effect.model_validate({name: getattr(self, name) for name in Effect.model_fields})

    @property
    def has_effect(self) -> bool:
        return self.effect != Effect(targets=self.targets, more_targets=self.more_targets)
