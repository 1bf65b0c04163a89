"""A fight, from its start through its turns to its end."""

from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress

from bot import view
from bot.play import arrivals, summoning
from bot.play.draft import Draft
from bot.records.entry import Turn
from bot.records.events import Advance, EndPart, Join, Remove, StartFight
from bot.records.table import Fight, HiddenTurn
from bot.view import View
from bot.world import World
from rules.core import describing, limits
from rules.core.conditions import SURPRISED
from rules.core.order import Order
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.wording import counted


def start(draft: Draft, event: StartFight) -> None:
    entry = draft.entry
    draft.result.title = "A fight starts"
    fight = Fight(channel=entry.channel, gm=entry.member.id, board=entry.number, surprised=event.surprised)
    draft.set_fight(entry.channel, fight)
    arrivals.admit(draft, event.newcomers)
    for joining in event.joins:
        join(draft, joining, event.surprised)
    for id_ in event.surprised:
        draft.hook(id_, "surprise")


def join(draft: Draft, event: Join, surprised: Container[int] = ()) -> None:
    order = draft.fight.order
    targets = draft.world.characters(event.targets)
    group = 0
    if event.together and len(targets) > 1:
        group = max((place.group for place in order.places), default=0) + 1
    total = event.initiative
    newcomers = [target.id for target in targets if target.id not in order.ids]
    for target in targets:
        report = Report()
        leader = targets[0] if group else target
        summoners = summoning.place_of(order, summoning.summoner_of(target))
        if event.initiative is None and summoners and leader.sheet.follows_its_summoner:
            report.head(f"joins at initiative {summoners.initiative}")
            draft.change(target.id, target, report)
            order = order.joining(target.id, summoners.initiative, summoners.bonus, summoners.agility, group)
            continue
        if total is None or (event.initiative is None and target is leader):
            sheet = target.sheet.under(draft.house)
            sheet = sheet.surprised() if target.id in surprised else sheet
            roll = sheet.roll_initiative(draft.dice.of(target.id))
            total = roll.total
            report.confide(roll.text)
        assert total is not None
        report.head(f"{'moves to' if target.id in order.ids else 'joins at'} initiative {total}")
        draft.change(target.id, target, report)
        order = order.joining(target.id, total, leader.sheet.initiative_bonus, leader.sheet.agility, group)
    draft.set_fight(draft.entry.channel, draft.fight.but(order=order))
    draft.hook_if_minded(newcomers, "initiative")
    if newcomers and not order.round:
        draft.hook_if_minded(order.ids, "begin")
    _bring_summons_along(draft, newcomers)


def _bring_summons_along(draft: Draft, summoners: list[int]) -> None:
    """Those of one summoner and one kind join as a group, if there is room."""
    groups: dict[tuple[int, str], list[int]] = defaultdict(list)
    for one in summoning.of(draft.world, summoners) if summoners else ():
        if not (one.sheet.dead or draft.world.fight_of(one.id)):
            groups[summoning.summoner_of(one), one.sheet.template].append(one.id)
    for ids in groups.values():
        if len(draft.fight.order.ids) + len(ids) <= limits.COMBATANTS:
            join(draft, Join(targets=tuple(ids), together=True))


def coming(world: World, fight: Fight, event: Advance) -> Iterator[tuple[Order, list[int]]]:
    """Each turn that is about to start, and whose part in it passes by itself.

    Nobody's passes twice running, unless they are hidden.
    """
    order, fallen = fight.order, world.fallen(fight)
    anyone_seen = not world.hidden.issuperset(set(order.ids) - fallen)
    passed: list[int] = []
    while True:
        order = order.advanced(fallen, world.hidden)
        starting = world.characters(id_ for id_ in order.active if id_ not in passed)
        passing = [character.id for character in starting if character.id in event.away or character.sheet.loses_turn]
        # Once a turn has passed there may be something to tell, and so a card, which has to name a turn.
        waits = event.waits_if_hidden and world.hidden.issuperset(passed)
        if world.hidden.issuperset(order.active) and anyone_seen and not waits:
            passing = list(order.active)
        yield order, passing
        passed += passing
        order = order.done(passing)
        if order.turn:
            return


def stops_at_hidden_turn(world: World, fight: Fight, event: Advance) -> bool:
    *_, (order, passing) = coming(world, fight, event)
    return world.hidden.issuperset(order.done(passing).active)


def advance(draft: Draft, event: Advance) -> None:
    world, entry, fight = draft.world, draft.entry, draft.fight
    turns = list(coming(world, fight, event))
    unplayed = dict(fight.unplayed)
    for id_ in fight.order.active:
        draft.hook(id_, "end")
        if fight.hidden_turn and id_ in world.hidden and not entry.member.gm:
            unplayed[id_] = fight.order.round
    for order, passing in turns:
        for character in world.characters(order.active):
            why = "away" if character.id in event.away else character.sheet.loses_turn
            unplayed.pop(character.id, None)
            if character.id in passing and not why:
                why = "hidden"
                unplayed[character.id] = order.round
            headline = f"is {why}, and passes" if character.id in passing else "starts a turn"
            draft.hook(character.id, "start", headline)
        for id_ in passing:
            draft.hook(id_, "end")
    order, passing = turns[-1]
    fight = _with_new_turn(world, fight, order.done(passing), entry.number).but(unplayed=unplayed)
    draft.set_fight(fight.channel, fight)
    draft.result.turn = current_turn(world, fight, view.of(entry)).but(deadline=None)
    draft.result.title = draft.result.turn.title


def _with_new_turn(world: World, fight: Fight, order: Order, number: int) -> Fight:
    if not world.hidden.issuperset(order.active):
        return fight.but(order=order, turn=number, hidden_turn=None)
    seen = view.PUBLIC.fight(world, fight).order
    hidden = HiddenTurn(entry=number, seen_round=seen.round, seen_turn=seen.turn, seen_sharing=seen.sharing)
    return fight.but(order=order, hidden_turn=hidden)


def current_turn(world: World, fight: Fight, audience: View) -> Turn:
    fight = audience.fight(world, fight)
    return Turn(
        entry=fight.turn_id,
        round=fight.order.round,
        name=audience.whose_turn(world, fight),
        then=_who_is_next(world, fight),
        deadline=None if fight.clock.unheard else fight.clock.deadline,
    )


def _who_is_next(world: World, fight: Fight) -> str:
    """The next whom players can see. It is empty if that is someone who is acting now."""
    order, fallen = fight.order, world.fallen(fight)
    with suppress(Refused):
        # The hidden may hold the last turn of one round and the first of the next.
        for _ in range(3):
            order = order.advanced(fallen, world.hidden)
            if name := view.PUBLIC.whose_turn(world, fight.but(order=order, hidden_turn=None)):
                return name if set(order.active).isdisjoint(fight.order.active) else ""
    return ""


def end_part(draft: Draft, event: EndPart) -> None:
    for id_ in event.targets:
        draft.hook(id_, "end", "is done")
    draft.set_fight(draft.entry.channel, draft.fight.but(order=draft.fight.order.done(event.targets)))
    draft.result.lines.append(f"Still to act: {view.PUBLIC.whose_turn(draft.world, draft.fight)}.")


def remove(draft: Draft, event: Remove) -> None:
    for id_ in event.targets:
        draft.hook(id_, "leave", "leaves the fight")
    draft.drop(list(event.targets))


def end(draft: Draft) -> None:
    order = draft.fight.order
    rounds = view.PUBLIC.fight(draft.world, draft.fight).order.round
    draft.result.title = "The fight ends" + (f" after {counted(rounds, 'round')}" if rounds else "")
    for id_ in order.ids:
        draft.hook(id_, "leave")
    for id_ in draft.fight.surprised:
        character = draft.world.character(id_)
        if character and character.sheet.has(SURPRISED) and not draft.world.fight_of(id_):
            draft.hook(id_, "leave")
    for character in draft.world.characters(order.ids):
        if danger := describing.status(character.sheet, for_players=character.npc).danger:
            draft.note(character, f"⚠️ {character.name} is still {danger}.")
    draft.set_fight(draft.entry.channel, None)
