"""What Classic 5E adds to an action that reaches a hero or a monster."""

import re
from dataclasses import replace

from rules.classic import concentration, costs, healing, lasting, maximum
from rules.classic.conditions import COVERS, EXHAUSTION, STANCES
from rules.classic.harm import exhausted
from rules.classic.lasting import CONCENTRATION, KNOCKED_OUT, RAGE, SHIELD
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names, playing, steps
from rules.core.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    EndCast,
    EndTurn,
    Heal,
    RemoveCondition,
    Rest,
    SourcesTurn,
    StartTurn,
    Terms,
)
from rules.core.conditions import inflicting, named, without
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.dice import Roll
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import correction, dying, rests, stances
from rules.fifth import playing as fifth_playing
from rules.fifth.actions import Act
from rules.fifth.conditions import UNCONSCIOUS
from rules.fifth.healing import gain_temporary
from rules.fifth.sheet import EXHAUSTION_LEVELS

_WITH_LEVEL = re.compile(r"exhaust(?:ion|ed)\W*(?:level\W*)?([0-6])\W*", re.IGNORECASE)


_CAN_HURT = (Damage, Act, StartTurn, EndTurn, SourcesTurn)


def _with_condition(creature: AnyClassicSheet, action: AddCondition, report: Report) -> AnyClassicSheet:
    levelled = _WITH_LEVEL.fullmatch(action.name.strip())
    name = EXHAUSTION if levelled else creature.known_as(action.name)
    creature.require_alive()
    if name == EXHAUSTION and action.rounds:
        raise Refused("A level of exhaustion lasts until a long rest. Leave out rounds.")
    if creature.is_immune_to(name) and creature.npc:
        # Players can read a refusal, and must not learn an enemy's defences from one.
        report.head(f"is immune to being {name}", f"is targeted with {name}")
        return creature
    if creature.is_immune_to(name):
        raise Unable(f"{creature.name} is immune to being {name}.")
    if name == EXHAUSTION:
        after = _with_exhaustion(creature, int(levelled[1]) if levelled else creature.exhaustion + 1, report)
    else:
        kept = stances.leaving_other_cover(creature.conditions, name, COVERS)
        after = playing.play_shared(creature.but(conditions=kept), action.but(name=name), report)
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
    slots = after.all_slots if rest.length == "long" else after.slots
    if (slots, after.all_pact_slots) != (after.slots, after.pact_slots):
        report.confide("Spell slots are back." if rest.length == "long" else "Pact slots are back.")
    return after.but(slots=slots, pact_slots=after.all_pact_slots)


def _corrected(creature: AnyClassicSheet, fix: Correct, situation: Situation, report: Report) -> AnyClassicSheet:
    """Apply a GM's correction. A maximum that the GM gives is the one in force."""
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
            return _rested(creature, action, situation, report)
        case Correct():
            return _corrected(creature, action, situation, report)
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
    if isinstance(action, RemoveCondition) and names.key(action.name) in map(names.key, (CONCENTRATION, RAGE)):
        return Terms("owner")
    if isinstance(action, AddCondition) and _WITH_LEVEL.fullmatch(action.name.strip()):
        action = action.but(name=EXHAUSTION)
    if isinstance(action, AddCondition | RemoveCondition) and creature.known_as(action.name) in STANCES:
        return stances.terms(action)
    if isinstance(action, Heal) and healing.is_second_wind(action):
        return replace(action.terms(), who="owner")
    return fifth_playing.terms(creature, action)


@fifth_playing.start_turn.register(ClassicSheet)
def start_turn(creature: AnyClassicSheet, situation: Situation, report: Report) -> AnyClassicSheet:
    sheet = fifth_playing.start_turn.standard(creature, situation, report).but(reacted=False)
    if sheet.has(lasting.REGENERATE) and not sheet.dead:
        sheet = dying.raised_to(sheet, sheet.hp + 1, report)
    heroism = named(sheet.conditions, lasting.HEROISM)
    temp_hp = heroism.detail.partition(" ")[0] if heroism else ""
    if temp_hp.isdecimal() and int(temp_hp) > sheet.temp_hp:
        report.confide(f"Heroism: {temp_hp} temporary HP.")
        return gain_temporary(sheet, Roll(int(temp_hp), ""), Report())
    return sheet


@steps.after_any.register(ClassicSheet)
def after_any(
    creature: AnyClassicSheet, before: Sheet, action: Action, situation: Situation, report: Report
) -> AnyClassicSheet:
    assert isinstance(before, type(creature))
    sheet = _paid_for_responses(creature, situation, report) if report.costs else creature
    if not (sheet.conditions or before.conditions):
        return sheet
    if isinstance(action, EndCast):
        sheet = concentration.after_ending(sheet, before, situation, report)
    if sheet.raised_by_spells != before.raised_by_spells:
        sheet = maximum.settled(sheet, sheet.but(conditions=before.conditions), report)
    if report.healed or (sheet.incapacity and sheet.has(RAGE)):
        sheet = _without_what_has_passed(sheet, report)
    if not sheet.sustains:
        return sheet
    if isinstance(action, Rest) and action.length == "long":
        return concentration.ended(sheet)
    damage = report.taken + max(before.temp_hp - sheet.temp_hp, 0) if isinstance(action, _CAN_HURT) else 0
    return concentration.tested(sheet, damage, situation, report)


def _paid_for_responses(creature: AnyClassicSheet, situation: Situation, report: Report) -> AnyClassicSheet:
    sheet = costs.paid(creature, report.costs, report, in_fight=situation.target.in_fight)
    if SHIELD in report.costs and situation.target.in_fight and not sheet.dead:
        return sheet.but(conditions=inflicting(sheet.conditions, lasting.SHIELDED))
    return sheet


def _without_what_has_passed(creature: AnyClassicSheet, report: Report) -> AnyClassicSheet:
    """Drop the conditions that an action has ended indirectly.

    Healing wakes someone who was knocked out, and nobody rages who cannot act.
    """
    held = [one for one in creature.conditions if not (report.healed and one.detail == KNOCKED_OUT)]
    sheet = creature.but(conditions=held)
    return sheet.but(conditions=without(sheet.conditions, RAGE)) if sheet.incapacity else sheet
