"""Saving throws, and the conditions that a failed one brings."""

from rules import conditions, limits
from rules.actions import Ability
from rules.conditions import Condition
from rules.report import Report
from rules.sheet import Situation
from rules.triage.actions import Save
from rules.triage.hindrances import UNCONSCIOUS
from rules.triage.vitals import Vitals

TIMED_DIE = 4
KNOCKOUTS_HINT = "To have the bot roll it, set knockouts in /gm settings."


def passes(
    casualty: Vitals,
    ability: Ability,
    dc: int,
    scene: Situation,
    report: Report,
    *,
    purpose: str = "",
    so: tuple[str, str],
) -> bool:
    """`so` is what follows from a pass, and from a failure. About an enemy, players learn only that."""
    throw = casualty.save(scene.own_dice, ability, purpose)
    outcome = f"passed{so[0]}" if throw.passes(dc) else f"failed{so[1]}"
    save = f"{ability.upper()} save"
    report.confide(f"{save}: {throw.against(dc)}: {outcome}.", f"{save}: {outcome}.")
    return throw.passes(dc)


def roll(casualty: Vitals, action: Save, scene: Situation, report: Report) -> Vitals:
    casualty.require_alive()
    throw = casualty.save(scene.own_dice, action.ability)
    report.head(f"{'passes' if throw.passes(action.dc) else 'fails'} a {action.ability.upper()} save")
    report.confide(throw.against(action.dc))
    return casualty


def or_suffer(casualty: Vitals, name: str, dc: int, scene: Situation, report: Report, *, timed: bool) -> Vitals:
    """A CON save, or the condition: for 1d4 rounds, or until it is removed."""
    dice = scene.own_dice
    throw = casualty.save(dice, "con")
    if throw.passes(dc):
        outcome, held = f"passed, not {name}", casualty.conditions
    else:
        rounds = dice.die("rounds", TIMED_DIE) if timed else None
        outcome = f"failed, {name} " + (f"for 1d{TIMED_DIE} ({rounds}) rounds" if rounds else "until removed")
        held = conditions.inflicting(casualty.conditions, Condition(name=name, rounds=rounds))
    report.confide(f"CON save: {throw.against(dc)}: {outcome}.", f"CON save: {outcome}.")
    return casualty.but(conditions=held)


def or_knocked_out(casualty: Vitals, dc: int, scene: Situation, report: Report) -> Vitals:
    if not casualty.hp or dc < 1:
        return casualty
    if passes(casualty, "con", dc, scene, report, purpose="knockout", so=(", not knocked out", ", knocked out")):
        return casualty
    held = conditions.inflicting(casualty.conditions, Condition(name=UNCONSCIOUS))
    return casualty.but(conditions=held, knockout_dc=min(max(dc, casualty.knockout_dc), limits.NUMBER))


def come_round(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    if not casualty.knockout_dc:
        return casualty
    so = (", awake again", ", still knocked out")
    awake = passes(casualty, "con", casualty.knockout_dc, scene, report, purpose="coming round", so=so)
    return woken(casualty) if awake else casualty


def woken(casualty: Vitals) -> Vitals:
    return casualty.but(conditions=conditions.without(casualty.conditions, UNCONSCIOUS), knockout_dc=0)
