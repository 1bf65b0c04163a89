"""The one routine that plays an activity on a target."""

from dataclasses import dataclass, field, replace
from typing import Generic, get_args

from rules.core.actions import Damage
from rules.core.hits import Parts, damage_in_words, roll_parts
from rules.core.report import Report, Step
from rules.core.rolling import d20
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.core.wording import series
from rules.fifth import attack_roll, damage, dying, giving_aid, grappling, guarding, healing, saves, shaping, variants
from rules.fifth.activity import Activity, Aim, Blow, Size
from rules.fifth.features.facts import NO_FACTS, threat_tags
from rules.fifth.hitting import Doer
from rules.fifth.inflicting import inflict, with_snare_linked
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


@dataclass
class Played(Generic[AnyFifthSheet]):
    sheet: AnyFifthSheet
    blow: Blow | None = None  # This is None unless an attack roll has hit.
    aimed: Parts = field(default_factory=dict)  # This is the damage before the target's defences.
    later_damage: dict[str, int] = field(default_factory=dict)  # This is what the parts in `then` dealt.
    rolled_to_hit: bool = False
    has_riders: bool = False  # A rule of the attacker's did something to the target, even if the attack missed.
    took_effect: bool = False  # The target was hit, and passed no save.


PLAIN_AIM = Aim()


def play(
    activity: Activity, target: AnyFifthSheet, situation: Situation, report: Report, aim: Aim = PLAIN_AIM
) -> Played[AnyFifthSheet]:
    outcome = Played(target)
    if activity.otherwise and activity.damage and not is_affected(activity, target):
        # While it waits, its card must look like that of any other target.
        if activity.save and not activity.otherwise.save:
            damage.announce_save(
                Damage(amount=activity.damage, save=activity.save.ability, dc=activity.save.dc), report
            )
            report.roll = report.roll.rstrip()
        outcome = play(activity.otherwise.but(name=activity.name), target, situation, report, aim)
        if activity.save and not activity.otherwise.save:
            damage.leave_open(report, for_half=activity.save.for_half)
        return outcome
    if activity.otherwise and not is_affected(activity, target):
        if aim.means:
            # What the caster chose for the spell is paid for, whichever way it works.
            shaping.shaped(Doer(activity, target, situation, report, aim), activity, target, situation, report, aim)
        outcome.took_effect = True
        follow(activity.otherwise, outcome, situation.for_part("otherwise"), report)
        return outcome
    if not (aim.means or activity.attack):
        _take_effect(activity, outcome, situation, report, aim)
        return outcome
    situation = situation.with_tags(aim.means.tags) if aim.means else situation
    doer = Doer(activity, saves.as_when_rolled(target, situation), situation, report, aim)
    shaped, aim = shaping.shaped(doer, activity, target, situation, report, aim)
    if not shaped:
        report.head("is spared")
    elif shaped.attack:
        _attack(doer, shaped, outcome, situation, report, aim)
    else:
        _without_attack_roll(doer, shaped, outcome, situation, report, aim)
    return outcome


def _without_attack_roll(
    doer: Doer, activity: Activity, outcome: Played[AnyFifthSheet], situation: Situation, report: Report, aim: Aim
) -> None:
    if doer.named and "weapon" in doer.facts.tags:
        doer.before_the_roll()
    doer.add_standing_damage()
    if causes := doer.additions.public_names:
        report.show_on_new_line(f"With {series(causes)}")
    doer.tell_gm_of_secrets([])
    _take_effect_with(doer, activity, outcome, situation, report, aim)


def _attack(
    doer: Doer, activity: Activity, outcome: Played[AnyFifthSheet], situation: Situation, report: Report, aim: Aim
) -> None:
    """Play an activity that has an attack roll, with all that the attacker's and the target's rules add."""
    assert activity.attack
    target = outcome.sheet
    rolled = attack_roll.roll(activity.attack, doer, target, situation, report, aim)
    outcome.blow, outcome.rolled_to_hit = rolled.blow, True
    outcome.sheet = rolled.target.after_being_attacked_by(situation.by.id)
    if rolled.blow:
        doer.on_hit()
    else:
        doer.on_miss()
        if activity.attack.half_on_miss and doer.party.sheet.rules_version:
            doer.add_standing_damage()
    causes = [name for name in doer.additions.public_names if name not in activity.name]
    report.show(f"{' + '.join([activity.name, *causes])}: {rolled.text}", dice=True)
    doer.tell_gm_of_secrets(rolled.modifiers)

    situation = situation.with_tags(doer.facts.tags)
    if rolled.blow:
        _take_effect_with(doer, activity, outcome, situation, report, aim)
        guarding.after_a_hit(target, doer.facts_for_target, situation, report)
    else:
        if activity.attack.half_on_miss:
            _save_and_damage(doer.additions.applied_to(activity), outcome, situation, report, aim)
        guarding.after_a_miss(target, doer.facts_for_target, situation, report)
    outcome.has_riders = doer.has_riders or rolled.target != target
    riders = list(doer.riders(sum(outcome.aimed.values())))
    for place, (name, rider) in enumerate(riders):
        earlier = [other for other, _ in riders[:place]].count(name)
        if not outcome.sheet.dead:
            follow(rider, outcome, situation.for_part(f"{name} {earlier}"), report)
    if target.hp and not outcome.sheet.hp:
        doer.on_felling()


def _take_effect_with(
    doer: Doer, activity: Activity, outcome: Played[AnyFifthSheet], situation: Situation, report: Report, aim: Aim
) -> None:
    was_up = outcome.sheet.hp > 0
    if doer.additions.unseen or doer.additions.on_failure:
        aim = replace(
            aim, unseen_damage=tuple(doer.additions.unseen), damage_on_failure=tuple(doer.additions.on_failure)
        )
    _take_effect(doer.additions.applied_to(activity), outcome, situation, report, aim)
    if was_up and not outcome.sheet.hp and not activity.attack:
        doer.on_felling()


def _take_effect(
    activity: Activity, outcome: Played[AnyFifthSheet], situation: Situation, report: Report, aim: Aim
) -> None:
    """Play all that follows any attack roll."""
    target = outcome.sheet
    taken_before = report.taken
    report.for_actor.may_feed = report.for_actor.may_feed or bool(activity.feeds)
    if _save_and_damage(activity, outcome, situation, report, aim):
        if not is_affected(activity, target):
            _roll_in_vain(activity, target, situation, report, aim)
        for lesser in activity.if_saved if is_affected(activity, target) and not outcome.sheet.dead else ():
            outcome.sheet = inflict(lesser, outcome.sheet, situation.within(lesser.name), report)
        return
    outcome.took_effect = True
    taken = report.taken - taken_before
    outcome.sheet = _drain(activity, outcome.sheet, report)
    outcome.sheet = _life_and_death(activity, outcome.sheet, situation, report)
    if outcome.sheet.dead:
        return

    for name in activity.ends:
        outcome.sheet = outcome.sheet.relieved_of(name, report)
    if activity.healing:
        aim = replace(aim, real_die=None) if activity.attack else aim
        outcome.sheet = giving_aid.heal(activity.name, activity.healing, outcome.sheet, situation, report, aim)
    if activity.temp_hp:
        roll = activity.temp_hp.roll(situation.dice, "healing")
        report.show_on_new_line(roll.text, dice=bool(activity.temp_hp.dice))
        outcome.sheet = healing.gain_temporary(outcome.sheet, roll, report)
    for infliction in with_snare_linked(activity.conditions):
        own_situation = situation.within(infliction.cause or infliction.name)
        outcome.sheet = inflict(infliction, outcome.sheet, own_situation, report, taken=taken)
    for place, following in enumerate(activity.then):
        if not outcome.sheet.dead:
            follow(following, outcome, situation.for_part(f"then {place}"), report)


def _roll_in_vain(activity: Activity, target: FifthSheet, situation: Situation, report: Report, aim: Aim) -> None:
    """Roll and show the healing for a target whom it cannot help, or a waiting card would say what that target is."""
    if activity.healing:
        unused = Report(for_players=report.for_players)
        giving_aid.heal(activity.name, activity.healing, target, situation, unused, aim)
        report.show(unused.roll, dice=unused.has_dice)
        report.for_players = unused.for_players


def _life_and_death(activity: Activity, target: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    if target.dead and activity.revives:
        report.tell(f"{target.name} is alive again.", f"{target.name} would live again.")
        report.healed += 1
        return target.revived()
    if not target.dead and (activity.kills == "outright" or (activity.kills and not target.hp)):
        return target if guarding.survives(target, NO_FACTS, situation, report) else dying.killed(target, report)
    if activity.drops and target.hp:
        own, left = variants.out_of_borrowed_hp(target, target.hp, report)
        return dying.downed(target, report) if left else own
    if activity.stabilizes and target.state == "dying":
        return dying.stabilized(target, situation, report)
    return target


def follow(following: Activity, outcome: Played[AnyFifthSheet], situation: Situation, report: Report) -> None:
    """Play a later part of an activity, such as the poison in a bite, and tell of it in steps."""
    if not is_affected(following, outcome.sheet) and not following.otherwise:
        return
    target_is_enemy = outcome.sheet.npc
    part = report.continued()
    later = play(following, outcome.sheet, situation, part)
    outcome.sheet = later.sheet
    if later.aimed and part.headline and (part.felt or target_is_enemy):
        # The dice go after the save, which is the first step if there is one.
        dice = part.roll.splitlines()[-1]
        for_players = f"{dice}: {outcome.sheet.name} {part.for_players_once_real or part.for_players}."
        step = Step(text=f"{dice}{part.working}: {part.headline}.", for_players=for_players)
        part.steps.insert(bool(following.save), step)
        outcome.later_damage |= part.felt
    report.take_over(part)


def is_affected(activity: Activity, target: FifthSheet) -> bool:
    affects = activity.affects
    if not affects:
        return True
    size, creature_type = target.build
    sizes = get_args(Size)
    if affects.largest and sizes.index(size) > sizes.index(affects.largest):
        return False
    if affects.hp_at_most and target.hp > affects.hp_at_most:
        return False
    if affects.unless_immune_to and target.is_immune_to(affects.unless_immune_to):
        return False
    return creature_type not in affects.never and (not affects.only or creature_type in affects.only)


def _drain(activity: Activity, target: AnyFifthSheet, report: Report) -> AnyFifthSheet:
    if not (activity.drains or activity.feeds):
        return target
    size = sum(report.felt.values()) if activity.drains in ("", "all") else report.felt.get(activity.drains, 0)
    if activity.feeds:
        report.for_actor.feeds += size // 2 if activity.feeds == "half" else size
    if activity.drain_leaves_one:
        size = min(size, target.max_hp - 1)
    return variants.drained_by(target, size, report) if activity.drains and size and not target.dead else target


def _save_and_damage(
    activity: Activity, outcome: Played[AnyFifthSheet], situation: Situation, report: Report, aim: Aim
) -> bool:
    """Play the activity's save and damage on `outcome.sheet`, and return whether the target passed the save."""
    save = activity.save
    if save and save.other and outcome.sheet.whole_save(save.other) > outcome.sheet.whole_save(save.ability):
        activity = activity.but(save=(save := save.but(ability=save.other)))
    if save:
        threats = threat_tags(*(condition.name for condition in activity.conditions))
        situation = situation.with_tags([*threats, *(activity.damage.types if activity.damage else ())])
    if not activity.damage:
        return _escapes(activity, outcome.sheet, situation, report, aim)
    blow = outcome.blow or Blow(halved=bool(activity.attack))
    amount = activity.damage if aim.exact_damage else _damage_for(activity, blow, outcome.sheet, situation, report)
    hit = Damage(
        amount=amount,
        crit=blow.crit,
        close=aim.close,
        half=blow.halved,
        qualities=activity.qualities,
        knocks_out=aim.knocks_out,
        leaves_one=activity.leaves_one,
        ignore_dr=activity.ignores_dr,
    )
    hit = hit.in_words_of(outcome.sheet.damage_types.along_with(amount.types))
    if save and save.for_half:
        hit = hit.but(save=save.ability, dc=save.dc)
    report.show_on_new_line("")
    damage.announce_save(hit, report)
    multiplied = Blow() if aim.exact_damage else blow
    outcome.aimed = roll_parts(
        hit, situation.dice, report, crit=multiplied.doubled, sets=multiplied.sets, hits=multiplied.hits
    )
    if activity.explodes and not aim.exact_damage:
        _explode(hit.amount, activity.explodes, outcome.aimed, situation, report)

    report.rolled = sum(outcome.aimed.values())
    if save:
        damage.leave_open(report, for_half=save.for_half)
    # The dice are rolled even for a target whom an earlier blow has killed, or a waiting card would give that away.
    if outcome.sheet.dead:
        return False
    all_or_nothing = activity.but(save=None) if save and save.for_half else activity
    if _escapes(all_or_nothing, outcome.sheet, situation, report, aim):
        report.felt.clear()
        report.headline = report.for_players_once_real = "takes no damage"
        return True
    saved = damage.saves_for_half(outcome.sheet, hit, situation, report, aim.save_modifiers)
    aimed = outcome.aimed
    if outcome.sheet.build[1] in activity.one_more_die_against and not aim.exact_damage:
        aimed = _with_one_more_die(hit, blow, aimed, situation, report)
    for cause, more in aim.unseen_damage:
        aimed = _with_unseen(f"{cause}, for what it is", more, hit, blow, aimed, situation, report)
    for cause, more in aim.damage_on_failure if save and not saved else ():
        aimed = _with_unseen(cause, more, hit, blow, aimed, situation, report)
    if blow.halved_in_secret:
        aimed = _halved_in_secret(aimed, report)
    outcome.sheet = damage.land(outcome.sheet, aimed, hit, situation, report, saved=saved)
    return saved


def _with_one_more_die(hit: Damage, blow: Blow, aimed: Parts, situation: Situation, report: Report) -> Parts:
    """Return the damage with one more die, for a target of a type that the activity hurts more.

    It is told in a step, which players do not read until the roll is real, since it says what the target is.
    """
    *others, last = hit.amount.terms
    # Dice are stored by their term's place. This die is in the last term of an attack, and in its own for a spell.
    terms = (*others, last.but(count=last.count + 1)) if others else (last, last.but(count=1))
    larger = hit.but(amount=hit.amount.but(terms=terms))
    more = roll_parts(larger, situation.dice, Report(), crit=blow.doubled)
    added = sum(more.values()) - sum(aimed.values())
    report.tell(f"{2 if blow.doubled else 1}d{last.sides} more for what it is: {added} {last.type or hit.amount.type}.")
    report.basis = str(sum(more.values())) if report.basis else ""
    return more


def _with_unseen(
    cause: str, more: Amount, hit: Damage, blow: Blow, aimed: Parts, situation: Situation, report: Report
) -> Parts:
    """Return the damage with more of it, which is told in a step since it says something of the target."""
    roll = more.roll(situation.dice, "unseen", crit=blow.doubled, sets=blow.sets, hits=blow.hits)
    added = roll.total // 2 if hit.half else roll.total
    type_ = more.type or next(iter(aimed))
    report.tell(f"{cause}: {roll.text} more {type_ or 'damage'}.")
    larger = {**aimed, type_: aimed.get(type_, 0) + added}
    report.basis = str(sum(larger.values())) if len(larger) == 1 else ""
    return larger


def _halved_in_secret(aimed: Parts, report: Report) -> Parts:
    halved = {type_: size // 2 for type_, size in aimed.items()}
    report.working += f", halved to {damage_in_words(halved) if len(halved) > 1 else sum(halved.values())}"
    return halved


def _explode(amount: Amount, most: int, aimed: Parts, situation: Situation, report: Report) -> None:
    """Add a die to `aimed` for each that shows its highest face, up to `most` in all. An added die can do the same."""
    sides = amount.terms[0].sides
    highest = situation.dice.shown("damage", sides).count(sides)
    added: list[int] = []
    while len(added) < min(highest + added.count(sides), most):
        added.append(situation.dice.die(f"explosion {len(added)}", sides))
    if added:
        aimed[amount.type] += sum(added)
        report.show(f", and {len(added)}d{sides} more ({', '.join(map(str, added))}) = {aimed[amount.type]}")
        report.basis, report.for_players = str(aimed[amount.type]), f"is hit for {damage_in_words(aimed)}"


def _damage_for(activity: Activity, blow: Blow, target: FifthSheet, situation: Situation, report: Report) -> Amount:
    assert activity.damage
    facts = {
        "advantage": blow.edge == d20.ADVANTAGE,
        "bloodied": isinstance(situation.actor, FifthSheet) and situation.actor.is_bloodied,
        "target bloodied": saves.as_when_rolled(target, situation).is_bloodied,
    }
    return next((other.damage for other in activity.damage_if if facts[other.when]), activity.damage)


def _escapes(activity: Activity, target: FifthSheet, situation: Situation, report: Report, aim: Aim) -> bool:
    """Whether the target passes the activity's save, or is of a kind that it does not work on."""
    save = activity.save
    if not is_affected(activity, target):
        # To players, an enemy that it cannot affect looks like one that has saved.
        report.confide("It does not work on them.", f"{save.ability.upper()} save: passed, no effect." if save else "")
        return True
    if not save:
        return False
    if save.is_contest:
        return grappling.resists(target, situation, report)
    so = ("" if activity.if_saved else ", no effect", "")
    return saves.passes(
        target,
        save.ability,
        save.dc,
        situation,
        report,
        so=so,
        magical=activity.magical,
        as_rolled=True,
        also=aim.save_modifiers,
    )
