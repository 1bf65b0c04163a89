"""A GM's correction of a sheet. It triggers no rule, but leaves the sheet in a state that makes sense."""

from rules.core import playing
from rules.core.actions import Correct, State
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import series
from rules.fifth import dying
from rules.fifth.sheet import NO_SAVES, TALLY, AnyFifthSheet, FifthSheet


def correct(sheet: AnyFifthSheet, fix: Correct, situation: Situation, report: Report) -> AnyFifthSheet:
    hp, max_hp, state = sheet.corrected_hp(fix, at_zero="dying" if sheet.death_saves else "dead")
    state = _following_tallies(state, fix)
    _require_possible(sheet, fix, state)

    values: dict[str, object] = {"hp": hp, "max_hp": max_hp, "state": state}
    if state != sheet.state:
        values |= {**NO_SAVES, "resting": False}
        values["wakes_in"] = dying.roll_waking(situation, report) if state == "stable" else 0
    if state == "dead":
        values |= {"conditions": (), "temp_hp": 0, **sheet.on_death}
    values |= fix.tracks
    if state == "stable":
        values["successes"] = 0
    after = (sheet if hp else dying.woken(sheet)).but(**values)

    report.head("is corrected")
    playing.tell_changes(after, sheet, ("hp", "max_hp", "state", *sheet.correctable), report)
    if fix.reason:
        report.confide(f"Reason: {fix.reason}")
    return after


def _require_possible(sheet: FifthSheet, fix: Correct, state: State) -> None:
    if foreign := [track for track in fix.tracks if track not in sheet.correctable]:
        raise Refused(f"{sheet.name} plays {sheet.game}, which has no {series(foreign, 'or')}. Leave that out.")
    if sheet.dead and state != "dead" and fix.hp is None and fix.state is None:
        raise Refused(f"{sheet.name} is dead. To bring them back, give hp or state too.")
    if int(fix.tracks.get("hit_dice", 0)) > sheet.level:
        raise Refused(f"{sheet.name} is level {sheet.level} and has at most that many Hit Dice.")


def _following_tallies(state: State, fix: Correct) -> State:
    """Return the state that the corrected death saves imply, or refuse if they contradict the correction.

    A third success makes someone stable, and a third failure makes them dead.
    """
    successes, failures = fix.tracks.get("successes", 0), fix.tracks.get("failures", 0)
    if state == "conscious" and (successes or failures):
        raise Refused("Someone conscious has no successes or failures. Give hp:0 too, or leave them out.")
    if successes == failures == TALLY:
        raise Refused("Three successes mean stable and three failures mean dead. Give only one of them.")
    if TALLY not in (successes, failures):
        if state == "stable" and successes:
            raise Refused("Someone stable has no successes. Give state:dying too, or leave them out.")
        return state
    implied: State = "dead" if failures == TALLY else "stable"
    if fix.state not in (None, implied):
        raise Refused(f"That tally makes someone {implied}, not {fix.state}. Change it, or leave out state.")
    return implied
