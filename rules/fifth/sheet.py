"""A 5E sheet: its numbers, and the small rules that a game's sheet may override. Larger ones are in `variants`."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from rules.core import status
from rules.core.actions import (
    Action,
    Damage,
)
from rules.core.conditions import Condition, without
from rules.core.house import House
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import Ability, D20Test, Modifier, Throw
from rules.core.rolling.dice import Dice, Roll
from rules.core.sheet import Sheet
from rules.core.status import Shade
from rules.core.values import Count
from rules.fifth import (
    abilities,
    conditions,
    skills,
)
from rules.fifth.abilities import Level
from rules.fifth.actions import DeathSave
from rules.fifth.activity import Activity, Size
from rules.fifth.conditions import Table

TALLY = 3  # This many successes make someone stable, and this many failures kill.
EXHAUSTION_LEVELS = 6
NO_SAVES = {"successes": 0, "failures": 0, "saves_due": 0}

Tally = Annotated[int, Field(ge=0, le=TALLY)]


class Portion(NamedTuple):
    """Some damage or healing, with the working that has brought it to this size."""

    size: int
    working: str = ""

    def then(self, step: str, size: int) -> "Portion":
        return Portion(size, f"{self.working} {step} = {size}")


Portions = dict[str | None, Portion]  # The parts of a hit, by their damage types.

_HOUR = 60


class FifthSheet(Sheet):
    """A game's sheet gives `rules`, `game`, `damage_types`, `npc` and `score`. All else has the standard rule.

    The editions disagree about exhaustion, so it is only counted here, and a game gives it an effect in `modifiers`.
    """

    death_saves: bool = True  # Without them, a character dies at 0 HP.
    level: Level = 1
    ac: Count | None = None
    resist: tuple[str, ...] = ()
    temp_hp: Count = 0
    hit_dice: Count = 1
    exhaustion: Annotated[int, Field(ge=0, le=EXHAUSTION_LEVELS)] = 0
    successes: Tally = 0
    failures: Tally = 0
    wakes_in: Count = 0  # Someone stable wakes after this many hours.
    saves_due: int = 0
    resting: bool = False  # They are in a short rest that the GM called, and may spend Hit Dice.

    not_exported = Sheet.not_exported | {"saves_due", "resting"}
    ends_with_fight = (*Sheet.ends_with_fight, conditions.DODGING)

    helpless: ClassVar[tuple[str, ...]] = conditions.HELPLESS  # Someone with one of these conditions cannot act.
    takes_temp_hp_at_zero: ClassVar[bool] = False
    costs_no_hp: ClassVar[tuple[str, ...]] = ()  # Damage of these types reaches only `variants.after_damage`.
    correctable: ClassVar[tuple[str, ...]] = ("temp_hp", "hit_dice", "exhaustion", "successes", "failures")

    # Each of these gives the game's own fields, with the values that they take.
    on_waking: ClassVar[Mapping[str, object]] = {}
    on_death: ClassVar[Mapping[str, object]] = {}
    on_rest: ClassVar[Mapping[str, object]] = {}

    editable: ClassVar[tuple[str, ...]] = ("ac", "resist")
    instead: ClassVar[Mapping[str, str]] = {}
    has_extras: ClassVar[bool] = False  # Its game's `make_attack` plays an attack's `extras`.

    @model_validator(mode="after")
    def _tallies_fit(self) -> Self:
        if self.hit_dice > self.level:
            raise ValueError("hit_dice is above level")
        if self.state == "conscious" and (self.successes or self.failures):
            raise ValueError("a conscious character has no successes or failures")
        if not self.dead and TALLY in (self.successes, self.failures):
            raise ValueError(f"a {self.state} character cannot have three successes or failures")
        return self

    @property
    def awake(self) -> bool:
        return self.state == "conscious" and not self.has(conditions.UNCONSCIOUS)

    @property
    def incapacity(self) -> str:
        if reason := super().incapacity:
            return reason
        return next((name for name in self.helpless if self.has(name)), "") if self.conditions else ""

    @property
    def condition_rules(self) -> Table:
        return conditions.STANDARD

    def is_immune_to(self, condition: str) -> bool:
        return False

    @property
    def is_bloodied(self) -> bool:
        return self.hp <= self.max_hp // 2

    @property
    def build(self) -> tuple[Size, str]:
        """This character's size and creature type."""
        return "medium", "humanoid"

    # Abilities, and the rolls that are made with them.

    @abstractmethod
    def score(self, ability: Ability) -> int: ...

    def ability_modifier(self, ability: Ability) -> int:
        return abilities.modifier(self.score(ability))

    @property
    def proficiency(self) -> int:
        return abilities.proficiency(self.level)

    @property
    def armor_class(self) -> int:
        return 10 + self.ability_modifier("dex") if self.ac is None else self.ac

    @property
    def agility(self) -> int:
        return self.score("dex")

    @property
    def initiative_bonus(self) -> int:
        return self.ability_modifier("dex")

    @property
    def medicine_bonus(self) -> int:
        return self.ability_modifier("wis")

    def save_bonus(self, ability: Ability) -> int:
        return self.ability_modifier(ability)

    def skill_bonus(self, skill: str) -> int:
        return self.ability_modifier(skills.CHECKS[skill])

    def modifiers(self, test: D20Test) -> list[Modifier]:
        held = [condition.name for condition in self.conditions]
        return conditions.modifiers(self.condition_rules, test, held, down=not self.hp)

    def against_magic(self) -> list[Modifier]:
        """What else changes a save against a spell or the like."""
        return []

    def save(self, dice: Dice, ability: Ability, purpose: str = "", *, also: Iterable[Modifier] = ()) -> Throw:
        modifiers = [*self.modifiers(abilities.SAVES[ability]), *also]
        return d20.roll(dice, purpose or f"{ability.upper()} save", self.save_bonus(ability), modifiers)

    def roll_initiative(self, dice: Dice) -> Roll:
        throw = d20.roll(dice, "initiative", self.initiative_bonus, self.modifiers(D20Test.INITIATIVE))
        return Roll(throw.total, throw.text + throw.causes)

    # Being the target of an attack or a spell.

    def armor_gained_since(self, earlier: "FifthSheet") -> int:
        """What counts against an attack although it came after the dice were rolled, as a reaction does."""
        return 0

    def evades(self, ability: Ability) -> bool:
        """Whether a save of this ability for half damage is for none instead, and a failed one for half."""
        return False

    def instead_of_dying(self, report: Report) -> Self | None:
        """The sheet after something that kills without damage, if it is spared."""
        return None

    def relieved_of(self, condition: str, report: Report) -> Self:
        if not self.has(condition):
            return self
        report.tell(f"{self.name} is no longer {condition}.", f"{self.name} would no longer be {condition}.")
        return self.but(conditions=without(self.conditions, condition))

    def revived(self) -> Self:
        exhaustion = min(self.exhaustion, EXHAUSTION_LEVELS - 1)
        return self.but(hp=1, state="conscious", successes=0, failures=0, exhaustion=exhaustion)

    def hits_on_a_tie(self, house: House) -> bool:
        return True

    @property
    def is_critically_hit_when_close(self) -> bool:
        return False

    def resisted(self, portions: Portions, hit: Damage) -> Portions:
        return {
            type_: part.then("÷ 2 resisted", part.size // 2) if type_ in self.resist else part
            for type_, part in portions.items()
        }

    # Dying, healing and resting.

    def hp_after_natural_20(self, house: House) -> int:
        return 1

    @property
    def hit_die(self) -> int:
        """The size of the next Hit Die to be spent."""
        return 8

    @property
    def least_from_hit_die(self) -> int:
        return 0

    @property
    def natural_healing_note(self) -> str:
        """The words that continue "The next heals d8 + 2" with what `variants.natural_healing` would do to it."""
        return ""

    @property
    def hit_die_obstacle(self) -> str:
        """Why no Hit Die can be spent now. It is empty if one can."""
        if self.hp == self.max_hp:
            return "already at full HP"
        return "" if self.hit_dice else "none are left"

    @property
    def hit_dice_from_long_rest(self) -> int:
        return max(self.level // 2, 1)

    @property
    def spent_features(self) -> list[str]:
        """The names of what `on_rest` would bring back."""
        return []

    # Conditions, attacks, turns and status.

    def known_as(self, condition: str) -> str:
        return conditions.known_as(self.condition_rules, condition)

    def activities(self) -> Mapping[str, Activity]:
        """What this character can use with /attack, by name."""
        return {}

    def begin_turn(self, *ending: str) -> Self:
        sheet = super().begin_turn(conditions.DODGING, *ending)
        return sheet.but(resting=False) if sheet.resting else sheet

    def leave_fight(self) -> Self:
        sheet = super().leave_fight()
        return sheet.but(saves_due=0) if sheet.saves_due else sheet

    def overdue(self) -> Action | None:
        return DeathSave() if self.saves_due else None

    def excused(self) -> Self:
        return self.but(saves_due=max(self.saves_due - 1, 0))

    def bands(self) -> list[tuple[int, Shade]]:
        return [(0, status.RED), (self.max_hp // 2, status.ORANGE), (self.max_hp, status.GREEN)]

    def is_in_background(self, condition: Condition) -> bool:
        """Whether it lasts for hours, and changes no d20."""
        return condition.minutes >= _HOUR and condition.name not in self.condition_rules

    def renewed(self) -> Self:
        rested = {"temp_hp": 0, "hit_dice": self.level, "exhaustion": 0, "wakes_in": 0, "resting": False}
        return Sheet.renewed(self.but(**NO_SAVES, **rested))


AnyFifthSheet = TypeVar("AnyFifthSheet", bound=FifthSheet)
