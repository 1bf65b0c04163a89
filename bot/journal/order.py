"""Moving a fight's order on, and taking characters out of it."""

from bot.journal import effects
from bot.journal.sitting import Sitting
from bot.records import Character, Clock, Effect, Entry, Fight, Turn
from rules.actions import EndTurn, StartTurn
from rules.order import Order

HOUR = 3600


def acting(sitting: Sitting, fight: Fight) -> Character | None:
    return sitting.table.character(fight.order.acting or 0)


def _dead(sitting: Sitting, order: Order) -> set[int]:
    return {character.id for character in sitting.table.characters(order.ids) if character.sheet.dead}


def fresh_clock(sitting: Sitting, fight: Fight) -> Fight:
    period = sitting.settings.turn_hours * HOUR
    character = acting(sitting, fight)
    clock = Clock(paused=fight.clock.paused if period else "", passes=fight.clock.passes)
    if period and character and not clock.paused:
        deadline = None if character.hidden else sitting.now + period
        clock = clock.but(remind_at=sitting.now + period / 2, deadline=deadline)
    return fight.but(clock=clock)


def start_next(sitting: Sitting, fight: Fight) -> Entry:
    table = sitting.table
    dead = _dead(sitting, fight.order)
    order = fight.order.advanced(dead)
    entry = sitting.new_entry("turn", channel=fight.channel)
    starting = table.character(order.acting or 0)
    assert starting
    sheet = starting.sheet
    earlier = []
    if ending := acting(sitting, fight):
        ended, report = ending.sheet.apply(EndTurn(), sitting.scene(entry, ending.id))
        if ending.id == starting.id:
            sheet, earlier = starting.but(sheet=ended).sheet, report.steps
        elif ended != ending.sheet:
            effects.write_one(
                sitting, entry, Effect(before=ending, after=ending.but(sheet=ended), report=report, aside=True)
            )
    started, report = sheet.apply(StartTurn(), sitting.scene(entry, starting.id))
    report.steps[:0] = earlier
    report.head("starts a turn")
    effects.write_one(sitting, entry, Effect(before=starting, after=starting.but(sheet=started), report=report))
    entry.title = f"Round {order.round}: {starting.name}'s turn"
    entry.ping = starting.owner or sitting.the_gm(fight.channel)
    then = order.advanced(dead).acting
    entry.turn = Turn(
        entry=entry.number,
        round=order.round,
        name=starting.name,
        then=table.names[then] if then and then != starting.id else "",
    )
    effects.write_fight(sitting, entry, fight.channel, fresh_clock(sitting, fight.but(order=order, turn=entry.number)))
    return entry


def drop(sitting: Sitting, entry: Entry, ids: list[int]) -> None:
    """Take characters out of whichever fights they are in. If one was acting, the next turn starts."""
    for fight in list(sitting.table.fights.values()) if ids else ():
        order = fight.order
        for id_ in set(ids) & set(order.ids):
            order = order.without(id_)
        if order == fight.order:
            continue
        effects.write_fight(
            sitting,
            entry,
            fight.channel,
            fresh_clock(sitting, fight.but(order=order)) if not order.turn else fight.but(order=order),
        )
        if fight.order.turn and not order.turn and set(order.ids) - _dead(sitting, order):
            turn = start_next(sitting, sitting.table.fights[fight.channel])
            turn.parent = entry.number
            entry.caused.append(turn.number)
