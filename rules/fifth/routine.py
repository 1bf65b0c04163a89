"""The one routine that plays an activity on a target."""

from dataclasses import dataclass, field, replace
from typing import Generic, get_args

from rules import conditions, d20
from rules.actions import Damage
from rules.amount import Amount
from rules.conditions import Condition
from rules.d20 import D20Test, Modifier
from rules.dice import Roll, real_face
from rules.fifth import damage, dying, healing, saves
from rules.fifth.activity import Activity, AttackRoll, Blow, Healing, Infliction, Size
from rules.fifth.stats import AnyStats, Portion, Stats
from rules.hits import Parts, roll_parts
from rules.report import Report, Step
from rules.sheet import Situation
from rules.wording import plus


@dataclass(frozen=True)
class Aim:
    """What the table says about one use of an activity."""

    modifiers: tuple[Modifier, ...] = ()
    close: bool = False
    real_die: int | None = None  # This is the face of the activity's d20 or, if it has none, of its one healing die.
    exact_damage: bool = False  # The damage is the GM's own figure, which no kind of hit multiplies.


@dataclass
class Outcome(Generic[AnyStats]):
    sheet: AnyStats
    blow: Blow | None = None  # This is None unless an attack roll has hit.
    aimed: Parts = field(default_factory=dict)  # This is the damage before the target's defences.
    later_damage: dict[str, int] = field(default_factory=dict)  # This is what the parts in `then` dealt.
    took_effect: bool = False  # The target was hit, and passed no save.


PLAIN_AIM = Aim()


def play(
    activity: Activity, target: AnyStats, scene: Situation, report: Report, aim: Aim = PLAIN_AIM
) -> Outcome[AnyStats]:
    outcome = Outcome(target)
    if activity.attack:
        _roll_attack(activity.name, activity.attack, outcome, scene, report, aim)
        if not outcome.blow:
            return outcome

    taken_before = report.taken
    if _save_and_damage(activity, outcome, scene, report, aim):
        return outcome
    outcome.took_effect = True
    taken = report.taken - taken_before
    outcome.sheet = _drain(activity, outcome.sheet, report)
    if outcome.sheet.dead:
        return outcome

    if activity.healing:
        aim = replace(aim, real_die=None) if activity.attack else aim
        outcome.sheet = _heal(activity.name, activity.healing, outcome.sheet, scene, report, aim)
    if activity.temp_hp:
        roll = activity.temp_hp.roll(scene.dice, "healing")
        _show_on_new_line(roll.text, report, dice=bool(activity.temp_hp.dice))
        outcome.sheet = healing.gain_temporary(outcome.sheet, roll, report)
    for infliction in activity.conditions:
        own_scene = scene.within(infliction.cause or infliction.name)
        outcome.sheet = inflict(infliction, outcome.sheet, own_scene, report, taken=taken)
    for place, following in enumerate(activity.then):
        if not outcome.sheet.dead:
            _follow(following, outcome, scene.for_part(f"then {place}"), report)
    return outcome


def _follow(following: Activity, outcome: Outcome[AnyStats], scene: Situation, report: Report) -> None:
    """Play a later part of an activity, such as the poison in a bite, and tell of it in steps."""
    if not _is_affected(following, outcome.sheet):
        return
    part = Report(felt=report.felt)
    later = play(following, outcome.sheet, scene, part)
    outcome.sheet = later.sheet
    if later.aimed and part.felt:
        # The dice go after the save, which is the first step if there is one.
        dice = part.roll.splitlines()[-1] + part.working
        part.steps.insert(bool(following.save), Step(text=f"{dice}: {part.headline}."))
        outcome.later_damage |= part.felt
    report.take_over(part)


def _is_affected(activity: Activity, target: Stats) -> bool:
    affects = activity.affects
    if not affects:
        return True
    size, creature_type = target.build
    sizes = get_args(Size)
    if affects.largest and sizes.index(size) > sizes.index(affects.largest):
        return False
    if affects.hp_at_most and target.hp > affects.hp_at_most:
        return False
    return creature_type not in affects.never and (not affects.only or creature_type in affects.only)


def _drain(activity: Activity, target: AnyStats, report: Report) -> AnyStats:
    if not (activity.drains or activity.feeds):
        return target
    size = sum(report.felt.values()) if activity.drains in ("", "all") else report.felt.get(activity.drains, 0)
    if activity.feeds:
        report.feeds += size // 2 if activity.feeds == "half" else size
    return target.drained_by(size, report) if activity.drains and size and not target.dead else target


def _show_on_new_line(text: str, report: Report, *, dice: bool = False) -> None:
    report.show(f"\n{text}" if report.roll else text, dice=dice)


def _roll_attack(
    name: str, attack: AttackRoll, outcome: Outcome[AnyStats], scene: Situation, report: Report, aim: Aim
) -> None:
    target = saves.as_when_rolled(outcome.sheet, scene)
    cover = target.modifiers(D20Test.ARMOR_CLASS)
    modifiers = [
        *(scene.actor.modifiers(D20Test.ATTACK) if scene.actor else ()),
        *target.modifiers(D20Test.ATTACKED_CLOSE if aim.close else D20Test.ATTACKED),
        *(Modifier(shelter.cause) for shelter in cover),  # Cover is named with the roll, but counts for the AC.
        *aim.modifiers,
    ]
    face = None if aim.real_die is None else real_face(aim.real_die, 20)
    throw = d20.roll(scene.dice, "attack", attack.bonus, modifiers, face)
    report.show(f"{name}: {throw.text}{throw.causes}", dice=True)
    if attack.fumbles(throw, scene.dice, report):
        return

    armor = target.armor_class + sum(shelter.bonus for shelter in cover)
    margin = throw.total - armor
    attacker = scene.actor if isinstance(scene.actor, Stats) else target
    tie_misses = margin == 0 and not attacker.hits_on_a_tie(scene.house)
    with_cover = " with cover" if cover else ""
    tie = "; a tie misses" if tie_misses else ""
    report.confide(f"Against AC {armor}{with_cover}{tie}.", standing=True)
    if not attack.always_hits(throw) and (margin < 0 or tie_misses):
        report.show(": a miss")
        return
    blow = replace(attack.blow(throw, margin), edge=d20.net_edge(modifiers))
    if aim.close and target.is_critically_hit_when_close and not blow.crit:
        report.tell("A hit from within 5 ft on someone so helpless is critical.")
        blow = replace(blow, crit=True, doubled=True)
    outcome.blow = blow


def _save_and_damage(
    activity: Activity, outcome: Outcome[AnyStats], scene: Situation, report: Report, aim: Aim
) -> bool:
    """Gives whether the target passed the activity's save."""
    save = activity.save
    if not activity.damage:
        return _escapes(activity, outcome.sheet, scene, report)
    blow = outcome.blow or Blow()
    amount = activity.damage if aim.exact_damage else _damage_for(activity, blow, outcome.sheet, scene, report)
    hit = Damage(amount=amount, crit=blow.crit, close=aim.close, qualities=activity.qualities)
    hit = hit.in_words_of(outcome.sheet.damage_types.along_with(amount.types))
    if save and save.for_half:
        hit = hit.but(save=save.ability, dc=save.dc)
    _show_on_new_line("", report)
    damage.announce_save(hit, report)
    multiplied = Blow() if aim.exact_damage else blow
    outcome.aimed = roll_parts(hit, scene.dice, report, crit=multiplied.doubled, sets=multiplied.sets)

    # The dice are rolled even for a target whom an earlier blow has killed, or a waiting card would give that away.
    if outcome.sheet.dead:
        return False
    all_or_nothing = activity.but(save=None) if save and save.for_half else activity
    if _escapes(all_or_nothing, outcome.sheet, scene, report):
        report.felt = {}
        report.headline = report.veiled_once_real = "takes no damage"
        return True
    saved = damage.saves_for_half(outcome.sheet, hit, scene, report)
    outcome.sheet = damage.land(outcome.sheet, outcome.aimed, hit, scene, report, saved=saved)
    return saved


def _damage_for(activity: Activity, blow: Blow, target: Stats, scene: Situation, report: Report) -> Amount:
    assert activity.damage
    facts = {
        "advantage": blow.edge == d20.ADVANTAGE,
        "bloodied": isinstance(scene.actor, Stats) and scene.actor.is_bloodied,
        "target bloodied": saves.as_when_rolled(target, scene).is_bloodied,
    }
    return next((other.damage for other in activity.damage_if if facts[other.when]), activity.damage)


def _escapes(activity: Activity, target: Stats, scene: Situation, report: Report) -> bool:
    """Whether the target passes the activity's save, or is of a kind that it does not work on."""
    save = activity.save
    if not _is_affected(activity, target):
        # To players, an enemy that it cannot affect looks like one that has saved.
        report.confide("It does not work on them.", f"{save.ability.upper()} save: passed, no effect." if save else "")
        return True
    if not save:
        return False
    so = (", no effect", "")
    return saves.passes(target, save.ability, save.dc, scene, report, so=so, magical=activity.magical, as_rolled=True)


def _heal(name: str, heals: Healing, target: AnyStats, scene: Situation, report: Report, aim: Aim) -> AnyStats:
    if heals.medicine_dc:
        check = dying.medicine_check(aim.real_die, heals.medicine_dc, scene)
        _show_on_new_line(check.text, report, dice=True)
        if check.total < heals.medicine_dc:
            _show_on_new_line("The check fails, so it heals nothing.", report)
            return target

    if aim.real_die is not None and not heals.medicine_dc:
        roll = _with_real_die(heals.amount, aim.real_die)
    else:
        roll = heals.amount.roll(scene.dice_for_target if heals.rolled_for_each else scene.dice, "healing")
    _show_on_new_line(roll.text, report, dice=bool(heals.amount.dice))
    report.basis = str(roll.total)
    report.veiled += f" for {roll.total}"
    gain = target.natural_healing(roll.total) if heals.natural else Portion(roll.total)
    report.working = gain.working
    return healing.regain(target, gain.size, report, source=name)


def _with_real_die(amount: Amount, face: int) -> Roll:
    """The amount is one die, and perhaps some plain numbers."""
    die, *numbers = amount.terms
    bonus = sum(-term.count if term.negative else term.count for term in numbers)
    total = real_face(face, die.sides) + bonus
    return Roll(total, f"real die ({face}){plus(bonus)} = {total}")


def inflict(infliction: Infliction, target: AnyStats, scene: Situation, report: Report, *, taken: int = 0) -> AnyStats:
    """Give a condition, unless the target passes its own save. `taken` is the damage that came with it."""
    if target.is_immune_to(infliction.name):
        report.confide(f"Immune to being {infliction.name}.")
        return target
    if not infliction.save:
        condition = _condition(infliction, scene)
        report.tell(f"{target.name} is {conditions.predicate(str(condition))}.")
        return target.afflicted(condition, report)

    dc = infliction.dc or taken
    if not dc:
        return target
    throw = target.save(scene.own_dice, infliction.save)
    if throw.passes(dc):
        saves.tell(infliction.save, throw, dc, f"passed, not {infliction.name}", report)
        return target
    condition = _condition(infliction, scene)
    if infliction.rounds_die:
        lasting = f"{condition.name} for 1d{infliction.rounds_die} ({condition.rounds}) rounds"
    elif condition.rounds or condition.ends:
        lasting = str(condition)
    else:
        lasting = f"{condition.name} until removed"
    saves.tell(infliction.save, throw, dc, f"failed, {lasting}", report)
    return target.afflicted(condition, report)


def _condition(infliction: Infliction, scene: Situation) -> Condition:
    condition = Condition.model_validate({name: getattr(infliction, name) for name in Condition.model_fields})
    if infliction.rounds_die:
        condition = condition.but(rounds=scene.own_dice.die("rounds", infliction.rounds_die))
    ends = condition.ends
    if not ends:
        return condition
    turn_has_begun = scene.by.own_turn if ends.of == "source" else scene.target.own_turn
    if turn_has_begun and ends.at == "end" and not ends.save:
        ends = ends.but(after_this_turn=True)
    return condition.but(ends=ends, source=scene.by.id)
