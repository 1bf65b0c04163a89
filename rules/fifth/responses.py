"""Offering a character their remedies for a roll, and playing those that they have taken.

A response is only a key in its entry. The entry is played again with the same dice, and meets that key here.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.core.report import Report, Response, add_costs
from rules.core.rolling.d20 import Throw
from rules.core.rolling.dice import Dice
from rules.core.situation import Situation
from rules.fifth import variants
from rules.fifth.remedy import Occasion, Remedy
from rules.fifth.sheet import FifthSheet


@dataclass(frozen=True)
class Failure:
    occasion: Occasion
    purpose: str
    throw: Throw
    needs: int  # This is the DC, or the AC.
    by: int = 0  # If the roll is the actor's, and not the target's, this is their id.


def key(situation: Situation, purpose: str, name: str) -> str:
    return f"{situation.own_dice.scope}{purpose}: {name}"


def is_taken(situation: Situation, purpose: str, name: str) -> bool:
    return bool(situation.target.responses) and key(situation, purpose, name) in situation.target.responses


def remedied(
    sheet: FifthSheet, failure: Failure, roll: Callable[[Dice], Throw], situation: Situation, report: Report
) -> Throw:
    """The roll after the remedies that were taken. If it still fails, the others are offered."""
    costs = report.for_actor.costs if failure.by else report.costs
    throw = failure.throw
    remedies = [one for one in variants.remedies(sheet, failure.occasion, costs) if one.passes or not throw.doomed]
    untried = []
    for remedy in remedies:
        if is_taken(situation, failure.purpose, remedy.name):
            add_costs(costs, remedy.costs)
            throw = _with(remedy, throw, roll, situation.own_dice.within(f"{failure.purpose} {remedy.name}"))
        else:
            untried.append(remedy)
    fumbled = bool(failure.by) and throw.face == 1
    if fumbled or not throw.passes(failure.needs):
        for remedy in untried:
            if not (fumbled and remedy.die):
                response = Response(key=key(situation, failure.purpose, remedy.name), name=remedy.name)
                report.responses += (response.but(by=failure.by, harms=bool(failure.by), gm_only=remedy.gm_only),)
    return throw


def _with(remedy: Remedy, throw: Throw, roll: Callable[[Dice], Throw], dice: Dice) -> Throw:
    if remedy.passes:
        return replace(throw, sure=True, causes=f"{throw.causes}, then {remedy.name}")
    if remedy.die:
        face = dice.die("bonus", remedy.die)
        text = f"{throw.text} + {remedy.name} d{remedy.die} ({face}) = {throw.total + face}"
        return replace(throw, total=throw.total + face, text=text)
    again = roll(dice)
    with_bonus = f" + {remedy.bonus} = {again.total + remedy.bonus}" if remedy.bonus else ""
    text = f"{throw.text}, then with {remedy.name} {again.text}{with_bonus}"
    return replace(again, total=again.total + remedy.bonus, text=text)


def to_hit(target: FifthSheet, occasion: Occasion, situation: Situation, report: Report) -> Remedy | None:
    """The one reaction that the target has taken to a hit. If there is none, each that they have is offered."""
    remedies = variants.remedies(target, occasion, report.costs)
    for remedy in remedies:
        if is_taken(situation, "hit", remedy.name):
            add_costs(report.costs, remedy.costs)
            report.tell(f"{target.name} uses {remedy.name}.")
            return remedy
    for remedy in remedies:
        report.responses += (
            Response(key=key(situation, "hit", remedy.name), name=remedy.name, lasts=bool(remedy.armor)),
        )
    return None
