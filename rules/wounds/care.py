"""The Healing skill, and magic."""

from rules.core import names
from rules.core.actions import Heal
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import quoted
from rules.wounds import wounding
from rules.wounds.actions import DEFAULT_DC, Treat
from rules.wounds.sheet import WoundsSheet

MAGIC = ("magic", "potion", "spell", "healing_potion", "technology")


def treat(
    sheet: WoundsSheet, healer: WoundsSheet | None, action: Treat, situation: Situation, report: Report
) -> WoundsSheet:
    sheet.require_alive()
    if action.wound and action.dc is None:
        raise Refused("Removing a wound takes a stocked medical setting and a DC from the GM. Give dc too.")
    wound_index = _wound_to_cure(sheet, action.wound, situation, report)
    dc = DEFAULT_DC if action.dc is None else action.dc
    bonus = healer.healing if healer else 0
    check = situation.actors_check("healing", bonus, action.roll)
    whose = f"{situation.actor.name}'s " if situation.actor else ""
    report.show(f"{whose}Healing: {check.against(dc)}", dice=True)
    if check.total < dc:
        report.head("is not helped by the treatment", "is tended")
        return sheet
    report.head("is treated", "is tended")
    if sheet.treated:
        report.confide("Already treated today: the next night heals no more than it would have.")
    else:
        report.confide("The next night heals 1 HP more.")
    if wound_index is not None:
        sheet = wounding.cured(sheet, wound_index, report)
    return wounding.losses_stopped(sheet, report).but(treated=True)


def _wound_to_cure(sheet: WoundsSheet, wound: str | None, situation: Situation, report: Report) -> int | None:
    """The index of the named wound among the target's wounds, if they have it."""
    if not wound:
        return None
    try:
        return wounding.find(sheet, wound)
    except Unable as unable:
        # A refusal would cost one of a group the rest of their healing, or give away what is on a secret sheet.
        if situation.targets.count == 1 and not situation.target.secret:
            raise
        report.confide(str(unable))
        return None


def heal(sheet: WoundsSheet, action: Heal, situation: Situation, report: Report) -> WoundsSheet:
    sheet.require_alive()
    if action.source and names.identifier(action.source) not in MAGIC:
        raise Unable(
            f"{sheet.name} plays {sheet.game}, which has no {quoted(action.source)}. "
            "Use /treat for the Healing skill, or /heal with source magic."
        )
    if action.roll is not None:
        raise Unable("Magic needs no check. Give its amount, or use /treat for a Healing roll.")
    if not action.amount and not action.cures:
        raise Refused("Magical healing needs an amount, like 4 or 1d6. For the Healing skill, use /treat.")
    wound_index = _wound_to_cure(sheet, action.cures, situation, report)
    if wound_index is not None:
        sheet = wounding.cured(sheet, wound_index, report)
    sheet = wounding.losses_stopped(sheet, report)
    if not action.amount:
        report.head("is healed by magic")
        return sheet
    roll = action.amount.roll(situation.dice, "healing")
    after = sheet.at(sheet.hp + roll.total)
    report.healed = after.hp - sheet.hp
    report.head(f"regains {report.healed} HP (magic)", f"is healed for {roll.total}")
    report.show(roll.text, dice=bool(action.amount.dice))
    report.basis = str(roll.total)
    report.working = ", capped at the maximum" if report.healed < roll.total else ""
    return after
