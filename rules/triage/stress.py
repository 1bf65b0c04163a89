"""The stress track, and being Shaken."""

from dataclasses import dataclass

from rules import limits
from rules.amount import Amount, parse
from rules.fifth import saves
from rules.report import Report
from rules.sheet import Situation
from rules.triage.hindrances import SHAKEN
from rules.triage.vitals import AnyVitals, Vitals


@dataclass(frozen=True)
class Row:
    dc: int
    short: str  # What each rest heals.
    long: str


# One for each multiple of the WIS score.
ROWS = (
    Row(12, "1d6 + WIS", "1d12 + WIS"),
    Row(15, "1d4 + WIS", "1d8 + WIS"),
    Row(20, "1", "1d4 + WIS"),
    Row(25, "", "1 + WIS"),
    Row(30, "", ""),
)


def word(level: int) -> str:
    return "Broken" if level == len(SHAKEN) else f"Shaken {level}"


def reached(casualty: Vitals) -> int:
    return min(casualty.stress // casualty.wis, len(ROWS))


def gain(casualty: AnyVitals, damage: int, scene: Situation, report: Report) -> AnyVitals:
    if not damage:
        return casualty
    added = max(damage - casualty.wis, 1)
    after = casualty.but(stress=min(casualty.stress + added, limits.NUMBER))
    floor = ", at least 1" if damage <= casualty.wis else ""
    report.confide(f"Stress: {damage} − WIS {casualty.wis}{floor} = +{added}, now {after.stress}.")
    for level in range(reached(casualty) + 1, reached(after) + 1):
        so = ("", f", {word(level)}")
        if not saves.passes(after, "wis", ROWS[level - 1].dc, scene, report, purpose=f"stress {level}", so=so):
            after = after.but(shaken=max(after.shaken, level))
    return after


def eased(casualty: AnyVitals, healing: int, report: Report) -> AnyVitals:
    after = casualty.but(stress=max(casualty.stress - healing, 0))
    shaken = min(casualty.shaken, reached(after))
    calmer = f", {word(shaken) if shaken else 'no longer Shaken'}" if shaken != casualty.shaken else ""
    report.confide(f"Stress {casualty.stress} → {after.stress}{calmer}.")
    return after.but(shaken=shaken)


def rest(casualty: AnyVitals, length: str, scene: Situation, report: Report) -> AnyVitals:
    if length not in ("short", "long") or not (casualty.stress or casualty.shaken):
        return casualty
    row = ROWS[max(reached(casualty), 1) - 1]
    heals = row.short if length == "short" else row.long
    if not heals:
        report.confide("This rest heals no stress. /heal source:counselling does.")
        return casualty
    roll = _amount(heals, casualty).roll(scene.own_dice, "stress")
    report.confide(f"Stress healed: {roll.text}")
    return eased(casualty, roll.total, report)


def _amount(heals: str, casualty: Vitals) -> Amount:
    dice, _, wis = heals.partition(" + ")
    return parse(dice).plus(casualty.wis_modifier if wis else 0)
