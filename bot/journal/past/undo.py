"""Which entry /undo means, and whether it can be taken back."""

from collections import Counter

from bot import view
from bot.journal import effects, settle
from bot.journal.acting import late_rolls, rulings
from bot.journal.combat import turns
from bot.journal.library import shelves
from bot.journal.transaction import Transaction
from bot.play import trials, undoing, versions
from bot.records.entry import Entry, FightChange
from bot.records.events import Advance, Amend, Fix, Join, Undo
from bot.records.table import Fight
from bot.store import history, workload
from bot.world import World
from rules.core import limits, names
from rules.core.actions import Delete
from rules.core.refusal import Refused


class Fixable(Refused):
    """Later actions are in the way of an undo, but not of a fix."""

    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


async def undo(transaction: Transaction, number: int | None) -> Entry:
    table = transaction.table
    entry = await _chosen(transaction, number)
    to_undo = await _with_consequences(transaction, entry)
    for step in to_undo:
        _require_right(transaction, step)
    if entry.pending and not transaction.gm and (later := await late_rolls.first_to_depend_on(transaction, entry)):
        raise Refused(
            f"#{later} was rolled after #{entry.number} and could depend on it, so only a GM can withdraw it."
        )
    applied = _as_played([step for step in to_undo if not step.pending])
    world = table.fork()
    for step in applied:
        await _require_last(transaction, world, step, to_undo)
        undoing.step_back(world, step)
    _require_coherence(transaction, world, entry)
    verb = "Withdrawn" if entry.pending else "Undone"
    title = f"{verb}: #{entry.number} {view.of(entry).account(entry).summary}"
    numbers = {step.number for step in to_undo}
    rolls = [roll for roll in table.log.pending() if roll.rolled and roll.number not in numbers]
    reached = {} if transaction.gm else {roll.number: trials.reached(table, roll) for roll in rolls}
    event = Undo(number=entry.number)
    private, secret = entry.private, entry.number < 0
    told_in_fight = not private and (entry.channel in table.fights or transaction.at_screen)
    channel = entry.channel if told_in_fight else transaction.channel
    undo_entry = await effects.happen_apart(
        transaction, event, past=applied, title=title, channel=channel, private=private, secret=secret
    )
    for step in applied:
        late_rolls.take_back(transaction, step)
    for step in to_undo:
        await _take_back(transaction, step, undo_entry)
    await workload.run(table, settle.settle_waiting, transaction)
    if not transaction.gm:
        for roll in rolls:
            if roll.state == "void" or reached[roll.number] - trials.reached(table, roll):
                raise Refused(f"That would cancel the roll waiting as #{roll.number}, so only a GM can undo it.")
    for change in undo_entry.result.fights:
        if not change.after or change.channel != undo_entry.channel:
            continue
        turn_changed = not change.before or change.before.turn != change.after.turn
        if turn_changed:
            await turns.repeat(transaction, change.after, undo_entry)
    return undo_entry


async def _chosen(transaction: Transaction, number: int | None) -> Entry:
    table = transaction.table
    if number is None:
        entry = await _latest_from_here(transaction)
        if not entry:
            whose = "There is nothing" if transaction.gm else "You have nothing"
            raise Refused(f"{whose} to undo in this channel. /log shows entry numbers, for /undo entry.")
    else:
        entry = await table.log.entry(number)
        if not entry or not transaction.view.reads(entry):
            raise Refused(f"There is no entry #{number} for you to undo. The number is at the foot of each card.")
    entry = await _first_cause(transaction, entry, by_number=bool(number))
    if not transaction.view.reads(entry):
        transaction.require_gm("undo someone else's action")
    if entry.final:
        raise Refused(f"#{entry.number} cannot be undone. {_why_final(entry)}")
    if not entry.stands:
        raise Refused(f"#{entry.number} is already {entry.state}, so there is nothing to undo.")
    return entry


async def _latest_from_here(transaction: Transaction) -> Entry | None:
    """The latest action that was told in this channel, or typed in it. From the screen, that of the whole campaign."""
    table = transaction.table
    member = None if transaction.gm else transaction.member.id
    if transaction.at_screen:
        return await history.last_undoable(table, None, member)
    here = await history.last_undoable(table, transaction.channel, member)
    anywhere = await history.last_undoable(table, None, member) if table.fights else None
    return anywhere if anywhere and anywhere.typed_in == transaction.channel else here


async def _first_cause(transaction: Transaction, entry: Entry, *, by_number: bool) -> Entry:
    """Return the entry that has to be undone in order to undo this one, which may be this one itself.

    A turn that began because whoever was acting left goes back only with their leaving, and a fix that put a late roll
    in its place only with that roll. A save that was rolled for a character who was passed over goes back with the turn
    that passed them, unless it was asked for by its number.
    """
    while entry.parent:
        parent = await transaction.table.log.entry(entry.parent)
        if not parent:
            break
        never_waited = entry.moment == entry.made
        save_of_passed_turn = never_waited and parent.moment < entry.moment
        goes_with_parent = isinstance(entry.event, Advance | Join | Fix) or (save_of_passed_turn and not by_number)
        if not goes_with_parent:
            break
        entry = parent
    return entry


def _why_final(entry: Entry) -> str:
    if isinstance(entry.event, Undo):
        return "It is an undo itself, so make the action again."
    if not entry.effects:
        return "It changed no sheet."
    return "A character in it has been moved or removed for good."


async def _with_consequences(transaction: Transaction, entry: Entry) -> list[Entry]:
    """Return an entry and all that it caused, newest first."""
    entries = [entry]
    for number in entry.caused:
        caused = await transaction.table.log.entry(number)
        if caused and caused.stands:
            entries += await _with_consequences(transaction, caused)
    return sorted(entries, key=lambda step: step.moment, reverse=True)


def _as_played(newest_first: list[Entry]) -> list[Entry]:
    """Return each entry as it will be once the fixes among these have been taken back."""
    earlier_versions = {version.number: version for entry in newest_first for version in entry.result.versions}
    played = []
    for entry in newest_first:
        if version := earlier_versions.get(entry.number):
            entry = entry.model_copy()
            versions.rewrite(entry, version)
        played.append(entry)
    return played


def _require_right(transaction: Transaction, entry: Entry) -> None:
    if entry.member.id != transaction.member.id or entry.automatic or entry.member.gm:
        transaction.require_gm("undo someone else's action")
    if entry.ruling.confirmed_by:
        transaction.require_gm("undo what a GM confirmed")
    if entry.ruling.voided_a_roll:
        transaction.require_gm("undo what cancelled a waiting roll, since that would be a free reroll")
    if entry.rolled:
        transaction.require_gm("take back a roll of the bot's dice, since that would be a free reroll")


async def _take_back(transaction: Transaction, entry: Entry, undo_entry: Entry) -> None:
    """Take back all that an entry did, other than to sheets and fights."""
    table = transaction.table
    lines = undo_entry.result.lines
    rulings.close(transaction, entry, "withdrawn" if entry.pending else "undone")
    if isinstance(entry.event, Amend):
        await _take_back_response(transaction, entry.event)
    if entry.settings:
        settings_before, settings_after = entry.settings
        if settings_after == transaction.settings:
            transaction.update(settings=settings_before)
        else:
            lines.append("The settings were changed since, and stay as they are.")
    for change in entry.library:
        await shelves.take_back(table, entry, change)
    entry.result.versions = effects.swap(transaction, entry.result.versions)
    for roll in await effects.revive(transaction, entry.ruling.voided):
        lines.append(f"#{roll.number} is waiting again.")
    effects.swap_sheets(transaction, entry.result.rolled_on)


async def _take_back_response(transaction: Transaction, amend: Amend) -> None:
    roll = await transaction.table.log.entry(amend.number)
    if roll and roll.state == "applied":
        raise Refused(f"That answer is part of #{roll.number}, which has been applied since. Undo that first.")
    if roll and roll.pending:
        if amend.response.harms:
            transaction.require_gm("take back a roll of the bot's dice, since that would be a free reroll")
        roll.responses = tuple(response for response in roll.responses if response != amend.response)
        transaction.table.changes.revise(roll)


async def _require_last(transaction: Transaction, world: World, entry: Entry, to_undo: list[Entry]) -> None:
    """Refuse unless an entry was the last to change everything that it changed."""
    table = transaction.table
    for effect in undoing.to_restore(world, entry):
        character = effect.character
        now = world.character(character.id)
        name = character.name if transaction.view.knows(character) else "things"
        if effect.after and (not now or now.last_entry != entry.number):
            raise await _blocked(transaction, entry, name, character.id, now.last_entry if now else 0)
        if not (effect.before and now):
            continue
        if effect.before.sheet.state != now.sheet.state and world.fight_of(now.id):
            # A turn that began since would have begun differently: with a death save, say.
            turn = await history.last_to_concern(table, now.id, entry.moment, "turn")
            if turn and all(turn.number != step.number for step in to_undo):
                raise await _blocked(transaction, entry, f"{name}'s turn", now.id, turn.number)
    for change in entry.result.fights:
        fight = world.fights.get(change.channel)
        if not await _fight_can_go_back(transaction, fight, entry, change):
            raise await _blocked(transaction, entry, "that fight", -change.channel, fight.last_entry if fight else 0)
        elsewhere = change.channel != transaction.channel or table.home != table.id
        reopens_fight = change.before and not fight
        several_campaigns = table.numbering.server.last_campaign > 0
        if reopens_fight and elsewhere and several_campaigns:
            raise Refused(f"#{entry.number} can be undone only in its own channel, while that is this campaign's.")
    # A fix can rewrite an entry without being the `last_entry` of any sheet that the entry changes.
    rewritten = [version.number for version in entry.result.versions]
    undone_too = [0, *(step.number for step in to_undo)]
    async for affected in history.opened(table, [entry.number, *rewritten]):
        if affected.ruling.fixed_by not in undone_too:
            raise await _blocked(transaction, entry, "its result", 0, affected.ruling.fixed_by)
        # That is a miss which the fix made a hit, and which has been confirmed since.
        if affected.state == "applied" and affected.moment > entry.moment:
            raise await _blocked(transaction, entry, "its result", 0, affected.number)


async def _fight_can_go_back(transaction: Transaction, fight: Fight | None, entry: Entry, change: FightChange) -> bool:
    if fight and (fight.last_entry == entry.number or undoing.unjoined(fight, entry, change)):
        return True
    # Later changes that cancel out still go first, or they could never be undone.
    last = await transaction.table.log.entry(fight.last_entry) if fight else None
    changed_later = last and last.stands and last.moment > entry.moment
    return undoing.as_left(fight, change) and not changed_later


async def _blocked(transaction: Transaction, entry: Entry, what: str, subject: int, last_entry: int) -> Refused:
    """Return the refusal that says which later entry is in the way.

    `subject` is a character's id or minus a fight's channel, and `last_entry` is the last entry to have changed it.
    """
    table = transaction.table
    later = await table.log.entry(last_entry)
    if not later or later.number == entry.number or later.state != "applied":
        later = await history.last_to_concern(table, subject, entry.moment)
    entry = await _as_people_know_it(transaction, entry)
    later = await _as_people_know_it(transaction, later) if later else None
    opening = f"#{entry.number} cannot be undone, because"
    join_hint = " To take someone out of the fight, a GM uses /fight remove." if isinstance(entry.event, Join) else ""
    if not later or later.final:
        return Refused(f"{opening} a later change to {what} is for good.{join_hint}")
    if not transaction.view.reads(later):
        return Refused(f"{opening} the GM has changed things since. Ask the GM.")
    advice = f"{opening} #{later.number} changed {what} after it. Undo #{later.number} first"
    if not entry.request or isinstance(entry.request.action, Delete):
        return Refused(f"{advice}.{join_hint}")
    if not transaction.gm:
        return Refused(f"{advice}, or ask the GM to use /fix or /gm set.")
    return Fixable(f"{advice}, or keep the later actions with /fix entry:{entry.number} or /gm set.", entry.number)


async def _as_people_know_it(transaction: Transaction, entry: Entry) -> Entry:
    """Return the late roll that a fix put in its place, or else the entry itself.

    Such a fix is undone by that roll's number.
    """
    return (await transaction.table.log.entry(entry.parent or 0) if entry.reorders else None) or entry


def _require_coherence(transaction: Transaction, world: World, entry: Entry) -> None:
    """Refuse an undo that would leave what no command could have made, as undoing out of order can."""

    def refuse(id_: int, cause: str) -> Refused:
        known = transaction.view.characters(world, [id_]) or transaction.view.characters(transaction.table, [id_])
        cause = cause.replace("{}", known[0].name) if known else "the GM has changed things since"
        return Refused(f"#{entry.number} cannot be undone: {cause}.")

    fighting = Counter[int]()
    for fight in world.fights.values():
        fighting.update(fight.order.ids)
    for id_, fight_count in fighting.items():
        already_sheetless = id_ not in transaction.table.names and transaction.table.fight_of(id_)
        if id_ not in world.names and not already_sheetless:
            raise refuse(id_, "{} would be in a fight without a sheet. Use /character delete or /fight remove")
        if fight_count > 1:
            raise refuse(id_, "{} has joined another fight since. Use /fight remove first")
    name_uses = Counter(map(names.key, world.names.values()))
    for id_, name in world.names.items():
        if name_uses[names.key(name)] > 1 and transaction.table.names.get(id_) != name:
            raise refuse(id_, "another character is now named {}. Rename that one first")
    if len(world.names) > limits.CHARACTERS:
        raise Refused(f"#{entry.number} cannot be undone: a campaign holds at most {limits.CHARACTERS} characters.")
