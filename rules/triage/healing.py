"""Healing by each of this game's sources. The shared routine rolls it, and the steps here come before and after."""

from rules.core.actions import Heal, Terms, Waits
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import D20Test
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import dying, healing, offering, routine
from rules.fifth.activity import Activity, Aim, Healing, Means
from rules.fifth.features.facts import Facts, name_tag
from rules.fifth.sheet import FifthSheet
from rules.triage import bleed, drips, saves, stress
from rules.triage.actions import Stock
from rules.triage.code import bottom_of_yellow
from rules.triage.sheet import TriageSheet
from rules.triage.sources import ITEMS, MEDICAL, SOURCES, TEMP, Source, source_id
from rules.triage.training import MEDICAL_GEAR, OWN_DRUG

_STOPPING_BLEED = 1_000


def spelt_out(sheet: TriageSheet, action: Heal, helper: Sheet | None = None) -> Heal:
    """The action with its source's whole id. A source is one of this game's, or a feature that heals."""
    features = [*offering.healing_features_of_game(sheet)]
    for one in (sheet, helper):
        features += offering.healing_features(one, ready_only=False) if isinstance(one, FifthSheet) else ()
    return (
        action.but(source=source_id(action.source, dict.fromkeys([*SOURCES, *features]))) if action.source else action
    )


def is_by_a_source(action: Heal, helper: Sheet | None) -> bool:
    """Whether it is by one of this game's sources, and not by a feature of the helper's that has the same name."""
    source = SOURCES.get(action.source or "")
    return source is not None and not (isinstance(helper, FifthSheet) and helper.feature(source.name))


def terms(action: Heal) -> Terms | None:
    """The terms of healing by one of this game's sources, or None if it is by a feature."""
    source = SOURCES.get(action.source or "medical")
    if not source:
        return None
    if source.revives:
        return Terms("anyone", Waits.ALWAYS)
    real_d20 = source.dc is not None and action.roll is not None
    return Terms("anyone", Waits.KEY if real_d20 else Waits.ALL)


def heal(sheet: TriageSheet, actor: TriageSheet, action: Heal, situation: Situation, report: Report) -> TriageSheet:
    id_ = source_id(action.source or "medical")
    source = SOURCES[id_]
    sheet.require_alive()
    _require_fitting_options(source, action, situation.targets.count)
    if source is TEMP:
        return routine.play(Activity(temp_hp=action.amount), sheet, situation, report).sheet
    if source.heals == "stress" and action.amount:
        return _counselled(sheet, action.amount, situation, report)

    if not source.is_open_to(actor.role):
        raise Unable(f"Only a {source.designation} has {source.name}, and {actor.name} is a {actor.role}.")
    used_on_others = sum(earlier.for_actor.used == id_ for earlier in situation.targets.earlier)
    if actor.stock.get(id_) == used_on_others:
        raise Unable(f"{actor.name} has no {source.name} left. Restock with /character stock.")
    sheet = _treated(sheet, source, actor, action, situation, report)
    if source.goes_on and not action.amount:
        sheet = drips.start(sheet, id_, situation, report)
    report.for_actor.used = id_ if source.item else None
    return _after_effects(sheet, source, situation, report)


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
    sheet: TriageSheet, source: Source, medic: TriageSheet, action: Heal, situation: Situation, report: Report
) -> TriageSheet:
    """The patient after one use of a source of healing.

    An item that can restore no HP may still be used to stop Bleed.
    """
    obstacle = _obstacle(sheet, source, action)
    stops_bleed = source.stops_bleed and sheet.bleeding
    if obstacle and not stops_bleed:
        raise Unable(f"{obstacle} Nothing was used up." if source.item else obstacle)
    report.own_roll = _is_rolled_for_each(source, action)
    report.head("is healed" if source is MEDICAL else f"is given {source.name}")
    if stops_bleed:
        report.tell(f"The {bleed.NAMES[sheet.bleed]} stops.")
        sheet = sheet.but(bleed="none")
    if not obstacle:
        sheet = _restored(sheet, source, medic, action, situation, report)
    elif source.heals != "nothing":
        report.confide(obstacle)
    if stops_bleed and not sheet.hp:
        return dying.stabilized(sheet, situation, report)
    return sheet


def _is_rolled_for_each(source: Source, action: Heal) -> bool:
    """Whether each patient has their own check and dice.

    They do with an item or a leader's die, unless an amount is typed.
    """
    return not action.amount and (source.item or bool(source.bigger_die_at))


def _obstacle(sheet: TriageSheet, source: Source, action: Heal) -> str:
    """Why this source can restore no HP now, if it cannot."""
    if source.heals == "nothing" and not action.amount:
        return f"{sheet.name} is not bleeding, and {source.name} only stops Bleed."
    if sheet.code not in source.codes or (source.only_at_zero and sheet.hp):
        return f"{source.name} heals only at {source.where}, and {sheet.name} is {sheet.code.word}."
    if source.item and sheet.hp == sheet.max_hp and not sheet.npc:
        return f"{sheet.name} is unhurt, so {source.name} has nothing to heal."
    return ""


def _restored(
    sheet: TriageSheet, source: Source, medic: TriageSheet, action: Heal, situation: Situation, report: Report
) -> TriageSheet:
    if source.heals == "to_yellow" and not action.amount:
        return healing.regain(sheet, bottom_of_yellow(sheet.max_hp), report, source=source.name)
    if source.heals == "over_time" and not action.amount:
        return sheet
    heals = Healing(
        amount=action.amount or _dice(source, medic),
        natural=source.natural,
        medicine_dc=None if action.amount else source.dc,
        rolled_for_each=_is_rolled_for_each(source, action),
    )
    heals = heals.but(is_given=not action.amount or source.heals == "typed")
    means = Means(frozenset({name_tag(source.name), *([MEDICAL_GEAR] if source.item else [])}))
    activity = Activity(name="" if source is MEDICAL else source.name, healing=heals)
    return routine.play(activity, sheet, situation, report, Aim(real_die=action.roll, means=means)).sheet


def worth(id_: str, medic: TriageSheet, patient: TriageSheet) -> float:
    """Stopping Bleed comes first, and then the hit points to expect. A drug that has a risk is a last resort."""
    source = SOURCES.get(id_)
    if not source:
        return 0
    heals_now = not _obstacle(patient, source, Heal()) and source.heals == "dice"
    amount = _dice(source, medic) if heals_now else None
    expected = (
        sum(term.count * (term.sides + 1) / 2 if term.sides else term.count for term in amount.terms) if amount else 0
    )
    expected = min(expected / (patient.code.divisor if source.natural else 1), patient.max_hp - patient.hp)
    is_risky = bool(source.reminder)
    return _STOPPING_BLEED * (source.stops_bleed and patient.bleeding) + (0 if is_risky else expected)


def _dice(source: Source, medic: TriageSheet) -> Amount:
    count, sides = source.dice
    count += sum(medic.level >= level for level in source.extra_die_at)
    sides += 2 * sum(medic.level >= level for level in source.bigger_die_at)
    bonuses = {"": 0, "WIS": medic.wis_modifier, "CHA": medic.ability_modifier("cha"), "level": medic.level}
    return Amount.of(count, sides, bonuses[source.adds])


def _after_effects(sheet: TriageSheet, source: Source, situation: Situation, report: Report) -> TriageSheet:
    can_knock_out = source.knockout is not None
    if situation.by.id == situation.target.id or not situation.actor:
        situation = situation.with_tags([OWN_DRUG])
    if can_knock_out and (spared_by := _needs_no_save(sheet, situation)):
        report.tell(f"No save is needed ({spared_by}).")
        return sheet
    if can_knock_out and situation.house.knockouts == "roll":
        return saves.or_knocked_out(sheet, source.knockout or report.healed, situation, report)
    if source.reminder:
        report.tell(f"{source.reminder} {saves.KNOCKOUTS_HINT}" if can_knock_out else source.reminder)
    return sheet


def _needs_no_save(sheet: TriageSheet, situation: Situation) -> str:
    modifiers = sheet.modifiers(D20Test.CON_SAVE, Facts(tags=situation.tags))
    return next((modifier.cause for modifier in modifiers if modifier.passes and not modifier.secret), "")


def divided(sheet: TriageSheet, healing: int) -> int:
    return healing // sheet.code.divisor


def division(sheet: TriageSheet, result: int) -> str:
    code = sheet.code
    return f" ÷ {code.divisor} at {code.word} = {result}" if code.divisor > 1 else ""


def _counselled(sheet: TriageSheet, amount: Amount, situation: Situation, report: Report) -> TriageSheet:
    roll = amount.roll(situation.dice, "healing")
    if not (sheet.stress or sheet.shaken or situation.target.secret):
        raise Unable(f"{sheet.name} has no stress to heal.")
    report.head(f"is counselled for {min(roll.total, sheet.stress)}", f"is counselled for {roll.total}")
    report.show(roll.text, dice=bool(amount.dice))
    return stress.eased(sheet, roll.total, report)


def restock(sheet: TriageSheet, action: Stock, report: Report) -> TriageSheet:
    id_ = source_id(action.item, ITEMS)
    report.head(f"carries {action.count} × {ITEMS[id_].name}", "is restocked")
    return sheet.but(stock={**sheet.stock, id_: action.count})
