"""Taking entries back."""

from collections.abc import Iterator, Sequence

from bot.play.draft import Draft
from bot.records import Clock, Effect, Entry, Fight, FightChange
from bot.records.events import Join
from bot.world import World
from rules.report import Report


def changes(entry: Entry) -> Iterator[Effect]:
    return (effect for effect in entry.effects if effect.before != effect.after)


def to_restore(world: World, entry: Entry) -> list[Effect]:
    """A hidden character that gave up its name keeps the new one, if it has been through anything since."""

    def settled(effect: Effect) -> bool:
        renamed = (
            effect.aside and effect.before and effect.before.unseen and effect.before.name != effect.character.name
        )
        return bool(renamed) and world.character(effect.character.id) != effect.after

    return [effect for effect in changes(entry) if not settled(effect)]


def as_left(now: Fight | None, change: FightChange) -> bool:
    after = change.after
    return (now and (now.board, now.turn, now.order)) == (after and (after.board, after.turn, after.order))


def unjoined(now: Fight | None, entry: Entry, change: FightChange) -> Fight | None:
    """The fight without those whom an entry brought in, if others have only joined it since."""
    before, after = change.before, change.after
    if not (isinstance(entry.event, Join) and now and before and after):
        return None
    new = [place for place in after.order.places if place.id not in before.order.ids]
    same = (now.board, now.turn, now.order.left) == (after.board, after.turn, after.order.left)
    if not same or len(new) != len(entry.subjects) or not set(new) <= set(now.order.places):
        return None
    missed = [id_ for id_ in now.order.missed if all(place.id != id_ for place in new)]
    return now.but(order=now.order.but(places=[place for place in now.order.places if place not in new], missed=missed))


def step_back(world: World, entry: Entry) -> None:
    for effect in to_restore(world, entry):
        world.put(effect.character.id, effect.before)
    for change in reversed(entry.result.fights):
        now = world.fights.get(change.channel)
        restored = change.before if as_left(now, change) else unjoined(now, entry, change) or change.before
        # The clock is about real time, which is not undone.
        clock = now.clock if now else Clock(paused=restored.clock.paused if restored else "")
        world.put_fight(change.channel, restored and restored.but(clock=clock))


def undo(draft: Draft, entries: Sequence[Entry]) -> None:
    restored = draft.world.fork()
    for entry in entries:
        step_back(restored, entry)
    for channel in {change.channel for entry in entries for change in entry.result.fights}:
        draft.set_fight(channel, restored.fights.get(channel))
    for id_ in dict.fromkeys(effect.character.id for entry in entries for effect in changes(entry)):
        old, now = draft.world.character(id_), restored.character(id_)
        if old != now:
            headline = "is back" if not old else "is restored" if now else "is removed"
            draft.change(id_, now, Report(headline=headline, veiled=headline))
    if entries:
        restore_turns(draft, entries[-1].number)


def restore_turns(draft: Draft, since: int) -> None:
    """Whoever never died after all acts next, if a turn since an entry passed them over."""
    for effect in draft.effects.values():
        revived = effect.before and effect.before.sheet.dead and effect.after and not effect.after.sheet.dead
        fight = draft.world.fight_of(effect.character.id) if revived else None
        if fight and fight.turn > since and (order := fight.order.restoring(effect.character.id)) != fight.order:
            draft.set_fight(fight.channel, fight.but(order=order))
            draft.note(effect.character, f"{effect.character.name} was passed over, so acts next.")
