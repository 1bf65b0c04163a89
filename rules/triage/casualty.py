from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    Heal,
    LeaveFight,
    RemoveCondition,
    Rest,
    StartTurn,
    Terms,
)
from rules.amount import DAMAGE_TYPES
from rules.dice import Dice, Roll
from rules.house import House
from rules.report import Report
from rules.sheet import Scene, Sheet
from rules.status import Owed, Shade, Status
from rules.triage import bleed, correction, damage, description, dying, healing, progress, rest
from rules.triage.actions import DeathSave, LevelUp, SpendHitDie, Stabilize, Stock
from rules.triage.code import BLACK, CHECKS_SUFFER_AT, EXHAUSTION, LIVING, TriageCode, code_at
from rules.triage.sources import ITEMS
from rules.values import Bonus, Count
from rules.wording import quoted, series


def _damage_types(words: tuple[str, ...]) -> tuple[str, ...]:
    for word in words:
        if word.lower() not in DAMAGE_TYPES:
            raise ValueError(f"{quoted(word)} is not a damage type; use {series(DAMAGE_TYPES, 'or')}")
    return tuple(dict.fromkeys(word.lower() for word in words))


Score = Annotated[int, Field(ge=1, le=30)]
Level = Annotated[int, Field(ge=1, le=progress.TOP_LEVEL)]
Tally = Annotated[int, Field(ge=0, le=dying.TALLY)]
Resistances = Annotated[tuple[str, ...], AfterValidator(_damage_types)]


class Casualty(Sheet):
    """An operator or a hostile."""

    rules: Literal["triage"] = "triage"
    hostile: bool = False
    death_saves: bool = True
    level: Level = 1
    con: Score = 10
    dex: Score = 10
    wis: Score = 10
    medicine: Bonus | None = None
    con_save: Bonus | None = None
    initiative: Bonus | None = None
    dr: Count = 0
    resist: Resistances = ()
    temp_hp: Count = 0
    hit_dice: Count = 1
    exhaustion: Annotated[int, Field(ge=0, le=len(EXHAUSTION))] = 0
    successes: Tally = 0
    failures: Tally = 0
    bleed: Literal["none", "bleed", "major"] = "none"
    wakes_in: Count = 0
    second_wind_used: bool = False
    stock: dict[str, Count] = Field(default_factory=dict)
    saves_due: int = 0
    resting: bool = False

    game = "Modern Warfare 5E"
    editable = ("con", "dex", "wis", "medicine", "con_save", "initiative", "dr", "resist")
    fleeting = frozenset({"saves_due", "resting"})
    instead = dict.fromkeys(
        ("add_wound", "adapt_wound", "cure_wound"), "It has no Lasting Wounds: track one with /condition add."
    ) | {"treat": "Use /stabilize or /heal there, not /treat."}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.hit_dice > self.level:
            raise ValueError("hit_dice is above level")
        if self.state == "conscious" and (self.successes or self.failures):
            raise ValueError("a conscious character has no successes or failures")
        if not self.dead and dying.TALLY in (self.successes, self.failures):
            raise ValueError(f"a {self.state} character cannot have three successes or failures")
        if unknown := self.stock.keys() - ITEMS.keys():
            raise ValueError(f"{quoted(min(unknown))} is not an item")
        return self

    @property
    def hidden(self) -> bool:
        return self.hostile

    @property
    def code(self) -> TriageCode:
        return BLACK if self.dead else code_at(self.hp, self.max_hp)

    @property
    def total_exhaustion(self) -> int:
        return min(self.exhaustion + self.code.exhaustion, len(EXHAUSTION))

    @property
    def bleeding(self) -> bool:
        return self.bleed != "none"

    @property
    def con_modifier(self) -> int:
        return progress.modifier(self.con)

    @property
    def wis_modifier(self) -> int:
        return progress.modifier(self.wis)

    @property
    def medicine_bonus(self) -> int:
        return self.wis_modifier if self.medicine is None else self.medicine

    @property
    def con_save_bonus(self) -> int:
        return self.con_modifier if self.con_save is None else self.con_save

    @property
    def initiative_bonus(self) -> int:
        return progress.modifier(self.dex) if self.initiative is None else self.initiative

    def check(self, dice: Dice, purpose: str, bonus: int, typed: int | None = None) -> Roll:
        return dice.check(purpose, bonus, disadvantage=self.total_exhaustion >= CHECKS_SUFFER_AT, typed=typed)

    def roll_initiative(self, dice: Dice) -> Roll:
        return self.check(dice, "initiative", self.initiative_bonus)

    def status(self, *, veiled: bool = False) -> Status:
        return description.status(self, veiled=veiled)

    def bands(self) -> list[tuple[int, Shade]]:
        return [(code.top(self.max_hp), code.shade) for code in LIVING]

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self, gm=gm)

    def suggestions(self, option: str) -> dict[str, str]:
        return description.suggestions(option)

    def owed(self, house: House) -> Owed | None:
        if self.saves_due:
            return dying.save_owed(self, house)
        return rest.hit_die_offered(self) if self.resting else None

    def overdue(self) -> Action | None:
        return DeathSave() if self.saves_due else None

    def terms(self, action: Action) -> Terms:
        return healing.terms(action) if isinstance(action, Heal) else action.terms()

    def using_up(self, item: str, report: Report) -> Self:
        if item not in self.stock:
            return self
        if not self.hidden:
            report.tell(f"{self.name} has {self.stock[item] - 1} left.")
        return self.but(stock={**self.stock, item: self.stock[item] - 1})

    def _play(self, action: Action, scene: Scene, report: Report) -> "Casualty | None":
        # A helper from another game has none of this game's bonuses or stock.
        helper = scene.helper if isinstance(scene.helper, Casualty) else _NAMELESS
        match action:
            case Damage():
                return damage.take(self, action, scene, report)
            case Heal():
                return healing.heal(self, helper, action, scene, report)
            case DeathSave():
                return dying.save(self, action, scene, report)
            case Stabilize():
                return dying.stabilize(self, helper, action, scene, report)
            case Rest():
                return rest.rest(self, action, scene, report)
            case SpendHitDie():
                return rest.spend_offered_die(self, scene, report)
            case LevelUp():
                return progress.level_up(self, action, scene, report)
            case Stock():
                return healing.restock(self, action, report)
            case Correct():
                return correction.correct(self, action, scene, report)
            case StartTurn():
                return bleed.start_turn(self, scene, report)
            case LeaveFight():
                return self.but(saves_due=0)
            case AddCondition() | RemoveCondition():
                bleed.tell_apart(self, action, report)
        return None


_NAMELESS = Casualty(name="", hp=1, max_hp=1)
