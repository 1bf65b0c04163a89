"""What /create asks for in Classic 5E, and the hero that it makes."""

import re
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from rules.classic import classes, weapons
from rules.classic.heroes import editing
from rules.classic.heroes.hero import Hero
from rules.classic.sheet import Defences
from rules.classic.spells import tables
from rules.core import export, limits
from rules.core.game import Form
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.core.values import Count, Positive, sparse
from rules.core.wording import nearest, plus, series
from rules.fifth import giving, skills
from rules.fifth.abilities import Level, Score, modifier

_CLASS_WORDS = (*map(str.lower, classes.CLASSES), "artificer")
_MOST_WORDS = 8


def _without_d(typed: object) -> object:
    return typed.lower().rpartition("d")[2] if isinstance(typed, str) else typed


class NewHero(Form):
    model_config = ConfigDict(serialize_by_alias=True)

    class_: str = Field(alias="class")
    level: Level | None = None
    strength: Score = Field(10, alias="str")
    dex: Score = 10
    con: Score = 10
    intelligence: Score = Field(10, alias="int")
    wis: Score = 10
    cha: Score = 10
    ac: Count | None = None
    max_hp: Positive | None = None
    hp: Count | None = None
    hit_die: Annotated[int, BeforeValidator(_without_d)] | None = None
    skills: str = ""
    weapons: str = ""
    spells: str = ""
    features: str = sparse("")
    resist: Defences = ()

    noun = "hero"
    plural = "heroes"
    class_option = "class"
    other_headings = {  # noqa: RUF012 (it is a ClassVar in the base)
        "strength": "str",
        "intelligence": "int",
        "hit dice": "hit_die",
    }

    @classmethod
    def has_class(cls, typed: str) -> bool:
        """Whether a spreadsheet's Class cell names one of the classes.

        A slip counts too, so that it is pointed out. So does any class with its Hit Die, as in Tinker d8.
        """
        words = re.findall(r"d[0-9]+|[a-z]+", typed.lower())
        dice = {f"d{size}" for size in classes.HIT_DICE}
        return any(word in dice or nearest(word, _CLASS_WORDS, likeness=0.8) for word in words[:_MOST_WORDS])

    @property
    def given_features(self) -> list[str]:
        return giving.names_in(self.features)

    def make(self, dice: Dice, report: Report) -> Hero:
        held = classes.read(self.class_, self.level, self.hit_die)
        maximum = self.max_hp or classes.hit_points(held, modifier(self.con))
        hp = maximum if self.hp is None else self.hp
        if hp > maximum:
            raise Refused(f"{hp} HP is above the maximum of {maximum}. Lower hp, or give max_hp too.")
        carried = editing.listed(self.weapons.replace(" and ", ","))
        if len(carried) > limits.WEAPONS:
            raise Refused(f"A hero carries at most {limits.WEAPONS} weapons. Name fewer.")

        scores = self.model_dump(include={"strength", "dex", "con", "intelligence", "wis", "cha"})
        hero = export.imported(
            Hero,
            {
                "name": self.name,
                "classes": held,
                "hp": hp,
                "max_hp": maximum,
                "state": "conscious" if hp else "dying",
                "ac": self.ac,
                "resist": self.resist,
                "skills": skills.read(self.skills),
                "spells": editing.listed(self.spells),
                "features": self.given_features,
                "weapons": weapons.listed(carried),
                **scores,
            },
        )
        self._tell(hero, report)
        return hero.refreshed(hero)

    def _tell(self, hero: Hero, report: Report) -> None:
        report.head(f"joins the party as {' / '.join(map(str, hero.classes))}")
        if not self.max_hp:
            later = ", then the fixed value" if hero.level > 1 else ""
            con = f"{plus(modifier(self.con))} CON a level" if modifier(self.con) else ""
            report.confide(f"A whole d{hero.classes[0].hit_die}{later}{con} = {hero.max_hp} HP")
        saves = f" · proficient in {series([save.upper() for save in hero.saves])} saves" if hero.saves else ""
        report.confide(f"AC {hero.armor_class}{saves}")
        if hero.weapons:
            report.confide(f"Armed with {series([weapon.name for weapon in hero.weapons])}. /sheet has the numbers.")
        if not hero.saves:
            report.confide("I don't know this class's saves or slots. Give them with /character edit field.")
        if self.ac is None and (hero.class_level("Barbarian") or hero.class_level("Monk")):
            report.confide("That AC leaves out Unarmored Defense. Give the real one with /character edit ac.")
        if hero.class_level("Monk"):
            report.confide(
                "For Martial Arts, give your die: "
                "/weapon add name:Unarmed Strike damage:1d6 bludgeoning properties:finesse"
            )
        if warning := tables.warning_of_unknown(hero.spells, hero.edition):
            report.confide(warning)
