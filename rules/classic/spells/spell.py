"""A spell as the tables write it: an activity, with how it grows and is cast. `magic.effects` fills in the rest.

Every DC and attack bonus is left out, since it is the caster's. Damage with no type has the chosen one.
"""

from typing import Annotated

from pydantic import ConfigDict, Field

from rules.classic.conditions import FIFTEEN
from rules.core.conditions import ROUNDS_A_MINUTE
from rules.fifth.activity import Activity, Infliction
from rules.fifth.features.tables import at_level

# In a condition's name, detail or value, these stand for the choice that was picked and the caster's modifier.
CHOICE = "CHOICE"
MODIFIER = "MOD"
VALUE, DC = "VALUE", "SPELL_DC"  # A detail can also have the condition's value, and the caster's DC.
_MINUTES_A_DAY = 24 * 60
_UNWANTED = set(FIFTEEN) - {"Invisible"}


class Given(Infliction):
    """A condition that a spell gives. With no length or ending of its own, it lasts for as long as the spell.

    Attributes:
        if_chosen: It is given only with this one of the spell's `choices`.
        outlasts_spell: It stays until it is removed, or until its own ending.
        more: This is added to its damage for each slot level above the spell's.
        values: Its value from each level of slot up or, for a cantrip, from each level of its caster.
    """

    model_config = ConfigDict(defer_build=True)

    is_unwanted: bool = False
    if_chosen: str = ""
    outlasts_spell: bool = False
    values: dict[int, str] = {}  # noqa: RUF012 (pydantic copies it)
    more: str = ""


class Effect(Activity):
    """What a spell does to each target.

    Attributes:
        targets: The most targets that it takes. It is 0 for an area, and wherever the text gives no number.
        more_targets: It takes this many more with each step of growth.
        willing: On the caster's own side it only helps, so those targets choose to fail its save.
        needs_no_armor: It cannot be cast on someone who wears armor.
        pool: It works on the targets with the fewest hit points, for as many hit points as these dice show.
        stopped_by: It does nothing to someone who has this condition, or who answers with the feature of that name.
        strikes: How many rays or darts are dealt round the targets. Each has the whole effect.
        more_strikes: There is one more of them with each step of growth.
        with_weapon: The attack and its dice are those of the caster's weapon, and `more` is added to them.
        adds_modifier: The caster's spellcasting modifier is added to its damage or healing.
        more: This is added to the damage, healing, temporary HP, pool or raise with each step of growth. A step is a
            slot level above the spell's or, for a cantrip, each of character levels 5, 11 and 17.
        every: A step takes this many slot levels.
        leaps: It goes on to the next target only from a hit on which two dice match.
        shared: It heals this many hit points in all, in the order of its targets.
        takes_temp_hp: It gives as temporary HP whatever the table types in `heal`, such as a new form's.
        temp_hp_if_chosen: Its temporary HP come only with this one of the spell's `choices`.
        raises: The maximum and the hit points rise by this while the spell lasts.
        raises_by_dice: They rise by these dice while its condition lasts.
        restores: If it ends no condition, it takes off a level of exhaustion, or else restores a drained maximum.
        ends_one: Of `ends`, it ends only the chosen one, or else the first that is held.
        burst: This befalls every target whatever else happens, and the rest of the effect only the first target.
    """

    model_config = ConfigDict(defer_build=True)

    conditions: tuple[Given, ...] = ()
    if_saved: tuple[Given, ...] = ()
    then: tuple["Effect", ...] = ()
    otherwise: "Effect | None" = None
    burst: "Effect | None" = None

    targets: int = 0
    more_targets: int = 0
    willing: bool = False
    needs_no_armor: bool = False
    pool: str = ""
    stopped_by: str = ""

    strikes: int = 1
    more_strikes: bool = False
    is_melee: bool = False
    with_weapon: bool = False
    adds_modifier: bool = False
    more: str = ""
    every: int = 1
    leaps: bool = False
    explodes_up_to_modifier: bool = False

    shared: int = 0
    takes_temp_hp: bool = False
    temp_hp_if_chosen: str = ""
    raises: int = 0
    raises_by_dice: str = ""
    restores: bool = False
    ends_one: bool = False

    @property
    def heals(self) -> bool:
        return self.healing is not None and not self.revives

    @property
    def is_harmful(self) -> bool:
        is_resisted = self.attack or self.save or self.with_weapon
        is_unwanted = any(one.is_unwanted or one.name in _UNWANTED for one in self.conditions)
        return bool(is_resisted or self.damage or self.kills or is_unwanted)


class Spell(Effect):
    """One spell: its effect, and how it is cast and lasts.

    Attributes:
        rounds, minutes: How long it lasts. A minute is 10 rounds, and anything longer is in minutes.
        lasts: How many minutes it lasts from each level of slot up, if that grows. With 0, it has no end.
        no_concentration_from: From this level of slot up, it needs no concentration.
        needs_material: It has a material component that no feature hides. In 2024, that is a costly or consumed one.
        on_self: It is cast on the caster, whoever is named.
        choices: The damage types or conditions that it offers. The first is the default.
        again: What it can do again on later turns while it lasts, with no second slot. True means the same as at first.
        again_by_itself: Its condition does that by itself, and only a cast that a release stored is used again.
        once_a_turn: It works on each creature at most once in a turn.
        moves: When it is used again, it leaves whoever it was on.
        left_to_gm: What is not played, in a few words of our own.
        not_played: The dice in its text that are not in this data.
        in_full: This is False if its casting deals damage, heals, or brings or ends a condition that is not played.
    """

    __slots__ = ("kept_effect",)  # In a slot, it is not copied or compared.

    name: str
    level: Annotated[int, Field(ge=0, le=9)]
    school: str = ""
    classes: str = ""  # The classes that have it on their lists, with spaces between.
    concentration: bool = False
    rounds: int = 0
    minutes: int = 0
    lasts: dict[int, int] = {}  # noqa: RUF012 (pydantic copies it)
    no_concentration_from: int = 0
    needs_material: bool = False
    on_self: bool = False
    is_reaction: bool = False
    choices: tuple[str, ...] = ()
    again: Effect | bool = False
    again_by_itself: bool = False
    once_a_turn: bool = False
    moves: bool = False
    left_to_gm: str = ""
    not_played: tuple[str, ...] = ()
    in_full: bool = True

    @property
    def label(self) -> str:
        level = f"level {self.level}" if self.level else "cantrip"
        return " · ".join(filter(None, [self.name, level, "concentration" if self.concentration else ""]))

    def as_cast_at(self, level: int, *, prolonged: bool) -> "Spell":
        """The spell with the length that it has at this level, and concentration only if it then needs that."""
        if not (self.lasts or prolonged):
            return self
        rounds, minutes = self.rounds, self.minutes
        if self.lasts and level >= min(self.lasts):
            rounds, minutes = 0, at_level(self.lasts, level)
        if prolonged and minutes < _MINUTES_A_DAY:
            rounds, minutes = 2 * rounds if rounds >= ROUNDS_A_MINUTE else rounds, min(2 * minutes, _MINUTES_A_DAY)
        concentration = self.concentration and not 0 < self.no_concentration_from <= level
        return self.model_copy(update={"rounds": rounds, "minutes": minutes, "concentration": concentration})

    @property
    def effect(self) -> Effect:
        return self.kept("kept_effect", self._effect)

    def _effect(self) -> Effect:
        return Effect.model_validate({name: getattr(self, name) for name in Effect.model_fields} | {"name": ""})

    @property
    def has_effect(self) -> bool:
        return self.effect != Effect(targets=self.targets, more_targets=self.more_targets)
