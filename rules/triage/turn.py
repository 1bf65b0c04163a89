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


def _burn(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    if not casualty.has(BURNING):
        return casualty
    burn = Report()
    aimed = roll_parts(BURN, situation.own_dice.within("burning"), burn, crit=False)
    casualty = suffer(casualty, aimed, BURN, situation, burn)
    report.confide(f"Burning: {burn.roll}{burn.working} fire.", f"Burning: {burn.roll} fire.")
    report.steps += [step for step in burn.steps if not step.reminder]
    report.taken += burn.taken
    return casualty


# /help lists these by their keys.
STEPS: dict[str, Callable[[Any, Situation, Report], Any]] = {
    "Narcotics and the IV heal": drips.tick,
    "Bleed ticks, and a death save falls due": bleed.start_turn,
    "Burning burns": _burn,
    "someone knocked out repeats their save": saves.come_round,
}


def start(casualty: TriageSheet, situation: Situation, report: Report) -> TriageSheet:
    casualty = casualty.begin_turn()
    for step in STEPS.values():
        if not casualty.dead:
            casualty = step(casualty, situation, report)
    return casualty


def at_stake(casualty: TriageSheet, house: House) -> set[str]:
    burning = casualty.has(BURNING)
    most_hp_lost = {"none": 0, "bleed": 1, "major": bleed.MAJOR_DIE}[casualty.bleed] + (BURN_DIE if burning else 0)
    fails = not casualty.hp and (burning or bleed.costs_failures(casualty, house))
    costs = {
        "a tick": casualty.bleeding and casualty.hp,
        "a burn": burning,
        "going down": 0 < casualty.hp <= most_hp_lost,
        "a failure": fails,
        "death": fails and casualty.failures == TALLY - 1,
        "a death save": casualty.state == "dying",
        "a knockout save": casualty.knockout_dc,
    }
    return {cost for cost, due in costs.items() if due}
