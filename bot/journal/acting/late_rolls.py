"""What was rolled first counts first, however late the GM confirms it.

A roll that has waited is applied to the sheets as they are. If anything that was rolled after it would then have come
out differently, a fix follows by itself, which plays them all again in the order in which they were rolled.
"""

import asyncio
from collections.abc import Iterable

from bot import view
from bot.journal import effects
from bot.journal.transaction import Transaction
from bot.play import play, versions
from bot.records.entry import Effect, Entry, RolledOn, StoryPlace
from bot.records.events import Fix
from bot.records.table import NOBODY, Character
from bot.store import history
from rules.core import limits, steps
from rules.core.actions import Delete
from rules.core.conditions import Condition
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.sheet import Sheet
from rules.core.wording import series

TOO_LATE = "⚠️ This was confirmed too late for what was rolled after it to be worked out again."
_MOST_NAMED = 6


def pass_on(transaction: Transaction, entry: Entry) -> None:
    """Give what an entry has just done to the rolls that were made after it, and that still wait."""
    if entry.moment == entry.made or (entry.request and isinstance(entry.request.action, Delete)):
        return
    rolled_on: RolledOn = {}
    for later in transaction.table.log.pending():
        if later.made > entry.made and (sheets := _sheets_for(later, entry.effects)):
            rolled_on[later.number] = sheets
    _give_to_waiting(transaction, entry, rolled_on)
    transaction.late.append(entry)


def take_back(transaction: Transaction, entry: Entry) -> None:
    """Take what an entry did from the rolls that were made while it stood, and that still wait."""
    reverse = [effect.but(before=effect.after, after=effect.before) for effect in entry.effects]
    later_rolls = [later for later in transaction.table.log.pending() if later.made > entry.moment]
    effects.swap_sheets(transaction, {later.number: _sheets_for(later, reverse) for later in later_rolls})


def _sheets_for(later: Entry, changes: Iterable[Effect]) -> dict[int, Sheet]:
    """Return the sheets that a later roll has to count as rolled on, where these changes have reached those."""
    sheets = {}
    for effect in changes:
        when_rolled = later.when_rolled.get(effect.character.id)
        if not (when_rolled and effect.before and effect.after):
            continue
        before, after = effect.before.sheet, effect.after.sheet
        if before.with_no_more_than(when_rolled).rolls_as(when_rolled):
            sheet = after.with_no_more_than(when_rolled)
        else:
            # Something has happened since the roll, which must not count for it.
            sheet = when_rolled.with_changed_conditions(before, after)
        if not sheet.rolls_as(when_rolled):
            sheets[effect.character.id] = sheet
    return sheets


def _give_to_waiting(transaction: Transaction, entry: Entry, rolled_on: RolledOn) -> None:
    """Swap the sheets that waiting rolls count as rolled on.

    The entry keeps the sheets that those rolls had at first, for an undo.
    """
    for number, replaced in effects.swap_sheets(transaction, rolled_on).items():
        entry.result.rolled_on[number] = replaced | entry.result.rolled_on.get(number, {})


async def put_in_order(transaction: Transaction) -> None:
    """Correct whatever has taken effect although it was rolled after an entry that has only just done so."""
    while transaction.late:
        entry = transaction.late.pop()
        try:
            await _reorder(transaction, entry)
        except Refused:
            entry.result.lines.append(TOO_LATE)


async def _story_since(transaction: Transaction, entry: Entry) -> list[Entry]:
    """Return all that has taken effect since an entry was made. It is refused if that cannot all be read."""
    table = transaction.table
    story = await history.story_since(table, StoryPlace(entry.made, 0), limits.FIX_DEPTH)
    if story is None or await history.unreadable_since(table, entry.made):
        raise Refused(f"Too much has happened since #{entry.number}. Ask the GM.")
    return story


async def _reorder(transaction: Transaction, first: Entry) -> None:
    table = transaction.table
    nothing_between = first.moment == first.made + 1
    story = [] if nothing_between else await _story_since(transaction, first)
    if not _has_been_overtaken(first, story):
        return
    start = first
    while earlier := [entry for entry in story if entry.made < start.made and _conditions(entry)]:
        # Those were confirmed late too, and have to go back before all that was rolled after them.
        start = min(earlier, key=lambda entry: entry.made)
        story = await _story_since(transaction, start)
    past = [*story, *(roll for roll in table.log.pending() if roll.request)]
    event = Fix(number=start.number, reorders=True)
    trial = Entry(number=0, event=event, channel=0, member=NOBODY, at=0, made=0, moment=0, house=transaction.settings)
    trial.parent = first.number
    await asyncio.to_thread(play, table, trial, transaction.chance, past)
    rewritten = _rewritten(trial, story)
    changes_a_later_roll = any(_overtakes(old, story) and _outcome(old) != _outcome(new) for old, new in rewritten)
    # Healing is capped by the maximum, so it must not make good a blow that came after it.
    changes_healing = any(_healed(old) != _healed(new) for old, new in rewritten)
    # A later turn may have run a condition down, or a later blow have ended it.
    changes_conditions = _conditions(trial) or any(_conditions(old) != _conditions(new) for old, new in rewritten)
    if not (changes_a_later_roll or changes_healing or changes_conditions):
        _give_to_waiting(transaction, first, trial.result.rolled_on)
        return
    changed = [
        (old, new)
        for old, new in rewritten
        if old is not first and versions.dice_as_read(old) != versions.dice_as_read(new)
    ]
    corrected = [(old, new) for old, new in changed if not old.private]
    is_news = bool(corrected) or any(_is_seen_by_players(effect, transaction.settings) for effect in trial.subjects)
    fix = transaction.by_itself().new_entry(
        event, dice=trial.dice, channel=first.channel, parent=first.number, secret=not is_news
    )
    first.caused.append(fix.number)
    await asyncio.to_thread(play, table, fix, transaction.chance, past)
    _announce(transaction, fix, first, corrected)
    fix.result.secrets += [_correction(old, new, view.GM) for old, new in changed if old.private and old.request]
    effects.write(transaction, fix)


def _has_been_overtaken(entry: Entry, story: list[Entry]) -> bool:
    involved = entry.involves
    return any(_overtakes(other, [entry]) and not involved.isdisjoint(other.involves) for other in story)


def _overtakes(entry: Entry, others: list[Entry]) -> bool:
    """Whether an entry took effect before any of these that were made before it."""
    return any(other.made < entry.made and other.place > entry.place for other in others)


def _rewritten(trial: Entry, story: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Return each entry that a fix would rewrite, as it is and as it would be."""
    by_number = {entry.number: entry for entry in story}
    pairs = []
    for version in trial.result.versions:
        old = by_number[version.number]
        new = old.model_copy()
        versions.rewrite(new, version)
        pairs.append((old, new))
    return pairs


def _outcome(entry: Entry) -> object:
    """What an entry's dice came to, apart from the hit points that were left."""
    by_character = {}
    for effect in entry.effects:
        report = effect.report
        if any(came_to := (report.roll, report.headline, report.taken, report.healed, report.asks)):
            by_character[effect.character.id] = came_to
    return entry.state, entry.dice, entry.result.title, by_character


def _healed(entry: Entry) -> int:
    return sum(effect.report.healed for effect in entry.effects)


def _conditions(entry: Entry) -> set[tuple[int, Condition]]:
    """Each condition that an entry gave, changed or ended, with its bearer's id."""
    changed = set()
    for effect in entry.effects:
        before = effect.before.sheet.conditions if effect.before else ()
        changed |= {(effect.character.id, one) for one in set(before) ^ set(effect.character.sheet.conditions)}
    return changed


def _is_seen_by_players(effect: Effect, house: House) -> bool:
    def as_seen(character: Character) -> object:
        figure = view.PUBLIC.figure(character)
        conditions = {condition.name for condition in character.sheet.conditions}
        return figure.hp, figure.status.shade, conditions, character.npc or steps.owed(character.sheet, house)

    character = effect.character
    return not character.hidden and (
        not (effect.before and effect.after) or as_seen(effect.before) != as_seen(character)
    )


def _announce(transaction: Transaction, fix: Entry, first: Entry, corrected: list[tuple[Entry, Entry]]) -> None:
    cause = f"#{first.number}" if first.number > 0 else "An action of the GM's"
    numbers = [f"#{entry.number}" for entry, _ in corrected]
    if len(numbers) > _MOST_NAMED:
        numbers[_MOST_NAMED:] = ["more"]
    fix.result.title = f"{cause} was rolled first, and counts first"
    if numbers:
        fix.result.title += f": {series(numbers)} {'is' if len(numbers) == 1 else 'are'} corrected"
    for old, entry in corrected:
        # Another channel's cards may not be for these readers.
        if entry.request and entry.stands and entry.channel == fix.channel:
            waits = ", if the GM confirms it" if entry.waiting and transaction.settings.confirm == "all" else ""
            fix.result.lines.append(_correction(old, entry, view.PUBLIC, waits))


def _correction(old: Entry, new: Entry, audience: view.View, proviso: str = "") -> str:
    """Give an entry's new heading or, if that has not changed, whatever it now tells that it did not before."""
    was, now = audience.account(old), audience.account(new)
    old_steps = {step for outcome in was.outcomes for step in outcome.steps}
    new_steps = [step for outcome in now.outcomes for step in outcome.steps if step not in old_steps]
    if now.summary == was.summary and new_steps:
        return f"#{new.number} now also has: {' '.join(new_steps[:_MOST_NAMED])}"
    return f"#{new.number} is now: {now.summary}{proviso}."


async def first_to_depend_on(transaction: Transaction, entry: Entry) -> int | None:
    """Return the number of the first later roll that a waiting entry could change, as far as players can tell."""
    if not entry.request:
        return None
    named = {*entry.request.targets, *entry.request.actors}
    for later in [*await _story_since(transaction, entry), *transaction.table.log.pending()]:
        is_a_blow = later.request and later.request.action.is_harmful
        is_seen = (later.rolled or is_a_blow) and not later.private
        if later.made > entry.made and is_seen and not named.isdisjoint(later.involves):
            return later.number
    return None
