"""Rolling the damage of a hit, which is the same in every game."""

from collections.abc import Mapping

from rules.core.actions import Damage
from rules.core.report import Report
from rules.core.rolling.dice import Dice

Parts = dict[str | None, int]  # The size of each part of a hit, by its damage type.


def roll_parts(hit: Damage, dice: Dice, report: Report, *, crit: bool, sets: int = 1, hits: int = 1) -> Parts:
    """The damage of each type that is aimed at a target, before anything of its own reduces it."""
    parts = hit.amount.parts()
    aimed: Parts = {}
    lines = []
    for place, part in enumerate(parts):
        roll = part.roll(dice, f"damage part {place}" if place else "damage", crit=crit, sets=sets, hits=hits)
        aimed[part.type] = roll.total // 2 if hit.half else roll.total
        text = f"{roll.text} {part.type}" if len(parts) > 1 else roll.text
        lines.append(f"{text}, halved to {aimed[part.type]}" if hit.half else text)
    report.show("\n".join(lines), dice=bool(hit.amount.dice))
    report.basis = str(sum(aimed.values())) if len(parts) == 1 else ""
    report.for_players = f"is hit for {damage_in_words(aimed)}"
    return aimed


def damage_in_words(parts: Mapping[str | None, int]) -> str:
    return " + ".join(f"{size} {type_ or 'damage'}" for type_, size in parts.items())
