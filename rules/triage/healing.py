"""Healing by each of this game's sources. The shared routine rolls it, and the steps here come before and after."""

from rules.core.actions import Heal, Terms, Waits, Who
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.fifth import dying, healing, routine
from rules.fifth.activity import Activity, Aim, Healing
from rules.triage import bleed, drips, saves, stress
from rules.triage.actions import Stock
from rules.triage.code import bottom_of_yellow
from rules.triage.sheet import TriageSheet
from rules.triage.sources import ITEMS, LEADERS_ONLY, MEDICAL, SECOND_WIND, SOURCES, TEMP, Source, source_id


def terms(action: Heal) -> Terms:
    source = SOURCES[source_id(action.source or "medical")]
    who: Who = "owner" if source is SECOND_WIND else "anyone"
    if source.revives:
        return Terms(who, Waits.ALWAYS)
    real_d20 = source.dc is not None and action.roll is not None
    return Terms(who, Waits.KEY if real_d20 else Waits.ALL)


def heal(casualty: TriageSheet, actor: TriageSheet, action: Heal, situation: Situation, report: Report) -> TriageSheet:
    id_ = source_id(action.source or "medical")
    source = SOURCES[id_]
    casualty.require_alive()
    _require_fitting_options(source, action, situation.targets.count)
    if source is SECOND_WIND:
        return _second_wind(casualty, action, situation, report)
    if source is TEMP:
        return routine.play(Activity(temp_hp=action.amount), casualty, situation, report).sheet
    if source.heals == "stress" and action.amount:
        return _counselled(casualty, action.amount, situation, report)

    if id_ in LEADERS_ONLY and actor.role not in (None, "Unit Leader"):
        raise Unable(f"Only a Unit Leader has {source.name}, and {actor.name} is a {actor.role}.")
    used_on_others = sum(earlier.for_actor.used == id_ for earlier in situation.targets.earlier)
    if actor.stock.get(id_) == used_on_others:
        raise Unable(f"{actor.name} has no {source.name} left. Restock with /character stock.")
    casualty = _treated(casualty, source, actor, action, situation, report)
    if source.goes_on and not action.amount:
        casualty = drips.start(casualty, id_, situation, report)
    report.for_actor.used = id_ if source.item else None
    return _after_effects(casualty, source, situation, report)


def _require_fitting_options(source: Source, action: Heal, targets: int) -> None:
    if action.cures and (targets == 1 or not action.amount):
        raise Unable("Modern Warfare 5E has no Lasting Wounds to cure. Leave out cures.")
    if source.heals in ("typed", "stress") and not action.amount:
        raise Refused(f"{source.name} needs an amount, like 7 or 2d6+3. Give one, or pick another source.")
    if action.roll is None:
        return
    if action.amount:
        raise Refused("An amount replaces the check and the dice. Give amount or roll, not both.")
    if source.item and targets > 1:
        raise Refused("Each patient has a roll of their own. Name just one target, or leave out roll.")
    count, _ = source.dice
    if not source.dc and count != 1:
        raise Refused(f"{source.name} has no check or single die to roll. Give real dice as their total, in amount.")


def _treated(
    casualty: TriageSheet, source: Source, medic: TriageSheet, action: Heal, situation: Situation, report: Report
) -> TriageSheet:
    """The patient after one use of a source of healing.

    An item that can restore no HP may still be used to stop Bleed.
    """
    obstacle = _obstacle(casualty, source, action)
    stops_bleed = source.stops_bleed and casualty.bleeding
    if obstacle and not stops_bleed:
        raise Unable(f"{obstacle} Nothing was used up." if source.item else obstacle)
    report.own_roll = _is_rolled_for_each(source, action)
    report.head("is healed" if source is MEDICAL else f"is given {source.name}")
    if stops_bleed:
        report.tell(f"The {bleed.NAMES[casualty.bleed]} stops.")
        casualty = casualty.but(bleed="none")
    if not obstacle:
        casualty = _restored(casualty, source, medic, action, situation, report)
    elif source.heals != "nothing":
        report.confide(obstacle)
    if stops_bleed and not casualty.hp:
        return dying.stabilized(casualty, situation, report)
    return casualty


def _is_rolled_for_each(source: Source, action: Heal) -> bool:
    """Whether each patient has their own check and dice.

    They do with an item or a Rally, unless an amount is typed.
    """
    return not action.amount and (source.item or bool(source.bigger_die_at))


def _obstacle(casualty: TriageSheet, source: Source, action: Heal) -> str:
    """Why this source can restore no HP now, if it cannot."""
    if source.heals == "nothing" and not action.amount:
        return f"{casualty.name} is not bleeding, and {source.name} only stops Bleed."
    if casualty.code not in source.codes or (source.only_at_zero and casualty.hp):
        return f"{source.name} heals only at {source.where}, and {casualty.name} is {casualty.code.word}."
    would_be_wasted = source.item or source is SECOND_WIND
    if would_be_wasted and casualty.hp == casualty.max_hp and not casualty.npc:
        return f"{casualty.name} is unhurt, so {source.name} has nothing to heal."
    return ""


def _restored(
    casualty: TriageSheet, source: Source, medic: TriageSheet, action: Heal, situation: Situation, report: Report
) -> TriageSheet:
    if source.heals == "to_yellow" and not action.amount:
        return healing.regain(casualty, bottom_of_yellow(casualty.max_hp), report, source=source.name)
    if source.heals == "over_time" and not action.amount:
        return casualty
    in_full = source is SECOND_WIND and situation.house.second_wind == "full"
    heals = Healing(
        amount=action.amount or _dice(source, medic),
        natural=source.natural and not in_full,
        medicine_dc=None if action.amount else source.dc,
        rolled_for_each=_is_rolled_for_each(source, action) or (source is SECOND_WIND and not action.amount),
    )
    activity = Activity(name="" if source is MEDICAL else source.name, healing=heals)
    return routine.play(activity, casualty, situation, report, Aim(real_die=action.roll)).sheet


def _dice(source: Source, medic: TriageSheet) -> Amount:
    count, sides = source.dice
    count += sum(medic.level >= level for level in source.extra_die_at)
    sides += 2 * sum(medic.level >= level for level in source.bigger_die_at)
    bonuses = {"": 0, "WIS": medic.wis_modifier, "CHA": medic.ability_modifier("cha"), "level": medic.level}
    return Amount.of(count, sides, bonuses[source.adds])


def _after_effects(casualty: TriageSheet, source: Source, situation: Situation, report: Report) -> TriageSheet:
    can_knock_out = source.knockout is not None
    if can_knock_out and situation.house.knockouts == "roll":
        return saves.or_knocked_out(casualty, source.knockout or report.healed, situation, report)
    if source.reminder:
        report.tell(f"{source.reminder} {saves.KNOCKOUTS_HINT}" if can_knock_out else source.reminder)
    return casualty


def divided(casualty: TriageSheet, healing: int) -> int:
    return healing // casualty.code.divisor


def division(casualty: TriageSheet, result: int) -> str:
    code = casualty.code
    return f" ÷ {code.divisor} at {code.word} = {result}" if code.divisor > 1 else ""


def _second_wind(casualty: TriageSheet, action: Heal, situation: Situation, report: Report) -> TriageSheet:
    if casualty.second_wind_used:
        raise Unable(f"{casualty.name} has used Second Wind. It returns with a short or long rest.")
    if obstacle := _obstacle(casualty, SECOND_WIND, action):
        raise Unable(obstacle)
    report.head(f"takes a {SECOND_WIND.name}")
    return _restored(casualty, SECOND_WIND, casualty, action, situation, report).but(second_wind_used=True)


def _counselled(casualty: TriageSheet, amount: Amount, situation: Situation, report: Report) -> TriageSheet:
    roll = amount.roll(situation.dice, "healing")
    if not (casualty.stress or casualty.shaken or situation.target.secret):
        raise Unable(f"{casualty.name} has no stress to heal.")
    report.head(f"is counselled for {min(roll.total, casualty.stress)}", f"is counselled for {roll.total}")
    report.show(roll.text, dice=bool(amount.dice))
    return stress.eased(casualty, roll.total, report)


def restock(casualty: TriageSheet, action: Stock, report: Report) -> TriageSheet:
    id_ = source_id(action.item, ITEMS)
    report.head(f"carries {action.count} × {ITEMS[id_].name}", "is restocked")
    return casualty.but(stock={**casualty.stock, id_: action.count})
