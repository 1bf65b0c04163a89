"""What is stored beside an entry, so that searches need not open it."""

from bot.records.entry import Entry
from bot.records.events import Advance
from bot.store import codec


def values(entry: Entry, guild: int, campaign: int, *, revised: bool) -> list[object]:
    """Return the values for `statements.SAVE_ENTRY`, in the order of its columns."""
    turn = entry.result.turn
    request = entry.request
    starts_turn = isinstance(entry.event, Advance)
    member = None if entry.automatic else entry.member.id
    undoable = entry.stands and not entry.final
    is_open = entry.pending or entry.needs_gm
    round_started = turn.round if turn and starts_turn else None
    echoed_turn = turn.entry if turn and not starts_turn else None
    repeater = request.actor if request and request.action.again() else None
    new_revisions = entry.posted and revised  # SQLite stores this as 1 or 0.
    # A subject is a character's id, or minus the channel of a fight.
    subjects = entry.concerned | {-change.channel for change in entry.result.fights}
    if entry.automatic:
        # Whoever's time ran out has to find that in their own news.
        subjects.update(id_ for id_, hook in entry.result.hooks if hook == "end")
    people, data = codec.encode(entry)
    # This is a list because CPython 3.11 keeps 2,000 freed tuples of this length, and never uses them again.
    return [
        guild,
        entry.number,
        campaign,
        entry.channel,
        entry.interaction,
        entry.moment,
        member,
        entry.kind,
        entry.state,
        _audience(entry),
        undoable,
        is_open,
        entry.quiet,
        round_started,
        echoed_turn,
        repeater,
        new_revisions,
        str(sorted(subjects)),
        people,
        data,
    ]


def _audience(entry: Entry) -> str:
    if not entry.event.logged:
        return "nobody"
    return "gm" if entry.private else "all"
