"""A fight, from its start through its turns to its end."""

from collections.abc import Container, Iterator
from contextlib import suppress

from bot.play import arrivals
from bot.play.draft import Draft
from bot.records import Fight, Turn
from bot.records.events import Advance, EndPart, Join, Remove, StartFight
from bot.world import World
from rules import names
from rules.conditions import SURPRISED
from rules.order import Order
from rules.refusal import Refused
from rules.report import Report
from rules.wording import counted

THE_GM = "The GM"


def start(draft: Draft, event: StartFight) -> None:
    entry = draft.entry
    draft.result.title = "A fight starts"
    fight = Fight(channel=entry.channel, gm=entry.actor.id, board=entry.number, surprised=event.surprised)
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
    for target in targets:
        report = Report()
        leader = targets[0] if group else target
        if event.initiative is None and target is leader:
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


def coming(world: World, fight: Fight, away: Container[int]) -> Iterator[tuple[Order, list[int]]]:
    """Each turn that is about to start, and whose part in it passes by itself. Nobody's passes twice running."""
    order, fallen = fight.order, world.fallen(fight)
    passed: list[int] = []
    while True:
        order = order.advanced(fallen, world.unseen)
        starting = world.characters(id_ for id_ in order.active if id_ not in passed)
        passing = [character.id for character in starting if character.id in away or character.sheet.loses_turn]
        yield order, passing
        passed += passing
        order = order.done(passing)
        if order.turn:
            return


def advance(draft: Draft, event: Advance) -> None:
    world, entry, fight = draft.world, draft.entry, draft.fight
    turns = list(coming(world, fight, event.away))
    for id_ in fight.order.active:
        draft.hook(id_, "end")
    for order, passing in turns:
        for character in world.characters(order.active):
            why = "away" if character.id in event.away else character.sheet.loses_turn
            headline = f"is {why}, and passes" if character.id in passing else "starts a turn"
            draft.hook(character.id, "start", headline)
        for id_ in passing:
            draft.hook(id_, "end")
    order, passing = turns[-1]
    fight = fight.but(order=order.done(passing), turn=entry.number)
    draft.set_fight(fight.channel, fight)
    draft.result.turn = turn = current_turn(world, fight).but(deadline=None)
    draft.result.title = f"Round {turn.round}: {turn.name}'s turn"


def whose(world: World, order: Order) -> str:
    """Who is acting, as players may know it."""
    seen = [one for one in world.characters(order.active) if not one.unseen]
    living = [one for one in seen if not one.sheet.dead] or seen
    return names.roll_call([one.name for one in living], 4) if living else THE_GM


def current_turn(world: World, fight: Fight) -> Turn:
    return Turn(
        entry=fight.turn,
        round=fight.order.round,
        name=whose(world, fight.order),
        then=_who_is_next(world, fight),
        deadline=None if fight.clock.unheard else fight.clock.deadline,
    )


def _who_is_next(world: World, fight: Fight) -> str:
    """The next whom players can see. It is empty if that is someone who is acting now."""
    order, fallen = fight.order, world.fallen(fight)
    with suppress(Refused):
        # The hidden may hold the last turn of one round and the first of the next.
        for _ in range(3):
            order = order.advanced(fallen, world.unseen)
            name = whose(world, order)
            if name != THE_GM:
                return name if set(order.active).isdisjoint(fight.order.active) else ""
    return ""


def end_part(draft: Draft, event: EndPart) -> None:
    for id_ in event.targets:
        draft.hook(id_, "end", "is done")
    draft.set_fight(draft.entry.channel, draft.fight.but(order=draft.fight.order.done(event.targets)))
    draft.result.lines.append(f"Still to act: {whose(draft.world, draft.fight.order)}.")


def remove(draft: Draft, event: Remove) -> None:
    for id_ in event.targets:
        draft.hook(id_, "leave", "leaves the fight")
    draft.drop(list(event.targets))


def end(draft: Draft) -> None:
    order = draft.fight.order
    draft.result.title = "The fight ends" + (f" after {counted(order.round, 'round')}" if order.round else "")
    for id_ in order.ids:
        draft.hook(id_, "leave")
    for id_ in draft.fight.surprised:
        character = draft.world.character(id_)
        if character and character.sheet.has(SURPRISED) and not draft.world.fight_of(id_):
            draft.hook(id_, "leave")
    for character in draft.world.characters(order.ids):
        if danger := character.sheet.status(veiled=character.npc).danger:
            draft.note(character, f"⚠️ {character.name} is still {danger}.")
    draft.set_fight(draft.entry.channel, None)
