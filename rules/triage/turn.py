"""All that happens when a turn starts, in its order."""

from collections.abc import Callable
from typing import Any

from rules.core.actions import Damage
from rules.core.hits import roll_parts
from rules.core.house import House
from rules.core.report import Report
from rules.core.rolling.amount import parse
from rules.core.situation import Situation
from rules.fifth.damage import suffer
from rules.fifth.sheet import TALLY
from rules.triage import bleed, drips, saves
from rules.triage.hindrances import BURNING
from rules.triage.sheet import TriageSheet

BURN_DIE = 6
BURN = Damage(amount=parse(f"1d{BURN_DIE} fire"), ignore_dr=True)


def _burn(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    if not sheet.has(BURNING):
        return sheet
    burn = Report()
    aimed = roll_parts(BURN, situation.own_dice.within("burning"), burn, crit=False)
    sheet = suffer(sheet, aimed, BURN, situation, burn)
    report.confide(f"Burning: {burn.roll}{burn.working} fire.", f"Burning: {burn.roll} fire.")
    report.steps += [step for step in burn.steps if not step.reminder]
    report.taken += burn.taken
    return sheet


# /help lists these by their keys.
STEPS: dict[str, Callable[[Any, Situation, Report], Any]] = {
    "Narcotics and the IV heal": drips.tick,
    "Bleed ticks, and a death save falls due": bleed.start_turn,
    "Burning burns": _burn,
    "someone knocked out repeats their save": saves.come_round,
}


def start(sheet: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    sheet = sheet.begin_turn()
    for step in STEPS.values():
        if not sheet.dead:
            sheet = step(sheet, situation, report)
    return sheet


def at_stake(sheet: TriageSheet, house: House) -> set[str]:
    burning = sheet.has(BURNING)
    most_hp_lost = {"none": 0, "bleed": 1, "major": bleed.MAJOR_DIE}[sheet.bleed] + (BURN_DIE if burning else 0)
    fails = not sheet.hp and (burning or bleed.costs_failures(sheet, house))
    costs = {
        "a tick": sheet.bleeding and sheet.hp,
        "a burn": burning,
        "going down": 0 < sheet.hp <= most_hp_lost,
        "a failure": fails,
        "death": fails and sheet.failures == TALLY - 1,
        "a death save": sheet.state == "dying",
        "a knockout save": sheet.knockout_dc,
    }
    return {cost for cost, due in costs.items() if due}
