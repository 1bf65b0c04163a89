"""Questions about what an entry would do. Asking one changes no entry, and rolls none of the table's dice."""

from collections.abc import Iterable
from contextlib import suppress

from bot.play import aftermath, fights, requests
from bot.play.draft import Draft
from bot.records.entry import Entry
from bot.records.events import Advance
from bot.records.table import NOBODY
from bot.world import World
from rules.core.house import House
from rules.core.refusal import Refused


class _Ones:
    """Stands in for any die that the entry has yet to roll."""

    def randint(self, low: int, high: int, /) -> int:
        return low


def _draft(world: World, entry: Entry) -> Draft:
    dice = {purpose: list(faces) for purpose, faces in entry.dice.items()}
    return Draft(world.fork(), entry.model_copy(update={"dice": dice}), _Ones())


def _tried(world: World, entry: Entry) -> Draft | None:
    """Play an action on a copy of the world. Return the draft, or None if the rules would refuse it."""
    assert entry.request
    draft = _draft(world, entry)
    with suppress(Refused):
        requests.perform(draft, entry.request)
        return draft
    return None


def after(world: World, entries: Iterable[Entry]) -> World:
    """The world once each of these actions that the rules allow has been applied."""
    for entry in entries:
        if draft := _tried(world, entry):
            world = draft.world
    return world


def reached(world: World, entry: Entry) -> set[int]:
    """The targets whom the action would not leave out."""
    draft = _tried(world, entry) if entry.request else None
    return {id_ for id_, effect in draft.effects.items() if not effect.aside} if draft else set()


def killed(world: World, entry: Entry) -> set[int]:
    draft = _tried(world, entry)
    return {id_ for id_, effect in draft.effects.items() if effect.kills} if draft else set()


def is_quiet(world: World, event: Advance, channel: int, house: House) -> bool:
    """Whether moving on to the next turn would bring nothing to tell the players."""
    entry = Entry(number=0, event=event, channel=channel, member=NOBODY, at=0, made=0, moment=0, house=house)
    draft = _draft(world, entry)
    fights.advance(draft, event)
    aftermath.follow(draft)
    entry.result = draft.finished()
    return entry.quiet


def turn_started(world: World, id_: int, entry: Entry) -> World:
    """The world once a character's turn has started, under the entry's house rules."""
    draft = _draft(world, entry)
    draft.hook(id_, "start")
    return draft.world
