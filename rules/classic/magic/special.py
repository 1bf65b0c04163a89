"""The few steps of particular spells that an activity cannot say."""

from rules.classic.magic.effects import Casting, grown
from rules.classic.sheet import ClassicSheet
from rules.classic.spells.spell import Effect
from rules.core import doing
from rules.core.by_game import by_game
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling.amount import read
from rules.core.rolling.d20 import D20Test
from rules.core.situation import Situation
from rules.fifth import guarding, moments, routine
from rules.fifth.activity import Activity, Affects, Healing
from rules.fifth.conditions import EXHAUSTION
from rules.fifth.features.facts import Facts, name_tag
from rules.fifth.notation.effects import AddToArmor
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_ON_NOBODY = Activity(affects=Affects(only=("nobody",)))


def for_target(
    activity: Activity, effect: Effect, casting: Casting, target: FifthSheet, situation: Situation, report: Report
) -> Activity:
    """What the spell does to this target, where that depends on the target or on the others."""
    if effect.burst and situation.targets.place:
        return Activity()
    if effect.leaps and situation.targets.place:
        _require_leap(activity, casting, target, situation)
    if effect.pool and not _pool_reaches(activity, effect, casting, target, situation, report):
        return _ON_NOBODY
    if effect.stopped_by and _is_stopped(effect.stopped_by, target, situation, report):
        report.head("is shielded")
        report.harmless = True
        return Activity()
    if effect.shared:
        # What is left would tell how hurt an earlier target was, so it is not shown.
        return activity.but(healing=Healing(amount=read(str(effect.shared), str.lower), is_whole=True, is_shared=True))
    if effect.raises_by_dice:
        roll = read(effect.raises_by_dice, str.lower).roll(situation.dice, "maximum")
        report.show(roll.text, dice=True)
        return activity.but(conditions=[condition.but(raises=roll.total) for condition in activity.conditions])
    if effect.ends_one:
        held = [name for name in effect.ends if target.has(name) and casting.choice in ("", name)]
        return activity.but(ends=held[:1])
    return activity


def _is_stopped(ward: str, target: FifthSheet, situation: Situation, report: Report) -> bool:
    """Whether the target has the ward that stops this spell, or answers with it. If they could, it is offered."""
    if target.has(ward):
        return True
    for chance in guarding.against_a_hit(target, (AddToArmor,), Facts(), situation, report):
        if chance.feature.name == ward and chance.is_wanted:
            guarding.take(chance, situation, report)
            return True
        if chance.feature.name == ward:
            moments.offer(chance, report)
    return False


def _pool_reaches(
    activity: Activity, effect: Effect, casting: Casting, target: FifthSheet, situation: Situation, report: Report
) -> bool:
    """Roll the spell's pool of hit points, and return whether it covers this target.

    The dice are spent on the targets with the fewest hit points first, for as long as they last.
    """
    roll = grown(read(effect.pool, str.lower), effect.more, casting.steps(effect)).roll(situation.dice, "pool")
    report.show(f"{roll.text} HP of creatures", dice=True)
    everyone = [sheet for sheet in situation.targets.sheets or [target] if isinstance(sheet, FifthSheet)]
    left = roll.total
    # Whoever would pass any save against the spell is passed over, although it allows none.
    against_it = Facts(tags=frozenset({name_tag(casting.spell.name)}))
    for sheet in sorted(everyone, key=lambda sheet: sheet.hp):
        is_proof = any(one.passes for one in sheet.modifiers(D20Test.WIS_SAVE, against_it))
        if is_proof or not sheet.awake or not routine.is_affected(activity, sheet):
            continue
        left -= sheet.hp
        if sheet.name == target.name:
            return left >= 0
    return False


def _require_leap(activity: Activity, casting: Casting, target: FifthSheet, situation: Situation) -> None:
    """Refuse this target unless the spell leaps to it.

    It leaps on from a hit on which two dice match, once for each level of its slot.
    """
    assert activity.damage
    targets = situation.targets
    faces = situation.dice.at(targets.place - 1).shown("damage", activity.damage.terms[0].sides)
    last_was_hit = len(targets.earlier) == targets.place and not targets.earlier[-1].harmless
    if not last_was_hit or len(set(faces)) == len(faces) or targets.place > casting.level:
        raise Unable(f"It does not leap to {target.name}.")


def with_weapon(caster: ClassicSheet, activity: Activity, effect: Effect, casting: Casting) -> Activity:
    swing = weapon_in_spell(caster, casting.choice, casting.modifier)
    damage = grown(swing.damage, effect.more, casting.steps(effect)) if swing.damage else None
    return swing.but(name=f"{activity.name} ({swing.name})", damage=damage)


def restored(after: AnyFifthSheet, before: AnyFifthSheet, casting: Casting, report: Report) -> AnyFifthSheet:
    """The target after Greater Restoration, which lifts one thing.

    That is a condition, or else a level of exhaustion, or else a drained maximum.
    """
    if after.conditions != before.conditions or not isinstance(after, ClassicSheet):
        return after
    if after.exhaustion and casting.choice in ("", EXHAUSTION):
        report.tell("One level of exhaustion is gone.", "Would lose a level of exhaustion.")
        return after.but(exhaustion=after.exhaustion - 1).refreshed(after)
    if after.drained and casting.choice in ("", "maximum"):
        report.tell("Their maximum is restored.", "Their maximum would be restored.")
        return after.but(drained=0).refreshed(after)
    return after


@by_game
def weapon_in_spell(creature: ClassicSheet, typed: str, modifier: int) -> Activity:
    """A weapon's attack, as a spell makes it with this modifier in place of STR or DEX."""
    raise NotImplementedError


def stat_blocks_attack(creature: ClassicSheet, typed: str) -> Activity:
    """The action that was named, or else the first that is one attack roll, as a Multiattack or a breath is not."""
    activities = creature.activities()
    named = [activities[doing.weapon_named(creature, typed)]] if typed else activities.values()
    for activity in named:
        if activity.attack:
            return activity
    raise Unable(f"The spell needs one attack roll with a weapon, and {typed or creature.name} has none.")
