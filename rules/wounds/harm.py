"""Hits, and the GM's corrections to HP."""

from rules.core import playing
from rules.core.actions import Correct, Damage
from rules.core.hits import roll_parts
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import series
from rules.wounds.sheet import WoundsSheet


def take(
    sheet: WoundsSheet, hit: Damage, situation: Situation, report: Report, *, quietly: bool = False
) -> WoundsSheet:
    """With `quietly`, nothing is said of a damage type, since it was not typed just now."""
    sheet.require_alive()
    if hit.save:
        raise Unable(f"{sheet.name} plays {sheet.game}, which has no saves. Use /roll, then half if it passed.")
    taken = _roll_damage(hit, situation, report, crit=False)
    report.taken = taken
    if taken:
        report.headline = f"takes {taken} {hit.amount.type or 'damage'}"
    else:
        report.headline = "takes no damage"
    if not quietly:
        _tell_ignored_options(hit, report)
    after = sheet.at(sheet.hp - taken)
    if after.dead:
        report.tell(f"{sheet.name} is dead.", f"{sheet.name} would die.")
    elif taken and after.hp == 1:
        report.confide("Down to exactly 1 HP: the GM names a Lasting Wound.")
        report.asks = True
        return after.but(wounds_owed=after.wounds_owed + 1)
    return after


def _tell_ignored_options(hit: Damage, report: Report) -> None:
    options = {"damage type": hit.amount.types, "crit": hit.crit, "close": hit.close, "ignore_dr": hit.ignore_dr}
    ignored = [name for name, given in options.items() if given]
    if ignored:
        verb = "changes" if len(ignored) == 1 else "change"
        report.tell(f"In this game, {series(ignored)} {verb} nothing.")


def correct(sheet: WoundsSheet, fix: Correct, report: Report) -> WoundsSheet:
    if fix.tracks:
        raise Refused(
            f"{sheet.name} plays {sheet.game}, which has no {series(fix.tracks, 'or')}. "
            "Set hp, max_hp or state, or use /wound."
        )
    if fix.state in ("dying", "stable"):
        raise Refused(f"Nobody is {fix.state} in {sheet.game}. The state is conscious or dead.")
    hp, max_hp, state = sheet.corrected_hp(fix, at_zero="dead")
    if max_hp != sheet.max_hp and not fix.reason:
        raise Refused("In this game a maximum changes only through the story. Give the reason too.")
    after = sheet.but(hp=hp, max_hp=max_hp, state=state)
    after = after.at(hp)  # At 0 HP, this also clears what ends with death.
    report.head("is corrected")
    playing.tell_changes(after, sheet, ("hp", "max_hp", "state"), report)
    if fix.reason:
        report.confide(f"Reason: {fix.reason}")
    return after


def _roll_damage(hit: Damage, situation: Situation, report: Report, *, crit: bool) -> int:
    """Roll a hit and return its total. Types make no difference in this game, so the damage is halved as a whole."""
    if not hit.half or len(hit.amount.types) < 2:
        return sum(roll_parts(hit, situation.dice, report, crit=crit).values())
    whole = sum(roll_parts(hit.but(half=False), situation.dice, report, crit=crit).values())
    report.show(f"\n{whole} in all, halved to {whole // 2}")
    report.for_players = f"is hit for {whole // 2} damage"
    return whole // 2
