"""What a night heals, and what untreated wounds take away."""

from rules.core import playing
from rules.core.actions import Rest
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import signed
from rules.wounds.sheet import WoundsSheet

NIGHTS = ("long", "sleepless")


def at_stake(sheet: WoundsSheet) -> set[str]:
    """Return what would count against the character if a night passed now."""
    found = set()
    if sheet.daily_loss:
        found.add("a daily loss")
    if sheet.hp < sheet.max_hp and not sheet.treated:
        found.add("no treatment")
    return found


def gain(*, slept: bool, treated: bool) -> int:
    """The HP that a night heals: 1 for sleep, and 1 for treatment."""
    return int(slept) + int(treated)


def _hp_by_morning(sheet: WoundsSheet, *, slept: bool) -> int:
    return sheet.hp + gain(slept=slept, treated=sheet.treated) - sheet.daily_loss


def rest(sheet: WoundsSheet, action: Rest, situation: Situation, report: Report) -> WoundsSheet:
    if action.hit_dice and situation.targets.count == 1:
        raise Unable(f"{sheet.name} plays {sheet.game}, which has no Hit Dice. /rest long passes a night.")
    sheet = playing.begin_rest(sheet, action, situation, report)
    if action.length in ("short", "wait"):
        report.tell("That heals nothing in this game. /rest long passes a night.")
        if sheet.daily_loss:
            report.confide("Only nights count daily losses: use /rest long or /rest sleepless for each.")
        return sheet
    slept = action.length == "long"
    report.confide(_working(sheet, slept=slept))
    after = sheet.but(treated=False).at(_hp_by_morning(sheet, slept=slept))
    if after.dead:
        report.tell(f"{sheet.name} dies in the night.", f"{sheet.name} would die in the night.")
    return after


def _working(sheet: WoundsSheet, *, slept: bool) -> str:
    night = "A full night" if slept else "A sleepless night"
    care = "treated" if sheet.treated else "untreated"
    gained = gain(slept=slept, treated=sheet.treated)
    text = f"{night}, {care}: +{gained}"
    if sheet.daily_loss:
        text += f" − {sheet.daily_loss} daily loss = {signed(gained - sheet.daily_loss)}"
    text += " HP"
    if _hp_by_morning(sheet, slept=slept) > sheet.max_hp:
        text += f", capped at the maximum: +{sheet.max_hp - sheet.hp}"
    return text


def forecast(sheet: WoundsSheet) -> str:
    """Return a warning when a daily loss makes the coming night fatal or nearly so."""
    if not sheet.daily_loss:
        return ""
    rested = min(_hp_by_morning(sheet, slept=True), sheet.max_hp)
    sleepless = min(_hp_by_morning(sheet, slept=False), sheet.max_hp)
    unless = "Unless treated again" if sheet.treated else "Untreated"
    if rested <= 0:
        return f"{unless}, {sheet.name} dies tonight."
    if sleepless <= 0:
        return f"{unless}, {sheet.name} survives a full night with {rested} HP, and dies in a sleepless one."
    if sleepless == 1:
        return f"{unless}, {sheet.name} survives a sleepless night with only 1 HP."
    return ""
