"""What /create asks for in Lasting Wounds, and the sheets that it makes."""

from typing import Annotated

from pydantic import BeforeValidator

from rules.core.game import Form, GroupForm
from rules.core.house import USUAL_HOUSE, House
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.amount import parse
from rules.core.rolling.dice import Dice
from rules.core.values import Bonus, Positive
from rules.core.wording import plus
from rules.wounds.roles import CAPS, CreatureRole, Role
from rules.wounds.sheet import WoundsSheet

PLAYER_DICE = "4d6dl1"


def _within_cap(hp: int, role: Role) -> int:
    if hp > CAPS[role]:
        raise Refused(
            f"The {role} role has at most {CAPS[role]} HP, not {hp}. "
            "If the story grants more, the GM can raise it afterwards with /gm set."
        )
    return hp


class Adventurer(Form):
    strength: Bonus = 0
    hp: Positive | None = None
    healing: Bonus = 0
    noun = "adventurer"

    def make(self, dice: Dice, report: Report, house: House = USUAL_HOUSE) -> WoundsSheet:
        report.head("joins the party")
        hp = _within_cap(self.hp, "player") if self.hp else self._roll(dice, report)
        return WoundsSheet(name=self.name, hp=hp, max_hp=hp, strength=self.strength, healing=self.healing)

    def _roll(self, dice: Dice, report: Report) -> int:
        roll = parse(PLAYER_DICE).roll(dice, "maximum")
        total = roll.total + self.strength
        hp = max(min(total, CAPS["player"]), 1)
        strength = f"{plus(self.strength)} Feats of Strength = {total}" if self.strength else ""
        ending = f", held to {hp} HP" if hp != total else " HP"
        report.own_roll = True
        report.show(roll.text + strength + ending, dice=True)
        return hp


class Creature(GroupForm):
    role: Annotated[CreatureRole, BeforeValidator(str.lower)]
    hp: Positive | None = None
    noun = "creature"

    def make(self, dice: Dice, report: Report, house: House = USUAL_HOUSE) -> WoundsSheet:
        report.head("is ready")
        hp = _within_cap(self.hp or CAPS[self.role], self.role)
        return WoundsSheet(name=self.name, role=self.role, hp=hp, max_hp=hp)
