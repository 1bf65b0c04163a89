"""Using an action of a stat block, and paying for it. A hero has such actions too, while they are in a shape."""

from collections.abc import Sequence

from rules.classic import doing as classic_doing
from rules.classic.actions import Cast
from rules.classic.creatures.parts import LEGENDARY_ACTIONS, MonsterAction, lair_mark
from rules.classic.heroes.hero import Hero
from rules.classic.magic import special
from rules.classic.monsters.monster import Monster
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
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


def _chosen(creature: ClassicSheet, action: Action) -> MonsterAction | None:
    return creature.repertoire.named(action.weapon) if isinstance(action, Attack) else None


@special.weapon_in_spell.register(Monster)
def weapon_in_spell(creature: ClassicSheet, typed: str, modifier: int) -> Activity:
    return special.stat_blocks_attack(creature, typed)


@doing.prepared.register(Monster)
@doing.prepared.register(Hero)
def prepared(creature: ClassicSheet, action: Action) -> Action:
    """The action as it is to be stored.

    An action that casts a spell is stored as that cast, at the action's cost.
    """
    chosen = _chosen(creature, action)
    if not (isinstance(action, Attack) and chosen):
        return classic_doing.prepared(creature, action)
    if not (chosen.casts and tables.find(chosen.casts, creature.edition)):
        _require_fitting_options(creature, chosen, action)
        shown_as = creature.repertoire.public_name(chosen.name)
        return classic_doing.prepared(creature, action.but(shown_as="" if shown_as == chosen.name else shown_as))
    _require_ready(creature, chosen)
    require_unused(action, f"{chosen.name} casts a spell", but_for=("advantage", "bonus"))
    use = creature.spell_use(chosen.casts)
    how = action.model_dump(include={"advantage", "bonus", "from_hiding"})
    cast = classic_doing.prepared(creature, Cast(spell=chosen.casts, at_level=0, **how))
    assert isinstance(cast, Cast)
    level = max(use.level if use else 0, cast.at_level or 0)
    return cast.but(at_level=level, costs=_costs(creature, chosen))


def _require_fitting_options(creature: ClassicSheet, chosen: MonsterAction, action: Attack) -> None:
    parts = [creature.repertoire.named(name) for name in chosen.strikes] or [chosen]
    if not any(part and part.activity and part.activity.attack for part in parts):
        require_unused(action, f"{chosen.name} has no attack roll")
    if len(parts) > 1 and action.roll is not None:
        raise Refused(f"One real die is one attack. Leave out roll, or name one attack in place of {chosen.name}.")


def _costs(creature: ClassicSheet, chosen: MonsterAction) -> Costs:
    if chosen.name in creature.repertoire.late_legendary:
        # It is paid from the uses that were left before this turn refilled them.
        counter = creature.repertoire.in_effect(chosen).counter or chosen.counter
        return {counter: 1} if counter and creature.repertoire.recharge.get(counter) != 1 else {}
    named = {creature.repertoire.in_effect(chosen).counter: 1, chosen.counter: 1, LEGENDARY_ACTIONS: chosen.cost}
    return {name: count for name, count in named.items() if name and count}


@doing.strikes.register(Monster)
@doing.strikes.register(Hero)
def strikes(creature: ClassicSheet, action: Action) -> list[Action]:
    chosen = _chosen(creature, action)
    # One that cannot be used is left whole, and is refused when it is played.
    if not chosen or doing.covers_an_area(creature, action) or creature.repertoire.obstacle_to(chosen):
        return classic_doing.strikes(creature, action)
    if (played := creature.repertoire.in_effect(chosen)).times > 1:
        return [action.but(weapon=played.name)] * played.times
    return [action.but(weapon=name) for name in chosen.strikes]


@doing.covers_an_area.register(Monster)
@doing.covers_an_area.register(Hero)
def covers_an_area(creature: ClassicSheet, action: Action) -> bool:
    chosen = _chosen(creature, action)
    if not chosen:
        return fifth_doing.covers_an_area(creature, action)
    played = creature.repertoire.in_effect(chosen)
    return bool(played.activity and not played.activity.attack and played.times == 1)


def _require_ready(creature: ClassicSheet, action: MonsterAction) -> None:
    if obstacle := creature.repertoire.obstacle_to(action):
        raise Unable(obstacle)


@doing.ready_for.register(Monster)
@doing.ready_for.register(Hero)
def ready_for(creature: ClassicSheet, action: Action) -> bool:
    chosen = _chosen(creature, action)
    return not creature.repertoire.obstacle_to(chosen) if chosen else classic_doing.ready_for(creature, action)


@doing.is_usual.register(Monster)
@doing.is_usual.register(Hero)
def is_usual(creature: ClassicSheet, action: Action) -> bool:
    chosen = _chosen(creature, action)
    is_special = chosen and (chosen.counter or chosen.swaps_for or chosen.occasion != "turn")
    return not is_special and fifth_doing.is_usual(creature, action)


@doing.is_between_turns.register(Monster)
@doing.is_between_turns.register(Hero)
def is_between_turns(creature: ClassicSheet, action: Action) -> bool:
    chosen = _chosen(creature, action)
    return bool(chosen and chosen.occasion != "turn") or fifth_doing.is_between_turns(creature, action)


@fifth_doing.make_attack.register(Monster)
@fifth_doing.make_attack.register(Hero)
def make_attack(
    creature: ClassicSheet, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    named = creature.repertoire.actions and creature.repertoire.named(doing.weapon_named(creature, action.weapon))
    if not named:
        return classic_doing.make_attack(creature, target, action, situation, report)
    target.require_alive()
    _require_ready(creature, named)
    if named.occasion == "lair":
        _spend_the_lairs_turn(creature, situation, report)
    chosen = creature.repertoire.in_effect(named)
    if not chosen.activity:
        report.head("is targeted")
        report.title = report.title_for_players = f"{creature.name} uses {creature.repertoire.public_name(chosen.name)}"
        report.remind("What it does is up to the GM.")
        if chosen.left_to_gm:
            report.remind_gm(f"{chosen.name}: {'; '.join(chosen.left_to_gm)}.")
        return target
    after = classic_doing.make_attack(creature, target, action.but(weapon=chosen.name), situation, report)
    if chosen.left_to_gm and not report.harmless:
        report.remind(f"Part of {creature.repertoire.public_name(chosen.name)} is up to the GM.")
        report.remind_gm(f"Up to you, in {chosen.name}: {'; '.join(chosen.left_to_gm)}.")
    return after


def _spend_the_lairs_turn(creature: ClassicSheet, situation: Situation, report: Report) -> None:
    if situation.around.turn is None:
        return
    mark = lair_mark(situation.around.round)
    if mark in creature.used:
        raise Unable(f"{creature.name}'s lair has acted in this round.")
    report.for_actor.costs[costs.of_mark(mark)] = 1


@doing.after_acting.register(Monster)
@doing.after_acting.register(Hero)
def after_acting(
    creature: AnyClassicSheet, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
) -> AnyClassicSheet:
    sheet = classic_doing.after_acting(creature, action, reports, report, by)
    chosen = _chosen(creature, action)
    if sheet.own_repertoire.late_legendary and not (chosen and chosen.occasion == "lair"):
        sheet = sheet.but(late_legendary=())
    if not chosen:
        return sheet
    if chosen.strikes and chosen.left_to_gm:
        report.remind_gm(f"Up to you, in {chosen.name}: {'; '.join(chosen.left_to_gm)}.")
    for other in filter(None, map(creature.repertoire.named, (chosen.swaps_for, *chosen.also))):
        if not creature.repertoire.obstacle_to(other):
            move = Answer(id=f"action:{names.code(other.name)}", label=other.name, harms=True)
            report.ask_for(move, f"{creature.name} can now use {other.name}.", gm_only=creature.npc)
    return costs.paid(sheet, _costs(creature, chosen), report)
