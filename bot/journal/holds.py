"""What was rolled first counts first: which waiting rolls a turn or a rest must not overtake."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from bot.journal.sitting import Sitting, the_gm
from bot.play import play
from bot.records import Entry
from bot.world import World
from rules.actions import Action
from rules.refusal import Refused


def sparing(sitting: Sitting, action: Action, ids: Collection[int], before: int | None = None) -> list[Entry]:
    """The waiting rolls that would spare any of these characters some of what the action costs them."""
    table = sitting.table
    rolls = [
        entry
        for entry in table.waiting()
        if (request := entry.request)
        and not (request.action.harms or request.action.passes_time)
        and not set(ids).isdisjoint(request.targets)
        and (before is None or entry.made < before)
    ]

    def spare(entries: Iterable[Entry]) -> bool:
        world: World = table
        for entry in entries:
            with suppress(Refused):
                world = play(world, entry.model_copy(), sitting.chance)
        pairs = ((table.character(id_), world.character(id_)) for id_ in ids)
        return any(
            old.sheet.toll(action, sitting.settings) - new.sheet.toll(action, sitting.settings)
            for old, new in pairs
            if old and new and not new.sheet.dead
        )

    # Two successes may together do what neither does alone.
    return [entry for entry in rolls if spare([entry])] or (rolls if len(rolls) > 1 and spare(rolls) else [])


def on_rest(sitting: Sitting, entry: Entry) -> list[Entry]:
    request = entry.request
    if not request or not request.action.passes_time:
        return []
    free = [id_ for id_ in request.targets if not sitting.table.fight_of(id_)]
    return sparing(sitting, request.action, free, entry.made)


def hold(sitting: Sitting, entry: Entry, rolls: list[Entry]) -> None:
    numbers = [roll.number for roll in rolls]
    if (entry.state, entry.ruling.held_by) != ("held", numbers):
        entry.ruling.state, entry.ruling.held_by = "held", numbers
        entry.delivery.pings = list(filter(None, [the_gm(sitting.table, entry.channel) or sitting.actor.id]))
        sitting.table.revise(entry)
