"""The options of /create for an operator and for a hostile, and the sheets that they make."""

from rules.dice import Dice
from rules.game import Form, GroupForm
from rules.refusal import Refused
from rules.report import Report
from rules.triage.casualty import Casualty
from rules.triage.progress import AVERAGE, BASE_HP, gain
from rules.triage.vitals import Level, Resistances, Score
from rules.values import Bonus, Count, Positive


class Operator(Form):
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
    noun = "operator"

    def make(self, dice: Dice, report: Report) -> Casualty:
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
        numbers = self.model_dump() | {"hp": hp, "max_hp": maximum}
        return Casualty(**numbers, hit_dice=self.level, state="conscious" if hp else "dying")


class Hostile(GroupForm):
    hp: Positive
    con: Score = 10
    dex: Score = 10
    wis: Score = 10
    initiative: Bonus | None = None
    ac: Count | None = None
    dr: Count = 0
    resist: Resistances = ()
    death_saves: bool = False
    noun = "hostile"

    def make(self, dice: Dice, report: Report) -> Casualty:
        report.head("is ready")
        numbers = self.model_dump(exclude={"count", "hidden"})
        return Casualty(**numbers, max_hp=self.hp, hostile=True)
