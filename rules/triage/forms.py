from rules.dice import Dice
from rules.game import Form, GroupForm
from rules.report import Report
from rules.triage.casualty import Casualty, Level, Resistances, Score
from rules.triage.progress import AVERAGE, BASE_HP, gain
from rules.values import Bonus, Count, Positive


class Operator(Form):
    con: Score
    level: Level = 1
    max_hp: Positive | None = None
    dex: Score = 10
    wis: Score = 10
    medicine: Bonus | None = None
    dr: Count = 0
    resist: Resistances = ()
    noun = "operator"

    def make(self, dice: Dice, report: Report) -> Casualty:
        each = gain(AVERAGE, self.con)
        maximum = self.max_hp or BASE_HP + self.con + (self.level - 1) * each
        report.head(f"joins the party at level {self.level}")
        if not self.max_hp:
            levels = f" + {self.level - 1} × {each} a level" if self.level > 1 else ""
            report.confide(f"{BASE_HP} + CON {self.con}{levels} = {maximum} HP")
        return Casualty(**self.model_dump(exclude={"max_hp"}), hp=maximum, max_hp=maximum, hit_dice=self.level)


class Hostile(GroupForm):
    hp: Positive
    dex: Score = 10
    dr: Count = 0
    resist: Resistances = ()
    death_saves: bool = False
    noun = "hostile"

    def make(self, dice: Dice, report: Report) -> Casualty:
        report.head("is ready")
        return Casualty(**self.model_dump(exclude={"count"}), max_hp=self.hp, hostile=True)
