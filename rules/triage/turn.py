"""All that happens when a turn starts, in its order."""

from collections.abc import Callable

from rules.actions import Damage
from rules.amount import parse
from rules.house import House
from rules.report import Report
from rules.sheet import Situation, roll_parts
from rules.triage import bleed, damage, drips, saves
from rules.triage.hindrances import BURNING, DODGING
from rules.triage.vitals import TALLY, Vitals

BURN = Damage(amount=parse("1d6 fire"), ignore_dr=True)


def _burn(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    if not casualty.has(BURNING):
        return casualty
    burn = Report()
    casualty = damage.suffer(
        casualty, roll_parts(BURN, scene.own_dice.within("burning"), burn, crit=False), BURN, scene, burn
    )
    report.confide(f"Burning: {burn.roll}{burn.working} fire.", f"Burning: {burn.roll} fire.")
    report.steps += [step for step in burn.steps if step.text != damage.REMINDERS["fire"]]
    report.taken += burn.taken
    return casualty


STEPS: dict[str, Callable[[Vitals, Situation, Report], Vitals]] = {
    "Narcotics and the IV heal": drips.tick,
    "Bleed ticks, and a death save falls due": bleed.start_turn,
    "Burning burns": _burn,
    "someone knocked out repeats their save": saves.come_round,
}


def start(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    casualty = casualty.begin_turn(DODGING)
    for step in STEPS.values():
        casualty = casualty if casualty.dead else step(casualty, scene, report)
    return casualty


def costs(casualty: Vitals, house: House) -> set[str]:
    worst = {"none": 0, "bleed": 1, "major": bleed.MAJOR_DIE}[casualty.bleed]
    worst += BURN.amount.terms[0].sides * casualty.has(BURNING)
    fails = not casualty.hp and (casualty.has(BURNING) or (casualty.bleeding and house.bleed_at_zero == "failure"))
    costs = {
        "a tick": casualty.bleeding and casualty.hp,
        "a burn": casualty.has(BURNING),
        "going down": 0 < casualty.hp <= worst,
        "a failure": fails,
        "death": fails and casualty.failures == TALLY - 1,
        "a death save": casualty.state == "dying",
        "a knockout save": casualty.knockout_dc,
    }
    return {cost for cost, due in costs.items() if due}


toll = costs  # The released name.
