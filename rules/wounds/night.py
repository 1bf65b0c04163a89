"""What a night heals, and what untreated wounds take away."""

from rules.core import playing
from rules.core.actions import Rest
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import signed
from rules.wounds.sheet import WoundsSheet

NIGHTS = ("long", "sleepless")


def at_stake(mortal: WoundsSheet) -> set[str]:
    """Return what would count against the character if a night passed now."""
    found = set()
    if mortal.daily_loss:
        found.add("a daily loss")
    if mortal.hp < mortal.max_hp and not mortal.treated:
        found.add("no treatment")
    return found


def gain(*, slept: bool, treated: bool) -> int:
    """The HP that a night heals: 1 for sleep, and 1 for treatment."""
    return int(slept) + int(treated)


def _hp_by_morning(mortal: WoundsSheet, *, slept: bool) -> int:
    return mortal.hp + gain(slept=slept, treated=mortal.treated) - mortal.daily_loss


def rest(mortal: WoundsSheet, action: Rest, situation: Situation, report: Report) -> WoundsSheet:
    if action.hit_dice and situation.targets.count == 1:
        raise Unable(f"{mortal.name} plays {mortal.game}, which has no Hit Dice. /rest long passes a night.")
    mortal = playing.begin_rest(mortal, action, situation, report)
    if action.length in ("short", "wait"):
        report.tell("That heals nothing in this game. /rest long passes a night.")
        if mortal.daily_loss:
            report.confide("Only nights count daily losses: use /rest long or /rest sleepless for each.")
        return mortal
    slept = action.length == "long"
    report.confide(_working(mortal, slept=slept))
    after = mortal.but(treated=False).at(_hp_by_morning(mortal, slept=slept))
    if after.dead:
        report.tell(f"{mortal.name} dies in the night.", f"{mortal.name} would die in the night.")
    return after


def _working(mortal: WoundsSheet, *, slept: bool) -> str:
    night = "A full night" if slept else "A sleepless night"
    care = "treated" if mortal.treated else "untreated"
    gained = gain(slept=slept, treated=mortal.treated)
    text = f"{night}, {care}: +{gained}"
    if mortal.daily_loss:
        text += f" − {mortal.daily_loss} daily loss = {signed(gained - mortal.daily_loss)}"
    text += " HP"
    if _hp_by_morning(mortal, slept=slept) > mortal.max_hp:
        text += f", capped at the maximum: +{mortal.max_hp - mortal.hp}"
    return text


def forecast(mortal: WoundsSheet) -> str:
    """Return a warning when a daily loss makes the coming night fatal or nearly so."""
    if not mortal.daily_loss:
        return ""
    rested = min(_hp_by_morning(mortal, slept=True), mortal.max_hp)
    sleepless = min(_hp_by_morning(mortal, slept=False), mortal.max_hp)
    unless = "Unless treated again" if mortal.treated else "Untreated"
    if rested <= 0:
        return f"{unless}, {mortal.name} dies tonight."
    if sleepless <= 0:
        return f"{unless}, {mortal.name} survives a full night with {rested} HP, and dies in a sleepless one."
    if sleepless == 1:
        return f"{unless}, {mortal.name} survives a sleepless night with only 1 HP."
    return ""
