"""A hero or a monster as the one who attacks or casts."""

from collections.abc import Sequence
from dataclasses import replace

from rules.classic import knocking_out, wielder
from rules.classic.actions import Cast
from rules.classic.magic import aiming, casting, countering, paying, preparing
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import doing, limits
from rules.core.actions import Action
from rules.core.attacks import Act, Attack
from rules.core.refusal import Refused
from rules.core.report import Report, Step
from rules.core.situation import NO_ACTOR, ActorFacts, Situation
from rules.fifth import attacks, dying, extras
from rules.fifth import doing as fifth_doing
from rules.fifth.activity import Aim, Means
from rules.fifth.sheet import AnyFifthSheet


@doing.prepared.register(ClassicSheet)
def prepared(creature: ClassicSheet, action: Action) -> Action:
    if isinstance(action, Cast):
        cast = preparing.prepared(creature, action)
        if action.at_nobody:
            aiming.require_use_to_caster(creature, cast)
        return cast
    return fifth_doing.prepared(creature, action)


@doing.from_hiding.register(ClassicSheet)
def from_hiding(creature: ClassicSheet, action: Action, *, counts: bool = True) -> Action:
    is_undecided = isinstance(action, Attack | Cast) and action.from_hiding is None
    return action.but(from_hiding=counts) if is_undecided else action


@doing.require_number_of_targets.register(ClassicSheet)
def require_number_of_targets(creature: ClassicSheet, action: Action, count: int) -> None:
    if isinstance(action, Cast):
        aiming.require_number_of_targets(creature, action, count)


@fifth_doing.act_on.register(ClassicSheet)
def act_on(
    creature: ClassicSheet, target: AnyFifthSheet, action: Act, situation: Situation, report: Report
) -> AnyFifthSheet:
    if isinstance(action, Cast):
        return casting.at(creature, target, action, situation, report)
    return fifth_doing.act_on.standard(creature, target, action, situation, report)


@fifth_doing.means_of.register(ClassicSheet)
def means_of(creature: ClassicSheet, action: Attack) -> Means:
    name = doing.weapon_named(creature, action.weapon)
    means = creature.means_of(name)
    if (action.far or "ranged" in means.tags) and ("thrown" in means.tags or wielder.is_of_a_thrown_kind(name)):
        return replace(means, tags=means.tags | {"thrown"})
    return replace(means, tags=means.tags - {"thrown"})


@fifth_doing.every_means.register(ClassicSheet)
def every_means(creature: ClassicSheet) -> list[Means]:
    return [creature.means_of(name) for name in creature.activities()]


@fifth_doing.make_attack.register(ClassicSheet)
def make_attack(
    creature: ClassicSheet, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    activity = creature.activities()[doing.weapon_named(creature, action.weapon)]
    if not activity.attack or extras.area(creature, action):
        return fifth_doing.make_attack.standard(creature, target, action.but(close=False), situation, report)
    if situation.targets.count > 1:
        raise Refused("A weapon's attack has one target. Attack again for the next.")
    means = means_of(creature, action)
    is_melee = "melee" in means.tags and not action.far
    action = action.but(close=action.close or is_melee)

    def attack(aim: Aim) -> AnyFifthSheet:
        return attacks.make(creature, activity, target, action, situation, report, aim)

    aim = attacks.aim(action, means, *attacks.for_hiding(action, situation))
    return knocking_out.with_the_choice(creature, target, aim, attack, situation, report) if is_melee else attack(aim)


@doing.strikes.register(ClassicSheet)
def strikes(creature: ClassicSheet, action: Action) -> list[Action]:
    if not isinstance(action, Cast) or action.on_self:
        return fifth_doing.strikes(creature, action)
    of_spell = preparing.casting_of(creature, action)
    count = of_spell.strikes(preparing.effect_of(of_spell.spell, action))
    return [action] * count if count > 1 else []


@doing.may_wait.register(ClassicSheet)
def may_wait(creature: ClassicSheet, action: Action) -> int:
    return limits.WAITING + 1 if isinstance(action, Attack | Cast) else 1


@doing.after_acting.register(ClassicSheet)
def after_acting(
    creature: AnyClassicSheet, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
) -> AnyClassicSheet:
    if isinstance(action, Cast) and any(one.for_actor.stops == countering.COUNTERED for one in reports):
        lost = action.but(costs=paying.without_slots(action.costs)) if creature.edition == "2024" else action
        return fifth_doing.after_acting(creature, lost, reports, report, by)
    sheet = fifth_doing.after_acting(creature, action, reports, report, by)
    if any(on_target.for_actor.may_feed or on_target.for_actor.feeds for on_target in reports):
        sheet = _fed(sheet, sum(on_target.for_actor.feeds for on_target in reports), report)
    if isinstance(action, Attack | Cast):
        just_cast = preparing.casting_of(creature, action, by.moment).key if isinstance(action, Cast) else ""
        sheet = _having_acted(sheet, just_cast, report)
    return casting.after(sheet, action, report, by) if isinstance(action, Cast) else sheet


def _fed(creature: AnyClassicSheet, hp: int, report: Report) -> AnyClassicSheet:
    if not creature.hp:
        return creature
    after = dying.raised_to(creature, creature.hp + hp, report)
    # While the roll waits, the number would tell how much an enemy takes.
    report.steps.append(Step(text=f"{creature.name} regains {after.hp - creature.hp} HP.", would="It may heal them."))
    return after


def _having_acted(creature: AnyClassicSheet, just_cast: str, report: Report) -> AnyClassicSheet:
    held = [one for one in creature.conditions if not one.until_it_acts or (just_cast and one.cast == just_cast)]
    for gone in [one for one in creature.conditions if one not in held]:
        report.tell(f"{creature.name} is no longer {gone.name}.")
    return creature if len(held) == len(creature.conditions) else creature.but(conditions=held)


@doing.ready_for.register(ClassicSheet)
def ready_for(creature: ClassicSheet, action: Action) -> bool:
    try:
        doing.prepared(creature, action.again() or action)
        if isinstance(action, Attack):
            doing.weapon_named(creature, action.weapon)
    except Refused:
        return False
    return True
