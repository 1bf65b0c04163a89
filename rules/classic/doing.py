"""A hero or a monster as the one who attacks or casts."""

from collections.abc import Sequence
from dataclasses import replace

from rules.classic import costs, extras, lasting
from rules.classic.actions import Cast
from rules.classic.features import EXTRA_ATTACK
from rules.classic.lasting import RECKLESS_ATTACK
from rules.classic.magic import aiming, casting, preparing
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import doing, limits
from rules.core.actions import Action
from rules.core.conditions import FULL_COVER, Condition, inflicting, without
from rules.core.refusal import Refused, Unable
from rules.core.report import Report, Step, add_costs
from rules.core.situation import NO_ACTOR, ActorFacts, Situation
from rules.fifth import doing as fifth_doing
from rules.fifth import dying
from rules.fifth.actions import Act, Attack
from rules.fifth.saves import as_when_rolled
from rules.fifth.sheet import AnyFifthSheet


@doing.prepared.register(ClassicSheet)
def prepared(creature: ClassicSheet, action: Action) -> Action:
    if isinstance(action, Cast):
        cast = preparing.prepared(creature, action)
        if action.at_nobody:
            aiming.require_use_to_caster(creature, cast)
        return cast
    if not isinstance(action, Attack) or not action.extras:
        return action
    action = action.but(extras=[extras.read(creature, typed) for typed in action.extras])
    extras.require_fit(creature, action, creature.style_of(doing.weapon_named(creature, action.weapon)))
    if EXTRA_ATTACK in action.extras and action.roll is not None:
        raise Refused("One real die is one attack. Leave out roll, or Extra Attack.")
    return action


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


@fifth_doing.make_attack.register(ClassicSheet)
def make_attack(
    creature: ClassicSheet, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    weapon = doing.weapon_named(creature, action.weapon)
    activity, style = creature.activities()[weapon], creature.style_of(weapon)
    if activity.attack and situation.targets.count > 1:
        raise Refused("A weapon's attack has one target. Attack again for the next.")
    if as_when_rolled(target, situation).has(FULL_COVER):
        raise Unable(f"{target.name} is in Full cover, and cannot be attacked.")
    if not activity.attack:
        return fifth_doing.make_attack.standard(creature, target, action.but(close=False), situation, report)
    close = action.close or not (style.ranged or action.far)
    if situation.targets.earlier and creature.has(lasting.VICIOUS_MOCKERY):
        situation = replace(
            situation, actor=creature.but(conditions=without(creature.conditions, lasting.VICIOUS_MOCKERY))
        )
    return extras.attack(creature, activity, style, target, action.but(close=close), situation, report)


@doing.strikes.register(ClassicSheet)
def strikes(creature: ClassicSheet, action: Action) -> list[Action]:
    if not isinstance(action, Cast) or action.on_self:
        return []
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
    owed = dict(action.costs) if isinstance(action, Cast) else {}
    for on_target in reports:
        add_costs(owed, on_target.for_actor.costs)
    sheet = costs.paid(creature, owed, report, in_fight=by.in_fight)
    if any(on_target.for_actor.may_feed or on_target.for_actor.feeds for on_target in reports):
        sheet = _fed(sheet, sum(on_target.for_actor.feeds for on_target in reports), report)
    if isinstance(action, Attack | Cast):
        just_cast = preparing.casting_of(creature, action, by.moment).key if isinstance(action, Cast) else ""
        sheet = _having_acted(sheet, just_cast, report, attacked=any(on_target.own_roll for on_target in reports))
    if isinstance(action, Attack) and RECKLESS_ATTACK in action.extras and by.in_fight:
        reckless = Condition(name=RECKLESS_ATTACK, ends=lasting.UNTIL_NEXT_TURN)
        return sheet.but(conditions=inflicting(sheet.conditions, reckless))
    return casting.after(sheet, action, report, by) if isinstance(action, Cast) else sheet


def _fed(creature: AnyClassicSheet, hp: int, report: Report) -> AnyClassicSheet:
    if not creature.hp:
        return creature
    after = dying.raised_to(creature, creature.hp + hp, report)
    # While the roll waits, the number would tell how much an enemy takes.
    report.steps.append(Step(text=f"{creature.name} regains {after.hp - creature.hp} HP.", would="It may heal them."))
    return after


def _having_acted(creature: AnyClassicSheet, just_cast: str, report: Report, *, attacked: bool) -> AnyClassicSheet:
    held = [one for one in creature.conditions if not one.until_it_acts or (just_cast and one.cast == just_cast)]
    for gone in [one for one in creature.conditions if one not in held]:
        report.tell(f"{creature.name} is no longer {gone.name}.")
    if attacked:
        held = [one for one in held if one.name != lasting.VICIOUS_MOCKERY]
    return creature if len(held) == len(creature.conditions) else creature.but(conditions=held)


@doing.ready_for.register(ClassicSheet)
def ready_for(creature: ClassicSheet, action: Action) -> bool:
    try:
        doing.prepared(creature, action.again() or action)
    except Refused:
        return False
    return True
