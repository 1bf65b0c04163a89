"""What /create asks for in Classic 5E, and the hero that it makes."""

import re
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field

from rules.classic import classes, weapons
from rules.classic.heroes import background, description, editing
from rules.classic.heroes.hero import Hero
from rules.classic.sheet import Defences
from rules.classic.spells import tables
from rules.core import export, limits
from rules.core.game import Form
from rules.core.house import USUAL_HOUSE, House
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.core.values import Count, Positive, sparse
from rules.core.wording import nearest, plus, series
from rules.fifth import describing as fifth_describing
from rules.fifth import giving, skills
from rules.fifth.abilities import Level, Score
from rules.fifth.features.facts import NO_FACTS
from rules.fifth.features.standing import bonuses
from rules.fifth.notation.standing import Number

_CLASS_WORDS = (*map(str.lower, classes.CLASSES), "artificer")
_CLASS_OR_LEVEL = rf"\b(?:{'|'.join(classes.CLASSES)})\b|[0-9()/]"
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
    species: str = sparse("", max_length=limits.NAME_LENGTH)
    subclass: str = sparse("")
    features: str = sparse("")
    resist: Defences = ()

    noun = "hero"
    plural = "heroes"
    class_option = "class"
    other_headings = {  # noqa: RUF012 (it is a ClassVar in the base)
        "strength": "str",
        "intelligence": "int",
        "hit dice": "hit_die",
        "race": "species",
        "feats": "features",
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
        """A species or a subclass can be one of the library's too."""
        beside_classes = re.sub(_CLASS_OR_LEVEL, ",", self.class_, flags=re.IGNORECASE)
        return giving.names_in(f"{self.features},{self.species},{self.subclass.replace('/', ',')},{beside_classes}")

    def make(self, dice: Dice, report: Report, house: House = USUAL_HOUSE) -> Hero:
        held = classes.read(self.class_, self.level, self.hit_die)
        held = background.with_subclasses(held, self.subclass) if self.subclass else held
        listed = giving.names_in(self.features)
        # A magic weapon is carried, wherever it was listed.
        items = [name for name in listed if weapons.item_in(name, house.edition)]
        carried = editing.listed(", ".join([re.sub(r"(?<!Thunder) and ", ",", self.weapons), *items]))
        if len(carried) > limits.WEAPONS:
            raise Refused(f"A hero carries at most {limits.WEAPONS} weapons. Name fewer.")

        scores = self.model_dump(include={"strength", "dex", "con", "intelligence", "wis", "cha"})
        hero = export.imported(
            Hero,
            {
                "name": self.name,
                "classes": held,
                "edition": house.edition,
                "species": self.species,
                "hp": 1,
                "max_hp": 1,
                "ac": self.ac,
                "resist": self.resist,
                "skills": skills.read(self.skills),
                "spells": editing.listed(self.spells),
                "features": [name for name in listed if name not in items],
                "weapons": weapons.listed(carried),
                **scores,
            },
        )
        maximum = self.max_hp or editing.usual_hit_points(hero)
        hp = maximum if self.hp is None else self.hp
        if hp > maximum:
            raise Refused(f"{hp} HP is above the maximum of {maximum}. Lower hp, or give max_hp too.")
        hero = hero.but(max_hp=maximum, full_max_hp=maximum, hp=hp, state="conscious" if hp else "dying")
        self._tell(hero, report)
        return hero.refreshed(hero)

    def _tell(self, hero: Hero, report: Report) -> None:
        report.head(f"joins the party as {description.title(hero)}")
        if not self.max_hp:
            later = ", then the fixed value" if hero.level > 1 else ""
            con = f"{plus(hero.ability_modifier('con'))} CON a level" if hero.ability_modifier("con") else ""
            con += "".join(
                f"{plus(more.number)} {one.feature.name}" for one, more in bonuses(Number.MAXIMUM, hero, NO_FACTS)
            )
            report.confide(f"A whole d{hero.classes[0].hit_die}{later}{con} = {hero.max_hp} HP")
        saves = f" · proficient in {series([save.upper() for save in hero.saves])} saves" if hero.saves else ""
        report.confide(f"AC {hero.armor_class}{saves}")
        if hero.weapons:
            report.confide(f"Armed with {series([weapon.name for weapon in hero.weapons])}. /sheet has the numbers.")
        if not hero.saves:
            report.confide("I don't know this class's saves or slots. Give them with /character edit field.")
        if hero.species or hero.features or any(one.subclass for one in hero.classes):
            report.confide(f"Played: {fifth_describing.played(hero) or 'nothing more'}.")
        if warning := tables.warning_of_unknown(hero.spells, hero.edition):
            report.confide(warning)
