"""Contests of Athletics, and escaping a grapple."""

import re

from rules.core.conditions import GRAPPLED, Condition, named, without, without_dependants
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import Throw
from rules.core.rolling.dice import Dice
from rules.core.situation import Situation
from rules.fifth import skills, variants
from rules.fifth.features.facts import threat_tags
from rules.fifth.moments import Party
from rules.fifth.responses import hindered
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_ESCAPE_DC = re.compile(r"escape DC ?([0-9]{1,4})")


def _athletics(sheet: FifthSheet, dice: Dice) -> Throw:
    return d20.roll(dice, "contest", sheet.skill_bonus("athletics"), sheet.skill_modifiers("athletics"))


def _struggle(sheet: FifthSheet, dice: Dice, *, by_strength: bool = False) -> tuple[str, Throw]:
    skill = "athletics" if by_strength else max(("athletics", "acrobatics"), key=sheet.whole_skill)
    modifiers = sheet.skill_modifiers(skill, *threat_tags(GRAPPLED))
    return skills.title(skill), d20.roll(dice, "struggle", sheet.skill_bonus(skill), modifiers)


def resists(target: FifthSheet, situation: Situation, report: Report) -> bool:
    """Whether the target holds out against the actor's Athletics. A tie changes nothing."""
    assert isinstance(situation.actor, FifthSheet)
    if target.incapacity:
        return False
    attempt = _athletics(situation.actor, situation.dice_for_target)
    skill, throw = _struggle(target, situation.own_dice)
    actor = Party(situation.actor, "actor", situation.by.id)
    attempt = hindered(actor, attempt, throw.total + 1, "contest", situation, report)
    throw = hindered(Party(target, id=situation.target.id), throw, attempt.total, "struggle", situation, report)
    report.show_on_new_line(f"Athletics: {attempt.text}{attempt.open_causes}", dice=True)
    outcome = "holds out" if throw.total >= attempt.total else "loses"
    report.confide(f"{skill}: {throw.text}{throw.causes}: {outcome}.", f"{target.name} {outcome}.")
    return throw.total >= attempt.total


def hold_on(sheet: FifthSheet) -> Condition | None:
    """Their grapple, or else a snare that has a DC to escape."""
    snares = [one for one in sheet.conditions if _ESCAPE_DC.search(one.detail)]
    return named(sheet.conditions, GRAPPLED) or next(iter(snares), None)


def escape(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after a try: against the grapple's DC, or else against whoever holds them."""
    grapple = hold_on(sheet)
    if not grapple:
        raise Unable(f"Nothing holds {sheet.name} that they could break out of.")
    skill, throw = _struggle(sheet, situation.own_dice, by_strength=grapple.name != GRAPPLED)
    enemies = {one.id: one.sheet for one in situation.around.enemies_of(situation.target.id)}
    grappler = enemies.get(grapple.source)
    if stated := _ESCAPE_DC.search(grapple.detail):
        needs, against = int(stated[1]), f"against DC {stated[1]}"
    elif isinstance(grappler, FifthSheet) and (dc := variants.escape_dc(grappler)):
        needs, against = dc, f"against DC {dc}"
    elif isinstance(grappler, FifthSheet):
        holder = Party(grappler, "ally", grapple.source)
        held = hindered(holder, _athletics(grappler, situation.dice), throw.total, "contest", situation, report).total
        needs, against = held + 1, "against Athletics" if grappler.npc else f"against Athletics {held}"
        if grappler.npc:
            report.whisper(f"{grappler.name}'s Athletics: {held}.")
    else:
        report.head("tries to escape")
        report.confide(
            f"{skill}: {throw.text}{throw.causes}. The GM knows the DC, and ends the grapple if that is enough."
        )
        return sheet
    throw = hindered(Party(sheet, id=situation.target.id), throw, needs, "struggle", situation, report)
    report.head("escapes" if throw.passes(needs) else "fails to escape")
    report.confide(f"{skill}: {throw.text} {against}{throw.causes}")
    if not throw.passes(needs):
        return sheet
    return sheet.but(conditions=without_dependants(without(sheet.conditions, grapple.name)))
