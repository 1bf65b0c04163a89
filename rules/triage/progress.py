"""Maximum HP and levels."""

from rules import limits
from rules.dice import real_face
from rules.fifth.abilities import TOP_LEVEL, modifier
from rules.refusal import Refused
from rules.report import Report
from rules.sheet import Situation
from rules.triage.actions import LevelUp
from rules.triage.vitals import HIT_DIE, Vitals
from rules.wording import plus, series

__all__ = ["HIT_DIE", "TOP_LEVEL", "modifier"]

BASE_HP = 10
AVERAGE = 6


def gain(face: int, con: int) -> int:
    return max(face + modifier(con), 1)


def level_up(casualty: Vitals, action: LevelUp, scene: Situation, report: Report) -> Vitals:
    casualty.require_alive()
    if casualty.hostile:
        raise Refused(f"{casualty.name} is a hostile and has no levels. Change the maximum with /gm set.")
    if casualty.level == TOP_LEVEL:
        raise Refused(f"{casualty.name} is at level {TOP_LEVEL}, the highest.")
    if action.average and action.roll is not None:
        raise Refused("Take the average or give a roll, not both.")
    if action.average:
        face, die = AVERAGE, "average"
    elif action.roll is not None:
        face, die = real_face(action.roll, HIT_DIE), "real die"
    else:
        face, die = scene.own_dice.die("level", HIT_DIE), f"d{HIT_DIE}"
    added = min(gain(face, casualty.con), limits.NUMBER - casualty.max_hp)
    floor = " (a level adds at least 1)" if face + casualty.con_modifier < 1 else ""
    report.head(f"reaches level {casualty.level + 1}")
    report.show(f"{die} ({face}){plus(casualty.con_modifier)} = {added} more HP{floor}", dice=True)
    after = casualty.but(
        level=casualty.level + 1,
        hit_dice=casualty.hit_dice + 1,
        max_hp=casualty.max_hp + added,
        hp=casualty.hp + added if casualty.hp else 0,
    )
    if after.proficiency > casualty.proficiency:
        typed = _typed_bonuses(after)
        stale = f" These were typed, and may need raising: {series(typed)}." if typed else ""
        report.confide(f"Proficiency rises to +{after.proficiency}.{stale}")
    return after


def _typed_bonuses(casualty: Vitals) -> list[str]:
    """These do not follow the proficiency bonus, although they may include it."""
    fields = ("medicine", "con_save", "dex_save", "wis_save")
    typed = [name for name in fields if getattr(casualty, name) is not None]
    for weapon in casualty.weapons:
        if weapon.to_hit is not None and not weapon.blast:
            typed.append(f"{weapon.name}'s to_hit")
    return typed
