"""Healing over time: Narcotics and the IV."""

from rules.amount import Amount
from rules.report import Report
from rules.sheet import Situation
from rules.triage import dying
from rules.triage.vitals import Vitals

DOSES, DOSE_DIE = 3, 6
IV_HP = 25


def start(casualty: Vitals, source: str, scene: Situation, report: Report) -> Vitals:
    """A second of one kind starts it afresh."""
    after = casualty.but(narcotics=DOSES) if source == "narcotics" else casualty.but(iv=IV_HP, iv_due=False)
    if not scene.target.in_fight:
        return finish(after, scene, report)
    report.tell(
        f"1d{DOSE_DIE} more when each of their next {DOSES} turns starts."
        if source == "narcotics"
        else f"1 HP at every second turn start, {IV_HP} in all."
    )
    return after


def tick(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    if casualty.narcotics:
        casualty = _doses(casualty, 1, scene, report)
    if casualty.iv:
        casualty = (_drip(casualty, 1, report) if casualty.iv_due else casualty).but(iv_due=not casualty.iv_due)
    return casualty


def finish(casualty: Vitals, scene: Situation, report: Report) -> Vitals:
    """Outside a fight, what remains is given at once."""
    if casualty.narcotics:
        casualty = _doses(casualty, min(casualty.narcotics, DOSES), scene, report).but(narcotics=0)
    return _drip(casualty, casualty.iv, report).but(iv_due=False) if casualty.iv else casualty


def _doses(casualty: Vitals, count: int, scene: Situation, report: Report) -> Vitals:
    roll = Amount.of(count, DOSE_DIE).roll(scene.own_dice, "narcotics")
    _tell_gain(casualty, f"Narcotics heal {casualty.name}", roll.total, report, dice=roll.text)
    return dying.raised_to(casualty, casualty.hp + roll.total, report).but(narcotics=casualty.narcotics - count)


def _drip(casualty: Vitals, hp: int, report: Report) -> Vitals:
    _tell_gain(casualty, f"The IV heals {casualty.name}", hp, report)
    return dying.raised_to(casualty, casualty.hp + hp, report).but(iv=casualty.iv - hp)


def _tell_gain(casualty: Vitals, lead: str, given: int, report: Report, dice: str = "") -> None:
    """About an enemy, players learn only what was given, since a cap would tell them its HP."""
    gained = min(given, casualty.max_hp - casualty.hp)
    whole = f"{lead}: {dice or f'{given} HP'}."
    capped = f"{lead}: {gained} HP{f' of {dice}' if dice else ''}, up to the maximum."
    report.confide(whole if gained == given else capped, whole)
