from rules.actions import Rest
from rules.refusal import Unable
from rules.report import Report
from rules.sheet import Situation
from rules.wording import signed
from rules.wounds.body import Body

NIGHTS = ("long", "sleepless")


def costs(mortal: Body) -> set[str]:
    costs = {"a daily loss": mortal.daily_loss, "no treatment": mortal.hp < mortal.max_hp and not mortal.treated}
    return {cost for cost, due in costs.items() if due}


def gain(*, slept: bool, treated: bool) -> int:
    return slept + treated


def _by_morning(mortal: Body, *, slept: bool) -> int:
    return mortal.hp + gain(slept=slept, treated=mortal.treated) - mortal.daily_loss


def rest(mortal: Body, action: Rest, scene: Situation, report: Report) -> Body:
    if action.hit_dice and scene.targets.count == 1:
        raise Unable(f"{mortal.name} plays {mortal.game}, which has no Hit Dice. /rest long passes a night.")
    mortal = mortal.begin_rest(action, scene, report)
    if action.length in ("short", "wait"):
        report.tell("That heals nothing in this game. /rest long passes a night.")
        if mortal.daily_loss:
            report.confide("Only nights count daily losses: use /rest long or /rest sleepless for each.")
        return mortal
    slept = action.length == "long"
    gained = gain(slept=slept, treated=mortal.treated)
    night = f"{'A full' if slept else 'A sleepless'} night, {'treated' if mortal.treated else 'untreated'}"
    net = f" − {mortal.daily_loss} daily loss = {signed(gained - mortal.daily_loss)}" if mortal.daily_loss else ""
    hp = _by_morning(mortal, slept=slept)
    capped = f", capped at the maximum: +{mortal.max_hp - mortal.hp}" if hp > mortal.max_hp else ""
    report.confide(f"{night}: +{gained}{net} HP{capped}")
    after = mortal.but(treated=False).at(hp)
    if after.dead:
        report.tell(f"{mortal.name} dies in the night.", f"{mortal.name} would die in the night.")
    return after


def forecast(mortal: Body) -> str:
    """A warning, when a daily loss makes the coming night fatal or nearly so."""
    if not mortal.daily_loss:
        return ""
    rested, sleepless = (min(_by_morning(mortal, slept=slept), mortal.max_hp) for slept in (True, False))
    unless = "Unless treated again" if mortal.treated else "Untreated"
    if rested <= 0:
        return f"{unless}, {mortal.name} dies tonight."
    if sleepless <= 0:
        return f"{unless}, {mortal.name} survives a full night with {rested} HP, and dies in a sleepless one."
    if sleepless == 1:
        return f"{unless}, {mortal.name} survives a sleepless night with only 1 HP."
    return ""


toll = costs  # The released name.
