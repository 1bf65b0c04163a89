"""Saving throws."""

from rules.actions import Ability
from rules.d20 import Throw
from rules.fifth.actions import Save
from rules.fifth.stats import AnyStats, Stats
from rules.report import Report
from rules.sheet import Situation


def roll(sheet: AnyStats, action: Save, scene: Situation, report: Report) -> AnyStats:
    """A save that the table asks for, from which nothing follows."""
    sheet.require_alive()
    throw = sheet.save(scene.own_dice, action.ability)
    verb = "passes" if throw.passes(action.dc) else "fails"
    article = "an" if action.ability == "int" else "a"
    report.head(f"{verb} {article} {action.ability.upper()} save")
    report.confide(throw.against(action.dc))
    return sheet


def passes(
    sheet: Stats,
    ability: Ability,
    dc: int,
    scene: Situation,
    report: Report,
    *,
    purpose: str = "",
    so: tuple[str, str],
) -> bool:
    """Roll a save and tell of it. `so` has the words that follow "passed", and those that follow "failed"."""
    throw = sheet.save(scene.own_dice, ability, purpose)
    if_passed, if_failed = so
    passed = throw.passes(dc)
    tell(ability, throw, dc, f"passed{if_passed}" if passed else f"failed{if_failed}", report)
    return passed


def tell(ability: Ability, throw: Throw, dc: int, outcome: str, report: Report) -> None:
    """About an enemy, players learn the outcome and not the roll."""
    save = f"{ability.upper()} save"
    report.confide(f"{save}: {throw.against(dc)}: {outcome}.", f"{save}: {outcome}.")
