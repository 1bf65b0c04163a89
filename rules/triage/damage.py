from __future__ import annotations

from typing import TYPE_CHECKING

from rules import conditions
from rules.actions import Damage
from rules.conditions import Condition
from rules.refusal import Refused
from rules.report import Report
from rules.sheet import Scene, roll_damage
from rules.triage import bleed, dying
from rules.triage.code import ORANGE, RED, SAVES_SUFFER_AT

if TYPE_CHECKING:
    from rules.triage.casualty import Casualty

BLEEDING_TYPES = ("piercing", "slashing")
BLEEDING_CODES = (ORANGE, RED)
TIMED = {
    "cold": "Slowed",
    "electrical": "Paralyzed",
    "flash": "Blinded",
    "sound": "Deafened",
    "stun": "Stunned",
}
TIMED_DIE = 4
LASTING = {"poison": "Poisoned", "radiation": "Poisoned"}
REMINDERS = {"fire": "Fire ignites what can burn.", "force": "Force also counts as subdual damage."}
NEVER_HP = ("stress", "subdual")


def take(casualty: Casualty, hit: Damage, scene: Scene, report: Report) -> Casualty:
    type_ = hit.amount.type
    if type_ in NEVER_HP:
        raise Refused(f"{type_.capitalize()} damage never touches HP. Track it with /condition add.")
    casualty.require_alive()
    through = _reduced(casualty, roll_damage(hit, scene, report, crit=hit.crit), type_, report)
    absorbed = min(through, casualty.temp_hp)
    if absorbed:
        report.working += f" − {absorbed} temporary HP = {through - absorbed}"
    taken = report.taken = through - absorbed
    report.headline = f"takes {taken} {type_ or 'damage'}" if taken else "takes no damage"
    after = casualty.but(temp_hp=casualty.temp_hp - absorbed, resting=casualty.resting and not through)
    # For an enemy it is there either way, or it would tell players whether the hit beat its DR.
    if type_ in REMINDERS and not taken and casualty.hidden:
        report.tell(REMINDERS[type_])
    if not taken:
        return after
    after = _wounded(after, taken, hit, report)
    if after.dead or not type_:
        return after
    if type_ in BLEEDING_TYPES and casualty.code in BLEEDING_CODES:
        return bleed.risk(after, scene, report)
    if type_ in TIMED or type_ in LASTING:
        return _saving(after, type_, taken, scene, report)
    if type_ in REMINDERS:
        report.tell(REMINDERS[type_])
    return after


def _reduced(casualty: Casualty, damage: int, type_: str | None, report: Report) -> int:
    if casualty.dr:
        damage = max(damage - casualty.dr, 0)
        report.working += f" − {casualty.dr} DR = {damage}"
    if type_ in casualty.resist:
        damage //= 2
        report.working += f" ÷ 2 resisted = {damage}"
    return damage


def _wounded(casualty: Casualty, taken: int, hit: Damage, report: Report) -> Casualty:
    if taken < casualty.hp:
        return casualty.but(hp=casualty.hp - taken)
    if not casualty.death_saves:
        return dying.killed(casualty, report)
    if taken - casualty.hp >= casualty.max_hp:
        report.confide(f"{taken - casualty.hp} damage past 0 HP reaches the maximum, and kills outright.")
        return dying.killed(casualty, report)
    if casualty.hp:
        return dying.downed(casualty, report)
    if casualty.state == "stable":
        report.tell("No longer stable.")
    why = "A critical hit" if hit.crit else "A hit from within 5 ft" if hit.close else ""
    report.tell(f"{why} at 0 HP costs two failures." if why else "A hit at 0 HP costs a failure.")
    return dying.failing(casualty.but(state="dying", wakes_in=0), 2 if why else 1, report)


def _saving(casualty: Casualty, type_: str, dc: int, scene: Scene, report: Report) -> Casualty:
    disadvantage = casualty.total_exhaustion >= SAVES_SUFFER_AT
    save = scene.own_dice.check("CON save", casualty.con_save_bonus, disadvantage=disadvantage)
    name = TIMED.get(type_) or LASTING[type_]
    if save.total >= dc:
        outcome, held = f"passed, not {name}", casualty.conditions
    else:
        rounds = scene.own_dice.die("rounds", TIMED_DIE) if type_ in TIMED else None
        outcome = f"failed, {name} " + (f"for 1d{TIMED_DIE} ({rounds}) rounds" if rounds else "until removed")
        held = conditions.inflicting(casualty.conditions, Condition(name=name, rounds=rounds))
    report.confide(f"CON save: {save.text} against DC {dc}: {outcome}.", f"CON save: {outcome}.")
    return casualty.but(conditions=held)
