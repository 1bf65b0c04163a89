"""Firearms and grenades. Each shot, blast and burst of suppression is an activity for the shared routine."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rules.core import names
from rules.core.attacks import Attack, require_unused
from rules.core.conditions import named
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, DISADVANTAGE, D20Test, Modifier, Throw, net_edge
from rules.core.rolling.dice import Dice
from rules.core.situation import Situation
from rules.core.status import AttackChoices
from rules.core.wording import counted, series, signed
from rules.fifth import attacks, routine
from rules.fifth import extras as extras_of
from rules.fifth.activity import Activity, Aim, AttackRoll, Blow, Infliction, SavingThrow
from rules.fifth.conditions import PRONE
from rules.fifth.features import standing
from rules.fifth.features.dice import changed
from rules.fifth.features.facts import Facts
from rules.fifth.inflicting import inflict
from rules.fifth.notation.standing import Number
from rules.fifth.routine import Played
from rules.fifth.saves import as_when_rolled
from rules.fifth.sheet import AnyFifthSheet
from rules.triage import arms, hindrances, saves
from rules.triage.sheet import TriageSheet
from rules.triage.weapon import Weapon

BURST = 3
VOLLEY_DIE, VOLLEY_BONUS = 4, 2
STEP = 5  # This is the margin for each extra hit, and the penalty for each further volley and range band.
DC_PER_BAND = 2  # The DC of fire on an area falls by this with each further range band.
HEAD = "head"
# Each zone has its penalty, and the condition that a failed CON save brings.
ZONES = {
    HEAD: (-10, ""),
    "pelvis": (-4, PRONE),
    "legs": (-5, "Slowed"),
    "arms": (-6, "Arm hit"),
    "feet": (-7, "Foot hit"),
    "hands": (-8, "Hand hit"),
}
ONLY_MISSES = "only misses"
# These are by the highest face of the d100 that gives each.
MISFIRES = {1: "is destroyed", 5: "needs parts", 15: "is broken", 60: "is jammed", 100: ONLY_MISSES}
FAULTS = {"is destroyed": "destroyed", "needs parts": "broken", "is broken": "broken", "is jammed": "jammed"}

SUPPRESSION = Activity(conditions=(Infliction(name=hindrances.SUPPRESSED, rounds=1),))

_BANDS = {f"band-{band}": band for band in (2, 3, 4)}
CHOICES = AttackChoices(
    modes={
        "single": "Single shot",
        "burst": "Burst",
        "auto": "Full auto, or a Spray at several",
        "suppress": "Suppress",
    },
    extras={**attacks.EXTRAS, **{id_: f"Range band {band}" for id_, band in _BANDS.items()}},
    aims={zone: f"{zone.title()} · {signed(penalty)}" for zone, (penalty, _) in ZONES.items()},
)


class Shot(AttackRoll):
    """A firearm's attack roll, which can misfire, and can hit with several of its rounds."""

    weapon: str
    misfire: int
    rounds: int
    at_head: bool
    misfire_edge: int = 0
    is_tracked: bool = False
    is_ignored: bool = False

    def is_fumble(self, throw: Throw) -> bool:
        return throw.face <= self.misfire

    def without_fumbles(self) -> "Shot":
        return self.but(misfire=1, is_ignored=True)

    def fumble(self, dice: Dice, report: Report) -> str:
        if self.is_ignored:
            return ": a miss"
        faces = dice.roll("misfire", 2 if self.misfire_edge else 1, 100)
        face = max(faces) if self.misfire_edge > 0 else min(faces)
        fault = next(text for top, text in MISFIRES.items() if face <= top)
        if self.is_tracked and fault in FAULTS:
            report.for_actor.costs[FAULTS[fault]] = 1
        if fault != ONLY_MISSES:
            report.for_actor.stops = f"{self.weapon} {fault}"
        return f"\nMisfire, d100 ({', '.join(map(str, faces))}): it {fault}."

    def always_hits(self, throw: Throw) -> bool:
        return throw.face == 20

    def blow(self, throw: Throw, margin: int, *, made_critical: bool) -> Blow:
        hits = min(1 + max(margin, 0) // STEP, self.rounds)
        was_critical_anyway = self.at_head or throw.face >= self.crit_from
        if (self.at_head and throw.face == 20) or (made_critical and was_critical_anyway):
            return Blow(hits, crit=True, sets=3 * hits)
        crit = was_critical_anyway or made_critical
        return Blow(hits, crit=crit, sets=hits, doubled=crit)


@dataclass
class _Shooting:
    """One attacker at one target, with the tally so far."""

    attacker: TriageSheet
    weapon: Weapon
    action: Attack
    fired: int = 0
    hits: int = 0
    crit: bool = False
    aimed: Counter[str | None] = field(default_factory=Counter)

    @property
    def facts(self) -> Facts:
        return Facts(tags=self.attacker.means_of(self.weapon, self.action.mode).tags)

    def fire(self, dice: Dice) -> int:
        """Count the rounds in one pull of the trigger as fired, and return how many they are."""
        rounds = {"single": 1, "burst": BURST}.get(self.action.mode)
        if self.action.mode == "suppress" and "auto" not in self.weapon.traits.modes:
            rounds = BURST
        if not rounds:
            volley = Amount.of(1, VOLLEY_DIE, VOLLEY_BONUS)
            for _, effect in standing.on_roll(Number.ROUNDS_FIRED, self.attacker, self.facts):
                volley = changed(volley, effect)
            # A plain volley's die is stored under a purpose of its own.
            is_plain = volley == Amount.of(1, VOLLEY_DIE, VOLLEY_BONUS)
            rounds = dice.die("rounds", VOLLEY_DIE) + VOLLEY_BONUS if is_plain else volley.roll(dice, "rounds").total
        rounds = max(rounds + standing.total(Number.ROUNDS_FIRED, self.attacker, self.facts), 1)
        if self.weapon.loaded is not None:
            rounds = min(rounds, self.weapon.loaded - self.fired)
        self.fired += rounds
        return rounds

    def damaging(self) -> Activity:
        usual = self.weapon.amount.plus(arms.damage_bonus(self.attacker, self.weapon))
        return Activity(damage=attacks.damage_of(self.action, usual, self.attacker.damage_types))

    def aim(self, *modifiers: Modifier) -> Aim:
        return attacks.aim(self.action, self.attacker.means_of(self.weapon, self.action.mode), *modifiers)

    def count(self, outcome: Played[AnyFifthSheet]) -> None:
        if outcome.blow:
            self.hits += outcome.blow.hits
            self.crit = self.crit or outcome.blow.crit
            self.aimed.update(outcome.aimed)


def from_form(weapon: Weapon, mode: str, extras: set[str]) -> Attack:
    bands = [band for id_, band in _BANDS.items() if id_ in extras]
    if len(bands) > 1:
        raise Refused("A target is in one range band. Tick just one.")
    # The form remembers the last attack, and how that was aimed means nothing for one with no attack roll.
    mode = "single" if weapon.blast else mode or weapon.traits.modes[0]
    if weapon.blast or mode == "suppress":
        extras, bands = extras & {"close"}, []
    plain = attacks.from_form(weapon.name, extras).but(zone=next((zone for zone in ZONES if zone in extras), None))
    return Attack.checked({**dict(plain), "mode": mode, "range": max(bands, default=1)})


def to_form(action: Attack) -> tuple[str, set[str]]:
    bands = {id_ for id_, band in _BANDS.items() if band == action.range}
    return action.mode, attacks.to_form(action) | bands


def attack(sheet: AnyFifthSheet, action: Attack, situation: Situation, report: Report) -> AnyFifthSheet:
    attacker = situation.actor
    if not isinstance(attacker, TriageSheet):
        raise Refused("An attack needs an attacker from Modern Warfare 5E. Name one in by, or use /damage.")
    weapon = arms.find(attacker, action.weapon)
    area = extras_of.area(attacker, action)
    if area:
        require_unused(action, "An area has no attack roll", but_for=("extra", "range", "advantage", "close", "mode"))
    else:
        _require_fitting_options(attacker, weapon, action, situation.targets.count)
    weapon = _as_left_for(sheet, attacker, weapon, situation, is_for_all=bool(weapon.blast or area))
    if _aims_elsewhere(attacker, sheet.name):
        situation = situation._replace(actor=attacker.relieved_of(hindrances.AIMING, Report()))
    attacks.require_reachable(sheet, situation, is_an_attack=not (weapon.blast or area))

    shooting = _Shooting(attacker, weapon, action)
    if area:
        after = _cover_area(sheet, shooting, area, situation, report)
    elif weapon.blast:
        after = _blast(sheet, shooting, situation, report)
    elif action.mode == "suppress":
        after = _suppress(sheet, shooting, situation, report)
    else:
        after = _shoot(sheet, shooting, situation, report)
    after = _after_damage(after, weapon, situation, report)
    report.for_actor.used, report.for_actor.rounds = weapon.name, shooting.fired
    if attacker.bleeding and not situation.targets.earlier:
        report.tell(f"Attacking makes {attacker.name}'s Bleed worse. The GM says how.")
    _tell_if_class_is_missing(attacker, weapon, situation, report)
    return after


def _tell_if_class_is_missing(attacker: TriageSheet, weapon: Weapon, situation: Situation, report: Report) -> None:
    if weapon.traits.weapon_class or weapon.thrown or "melee" in weapon.traits.kinds or situation.targets.earlier:
        return
    for feature, weapon_class in arms.classes_asked_for(attacker).items():
        if (weapon_class == "rocket launcher") == weapon.blast and not attacker.npc:
            report.remind(
                f"{feature} needs a weapon's class. If {weapon.name} is one, add {weapon_class} to its properties."
            )


def _aims_elsewhere(attacker: TriageSheet, target: str) -> bool:
    aiming = named(attacker.conditions, hindrances.AIMING)
    if not aiming or not aiming.detail:
        return False
    aimed_at = names.key(aiming.detail.removeprefix("at "))
    return aimed_at != names.key(target) and not (names.key(target).startswith(aimed_at) and aimed_at[-1].isalpha())


def _after_damage(target: AnyFifthSheet, weapon: Weapon, situation: Situation, report: Report) -> AnyFifthSheet:
    if not report.taken or target.dead:
        return target
    if weapon.traits.takedown and not target.has(PRONE):
        knocked_down = saves.con_save_or(PRONE, timed=False)
        target = inflict(knocked_down, target, situation.within("takedown"), report, taken=report.taken)
    return inflict(Infliction(name=hindrances.BURNING), target, situation, report) if weapon.traits.ignite else target


def _as_left_for(
    target: AnyFifthSheet, attacker: TriageSheet, weapon: Weapon, situation: Situation, *, is_for_all: bool
) -> Weapon:
    """The weapon as the earlier targets of this attack have left it, if it can still reach this one."""
    earlier = situation.targets.earlier
    for report in earlier:
        if report.for_actor.stops:
            raise Unable(f"{report.for_actor.stops}, so {target.name} is not attacked.")
    target.require_alive()
    if weapon.fault and situation.house.misfires == "track":
        how = "Tap Clear jam, or use /weapon reload" if weapon.fault == "jammed" else "It needs /weapon resupply"
        raise Unable(f"{attacker.name}'s {weapon.name} is {weapon.fault}. {how}.")
    if weapon.loaded and not is_for_all:
        weapon = weapon.but(loaded=weapon.loaded - arms.rounds_spent(attacker, weapon.name, earlier))
    if weapon.loaded == 0:
        how = "/weapon resupply" if weapon.thrown else "/weapon reload"
        raise Unable(f"{attacker.name}'s {weapon.name} is empty, so {target.name} is not attacked. Use {how}.")
    return weapon


def _require_fitting_options(attacker: TriageSheet, weapon: Weapon, action: Attack, targets: int) -> None:
    if weapon.blast or action.mode == "suppress":
        _require_no_aiming(weapon, action)
    if weapon.blast:
        return
    if not weapon.traits.allows(action.mode):
        modes = [mode for mode in CHOICES.modes if weapon.traits.allows(mode)]
        raise Unable(f"{weapon.name} has no {action.mode} mode. Use {series(modes, 'or')}.")
    volleys = targets * action.volleys
    if volleys == 1:
        return
    if action.mode in ("single", "burst"):
        raise Refused(f"A {action.mode} shot has one target and one volley. For more, use mode:auto.")
    if targets > 1 and action.volleys > 1:
        raise Refused("Fire one volley at each of several targets, or several volleys at one, not both.")
    most = max(attacker.dex_modifier, 1)
    most += standing.total(Number.TARGETS, attacker) if action.mode == "suppress" else 0
    if volleys > most:
        allowed = counted(most, "volley")
        raise Refused(f"{attacker.name} can fire at most {allowed}, by their DEX modifier, not {volleys}.")
    if action.zone or action.roll:
        option = "zone" if action.zone else "roll"
        raise Refused(f"{option} is for one volley only. Leave it out, or fire just one.")


def _require_no_aiming(weapon: Weapon, action: Attack) -> None:
    options = {
        "advantage": action.advantage,
        "bonus": action.bonus,
        "range": action.range > 1,
        "zone": action.zone,
        "roll": action.roll,
        "volleys": action.volleys > 1,
        "mode": weapon.blast and action.mode != "single",
    }
    if given := [name for name, is_given in options.items() if is_given]:
        what = weapon.name if weapon.blast else "Suppressing"
        raise Refused(f"{what} has no attack roll. Leave out {series(given)}.")


def _blast(target: AnyFifthSheet, shooting: _Shooting, situation: Situation, report: Report) -> AnyFifthSheet:
    shooting.fired = 1
    save = SavingThrow(ability="dex", dc=arms.blast_dc(shooting.attacker), for_half=True)
    blast = shooting.damaging().but(save=save)
    after = routine.play(blast, target, situation, report, shooting.aim()).sheet
    attacks.announce_effect(shooting.attacker, shooting.weapon.name, target, report)
    return after


def _cover_area(
    target: AnyFifthSheet, shooting: _Shooting, save: SavingThrow, situation: Situation, report: Report
) -> AnyFifthSheet:
    """One volley for all who are in an area. Whatever would have hindered the attack roll helps their saves."""
    if not situation.targets.earlier:
        shooting.action = shooting.action.but(mode="auto")
        shooting.fire(situation.dice)
    aim = _aim(replace(shooting, action=shooting.action.but(mode="auto")), 0)
    hindered = net_edge([*shooting.attacker.modifiers(D20Test.ATTACK, shooting.facts), *aim.modifiers]) == DISADVANTAGE
    aim = replace(aim, save_modifiers=(Modifier("the gunner's disadvantage", edge=ADVANTAGE),) if hindered else ())
    dc = max(save.dc - DC_PER_BAND * (shooting.action.range - 1), 0)
    after = routine.play(shooting.damaging().but(save=save.but(dc=dc)), target, situation, report, aim).sheet
    attacks.announce_effect(shooting.attacker, shooting.weapon.name, target, report)
    return after


def _suppress(target: AnyFifthSheet, shooting: _Shooting, situation: Situation, report: Report) -> AnyFifthSheet:
    rounds = shooting.fire(situation.dice_for_target)
    report.show(f"{shooting.weapon.name}: {counted(rounds, 'round')} fired")
    report.own_roll = report.harmless = True
    report.head(f"is {hindrances.SUPPRESSED}")
    report.title = report.title_for_players = f"{shooting.attacker.name} suppresses {target.name}"
    if shooting.action.extras:
        report.remind("Suppressing deals no damage, so the extra was not used.")
    # The heading says all that the routine would.
    return routine.play(SUPPRESSION, target, situation, Report()).sheet


def _shoot(target: AnyFifthSheet, shooting: _Shooting, situation: Situation, report: Report) -> AnyFifthSheet:
    # Every volley is aimed at the target as they were before the first.
    situation = situation.with_target(when_rolled=as_when_rolled(target, situation))
    lines = []
    has_riders = False
    for volley in range(shooting.action.volleys):
        if shooting.fired == shooting.weapon.loaded:
            lines.append(f"Empty after {counted(volley, 'volley')}.")
            break
        if report.for_actor.stops:
            lines.append(f"That ends the attack, after {counted(volley, 'volley')}.")
            break
        own_situation, own_report = _situation_of(volley, situation), report.continued()
        activity = _volley(shooting, own_situation)
        aim = _aim(shooting, situation.targets.place + volley)
        outcome = routine.play(activity, target, own_situation, own_report, aim)
        target = outcome.sheet
        shooting.count(outcome)
        has_riders = has_riders or outcome.has_riders

        lines.append(own_report.roll)
        if shooting.action.volleys == 1:
            report.working = own_report.working
        elif own_report.working:
            report.confide(f"Volley {volley + 1}: {own_report.basis}{own_report.working}".replace("\n", ""))
        report.take_over(own_report)
        report.for_actor.stops = own_report.for_actor.stops
    report.show("\n".join(lines), dice=True)
    attacks.announce_hits(
        shooting.attacker.name, target, shooting.hits, dict(shooting.aimed), report, crit=shooting.crit
    )
    report.harmless = report.harmless and not has_riders
    return target


def _situation_of(volley: int, situation: Situation) -> Situation:
    """The situation for one volley, which has dice of its own."""
    dice, own_dice = situation.dice_for_target, situation.own_dice
    if volley:
        dice, own_dice = dice.within(f"volley {volley}"), own_dice.within(f"volley {volley}")
    return situation.with_dice(dice, own_dice)


def _volley(shooting: _Shooting, situation: Situation) -> Activity:
    action, weapon = shooting.action, shooting.weapon
    rounds = shooting.fire(situation.dice)
    shot = Shot(
        weapon=weapon.name,
        bonus=arms.to_hit(shooting.attacker, weapon),
        crit_from=weapon.crit,
        misfire=weapon.misfire,
        rounds=rounds,
        at_head=action.zone == HEAD,
        misfire_edge=weapon.traits.misfire_edge,
        is_tracked=situation.house.misfires == "track",
    )
    how = {"single": "", "burst": ", burst"}.get(action.mode, f", {counted(rounds, 'round')}")
    # The GM's figure is the whole of the damage, so a later volley does not deal it again.
    damage = None if action.damage and shooting.hits else shooting.damaging().damage
    return Activity(name=weapon.name + how, attack=shot, damage=damage, conditions=_wounds_to(action.zone))


def _wounds_to(zone: str | None) -> tuple[Infliction, ...]:
    _, condition = ZONES[zone] if zone else (0, "")
    return (saves.con_save_or(condition, timed=True).but(cause="zone"),) if condition else ()


def _handling(shooting: _Shooting) -> list[Modifier]:
    """What the weapon's properties do to its attack roll."""
    traits, strength = shooting.weapon.traits, shooting.attacker.strength
    modifiers = []
    if traits.accuracy:
        modifiers.append(Modifier("Accurate" if traits.accuracy > 0 else "Inaccurate", traits.accuracy))
    if strength and strength < traits.recoil:
        modifiers.append(Modifier("Recoil", -1 if shooting.action.mode == "single" else strength - traits.recoil))
    if shooting.action.close and traits.is_clumsy_when_close:
        modifiers.append(Modifier("no CQC", edge=DISADVANTAGE))
    return modifiers


def _aim(shooting: _Shooting, volleys_before: int) -> Aim:
    action = shooting.action
    modifiers = _handling(shooting)
    if further_bands := action.range - 1:
        # The second band brings only disadvantage. Automatic fire loses a step for every band as well.
        steps = further_bands - 1
        if action.mode != "single":
            steps += further_bands
        modifiers.append(Modifier(f"band {action.range}", -STEP * steps, DISADVANTAGE))
    if volleys_before:
        modifiers.append(Modifier(f"volley {volleys_before + 1}", -STEP * volleys_before))
    if action.zone:
        penalty, _ = ZONES[action.zone]
        modifiers.append(Modifier(action.zone, penalty))
    return shooting.aim(*modifiers)
