"""Taking entries back."""

from collections.abc import Iterator, Sequence

from bot.play.draft import Draft
from bot.records.entry import Effect, Entry, FightChange
from bot.records.events import Join
from bot.records.table import Character, Clock, Fight
from bot.world import World
from rules.core.report import Report


def changes(entry: Entry) -> Iterator[Effect]:
    return (effect for effect in entry.effects if effect.before != effect.after)


def to_restore(world: World, entry: Entry) -> list[Effect]:
    return [effect for effect in changes(entry) if not _keeps_new_name(world, effect)]


def _keeps_new_name(world: World, effect: Effect) -> bool:
    """Whether an undo has to leave a character's name as it is.

    A hidden character that gave up its name to another keeps its new name, if it has changed at all since.
    """
    before = effect.before
    if not (effect.aside and before and before.hidden):
        return False
    renamed = before.name != effect.character.name
    return renamed and world.character(effect.character.id) != effect.after


def as_left(now: Fight | None, change: FightChange) -> bool:
    """Return whether a fight is still as a change left it."""
    if now is None or change.after is None:
        return now is None and change.after is None
    return _same_turn(now, change.after) and now.order == change.after.order


def _same_turn(first: Fight, second: Fight) -> bool:
    return first.board == second.board and first.turn_id == second.turn_id


def unjoined(now: Fight | None, entry: Entry, change: FightChange) -> Fight | None:
    """Return the fight without those whom an entry brought in, or None if more than joining has happened since."""
    before, after = change.before, change.after
    if not (isinstance(entry.event, Join) and now and before and after):
        return None
    if not _same_turn(now, after) or now.order.left != after.order.left:
        return None
    added = [place for place in after.order.places if place.id not in before.order.ids]
    all_were_new = len(added) == len(entry.subjects)
    still_in_place = set(added) <= set(now.order.places)
    if not (all_were_new and still_in_place):
        return None
    added_ids = {place.id for place in added}
    places = [place for place in now.order.places if place not in added]
    missed = [id_ for id_ in now.order.missed if id_ not in added_ids]
    return now.but(order=now.order.but(places=places, missed=missed))


def step_back(world: World, entry: Entry) -> None:
    for effect in to_restore(world, entry):
        world.put(effect.character.id, effect.before)
    for change in reversed(entry.result.fights):
        now = world.fights.get(change.channel)
        restored = change.before
        if not as_left(now, change):
            restored = unjoined(now, entry, change) or change.before
        if restored:
            # The clock is about real time, which is not undone.
            clock = now.clock if now else Clock(paused=restored.clock.paused)
            restored = restored.but(clock=clock)
        world.put_fight(change.channel, restored)


def undo(draft: Draft, entries: Sequence[Entry]) -> None:
    restored = draft.world.fork()
    channels: set[int] = set()
    changed_ids: list[int] = []
    for entry in entries:
        step_back(restored, entry)
        channels.update(change.channel for change in entry.result.fights)
        changed_ids.extend(effect.character.id for effect in changes(entry))
    for channel in channels:
        draft.set_fight(channel, restored.fights.get(channel))
    for id_ in dict.fromkeys(changed_ids):
        before = draft.world.character(id_)
        after = restored.character(id_)
        if before != after:
            headline = _headline(before, after)
            draft.change(id_, after, Report(headline=headline, for_players=headline))
    if entries:
        restore_turns(draft, entries[-1].number)


def _headline(before: Character | None, after: Character | None) -> str:
    if not before:
        return "is back"
    return "is restored" if after else "is removed"


def restore_turns(draft: Draft, since: int) -> None:
    """Have a character whose death is taken back act next, if a turn after the entry `since` passed them over."""
    for effect in draft.effects.values():
        was_dead = effect.before and effect.before.sheet.dead
        is_alive = effect.after and not effect.after.sheet.dead
        if not (was_dead and is_alive):
            continue
        character = effect.character
        fight = draft.world.fight_of(character.id)
        if not fight or fight.turn <= since:
            continue
        order = fight.order.restoring(character.id)
        if order != fight.order:
            draft.set_fight(fight.channel, fight.but(order=order))
            draft.note(character, f"{character.name} was passed over, so acts next.")
