"""The damage step, which /damage, attacks, blasts and Burning share."""

from rules.actions import Damage
from rules.report import Report
from rules.sheet import Situation, damage_in_words, roll_parts
from rules.triage import bleed, dying, saves, stress
from rules.triage.code import ORANGE, RED
from rules.triage.saves import TIMED_DIE
from rules.triage.vitals import Vitals

__all__ = ["TIMED_DIE", "Parts", "suffer", "take"]

Parts = dict[str | None, int]

BLEEDING_TYPES = ("piercing", "slashing")
BLEEDING_CODES = (ORANGE, RED)
TIMED = {
    "cold": "Slowed",
    "electrical": "Paralyzed",
    "flash": "Blinded",
    "sound": "Deafened",
    "stun": "Stunned",
}
LASTING = {"poison": "Poisoned", "radiation": "Poisoned"}
REMINDERS = {
    "fire": "Fire ignites what can burn.",
    "force": "Force also counts as subdual damage. " + saves.KNOCKOUTS_HINT,
}
NEVER_HP = ("stress", "subdual")


def take(casualty: Vitals, hit: Damage, scene: Situation, report: Report) -> Vitals:
    casualty.require_alive()
    if hit.save:
        report.roll += f"{hit.save.upper()} save against DC {hit.dc}, for half\n"
    aimed = roll_parts(hit, scene.dice, report, crit=hit.crit)
    if hit.crit and not hit.amount.dice:
        report.tell("A critical hit doubles only dice, so the number stands as typed.")
    return suffer(casualty, aimed, hit, scene, report)


def suffer(casualty: Vitals, aimed: Parts, hit: Damage, scene: Situation, report: Report) -> Vitals:
    # What they did after the dice were rolled, such as taking cover, does not count.
    stood = scene.target.when_rolled if isinstance(scene.target.when_rolled, Vitals) else casualty
    saved = hit.save is not None and saves.passes(stood, hit.save, hit.dc, scene, report, so=(", half damage", ""))
    if saved:
        report.veiled_once_real = f"is hit for {damage_in_words({type_: size // 2 for type_, size in aimed.items()})}"
    through, absorbed = _reduced(casualty, aimed, hit, report, saved=saved)
    harm = {type_: size for type_, size in through.items() if size and type_ not in NEVER_HP}
    taken = sum(harm.values())
    report.taken += taken
    felt = {type_: size for type_, size in through.items() if size}
    report.headline = f"takes {damage_in_words(felt)}" if felt else "takes no damage"
    if None in aimed and casualty.resist:
        report.confide(f"This hit has no type, so resistance to {', '.join(casualty.resist)} did not apply.")
    after = casualty
    if absorbed or (casualty.resting and felt):
        after = casualty.but(temp_hp=casualty.temp_hp - absorbed, resting=False)
    if taken:
        after = _wounded(after, taken, hit, report)
    if after.dead:
        return after
    bleeds = casualty.code in BLEEDING_CODES
    for at, (type_, size) in enumerate(through.items()):
        own = scene.within(f"part {at}") if at else scene
        after = _side_effect(after, type_, size, own, report, bleeds=bleeds)
    return stress.gain(after, through.get("stress", 0) + taken * (scene.house.stress == "every_hit"), scene, report)


def _reduced(casualty: Vitals, aimed: Parts, hit: Damage, report: Report, *, saved: bool) -> tuple[Parts, int]:
    """What gets through of each part, and how much temporary HP took."""
    dr, temp_hp = 0 if hit.ignore_dr else casualty.dr, casualty.temp_hp
    through, workings = {}, {}
    for type_, size in aimed.items():
        working = ""
        if saved:
            size //= 2
            working += f" ÷ 2 saved = {size}"
        if dr and type_ != "stress" and (not type_ or not casualty.dr_types or type_ in casualty.dr_types):
            working += f" − {dr} DR = {max(size - dr, 0)}"
            size, dr = max(size - dr, 0), max(dr - size, 0)
        if type_ in casualty.resist:
            size //= 2
            working += f" ÷ 2 resisted = {size}"
        if absorbed := 0 if type_ in NEVER_HP else min(size, temp_hp):
            size, temp_hp = size - absorbed, temp_hp - absorbed
            working += f" − {absorbed} temporary HP = {size}"
        through[type_], workings[type_] = size, working
    if len(aimed) == 1:
        report.working += "".join(workings.values())
    elif any(workings.values()):
        report.working += "\n" + " · ".join(f"{aimed[type_]} {type_}{text}" for type_, text in workings.items())
    return through, casualty.temp_hp - temp_hp


def _side_effect(
    casualty: Vitals, type_: str | None, size: int, scene: Situation, report: Report, *, bleeds: bool
) -> Vitals:
    if type_ == "subdual" or (type_ == "force" and scene.house.knockouts == "roll"):
        return saves.or_knocked_out(casualty, size, scene, report) if size > casualty.con_modifier else casualty
    # For an enemy it is there either way, or it would tell players whether the hit beat its DR.
    if type_ in REMINDERS and (size or casualty.npc):
        report.tell(REMINDERS[type_])
    if size and type_ in BLEEDING_TYPES and bleeds:
        return bleed.risk(casualty, scene, report)
    if size and type_ and (name := TIMED.get(type_) or LASTING.get(type_)):
        return saves.or_suffer(casualty, name, size, scene, report, timed=type_ in TIMED)
    return casualty


def _wounded(casualty: Vitals, taken: int, hit: Damage, report: Report) -> Vitals:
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
