"""Taking entries back."""

from collections.abc import Iterator, Sequence

from bot.play.draft import Draft
from bot.records import Clock, Effect, Entry
from bot.world import World
from rules.report import Report


def changes(entry: Entry) -> Iterator[Effect]:
    return (effect for effect in entry.effects if effect.before != effect.after)


def step_back(world: World, entry: Entry) -> None:
    for effect in changes(entry):
        world.put(effect.character.id, effect.before)
    for change in reversed(entry.result.fights):
        now, restored = world.fights.get(change.channel), change.before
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
        if old or now:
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
