"""An attack on one of its targets: the d20 routine, then the damage step."""

from collections import Counter
from dataclasses import dataclass

from rules import conditions, d20
from rules.actions import Damage
from rules.conditions import Condition
from rules.d20 import ADVANTAGE, DISADVANTAGE, Modifier, Throw
from rules.dice import Dice, real_face
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.sheet import Situation, damage_in_words, roll_parts
from rules.triage import arms, damage, hindrances, saves
from rules.triage.actions import Attack
from rules.triage.vitals import Vitals
from rules.triage.weapon import Weapon
from rules.wording import counted, series

BURST = 3
VOLLEY_DIE, VOLLEY_BONUS = 4, 2
STEP = 5  # For each extra hit, each further volley and each further band.
HEAD = "head"
# The penalty, and what a failed CON save brings.
ZONES = {
    HEAD: (-10, ""),
    "pelvis": (-4, hindrances.PRONE),
    "legs": (-5, "Slowed"),
    "arms": (-6, "Arm hit"),
    "feet": (-7, "Foot hit"),
    "hands": (-8, "Hand hit"),
}
_AGAINST = "Against AC"
ONLY_MISSES = "only misses"
MISFIRES = {1: "is destroyed", 5: "needs parts", 15: "is broken", 60: "is jammed", 100: ONLY_MISSES}


@dataclass
class _Shooting:
    """One attacker at one target, with the tally so far."""

    attacker: Vitals
    stood: Vitals  # The target when the dice were rolled, which fixes hit or miss.
    weapon: Weapon
    action: Attack
    report: Report
    fired: int = 0
    hits: int = 0
    crit: bool = False

    def spend(self, dice: Dice) -> int:
        wanted = {"single": 1, "burst": BURST}.get(self.action.mode) or dice.die("rounds", VOLLEY_DIE) + VOLLEY_BONUS
        rounds = wanted if self.weapon.loaded is None else min(wanted, self.weapon.loaded - self.fired)
        self.fired += rounds
        return rounds


def attack(casualty: Vitals, action: Attack, scene: Situation, report: Report) -> Vitals:
    attacker = scene.actor
    if not isinstance(attacker, Vitals):
        raise Refused("An attack needs an attacker from Modern Warfare 5E. Name one in by, or use /damage.")
    weapon = arms.find(attacker, action.weapon)
    _require_fitting(attacker, weapon, action, scene)
    earlier = scene.targets.earlier
    if stopped := next((report.stops for report in earlier if report.stops), ""):
        raise Unable(f"{stopped}, so {casualty.name} is not attacked.")
    casualty.require_alive()
    if weapon.loaded and not weapon.blast:
        weapon = weapon.but(loaded=weapon.loaded - arms.rounds_spent(attacker, weapon.name, earlier))
    if weapon.loaded == 0:
        how = "/weapon resupply" if weapon.thrown else "/weapon reload"
        raise Unable(f"{attacker.name}'s {weapon.name} is empty, so {casualty.name} is not attacked. Use {how}.")
    stood = scene.target.when_rolled if isinstance(scene.target.when_rolled, Vitals) else casualty
    if stood.has(hindrances.FULL_COVER) and not weapon.blast:
        raise Unable(f"{casualty.name} is in Full cover, where only a blast can reach.")
    shooting = _Shooting(attacker, stood, weapon, action, report)
    rule = _blast if weapon.blast else _suppress if action.mode == "suppress" else _shoot
    after = rule(casualty, shooting, scene)
    report.used, report.rounds = weapon.name, shooting.fired
    if attacker.bleeding and not earlier:
        report.tell(f"Attacking makes {attacker.name}'s Bleed worse. The GM says how.")
    return after


def _require_fitting(attacker: Vitals, weapon: Weapon, action: Attack, scene: Situation) -> None:
    aiming = {"advantage": action.advantage, "bonus": action.bonus, "range": action.range > 1, "zone": action.zone}
    aiming |= {"roll": action.roll, "volleys": action.volleys > 1, "mode": weapon.blast and action.mode != "single"}
    if (weapon.blast or action.mode == "suppress") and (given := [name for name, value in aiming.items() if value]):
        raise Refused(
            f"{weapon.name if weapon.blast else 'Suppressing'} has no attack roll. Leave out {series(given)}."
        )
    if weapon.blast:
        return
    volleys, most = scene.targets.count * action.volleys, max(attacker.dex_modifier, 1)
    if volleys > 1 and action.mode in ("single", "burst"):
        raise Refused(f"A {action.mode} shot has one target and one volley. For more, use mode:auto.")
    if scene.targets.count > 1 and action.volleys > 1:
        raise Refused("Fire one volley at each of several targets, or several volleys at one, not both.")
    if volleys > most:
        raise Refused(
            f"{attacker.name} can fire at most {counted(most, 'volley')}, by their DEX modifier, not {volleys}."
        )
    if volleys > 1 and (action.zone or action.roll):
        raise Refused(f"{'zone' if action.zone else 'roll'} is for one volley only. Leave it out, or fire just one.")


def _hit(shooting: _Shooting, **more: object) -> Damage:
    amount = shooting.weapon.amount.plus(arms.damage_bonus(shooting.attacker, shooting.weapon))
    if shooting.action.damage:
        amount = shooting.action.damage.resolved(shooting.attacker.damage_types).in_place_of(amount)
    return Damage.model_validate({"amount": amount, "close": shooting.action.close, **more})


def _blast(casualty: Vitals, shooting: _Shooting, scene: Situation) -> Vitals:
    shooting.fired = 1
    report = shooting.report
    after = damage.take(casualty, _hit(shooting, save="dex", dc=arms.blast_dc(shooting.attacker)), scene, report)
    lead = f"{shooting.attacker.name}'s {shooting.weapon.name}: {casualty.name}"
    report.title, report.veiled_title = f"{lead} {report.headline}", f"{lead} {report.veiled}"
    return after


def _suppress(casualty: Vitals, shooting: _Shooting, scene: Situation) -> Vitals:
    report = shooting.report
    report.roll = f"{shooting.weapon.name}: {counted(shooting.spend(scene.dice_for_target), 'round')} fired"
    report.own_roll = report.harmless = True
    report.head(f"is {hindrances.SUPPRESSED}")
    report.title = report.veiled_title = f"{shooting.attacker.name} suppresses {casualty.name}"
    return casualty.but(
        conditions=conditions.inflicting(casualty.conditions, Condition(name=hindrances.SUPPRESSED, rounds=1))
    )


def _shoot(casualty: Vitals, shooting: _Shooting, scene: Situation) -> Vitals:
    report, volleys = shooting.report, shooting.action.volleys
    aimed: Counter[str | None] = Counter()
    lines = []
    for n in range(volleys):
        if shooting.fired == shooting.weapon.loaded:
            lines.append(f"Empty after {counted(n, 'volley')}.")
            break
        if report.stops:
            lines.append(f"That ends the attack, after {counted(n, 'volley')}.")
            break
        dice, own = scene.dice_for_target, scene.own_dice
        if n:
            dice, own = dice.within(f"volley {n}"), own.within(f"volley {n}")
        part = Report()
        casualty = _volley(casualty, shooting, scene.targets.place + n, aimed, scene.with_dice(dice, own), part)
        lines.append(part.roll)
        if volleys == 1:
            report.working = part.working
        elif part.working:
            report.confide(f"Volley {n + 1}: {part.basis}{part.working}".replace("\n", ""))
        report.steps += [step for step in part.steps if not (step.text.startswith(_AGAINST) and step in report.steps)]
        report.taken += part.taken
    report.roll, report.own_roll, report.harmless = "\n".join(lines), True, not shooting.hits
    _headlines(casualty, shooting, dict(aimed))
    return casualty


def _volley(
    casualty: Vitals, shooting: _Shooting, nth: int, aimed: Counter[str | None], scene: Situation, report: Report
) -> Vitals:
    action, weapon = shooting.action, shooting.weapon
    rounds = shooting.spend(scene.dice)
    cover = shooting.stood.modifiers("ac")
    throw = _throw(shooting, nth, scene.dice, cover)
    armor = shooting.stood.armor_class + sum(modifier.bonus for modifier in cover)
    how = {"single": "", "burst": ", burst"}.get(action.mode, f", {counted(rounds, 'round')}")
    report.roll = f"{weapon.name}{how}: {throw.text}{throw.causes}"
    if throw.face <= weapon.misfire:
        face = scene.dice.die("misfire", 100)
        fault = next(text for top, text in MISFIRES.items() if face <= top)
        report.roll += f"\nMisfire, d100 ({face}): it {fault}."
        if fault != ONLY_MISSES:
            shooting.report.stops = f"{weapon.name} {fault}"
        return casualty
    margin = throw.total - armor
    tie = "; a tie misses" if margin == 0 and scene.house.ties == "miss" else ""
    report.confide(f"{_AGAINST} {armor}{' with cover' if cover else ''}{tie}.")
    if throw.face != 20 and (margin < 0 or tie):
        report.roll += ": a miss"
        return casualty
    hits = min(1 + max(margin, 0) // STEP, rounds)
    crit = throw.face >= weapon.crit or action.zone == HEAD
    thrice = action.zone == HEAD and throw.face == 20
    hit = _hit(shooting, crit=crit)
    parts: damage.Parts = {}
    if not action.damage:
        report.roll += "\n"
        parts = roll_parts(hit, scene.dice, report, crit=crit and not thrice, sets=hits * (3 if thrice else 1))
    elif not shooting.hits:
        # The GM's figure is the whole of it, so it is neither multiplied nor dealt again by a later volley.
        report.roll += "\n"
        parts = roll_parts(hit, scene.dice, report, crit=False)
    shooting.hits, shooting.crit = shooting.hits + hits, shooting.crit or crit
    aimed.update(parts)
    # The later volleys are still rolled, or a waiting card would tell players that the first one kills.
    if casualty.dead or not parts:
        return casualty
    casualty = damage.suffer(casualty, parts, hit, scene, report)
    if action.zone and (name := ZONES[action.zone][1]) and report.taken and not casualty.dead:
        zoned = scene.within("zone")
        casualty = saves.or_suffer(casualty, name, report.taken, zoned, report, timed=True)
    return casualty


def _throw(shooting: _Shooting, nth: int, dice: Dice, cover: list[Modifier]) -> Throw:
    action, bands = shooting.action, shooting.action.range - 1
    modifiers = [
        *shooting.attacker.modifiers("attack"),
        *shooting.stood.modifiers("attacked close" if action.close else "attacked"),
        *(Modifier(modifier.cause) for modifier in cover),
    ]
    if bands:
        steps = bands - 1 + bands * (action.mode != "single")
        modifiers.append(Modifier(f"band {action.range}", -STEP * steps, DISADVANTAGE))
    if nth:
        modifiers.append(Modifier(f"volley {nth + 1}", -STEP * nth))
    if action.zone:
        modifiers.append(Modifier(action.zone, ZONES[action.zone][0]))
    if action.bonus:
        modifiers.append(Modifier("bonus", action.bonus))
    if action.advantage:
        modifiers.append(
            Modifier(action.advantage, edge=ADVANTAGE if action.advantage == "advantage" else DISADVANTAGE)
        )
    typed = None if action.roll is None else real_face(action.roll, 20)
    return d20.roll(dice, "attack", arms.to_hit(shooting.attacker, shooting.weapon), modifiers, typed)


def _headlines(casualty: Vitals, shooting: _Shooting, aimed: damage.Parts) -> None:
    report, attacker = shooting.report, shooting.attacker.name
    if not shooting.hits:
        report.head("is missed")
        report.title = report.veiled_title = f"{attacker} misses {casualty.name}"
        return
    times = {1: "", 2: " twice", 3: " three times", 4: " four times"}.get(
        shooting.hits, f" with {shooting.hits} rounds"
    )
    hit = f"{times} for {damage_in_words(aimed)}{', critically' if shooting.crit else ''}"
    report.head(f"is hit{hit}")
    report.title = report.veiled_title = f"{attacker} hits {casualty.name}{hit}"
