"""The Healing skill, and magic."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules import names
from rules.actions import Heal
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.sheet import Scene
from rules.wording import quoted
from rules.wounds import wounding
from rules.wounds.actions import Treat

if TYPE_CHECKING:
    from rules.wounds.mortal import Mortal

DEFAULT_DC = 10


def treat(mortal: Mortal, healer: Mortal | None, action: Treat, scene: Scene, report: Report) -> Mortal:
    mortal.require_alive()
    scene.require_conscious_helper()
    if action.wound and action.dc is None:
        raise Refused("Removing a wound takes a stocked medical setting and a DC from the GM. Give dc too.")
    at = wounding.find(mortal, action.wound) if action.wound else None
    dc = DEFAULT_DC if action.dc is None else action.dc
    check = scene.dice.check("healing", healer.healing - healer.penalty if healer else 0, typed=action.roll)
    whose = f"{scene.helper.name}'s " if scene.helper else ""
    hurt = f" (with −{healer.penalty} for being hurt)" if healer and healer.penalty else ""
    report.roll = f"{whose}Healing{hurt}: {check.text} against DC {dc}"
    if check.total < dc:
        report.head("is not helped by the treatment", "is tended")
        return mortal
    report.head("is treated", "is tended")
    report.tell("The next night heals 1 HP more.")
    if at is not None:
        mortal = wounding.cured(mortal, at, report)
    return wounding.losses_stopped(mortal, report).but(treated=True)


def heal(mortal: Mortal, action: Heal, scene: Scene, report: Report) -> Mortal:
    mortal.require_alive()
    if action.source and names.identifier(action.source) != "magic":
        raise Unable(
            f"{mortal.name} plays {mortal.game}, which has no {quoted(action.source)}. "
            "Use /treat for the Healing skill, or /heal with source magic."
        )
    if action.roll is not None:
        raise Unable("Magic needs no check. Give its amount, or use /treat for a Healing roll.")
    if not action.amount and not action.cures:
        raise Refused("Magical healing needs an amount, like 4 or 1d6. For the Healing skill, use /treat.")
    scene.require_conscious_helper()
    if action.cures:
        mortal = wounding.cured(mortal, wounding.find(mortal, action.cures), report)
    mortal = wounding.losses_stopped(mortal, report)
    if not action.amount:
        report.head("is healed by magic")
        return mortal
    roll = action.amount.roll(scene.dice, "healing")
    after = mortal.at(mortal.hp + roll.total)
    report.healed = after.hp - mortal.hp
    report.head(f"regains {report.healed} HP (magic)", f"is healed for {roll.total}")
    report.roll = roll.text
    report.working = ", capped at the maximum" if report.healed < roll.total else ""
    return after
