from rules.actions import Correct, State
from rules.refusal import Refused
from rules.report import Report
from rules.sheet import Situation
from rules.triage.dying import ENDED_BY_DEATH, roll_waking
from rules.triage.saves import woken
from rules.triage.vitals import TALLY, Vitals

_TOLD = (
    "hp",
    "max_hp",
    "state",
    "temp_hp",
    "hit_dice",
    "exhaustion",
    "bleed",
    "successes",
    "failures",
    "stress",
    "shaken",
)


def correct(casualty: Vitals, fix: Correct, scene: Situation, report: Report) -> Vitals:
    hp, max_hp, state = casualty.corrected_hp(fix, at_zero="dying" if casualty.death_saves else "dead")
    state = _following_tallies(state, fix)
    if casualty.dead and state != "dead" and fix.hp is None and fix.state is None:
        raise Refused(f"{casualty.name} is dead. To bring them back, give hp or state too.")
    if int(fix.tracks.get("hit_dice", 0)) > casualty.level:
        raise Refused(f"{casualty.name} is level {casualty.level} and has at most that many Hit Dice.")
    if state == "dead" and fix.tracks.get("bleed", "none") != "none":
        raise Refused("The dead do not bleed. Leave out bleed, or give hp too.")
    values: dict[str, object] = {"hp": hp, "max_hp": max_hp, "state": state}
    if state != casualty.state:
        values |= {"successes": 0, "failures": 0, "saves_due": 0, "resting": False}
        values["wakes_in"] = roll_waking(scene, report) if state == "stable" else 0
    if state == "dead":
        values |= {"bleed": "none", **ENDED_BY_DEATH}
    values |= fix.tracks
    if state == "stable":
        values["successes"] = 0
    after = (casualty if hp else woken(casualty)).but(**values)
    report.head("is corrected")
    after.tell_changes(casualty, _TOLD, report)
    if fix.reason:
        report.confide(f"Reason: {fix.reason}")
    return after


def _following_tallies(state: State, fix: Correct) -> State:
    successes, failures = fix.tracks.get("successes", 0), fix.tracks.get("failures", 0)
    if state == "conscious" and (successes or failures):
        raise Refused("Someone conscious has no successes or failures. Give hp:0 too, or leave them out.")
    if successes == failures == TALLY:
        raise Refused("Three successes mean stable and three failures mean dead. Give only one of them.")
    implied: State | None = "dead" if failures == TALLY else "stable" if successes == TALLY else None
    if implied and fix.state not in (None, implied):
        raise Refused(f"That tally makes someone {implied}, not {fix.state}. Change it, or leave out state.")
    if not implied and state == "stable" and successes:
        raise Refused("Someone stable has no successes. Give state:dying too, or leave them out.")
    return implied or state
