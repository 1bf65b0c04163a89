"""The only way in which an entry's result reaches the table."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

from bot import view
from bot.journal.sitting import Sitting, the_gm
from bot.play import fixing, play
from bot.records import Character, Effect, Entry, Prompt
from bot.records.entry import RolledOn, Version
from bot.records.events import Ask, Event, Fix, Undo
from rules.status import Owed


def happen(sitting: Sitting, event: Event, *, past: Sequence[Entry] = (), **fields: Any) -> Entry:
    """Make an entry, and apply it at once. A title or lines that are given go with those of its result."""
    entry = sitting.new_entry(event, **fields)
    given = entry.result
    play(sitting.table, entry, sitting.chance, past)
    entry.result.title = given.title or entry.result.title
    entry.result.lines += given.lines
    write(sitting, entry)
    return entry


async def happen_apart(sitting: Sitting, event: Event, **fields: Any) -> Entry:
    """In a thread, for an event that can touch hundreds of sheets, so that no other server waits on it."""
    return await asyncio.to_thread(happen, sitting, event, **fields)


def write(sitting: Sitting, entry: Entry) -> None:
    table, result = sitting.table, entry.result
    entry.ruling.state = "applied"
    if entry.moment != table.last_moment or all(entry is not new for new in table.added):
        entry.moment = sitting.next_moment()
    if isinstance(entry.event, Undo):
        for effect in result.effects:
            table.put(effect.character.id, effect.after)
            sitting.causes[effect.character.id] = f"{cited(entry, entry.event.number)} was undone"
    else:
        result.effects = [_written(sitting, entry, effect) for effect in result.effects]
        result.fights = [one.but(after=one.after and one.after.but(stamp=entry.number)) for one in result.fights]
    for change in result.fights:
        table.put_fight(change.channel, change.after)
    result.versions = swap(sitting, result.versions)
    result.rolled_on = swap_sheets(sitting, result.rolled_on)
    sitting.written.append(entry)
    table.revise(entry)


def cited(entry: Entry, number: int = 0) -> str:
    """How anyone may be told of an entry."""
    return f"#{number or entry.number}" if entry.number > 0 else "an action of the GM's"


def swap(sitting: Sitting, versions: Iterable[Version]) -> list[Version]:
    """Give entries, which have been read, these versions. Gives those that they had."""
    replaced = []
    for version in versions:
        if entry := sitting.table.entries.get(version.number):
            replaced.append(fixing.version(entry))
            for name, value in version:
                setattr(entry, name, value)
            sitting.table.revise(entry)
    return replaced


def swap_sheets(sitting: Sitting, rolled_on: RolledOn) -> RolledOn:
    """Give rolls that still wait these sheets to count as rolled on. Gives those that they had."""
    replaced = {}
    for entry in sitting.table.pending():
        if entry.number in rolled_on:
            replaced[entry.number], entry.stood = entry.stood, rolled_on[entry.number]
            sitting.table.revise(entry)
    return replaced


def _written(sitting: Sitting, entry: Entry, effect: Effect) -> Effect:
    after, character = effect.after, effect.character
    # An enemy is stamped even when nothing got through, or an undo would tell players that nothing did.
    masked = isinstance(entry.event, Fix) or (entry.request is not None and character.npc)
    if after == effect.before and not effect.report.asks and not masked:
        return effect
    if after:
        owed = after.sheet.owed(sitting.settings)
        prompt = _ask(sitting, entry, after, owed) if owed and effect.report.asks else after.prompt if owed else None
        after = after.but(stamp=entry.number, prompt=prompt)
    sitting.table.put(character.id, after)
    headline = effect.report.headline if view.PUBLIC.opens(character.sheet) else effect.report.veiled
    cause = f"{character.name} {headline or 'has moved on'} ({cited(entry)})"
    sitting.causes[character.id] = "it is no longer owed" if character.unseen else cause
    return effect.but(after=after)


def _ask(sitting: Sitting, entry: Entry, character: Character, owed: Owed) -> int:
    card = entry
    # A message of its own, since only a new message pings. A private one takes no number, or the gap would tell.
    if owed.of_gm and not character.npc and not entry.private:
        title, pings = f"{character.name} is owed a {owed.title}", [the_gm(sitting.table, entry.channel)]
        card = sitting.new_entry(Ask(), title=title, channel=entry.channel, pings=pings)
    card.prompts.append(asking(character, card.number, owed))
    return card.number


def asking(character: Character, card: int, owed: Owed, rolled: int = 0) -> Prompt:
    sheet, unseen = character.sheet, character.unseen
    return Prompt(card=card, character=character.id, sheet=sheet, owed=owed, rolled=rolled, unseen=unseen)
