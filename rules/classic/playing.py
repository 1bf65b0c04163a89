"""What Classic 5E adds to an action that reaches a hero or a monster."""

import re

from rules.classic import concentration, healing, maximum, shifting, slots
from rules.classic.conditions import CONCENTRATION, COVERS, KNOCKED_OUT, STANCES
from rules.classic.harm import exhausted
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names, steps
from rules.core.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    EndTurn,
    Heal,
    RemoveCondition,
    Rest,
    SourcesTurn,
    StartTurn,
    Terms,
    Waits,
)
from rules.core.attacks import Act
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import correction, rests, stances, variants
from rules.fifth import playing as fifth_playing
from rules.fifth.actions import Befall
from rules.fifth.conditions import EXHAUSTION, UNCONSCIOUS
from rules.fifth.features.activities import BASE_DC
from rules.fifth.sheet import EXHAUSTION_LEVELS

_WITH_LEVEL = re.compile(r"exhaust(?:ion|ed)\W*(?:level\W*)?([0-6])\W*", re.IGNORECASE)


_CAN_HURT = (Damage, Act, Befall, StartTurn, EndTurn, SourcesTurn)


def _with_condition(creature: AnyClassicSheet, action: AddCondition, report: Report) -> AnyClassicSheet:
    levelled = _WITH_LEVEL.fullmatch(action.name.strip())
    name = EXHAUSTION if levelled else creature.known_as(action.name)
    creature.require_alive()
    if name == EXHAUSTION and (action.rounds or action.does):
        raise Refused(
            "A level of exhaustion lasts until a long rest, and has its own rules. Leave out rounds and does."
        )
    if creature.is_immune_to(name):
        return fifth_playing.add_condition(creature, action.but(name=name), report)
    if name == EXHAUSTION:
        after = _with_exhaustion(creature, int(levelled[1]) if levelled else creature.exhaustion + 1, report)
    else:
        kept = stances.leaving_other_cover(creature.conditions, name, COVERS)
        after = fifth_playing.add_condition(creature.but(conditions=kept), action.but(name=name), report)
    if creature.npc:
        report.until_real(f"is targeted with {name}")
    return after.fallen_if_unconscious() if name == UNCONSCIOUS else after


def _with_exhaustion(creature: AnyClassicSheet, level: int, report: Report) -> AnyClassicSheet:
    report.head(f"has Exhaustion {level}" if level else "is no longer exhausted")
    return exhausted(creature, level, report)


@fifth_playing.be_healed.register(ClassicSheet)
def be_healed(creature: AnyClassicSheet, action: Heal, situation: Situation, report: Report) -> AnyClassicSheet:
    return healing.heal(creature, action, situation, report)


def _rested(creature: AnyClassicSheet, rest: Rest, situation: Situation, report: Report) -> AnyClassicSheet:
    needs_a_hit_point = rest.length == "long" or (rest.length == "short" and creature.edition == "2024")
    if creature.state == "stable" and needs_a_hit_point:
        report.tell("This rest does nothing for someone who starts it at 0 HP, but its hours pass.")
        return rests.rest(creature, rest.but(length="wait", hit_dice=0), situation, report)
    hero = creature
    if rest.length == "long":
        # The maximum comes back first, so that the rest heals up to it. Its exhaustion is taken off by the rest.
        lifted = creature.but(raised=0, drained=0, exhaustion=max(creature.exhaustion - 1, 0))
        hero = maximum.settled(lifted, creature, report).but(exhaustion=creature.exhaustion)
    after = rests.rest(hero, rest, situation, report)
    if rest.length not in ("short", "long"):
        return after
    left = after.all_slots if rest.length == "long" else after.slots
    if (left, after.all_pact_slots) != (after.slots, after.pact_slots):
        report.confide("Spell slots are back." if rest.length == "long" else "Pact slots are back.")
    return after.but(slots=left, pact_slots=after.all_pact_slots)


def _corrected(creature: AnyClassicSheet, fix: Correct, situation: Situation, report: Report) -> AnyClassicSheet:
    """Apply a GM's correction. A maximum that the GM gives is the one in force."""
    if "slots" in fix.tracks:
        others = {name: value for name, value in fix.tracks.items() if name != "slots"}
        corrected = _corrected(creature, fix.but(tracks=others), situation, report)
        return slots.with_left(corrected, str(fix.tracks["slots"]), report)
    exhaustion = int(fix.tracks.get("exhaustion", creature.exhaustion))
    if exhaustion == EXHAUSTION_LEVELS and (fix.hp or fix.state not in (None, "dead")):
        raise Refused("Six levels of exhaustion kill. Give a lower exhaustion too.")
    if exhaustion == EXHAUSTION_LEVELS:
        fix = fix.but(state="dead")
    # The maximum follows the new exhaustion before any hit points are held to it.
    max_hp = max(creature.but(exhaustion=exhaustion).maximum_in_force, creature.hp, 1)
    after = correction.correct(creature.but(max_hp=max_hp), fix, situation, report)
    if fix.max_hp:
        return after.but(**after.changes_for_maximum(fix.max_hp))
    if not after.maximum_in_force and not after.dead:
        after = after.but(drained=0)
    return after.refreshed(after)


@steps.play.register(ClassicSheet)
def play(creature: ClassicSheet, action: Action, situation: Situation, report: Report) -> Sheet | None:
    match action:
        case Rest():
            return _rested(shifting.before_rest(creature, action, report), action, situation, report)
        case Correct():
            return _corrected(shifting.before_correction(creature, action, report), action, situation, report)
        case AddCondition():
            return _with_condition(creature, action, report)
        case RemoveCondition() if creature.exhaustion and creature.known_as(action.name) == EXHAUSTION:
            return _with_exhaustion(creature, creature.exhaustion - 1, report)
        case Damage():
            if action.ignore_dr:
                report.remind("In this game, ignore_dr changes nothing.")
            if action.close and not action.save and creature.is_critically_hit_when_close:
                action = action.but(crit=True)
    return fifth_playing.play(creature, action, situation, report)


@steps.terms.register(ClassicSheet)
def terms(creature: ClassicSheet, action: Action) -> Terms:
    if isinstance(action, RemoveCondition) and names.key(action.name) == names.key(CONCENTRATION):
        return Terms("owner")
    if (
        isinstance(action, RemoveCondition)
        and (shape := creature.shape)
        and names.among([shape.condition], action.name)
    ):
        is_own_spell = creature.sustains and shape.condition.cast == creature.sustains
        by_itself = fifth_playing.terms(creature, action)
        # Another's spell is theirs to end, so the GM is asked.
        return Terms("owner") if is_own_spell or by_itself.who == "owner" else Terms("owner", Waits.ALWAYS)
    if isinstance(action, AddCondition) and _WITH_LEVEL.fullmatch(action.name.strip()):
        action = action.but(name=EXHAUSTION)
    has_own_rules = isinstance(action, AddCondition) and (
        action.does or fifth_playing.own_rules_of(action.name, creature)
    )
    if (
        isinstance(action, AddCondition | RemoveCondition)
        and creature.known_as(action.name) in STANCES
        and not has_own_rules
    ):
        return stances.terms(action)
    return fifth_playing.terms(creature, action)


@steps.after_any.register(ClassicSheet)
def after_any(
    creature: AnyClassicSheet, before: Sheet, action: Action, situation: Situation, report: Report
) -> AnyClassicSheet:
    assert isinstance(before, type(creature))
    sheet = fifth_playing.after_any(shifting.without_a_spent_shape(creature), before, action, situation, report)
    if not (sheet.conditions or before.conditions or sheet.set_aside):
        return sheet
    sheet = shifting.settled(shifting.without_a_spent_shape(sheet), before, report)
    if sheet.raised_by_spells != before.raised_by_spells:
        sheet = maximum.settled(sheet, sheet.but(conditions=before.conditions), report)
    if report.healed:
        sheet = _woken_by_healing(sheet)
    if not sheet.sustains:
        return sheet
    if isinstance(action, Rest) and action.length == "long":
        return concentration.ended(sheet)
    absorbed = max(before.temp_hp - sheet.temp_hp, 0) if isinstance(action, _CAN_HURT) else 0
    tested = concentration.tested(sheet, report.taken + absorbed, situation, report)
    # A rule may have turned that save, at a cost.
    return fifth_playing.after_any(tested, tested, action, situation, report)


def _woken_by_healing(creature: AnyClassicSheet) -> AnyClassicSheet:
    return creature.but(conditions=[one for one in creature.conditions if one.detail != KNOCKED_OUT])


@variants.escape_dc.register(ClassicSheet)
def escape_dc(grappler: ClassicSheet) -> int | None:
    return BASE_DC + grappler.proficiency + grappler.ability_modifier("str") if grappler.edition == "2024" else None
