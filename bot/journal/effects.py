"""The only way in which an entry's result reaches the table."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

from bot import view
from bot.journal.transaction import Transaction, the_gm
from bot.play import play, versions
from bot.records.entry import Effect, Entry, FightChange, Prompt, RolledOn, Version
from bot.records.events import Ask, Event, Fix, Undo
from bot.records.table import Character
from rules.core import steps
from rules.core.status import Owed


def happen(transaction: Transaction, event: Event, *, past: Sequence[Entry] = (), **fields: Any) -> Entry:
    """Make an entry, and apply it at once. A title or lines that are given go with those of its result."""
    entry = transaction.new_entry(event, **fields)
    given = entry.result
    play(transaction.table, entry, transaction.chance, past)
    entry.result.title = given.title or entry.result.title
    entry.result.lines += given.lines
    write(transaction, entry)
    return entry


async def happen_apart(transaction: Transaction, event: Event, **fields: Any) -> Entry:
    """Run `happen` in a thread, so that no other server waits on an event that can touch hundreds of sheets."""
    return await asyncio.to_thread(happen, transaction, event, **fields)


def write(transaction: Transaction, entry: Entry) -> None:
    table = transaction.table
    result = entry.result
    entry.ruling.state = "applied"
    just_made = entry.moment == table.last_moment and any(entry is added for added in table.changes.added)
    if not just_made:
        entry.moment, entry.counts_from = transaction.next_moment(), 0
    if isinstance(entry.event, Undo):
        for effect in result.effects:
            table.put(effect.character.id, effect.after)
            transaction.causes[effect.character.id] = f"{cited(entry, entry.event.number)} was undone"
    else:
        result.effects = [_write_effect(transaction, entry, effect) for effect in result.effects]
        result.fights = [_marked_by(change, entry) for change in result.fights]
    for change in result.fights:
        table.put_fight(change.channel, change.after)
    result.versions = swap(transaction, result.versions)
    result.rolled_on = swap_sheets(transaction, result.rolled_on)
    transaction.written.append(entry)
    table.changes.revise(entry)


async def revive(transaction: Transaction, numbers: Iterable[int]) -> list[Entry]:
    """Make voided rolls wait again, with the dice that they had. Return those rolls."""
    entries = [await transaction.table.log.entry(number) for number in numbers]
    revived = [entry for entry in entries if entry and entry.state == "void"]
    for entry in revived:
        entry.ruling.state = "waiting"
        entry.ruling.why = ""
        if not entry.ruling.queued:
            entry.ruling.confirmed_by = None
        transaction.table.changes.revise(entry)
    return revived


def _marked_by(change: FightChange, entry: Entry) -> FightChange:
    after = change.after.but(last_entry=entry.number) if change.after else None
    return change.but(after=after)


def cited(entry: Entry, number: int = 0) -> str:
    """Return a way to refer to an entry that is safe for players, who must not see a secret entry's number."""
    return f"#{number or entry.number}" if entry.number > 0 else "an action of the GM's"


def swap(transaction: Transaction, new: Iterable[Version]) -> list[Version]:
    """Rewrite entries that have already been read to these versions. Return the versions that they had."""
    replaced = []
    for version in new:
        if entry := transaction.table.log.entries.get(version.number):
            replaced.append(versions.of(entry))
            versions.rewrite(entry, version)
            transaction.table.changes.revise(entry)
    return replaced


def swap_sheets(transaction: Transaction, rolled_on: RolledOn) -> RolledOn:
    """Replace the sheets that waiting rolls count as rolled on. Return the sheets that they had."""
    replaced = {}
    for entry in transaction.table.log.pending():
        if sheets := rolled_on.get(entry.number):
            replaced[entry.number] = {id_: sheet for id_, sheet in entry.when_rolled.items() if id_ in sheets}
            entry.when_rolled = entry.when_rolled | sheets
            transaction.table.changes.revise(entry)
    return replaced


def _write_effect(transaction: Transaction, entry: Entry, effect: Effect) -> Effect:
    """Put a changed character on the table. Return the effect with their new `last_entry` and prompt."""
    after = effect.after
    character = effect.character
    # An enemy is marked as changed even when nothing got through, or an undo would tell players that nothing did.
    always_marked = isinstance(entry.event, Fix) or (entry.request is not None and character.npc)
    if after == effect.before and not effect.report.asks and not always_marked:
        return effect
    if after:
        owed = steps.owed(after.sheet, transaction.settings)
        if not owed:
            prompt = None
        elif effect.report.asks:
            prompt = _ask(transaction, entry, after, owed)
        else:
            prompt = after.prompt
        after = after.but(last_entry=entry.number, prompt=prompt)
    transaction.table.put(character.id, after)
    headline = effect.report.headline if view.PUBLIC.opens(character.sheet) else effect.report.for_players
    cause = f"{character.name} {headline or 'has moved on'} ({cited(entry)})"
    transaction.causes[character.id] = "it is no longer owed" if character.hidden else cause
    return effect.but(after=after)


def _ask(transaction: Transaction, entry: Entry, character: Character, owed: Owed) -> int:
    """Open a prompt, and return the number of the entry whose card shows it."""
    card = entry
    # A question for the GM gets a card of its own, since only a new message pings.
    # A private entry's question gets none, since players would notice the gap in the numbers.
    if owed.of_gm and not character.npc and not entry.private:
        title = f"{character.name} is owed a {owed.title}"
        gm = the_gm(transaction.table, entry.channel)
        card = transaction.new_entry(Ask(), title=title, channel=entry.channel, pings=[gm])
    card.prompts.append(asking(character, card.number, owed))
    return card.number


def asking(character: Character, card: int, owed: Owed, rolled: int = 0) -> Prompt:
    return Prompt(
        card=card, character=character.id, sheet=character.sheet, owed=owed, rolled=rolled, hidden=character.hidden
    )
