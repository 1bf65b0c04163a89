"""Rests, and the Hit Dice that are spent in them."""

from rules.core import playing
from rules.core.actions import Rest
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.dice import real_face
from rules.core.situation import Situation
from rules.core.status import Answer, Owed
from rules.core.wording import counted, plus
from rules.fifth import dying, variants
from rules.fifth.conditions import UNCONSCIOUS
from rules.fifth.features import marks, standing
from rules.fifth.notation.words import Deed
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


def rest(sheet: AnyFifthSheet, action: Rest, situation: Situation, report: Report) -> AnyFifthSheet:
    sheet = playing.begin_rest(sheet, action, situation, report)
    if sheet.state == "dying":
        raise Unable(f"{sheet.name} is dying and cannot rest. Use /stabilize or /heal first.")
    variants.require_able_to_rest(sheet)
    if cause := standing.forbidding(Deed.REST, sheet):
        what = f"is {sheet.predicate(cause.name)} and" if cause.is_condition else "has a feature by which they"
        raise Unable(f"{sheet.name} {what} cannot rest. End that first.")
    if sheet.has(UNCONSCIOUS):
        report.tell("No longer knocked out.")
    sheet = variants.before_rest(dying.woken(sheet).but(resting=False), situation, report)

    if action.length == "long":
        sheet = _long(sheet, situation, report)
    elif sheet.state == "stable":
        sheet = _sleep(sheet, action.hours, report)
    if action.length == "short":
        sheet = _short(sheet, action, situation, report)
    return variants.after_rest(sheet, action, situation, report)


def _sleep(sheet: AnyFifthSheet, hours: int, report: Report) -> AnyFifthSheet:
    report.surprise = True
    if hours >= sheet.wakes_in:
        return dying.raised_to(sheet, 1, report)
    report.tell("Still unconscious.")
    report.whisper(f"Wakes in {counted(sheet.wakes_in - hours, 'hour')}.")
    return sheet.but(wakes_in=sheet.wakes_in - hours)


def _short(sheet: AnyFifthSheet, action: Rest, situation: Situation, report: Report) -> AnyFifthSheet:
    if action.hit_dice > sheet.hit_dice and situation.targets.count == 1:
        raise Refused(f"{sheet.name} has {_hit_dice(sheet.hit_dice)} left, not {action.hit_dice}. Ask for fewer.")
    real_faces = [real_face(face, sheet.hit_die) for face in action.rolls]
    for spent in range(action.hit_dice):
        if obstacle := _obstacle_in_rest(sheet):
            report.confide(f"{_hit_dice(action.hit_dice - spent)} not spent: {obstacle}.")
            break
        if spent < len(real_faces):
            sheet = _spend(sheet, real_face(real_faces[spent], sheet.hit_die), "real die", report)
        else:
            face = situation.own_dice.die(f"hit die {spent}", sheet.hit_die)
            sheet = _spend(sheet, face, f"d{sheet.hit_die}", report)
    if not (action.hit_dice or action.called_by_gm or _obstacle_in_rest(sheet)):
        report.confide("This heals nothing. To spend Hit Dice, give hit_dice.")
    back = marks.ended_by_rest(sheet.used, "short")
    for mark in back:
        report.confide(f"{marks.what_of(mark)} is back.")
    report.asks = action.called_by_gm and not sheet.npc
    return sheet.but(resting=report.asks, used=[mark for mark in sheet.used if mark not in back])


def _obstacle_in_rest(sheet: FifthSheet) -> str:
    if sheet.incapacity and not sheet.hit_die_obstacle:
        return f"they are {sheet.incapacity}"
    return sheet.hit_die_obstacle


def _long(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    hp = sheet.hp + variants.long_rest_healing(sheet, situation.house, report)
    sheet = dying.raised_to(sheet, max(hp, 1), report)
    hit_dice = min(sheet.hit_dice_from_long_rest, sheet.level - sheet.hit_dice)
    exhaustion = max(sheet.exhaustion - 1, 0)

    changes = []
    if report.healed:
        changes.append(f"+{report.healed} HP")
    if hit_dice:
        changes.append(f"+{_hit_dice(hit_dice)}")
    changes += [f"{marks.what_of(mark)} is back" for mark in marks.ended_by_rest(sheet.used, "long")]
    if sheet.exhaustion:
        changes.append(f"standing exhaustion falls to {exhaustion}")
    if sheet.temp_hp:
        changes.append("temporary HP end")
    if changes:
        report.confide(" · ".join(changes))
    return sheet.but(hit_dice=sheet.hit_dice + hit_dice, exhaustion=exhaustion, temp_hp=0, used=())


def spend_offered_die(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    if not sheet.resting:
        raise Unable(f"That rest is over for {sheet.name}. Take another with /rest short.")
    if sheet.hit_die_obstacle:
        raise Unable(f"{sheet.name} cannot spend a Hit Die: {sheet.hit_die_obstacle}.")
    after = _spend(sheet, situation.own_dice.die("hit die", sheet.hit_die), f"d{sheet.hit_die}", report)
    report.head(f"regains {report.healed} HP (Hit Die)", "spends a Hit Die")
    report.confide(_outlook(after))
    if not after.hit_die_obstacle:
        report.again = Answer(id="hit-die", label="Spend another")
    return after


def _spend(sheet: AnyFifthSheet, face: int, die: str, report: Report) -> AnyFifthSheet:
    bonus = sheet.ability_modifier("con")
    rolled = max(face + bonus, sheet.least_from_hit_die)
    gain = variants.natural_healing(sheet, rolled)
    missing = sheet.max_hp - sheet.hp
    capped = f", capped at the maximum: {missing} HP" if gain.size > missing else ""
    report.confide(f"Hit Die: {die} ({face}){plus(bonus)} = {rolled}{gain.working}{capped}")
    return dying.raised_to(sheet, sheet.hp + gain.size, report).but(hit_dice=sheet.hit_dice - 1)


def _hit_dice(count: int) -> str:
    return counted(count, "Hit Die", "Hit Dice")


def _outlook(sheet: FifthSheet) -> str:
    if sheet.hit_die_obstacle:
        return f"No more Hit Dice for now: {sheet.hit_die_obstacle}."
    heals = f"d{sheet.hit_die}{plus(sheet.ability_modifier('con'))}{sheet.natural_healing_note}"
    return f"{_hit_dice(sheet.hit_dice)} left. The next heals {heals}."


def hit_die_offered(sheet: FifthSheet) -> Owed:
    return Owed(
        kind="hit_die",
        title="Hit Dice",
        lines=(_outlook(sheet),),
        count=0 if sheet.hit_die_obstacle else sheet.hit_dice,
        optional=True,
        buttons=(Answer(id="hit-die", label="Spend a Hit Die"),),
    )
