"""What this game adds to taking damage: DR before it, and each type's side effect after it."""

from rules.core.actions import Damage
from rules.core.hits import Parts
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth.activity import Infliction
from rules.fifth.inflicting import inflict
from rules.fifth.resisting import Portions
from rules.triage import bleed, saves, stress
from rules.triage.code import ORANGE, RED
from rules.triage.sheet import NEVER_HP, TriageSheet

BLEEDING_TYPES = ("piercing", "slashing")
BLEEDING_CODES = (ORANGE, RED)
TIMED = {
    "cold": "Slowed",
    "electrical": "Paralyzed",
    "flash": "Blinded",
    "sound": "Deafened",
    "stun": "Stunned",
}
LASTING = {"poison": "Poisoned", "radiation": "Poisoned"}
REMINDERS = {
    "fire": "Fire ignites what can burn.",
    "force": "Force also counts as subdual damage. " + saves.KNOCKOUTS_HINT,
}

_INFLICTIONS: dict[str, Infliction] = {
    **{type_: saves.con_save_or(name, timed=True) for type_, name in TIMED.items()},
    **{type_: saves.con_save_or(name, timed=False) for type_, name in LASTING.items()},
}


def less_dr(sheet: TriageSheet, portions: Portions, hit: Damage) -> Portions:
    """Take DR off the parts of a hit.

    DR counts once for the whole hit, so what one part does not use up is left for the next.
    """
    dr = 0 if hit.ignore_dr else sheet.dr
    reduced = dict(portions)
    for type_, part in portions.items():
        if dr and _dr_covers(sheet, type_):
            reduced[type_] = part.then(f"− {dr} DR", max(part.size - dr, 0))
            dr = max(dr - part.size, 0)
    return reduced


def _dr_covers(sheet: TriageSheet, type_: str | None) -> bool:
    if type_ == "stress":
        return False
    return not type_ or not sheet.dr_types or type_ in sheet.dr_types


def side_effects(
    sheet: TriageSheet, before: TriageSheet, through: Parts, situation: Situation, report: Report
) -> TriageSheet:
    bleeds = before.code in BLEEDING_CODES
    for place, (type_, size) in enumerate(through.items()):
        own_situation = situation.within(f"part {place}") if place else situation
        if type_:
            sheet = _side_effect(sheet, type_, size, own_situation, report, bleeds=bleeds)
    stress_damage = through.get("stress", 0)
    if situation.house.stress == "every_hit":
        stress_damage += sum(size for type_, size in through.items() if type_ not in NEVER_HP)
    return stress.gain(sheet, stress_damage, situation, report)


def _side_effect(
    sheet: TriageSheet, type_: str, size: int, situation: Situation, report: Report, *, bleeds: bool
) -> TriageSheet:
    if type_ == "subdual" or (type_ == "force" and situation.house.knockouts == "roll"):
        return saves.or_knocked_out(sheet, size, situation, report) if size > sheet.con_modifier else sheet
    # An enemy gets the reminder either way, or it would tell players whether the hit beat its DR.
    if type_ in REMINDERS and (size or sheet.npc):
        report.remind(REMINDERS[type_])
    if size and type_ in BLEEDING_TYPES and bleeds:
        return bleed.risk(sheet, situation, report)
    if type_ in _INFLICTIONS:
        return inflict(_INFLICTIONS[type_], sheet, situation, report, taken=size)
    return sheet
