"""The options of /create for an operator and for a hostile, and the sheets that they make."""

import operator
from collections.abc import Collection
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from rules.core import names
from rules.core.game import Form, GroupForm
from rules.core.house import USUAL_HOUSE, House
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.core.values import Bonus, Count, Positive, sparse
from rules.fifth import giving
from rules.fifth.abilities import Level, Score
from rules.triage import training
from rules.triage.progress import AVERAGE, BASE_HP, gain
from rules.triage.sheet import Resistances, TriageSheet
from rules.triage.training import Designation


def _readable_skills(text: str) -> str:
    training.read_skills(text)
    return text


class _Scores(Form):
    model_config = ConfigDict(serialize_by_alias=True)

    strength: Score | None = Field(None, alias="str", exclude_if=operator.not_)
    intelligence: Score | None = Field(None, alias="int", exclude_if=operator.not_)

    def _numbers(self, *others: str) -> dict[str, Any]:
        return self.model_dump(by_alias=False, exclude=set(others))


class Operator(_Scores):
    con: Score
    level: Level = 1
    max_hp: Positive | None = None
    hp: Count | None = None
    dex: Score = 10
    wis: Score = 10
    cha: Score | None = None
    medicine: Bonus | None = None
    initiative: Bonus | None = None
    ac: Count | None = None
    dr: Count = 0
    resist: Resistances = ()
    skills: Annotated[str, AfterValidator(_readable_skills)] = sparse("")
    designation: Annotated[Designation, BeforeValidator(training.designation_named)] | None = sparse(None)
    features: str = sparse("")
    noun = "operator"
    class_option = "designation"

    @classmethod
    def has_class(cls, typed: str) -> bool:
        try:
            training.designation_named(typed)
        except Refused:
            return False
        return True

    @property
    def given_features(self) -> list[str]:
        return giving.names_in(self.features)

    def require_known_features(self, in_library: Collection[str]) -> None:
        """Refuse a typed name that is no specialization or style of theirs. A file's is only listed as not played."""
        bare = TriageSheet(name=self.name, hp=1, max_hp=1, level=self.level, designation=self.designation)
        for name in self.given_features:
            if names.key(name) not in map(names.key, in_library):
                giving.require_fit(bare, name)

    def make(self, dice: Dice, report: Report, house: House = USUAL_HOUSE) -> TriageSheet:
        hp_per_level = gain(AVERAGE, self.con)
        usual_maximum = BASE_HP + self.con + (self.level - 1) * hp_per_level
        maximum = self.max_hp or usual_maximum
        hp = maximum if self.hp is None else self.hp
        if hp > maximum:
            raise Refused(f"{hp} HP is above the maximum of {maximum}. Lower hp, or give max_hp too.")
        report.head(f"joins the party at level {self.level}")
        if not self.max_hp:
            levels = f" + {self.level - 1} × {hp_per_level} a level" if self.level > 1 else ""
            report.confide(f"{BASE_HP} + CON {self.con}{levels} = {maximum} HP")
        numbers = self._numbers("features") | {"hp": hp, "max_hp": maximum} | training.read_skills(self.skills)
        sheet = TriageSheet(**numbers, hit_dice=self.level, state="conscious" if hp else "dying")
        if sheet.role != self.designation:
            report.confide(f"A Recruit until level {training.DESIGNATED_AT}, and then a {self.designation}.")
        sheet = giving.with_listed(sheet.but(counters=sheet.feature_counters, stock=sheet.bag), self.given_features)
        return sheet.without_bonuses()


class Hostile(_Scores, GroupForm):
    hp: Positive
    con: Score = 10
    dex: Score = 10
    wis: Score = 10
    initiative: Bonus | None = None
    ac: Count | None = None
    dr: Count = 0
    resist: Resistances = ()
    death_saves: bool = False
    cha: Score | None = sparse(None)
    noun = "hostile"

    def make(self, dice: Dice, report: Report, house: House = USUAL_HOUSE) -> TriageSheet:
        report.head("is ready")
        numbers = self._numbers("count", "hidden")
        return TriageSheet(**numbers, max_hp=self.hp, hostile=True)
