"""Duplicates that can take an attack in their bearer's place. The condition's value says how many are left."""

from rules.core.conditions import Condition, named
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.fifth.sheet import AnyFifthSheet

_DIE, _LEAST_FACE = 6, 3
_LEAST_D20 = {1: 11, 2: 8, 3: 6}  # These are by the number of decoys.
BASE_AC = 10


def _left(condition: Condition | None) -> int:
    return min(int(condition.value), len(_LEAST_D20)) if condition and condition.value.isdecimal() else 0


def draw_the_attack(sheet: AnyFifthSheet, name: str, dice: Dice, report: Report, *, by_a_d20: bool) -> bool:
    """Roll for whether the attack goes to a decoy."""
    count = _left(named(sheet.conditions, name))
    if not count:
        return False
    faces = dice.roll(name, 1, 20) if by_a_d20 else dice.roll(name, count, _DIE)
    is_drawn = max(faces) >= (_LEAST_D20[count] if by_a_d20 else _LEAST_FACE)
    report.tell(f"{name} ({', '.join(map(str, faces))}): it goes to {'a duplicate' if is_drawn else sheet.name}.")
    return is_drawn


def with_one_fewer(sheet: AnyFifthSheet, name: str, report: Report) -> AnyFifthSheet:
    condition = named(sheet.conditions, name)
    left = _left(condition) - 1
    if not condition or left < 0:
        return sheet
    report.tell(f"A duplicate is destroyed, which leaves {left or 'none'}.")
    return sheet.replacing(condition, condition.but(value=str(left), detail=f"{left} left") if left else None)
