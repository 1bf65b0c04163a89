"""A sheet's data, which the rules import. `Casualty` joins the two."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules import d20, limits
from rules.actions import Ability
from rules.d20 import Modifier, Throw
from rules.damage_types import MODERN
from rules.dice import Dice, Roll
from rules.sheet import Sheet
from rules.triage import hindrances
from rules.triage.code import BLACK, EXHAUSTION, TriageCode, code_at
from rules.triage.sources import ITEMS
from rules.triage.weapon import Weapon
from rules.values import Bonus, Count
from rules.wording import quoted

TOP_LEVEL = 20
TALLY = 3


def modifier(score: int) -> int:
    return (score - 10) // 2


Score = Annotated[int, Field(ge=1, le=30)]
Level = Annotated[int, Field(ge=1, le=TOP_LEVEL)]
Tally = Annotated[int, Field(ge=0, le=TALLY)]
Resistances = Annotated[tuple[str, ...], AfterValidator(MODERN.listed)]


class Vitals(Sheet):
    rules: Literal["triage"] = "triage"
    hostile: bool = False
    death_saves: bool = True
    level: Level = 1
    con: Score = 10
    dex: Score = 10
    wis: Score = 10
    cha: Score | None = None
    ac: Count | None = None
    medicine: Bonus | None = None
    con_save: Bonus | None = None
    dex_save: Bonus | None = None
    wis_save: Bonus | None = None
    initiative: Bonus | None = None
    dr: Count = 0
    dr_types: Resistances = ()  # Empty for every type.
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
    weapons: tuple[Weapon, ...] = Field((), max_length=limits.WEAPONS)
    stress: Count = 0
    shaken: Annotated[int, Field(ge=0, le=len(hindrances.SHAKEN))] = 0
    knockout_dc: Count = 0  # Of the save that someone knocked out repeats.
    narcotics: Count = 0  # Turn starts that will still heal.
    iv: Count = 0  # HP still in the bag,
    iv_due: bool = False  # and whether the next turn start gives one.
    saves_due: int = 0
    resting: bool = False

    game = "Modern Warfare 5E"
    damage_types = MODERN
    editable = (
        "con",
        "dex",
        "wis",
        "medicine",
        "con_save",
        "initiative",
        "dr",
        "resist",
        "ac",
        "dex_save",
        "dr_types",
        "wis_save",
        "cha",
    )
    not_exported = Sheet.not_exported | {"saves_due", "resting"}
    ends_with_fight = (*Sheet.ends_with_fight, *hindrances.STANCES, hindrances.SUPPRESSED)
    instead = dict.fromkeys(
        ("add_wound", "adapt_wound", "cure_wound"), "It has no Lasting Wounds: track one with /condition add."
    ) | {"treat": "Use /stabilize or /heal there, not /treat."}

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.hit_dice > self.level:
            raise ValueError("hit_dice is above level")
        if self.state == "conscious" and (self.successes or self.failures):
            raise ValueError("a conscious character has no successes or failures")
        if not self.dead and TALLY in (self.successes, self.failures):
            raise ValueError(f"a {self.state} character cannot have three successes or failures")
        if unknown := self.stock.keys() - ITEMS.keys():
            raise ValueError(f"{quoted(min(unknown))} is not an item")
        return self

    @property
    def npc(self) -> bool:
        return self.hostile

    @property
    def awake(self) -> bool:
        return self.state == "conscious" and not self.has(hindrances.UNCONSCIOUS)

    @property
    def incapacity(self) -> str:
        return super().incapacity or next(filter(self.has, hindrances.HELPLESS), "")

    @property
    def agility(self) -> int:
        return self.dex

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    @property
    def armor_class(self) -> int:
        return 10 + self.dex_modifier if self.ac is None else self.ac

    @property
    def dex_modifier(self) -> int:
        return modifier(self.dex)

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
        return modifier(self.con)

    @property
    def wis_modifier(self) -> int:
        return modifier(self.wis)

    @property
    def medicine_bonus(self) -> int:
        return self.wis_modifier if self.medicine is None else self.medicine

    @property
    def con_save_bonus(self) -> int:
        return self.con_modifier if self.con_save is None else self.con_save

    @property
    def initiative_bonus(self) -> int:
        return modifier(self.dex) if self.initiative is None else self.initiative

    def save_bonus(self, ability: Ability) -> int:
        if ability == "con":
            return self.con_save_bonus
        if ability == "wis":
            return self.wis_modifier if self.wis_save is None else self.wis_save
        return self.dex_modifier + self.proficiency * (not self.hostile) if self.dex_save is None else self.dex_save

    def modifiers(self, test: str) -> list[Modifier]:
        held = [condition.name for condition in self.conditions]
        return hindrances.modifiers(test, held, down=not self.hp, exhaustion=self.total_exhaustion, shaken=self.shaken)

    def save(self, dice: Dice, ability: Ability, purpose: str = "") -> Throw:
        purpose = purpose or f"{ability.upper()} save"
        return d20.roll(dice, purpose, self.save_bonus(ability), self.modifiers(f"{ability} save"))

    def check(self, dice: Dice, purpose: str, bonus: int, typed: int | None = None) -> Roll:
        test = "initiative" if purpose == "initiative" else "wis check"
        throw = d20.roll(dice, purpose, bonus, self.modifiers(test), typed)
        return Roll(throw.total, throw.text + throw.causes)

    def roll_initiative(self, dice: Dice) -> Roll:
        return self.check(dice, "initiative", self.initiative_bonus)
