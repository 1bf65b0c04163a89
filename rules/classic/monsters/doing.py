"""A monster as the one who uses an action, and pays for it."""

from collections.abc import Sequence

from rules.classic import doing as classic_doing
from rules.classic.actions import Cast
from rules.classic.creatures.parts import LEGENDARY_ACTIONS, MonsterAction, lair_mark
from rules.classic.magic import special
from rules.classic.monsters.monster import Monster
from rules.classic.spells import tables
from rules.core import doing, names
from rules.core.actions import Action
from rules.core.attacks import Attack, require_unused
from rules.core.refusal import Refused, Unable
from rules.core.report import Costs, Report
from rules.core.situation import NO_ACTOR, ActorFacts, Situation
from rules.core.status import Answer
from rules.fifth import costs
from rules.fifth import doing as fifth_doing
from rules.fifth.activity import Activity
from rules.fifth.sheet import AnyFifthSheet


def _chosen(monster: Monster, action: Action) -> MonsterAction | None:
    return monster.repertoire.named(action.weapon) if isinstance(action, Attack) else None


@special.weapon_in_spell.register(Monster)
def weapon_in_spell(monster: Monster, typed: str, modifier: int) -> Activity:
    return monster.activities()[doing.weapon_named(monster, typed)]


@doing.prepared.register(Monster)
def prepared(monster: Monster, action: Action) -> Action:
    """The monster's action as it is to be stored.

    An action that casts a spell is stored as that cast, at the action's cost.
    """
    chosen = _chosen(monster, action)
    if not (isinstance(action, Attack) and chosen):
        return classic_doing.prepared(monster, action)
    if not (chosen.casts and tables.find(chosen.casts, monster.edition)):
        _require_fitting_options(monster, chosen, action)
        shown_as = monster.repertoire.public_name(chosen.name)
        return classic_doing.prepared(monster, action.but(shown_as="" if shown_as == chosen.name else shown_as))
    _require_ready(monster, chosen)
    require_unused(action, f"{chosen.name} casts a spell", but_for=("advantage", "bonus"))
    use = monster.spell_use(chosen.casts)
    how = action.model_dump(include={"advantage", "bonus", "from_hiding"})
    cast = classic_doing.prepared(monster, Cast(spell=chosen.casts, at_level=0, **how))
    assert isinstance(cast, Cast)
    level = max(use.level if use else 0, cast.at_level or 0)
    return cast.but(at_level=level, costs=_costs(monster, chosen))


def _require_fitting_options(monster: Monster, chosen: MonsterAction, action: Attack) -> None:
    parts = [monster.repertoire.named(name) for name in chosen.strikes] or [chosen]
    if not any(part and part.activity and part.activity.attack for part in parts):
        require_unused(action, f"{chosen.name} has no attack roll")
    if len(parts) > 1 and action.roll is not None:
        raise Refused(f"One real die is one attack. Leave out roll, or name one attack in place of {chosen.name}.")


def _costs(monster: Monster, chosen: MonsterAction) -> Costs:
    if chosen.name in monster.late_legendary:
        # It is paid from the uses that were left before this turn refilled them.
        counter = monster.repertoire.in_effect(chosen).counter or chosen.counter
        return {counter: 1} if counter and monster.recharge.get(counter) != 1 else {}
    named = {monster.repertoire.in_effect(chosen).counter: 1, chosen.counter: 1, LEGENDARY_ACTIONS: chosen.cost}
    return {name: count for name, count in named.items() if name and count}


@doing.strikes.register(Monster)
def strikes(monster: Monster, action: Action) -> list[Action]:
    chosen = _chosen(monster, action)
    # One that cannot be used is left whole, and is refused when it is played.
    if not chosen or doing.covers_an_area(monster, action) or monster.repertoire.obstacle_to(chosen):
        return classic_doing.strikes(monster, action)
    if (played := monster.repertoire.in_effect(chosen)).times > 1:
        return [action.but(weapon=played.name)] * played.times
    return [action.but(weapon=name) for name in chosen.strikes]


@doing.covers_an_area.register(Monster)
def covers_an_area(monster: Monster, action: Action) -> bool:
    chosen = _chosen(monster, action)
    played = monster.repertoire.in_effect(chosen) if chosen else None
    return bool(played and played.activity and not played.activity.attack and played.times == 1)


def _require_ready(monster: Monster, action: MonsterAction) -> None:
    if obstacle := monster.repertoire.obstacle_to(action):
        raise Unable(obstacle)


@doing.ready_for.register(Monster)
def ready_for(monster: Monster, action: Action) -> bool:
    chosen = _chosen(monster, action)
    return not monster.repertoire.obstacle_to(chosen) if chosen else classic_doing.ready_for(monster, action)


@doing.is_usual.register(Monster)
def is_usual(monster: Monster, action: Action) -> bool:
    chosen = _chosen(monster, action)
    return not (chosen and (chosen.counter or chosen.swaps_for or chosen.occasion != "turn"))


@doing.is_between_turns.register(Monster)
def is_between_turns(monster: Monster, action: Action) -> bool:
    chosen = _chosen(monster, action)
    return bool(chosen and chosen.occasion != "turn")


@fifth_doing.make_attack.register(Monster)
def make_attack(
    monster: Monster, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    named = monster.repertoire.named(doing.weapon_named(monster, action.weapon))
    assert named
    target.require_alive()
    _require_ready(monster, named)
    if named.occasion == "lair":
        _spend_the_lairs_turn(monster, situation, report)
    chosen = monster.repertoire.in_effect(named)
    if not chosen.activity:
        report.head("is targeted")
        report.title = report.title_for_players = f"{monster.name} uses {monster.repertoire.public_name(chosen.name)}"
        report.remind("What it does is up to the GM.")
        if chosen.left_to_gm:
            report.remind_gm(f"{chosen.name}: {'; '.join(chosen.left_to_gm)}.")
        return target
    after = classic_doing.make_attack(monster, target, action.but(weapon=chosen.name), situation, report)
    if chosen.left_to_gm and not report.harmless:
        report.remind(f"Part of {monster.repertoire.public_name(chosen.name)} is up to the GM.")
        report.remind_gm(f"Up to you, in {chosen.name}: {'; '.join(chosen.left_to_gm)}.")
    return after


def _spend_the_lairs_turn(monster: Monster, situation: Situation, report: Report) -> None:
    if situation.around.turn is None:
        return
    mark = lair_mark(situation.around.round)
    if mark in monster.used:
        raise Unable(f"{monster.name}'s lair has acted in this round.")
    report.for_actor.costs[costs.of_mark(mark)] = 1


@doing.after_acting.register(Monster)
def after_acting(
    monster: Monster, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
) -> Monster:
    sheet = classic_doing.after_acting(monster, action, reports, report, by)
    chosen = _chosen(monster, action)
    if sheet.late_legendary and not (chosen and chosen.occasion == "lair"):
        sheet = sheet.but(late_legendary=())
    if not chosen:
        return sheet
    if chosen.strikes and chosen.left_to_gm:
        report.remind_gm(f"Up to you, in {chosen.name}: {'; '.join(chosen.left_to_gm)}.")
    for other in filter(None, map(monster.repertoire.named, (chosen.swaps_for, *chosen.also))):
        if not monster.repertoire.obstacle_to(other):
            move = Answer(id=f"action:{names.code(other.name)}", label=other.name, harms=True)
            report.ask_for(move, f"{monster.name} can now use {other.name}.", gm_only=monster.npc)
    return costs.paid(sheet, _costs(monster, chosen), report)
