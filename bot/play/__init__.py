"""One function applies any event. It knows no database, no clock and no caller, so it can also try and replay."""

from collections.abc import Sequence

from bot.play import aftermath, arrivals, fights, fixing, requests, rolls, undoing
from bot.play.draft import Draft
from bot.records.entry import Entry
from bot.records.events import (
    Admit,
    Advance,
    Depart,
    EndFight,
    EndPart,
    Fix,
    Join,
    PlainRoll,
    Remove,
    Request,
    StartFight,
    Undo,
)
from bot.world import World
from rules.core.rolling.dice import Chance


def play(world: World, entry: Entry, chance: Chance, past: Sequence[Entry] = ()) -> World:
    """Work out what an entry does, and give the world after it, as a copy.

    The world that is given stays as it is. The entry does not: it gets its result, and any dice that it lacked.

    `past` holds the entries that an undo takes back, newest first, or that a fix plays again, oldest first.
    """
    draft = Draft(world.fork(), entry, chance)
    match event := entry.event:
        case Request():
            requests.perform(draft, event)
        case Admit():
            arrivals.admit(draft, event.newcomers)
        case Depart():
            arrivals.depart(draft, event)
        case StartFight():
            fights.start(draft, event)
        case Join():
            fights.join(draft, event)
        case Advance():
            fights.advance(draft, event)
        case EndPart():
            fights.end_part(draft, event)
        case Remove():
            fights.remove(draft, event)
        case EndFight():
            fights.end(draft)
        case PlainRoll():
            rolls.roll(draft, event)
        case Undo():
            undoing.undo(draft, past)
        case Fix():
            fixing.fix(draft, event, past)
    # An action has had its aftermath already, since it is also tried and replayed by itself.
    if not (event.rewrites or isinstance(event, Request)):
        aftermath.follow(draft)
    entry.result = draft.finished()
    return draft.world
