from dataclasses import replace

from rules import limits
from rules.actions import Heal, Terms, Waits
from rules.amount import Amount
from rules.dice import Roll, real_face
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.sheet import Situation
from rules.triage import bleed, drips, dying, saves, stress
from rules.triage.actions import Stock
from rules.triage.code import bottom_of_yellow
from rules.triage.sources import ITEMS, MEDICAL, SECOND_WIND, SOURCES, TEMP, Source, source_id
from rules.triage.vitals import Vitals, modifier
from rules.wording import plus


def terms(action: Heal) -> Terms:
    source = SOURCES[source_id(action.source or "medical")]
    typed_d20 = source.dc is not None and action.roll is not None
    waits = Waits.ALWAYS if source.revives else Waits.KEY if typed_d20 else Waits.ALL
    return Terms("owner" if source is SECOND_WIND else "anyone", waits)


def heal(casualty: Vitals, helper: Vitals, action: Heal, scene: Situation, report: Report) -> Vitals:
    id_ = source_id(action.source or "medical")
    source = SOURCES[id_]
    casualty.require_alive()
    _require_fitting_options(source, action, scene)
    if source is SECOND_WIND:
        return _second_wind(casualty, action, scene, report)
    if source is TEMP:
        return _temporary(casualty, _rolled(source, helper, action, scene), report)
    if source.heals == "stress":
        return _counselled(casualty, _rolled(source, helper, action, scene), scene, report)
    # Each patient of an item or a Rally has their own check and dice.
    report.own_roll = not action.amount and (source.item or bool(source.bigger_die_at))
    scene = (
        scene
        if report.own_roll
        else Situation(
            scene.dice, scene.own_dice, scene.house, scene.actor, scene.target, replace(scene.targets, place=0)
        )
    )
    if helper.stock.get(id_) == sum(earlier.used == id_ for earlier in scene.targets.earlier):
        raise Unable(f"{helper.name} has no {source.name} left. Restock with /character stock.")
    obstacle = _obstacle(casualty, source, action)
    stops_bleed = source.stops_bleed and casualty.bleeding
    if obstacle and not stops_bleed:
        raise Unable(obstacle + (" Nothing was used up." if source.item else ""))
    report.head("is healed" if source is MEDICAL else f"is given {source.name}")
    if stops_bleed:
        report.tell(f"The {bleed.NAMES[casualty.bleed]} stops.")
        casualty = casualty.but(bleed="none")
    if not obstacle:
        casualty = _attempt(casualty, source, helper, action, scene, report)
    elif source.heals != "nothing":
        report.confide(obstacle)
    if stops_bleed and not casualty.hp:
        casualty = dying.stabilized(casualty, scene, report)
    if source.goes_on and not action.amount:
        casualty = drips.start(casualty, id_, scene, report)
    if source.knockout is not None and scene.house.knockouts == "roll":
        casualty = saves.or_knocked_out(casualty, source.knockout or report.healed, scene, report)
    elif source.reminder:
        report.tell(source.reminder + ("" if source.knockout is None else f" {saves.KNOCKOUTS_HINT}"))
    report.used = id_ if source.item else None
    return casualty


def _require_fitting_options(source: Source, action: Heal, scene: Situation) -> None:
    if action.cures and (scene.targets.count == 1 or not action.amount):
        raise Unable("Modern Warfare 5E has no Lasting Wounds to cure. Leave out cures.")
    if source.heals in ("typed", "stress") and not action.amount:
        raise Refused(f"{source.name} needs an amount, like 7 or 2d6+3. Give one, or pick another source.")
    if action.roll is not None and action.amount:
        raise Refused("An amount replaces the check and the dice. Give amount or roll, not both.")
    if action.roll is not None and source.item and scene.targets.count > 1:
        raise Refused("Each patient has a roll of their own. Name just one target, or leave out roll.")
    if action.roll is not None and not source.dc and source.dice[0] != 1:
        raise Refused(f"{source.name} has no check or single die to roll. Give real dice as their total, in amount.")


def _obstacle(casualty: Vitals, source: Source, action: Heal) -> str:
    """Why this source can restore no HP now, if it cannot."""
    if source.heals == "nothing" and not action.amount:
        return f"{casualty.name} is not bleeding, and {source.name} only stops Bleed."
    if casualty.code not in source.codes or (source.only_at_zero and casualty.hp):
        return f"{source.name} heals only at {source.where}, and {casualty.name} is {casualty.code.word}."
    if casualty.hp == casualty.max_hp and not casualty.npc and (source.item or source is SECOND_WIND):
        return f"{casualty.name} is unhurt, so {source.name} has nothing to heal."
    return ""


def _attempt(
    casualty: Vitals, source: Source, helper: Vitals, action: Heal, scene: Situation, report: Report
) -> Vitals:
    if source.dc and not action.amount:
        check = dying.medicine_check(helper, action.roll, source.dc, scene)
        report.roll = f"{check.text}\n"
        if check.total < source.dc:
            report.roll += "The check fails, so it heals nothing."
            return casualty
    if source.heals == "to_yellow" and not action.amount:
        return _gaining(casualty, source, bottom_of_yellow(casualty.max_hp), report)
    if source.heals == "over_time" and not action.amount:
        return casualty
    roll = _rolled(source, helper, action, scene)
    report.roll += roll.text
    report.basis = str(roll.total)
    report.veiled += f" for {roll.total}"
    gain = roll.total
    if source.natural and not (source is SECOND_WIND and scene.house.second_wind == "full"):
        gain = divided(casualty, gain)
        report.working = division(casualty, gain)
    return _gaining(casualty, source, gain, report)


def _gaining(casualty: Vitals, source: Source, gain: int, report: Report) -> Vitals:
    after = dying.raised_to(casualty, casualty.hp + gain, report)
    if report.healed < gain:
        report.working += ", capped at the maximum"
    report.headline = f"regains {report.healed} HP" + ("" if source is MEDICAL else f" ({source.name})")
    return after


def _rolled(source: Source, helper: Vitals, action: Heal, scene: Situation) -> Roll:
    if action.amount:
        return action.amount.roll(scene.dice, "healing")
    count, sides = source.dice
    bonus = {"": 0, "WIS": helper.wis_modifier, "CHA": modifier(helper.cha or 10), "level": helper.level}[source.adds]
    sides += 2 * sum(helper.level >= level for level in source.bigger_die_at)
    if action.roll is not None and not source.dc:
        total = real_face(action.roll, sides) + bonus
        return Roll(total, f"real die ({action.roll}){plus(bonus)} = {total}")
    count += sum(helper.level >= level for level in source.extra_die_at)
    return Amount.of(count, sides, bonus).roll(scene.dice_for_target, "healing")


def divided(casualty: Vitals, healing: int) -> int:
    return healing // casualty.code.divisor


def division(casualty: Vitals, result: int) -> str:
    code = casualty.code
    return f" ÷ {code.divisor} at {code.word} = {result}" if code.divisor > 1 else ""


def _second_wind(casualty: Vitals, action: Heal, scene: Situation, report: Report) -> Vitals:
    if casualty.second_wind_used:
        raise Unable(f"{casualty.name} has used Second Wind. It returns with a short or long rest.")
    if obstacle := _obstacle(casualty, SECOND_WIND, action):
        raise Unable(obstacle)
    report.head(f"takes a {SECOND_WIND.name}")
    return _attempt(casualty, SECOND_WIND, casualty, action, scene, report).but(second_wind_used=True)


def _counselled(casualty: Vitals, roll: Roll, scene: Situation, report: Report) -> Vitals:
    if not (casualty.stress or casualty.shaken or scene.target.secret):
        raise Unable(f"{casualty.name} has no stress to heal.")
    report.head(f"is counselled for {min(roll.total, casualty.stress)}", f"is counselled for {roll.total}")
    report.roll = roll.text
    return stress.eased(casualty, roll.total, report)


def _temporary(casualty: Vitals, roll: Roll, report: Report) -> Vitals:
    if casualty.state != "conscious":
        raise Unable(f"{casualty.name} is unconscious and cannot gain temporary HP. Heal them first.")
    temp_hp = min(max(casualty.temp_hp, roll.total), limits.NUMBER)
    report.head(f"has {temp_hp} temporary HP", f"is offered {roll.total} temporary HP")
    report.roll = roll.text
    if casualty.temp_hp:
        report.confide(f"Temporary HP do not add up: the higher of {casualty.temp_hp} and {roll.total} stands.")
    return casualty.but(temp_hp=temp_hp)


def restock(casualty: Vitals, action: Stock, report: Report) -> Vitals:
    id_ = source_id(action.item, ITEMS)
    report.head(f"carries {action.count} × {ITEMS[id_].name}", "is restocked")
    return casualty.but(stock={**casualty.stock, id_: action.count})
