"""Giving a target one of an activity's conditions."""

import math

from rules.core import limits
from rules.core.conditions import GRAPPLED, RESTRAINED, Condition
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import saves, variants
from rules.fifth.activity import Infliction
from rules.fifth.features.facts import threat_tags
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


def inflict(
    infliction: Infliction, target: AnyFifthSheet, situation: Situation, report: Report, *, taken: int = 0
) -> AnyFifthSheet:
    """Give a condition, unless the target passes its own save. `taken` is the damage that came with it."""
    if target.is_immune_to(infliction.name):
        report.confide(f"Immune to being {infliction.name}.")
        return target
    if len(target.conditions) >= 2 * limits.CONDITIONS:
        report.tell(f"{target.name} has too many conditions for {infliction.name} to be tracked.")
        return target
    if not infliction.save:
        condition = _condition(infliction, target, situation)
        if not infliction.is_in_heading:
            report.tell(f"{target.name} is {target.predicate(str(condition))}.")
        return variants.afflicted(target, condition, report)

    dc = infliction.dc or taken
    if not dc:
        return target
    throw = saves.rolled(target, infliction.save, dc, situation.with_tags(threat_tags(infliction.name)), report)
    if throw.passes(dc):
        saves.tell(infliction.save, throw, dc, f"passed, not {infliction.name}", report)
        return target
    condition = _condition(infliction, target, situation)
    if infliction.rounds_die:
        lasting = f"{condition.name} for 1d{infliction.rounds_die} ({condition.rounds}) rounds"
    elif condition.rounds or condition.ends:
        lasting = str(condition)
    else:
        lasting = f"{condition.name} until removed"
    saves.tell(infliction.save, throw, dc, f"failed, {lasting}", report)
    return variants.afflicted(target, condition, report)


def with_snare_linked(inflictions: tuple[Infliction, ...]) -> list[Infliction]:
    """Tie a Blinded that has no end to a Restrained that has none, so that they end together.

    Someone who is swallowed is Blinded for as long as they are Restrained, and a stat block gives neither an end.
    """
    endless = [one for one in inflictions if one.length == math.inf and not (one.ends or one.cast or one.goes_with)]
    if all(one.name != RESTRAINED for one in endless):
        return list(inflictions)
    return [one.but(goes_with=RESTRAINED) if one in endless and one.name == "Blinded" else one for one in inflictions]


def _condition(infliction: Infliction, target: FifthSheet, situation: Situation) -> Condition:
    condition = Condition.model_validate({name: getattr(infliction, name) for name in Condition.model_fields})
    if infliction.rounds_die:
        condition = condition.but(rounds=situation.own_dice.die("rounds", infliction.rounds_die))
    if infliction.minutes_die:
        condition = condition.but(minutes=situation.own_dice.die("minutes", infliction.minutes_die))
    if condition.name != GRAPPLED and target.rules_of(condition).has_source:
        condition = condition.but(is_personal=True)
    ends = condition.ends
    if not ends:
        is_kept_up = condition.cast or condition.is_personal or condition.is_tied or condition.name == RESTRAINED
        return condition.but(source=situation.by.id) if is_kept_up else condition
    turn_has_begun = situation.by.own_turn if ends.of == "source" else situation.target.own_turn
    if infliction.this_turn:
        # A reaction or a legendary action comes in someone else's turn.
        ends = ends.but(with_this_turn=True, of=ends.of if turn_has_begun else "anyone")
    elif turn_has_begun and ends.at == "end" and not ends.save:
        ends = ends.but(after_this_turn=True)
    return condition.but(ends=ends, source=situation.by.id)
