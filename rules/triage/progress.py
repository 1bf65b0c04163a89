"""Maximum HP and levels."""

from collections.abc import Collection

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import real_face
from rules.core.situation import Situation
from rules.core.wording import plus, series
from rules.fifth.abilities import TOP_LEVEL, modifier
from rules.fifth.actions import LevelUp
from rules.triage.sheet import HIT_DIE, TriageSheet
from rules.triage.training import DESIGNATED_AT

BASE_HP = 10
AVERAGE = 6  # A player may take this in place of rolling the Hit Die.


def gain(face: int, con: int) -> int:
    """The HP that a level adds, given the Hit Die's face and the CON score."""
    return max(face + modifier(con), 1)


def level_up(sheet: TriageSheet, action: LevelUp, situation: Situation, report: Report) -> TriageSheet:
    sheet.require_alive()
    if sheet.hostile:
        raise Refused(f"{sheet.name} is a hostile and has no levels. Change the maximum with /gm set.")
    if action.in_class:
        raise Refused(f"{sheet.name} plays {sheet.game}, which has no class to pick. Leave it out.")
    if sheet.level == TOP_LEVEL:
        raise Refused(f"{sheet.name} is at level {TOP_LEVEL}, the highest.")
    face, die = _hit_die(action, situation)
    added = min(gain(face, sheet.con), limits.NUMBER - sheet.max_hp)
    minimum = " (a level adds at least 1)" if face + sheet.con_modifier < 1 else ""
    report.head(f"reaches level {sheet.level + 1}")
    report.show(f"{die} ({face}){plus(sheet.con_modifier)} = {added} more HP{minimum}", dice=True)
    after = sheet.but(
        level=sheet.level + 1,
        hit_dice=sheet.hit_dice + 1,
        max_hp=sheet.max_hp + added,
        hp=sheet.hp + added if sheet.hp else 0,
    )
    if after.role == "Recruit" and after.level >= DESIGNATED_AT:
        report.confide("Choose a designation with /character edit field:designation.")
    if after.proficiency > sheet.proficiency:
        news = f"Proficiency rises to +{after.proficiency}."
        if typed := _typed_bonuses(after):
            news += f" These were typed, and may need raising: {series(typed)}."
        report.confide(news)
    return after.with_class_counters(sheet)


def as_stated(new: TriageSheet, old: TriageSheet, unstated: Collection[str]) -> TriageSheet:
    """A newer copy of a sheet, with the old level if it states none. With no maximum, new levels add the average."""
    level = old.level if "level" in unstated else new.level
    con = old.con if "con" in unstated else new.con
    by_average = min(max(old.max_hp + (level - old.level) * gain(AVERAGE, con), 1), limits.NUMBER)
    maximum = by_average if "max_hp" in unstated else new.max_hp
    return new.but(level=level, hit_dice=level, max_hp=maximum, hp=min(new.hp, maximum))


def _hit_die(action: LevelUp, situation: Situation) -> tuple[int, str]:
    """The face, and the card's word for where it came from."""
    if action.average and action.roll is not None:
        raise Refused("Take the average or give a roll, not both.")
    if action.average:
        return AVERAGE, "average"
    if action.roll is not None:
        return real_face(action.roll, HIT_DIE), "real die"
    return situation.own_dice.die("level", HIT_DIE), f"d{HIT_DIE}"


def _typed_bonuses(sheet: TriageSheet) -> list[str]:
    """The bonuses that a player gave as plain numbers. They may include proficiency, but do not rise with it."""
    fields = ("medicine", "con_save", "dex_save", "wis_save")
    typed = [name for name in fields if getattr(sheet, name) is not None]
    for weapon in sheet.weapons:
        if weapon.to_hit is not None and not weapon.blast:
            typed.append(f"{weapon.name}'s to_hit (/weapon edit)")
    return typed
