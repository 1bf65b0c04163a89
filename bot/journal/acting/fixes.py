"""/fix: a preview, and then the fix itself."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from bot import view
from bot.journal import effects
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.play import play
from bot.records.entry import Entry
from bot.records.events import Fix, Proposal
from bot.store import history
from bot.world import World
from rules.core import doing, limits, names
from rules.core.actions import Delete
from rules.core.refusal import Refused

_MEGABYTE = 2**20


@dataclass(frozen=True)
class Preview:
    """What a fix would do. It is `stale` if the game has moved on since the GM last saw it."""

    proposal: int
    trial: Entry
    stale: bool = False


async def story_from(transaction: Transaction, fix: Fix) -> list[Entry]:
    """Return the entry to fix, then those that came after it, then the rolls that still wait."""
    number = fix.number
    entry = await transaction.table.log.entry(number)
    if not entry:
        raise Refused(f"There is no entry #{number} here. The number is at the foot of each card, and in /log.")
    if entry.state != "applied":
        advice = "Reject it, or use /undo." if entry.pending else "There is nothing to fix."
        raise Refused(f"#{number} is {entry.state}. {advice}")
    is_action = entry.request and not isinstance(entry.request.action, Delete)
    # A save that was rolled as a turn began or ended can be answered too.
    if not is_action and not fix.response:
        raise Refused(f"#{number} is not an action on sheets, such as damage or healing. Use /undo or /gm set.")
    if not entry.fixable:
        raise Refused(f"#{number} cannot be fixed: a character in it has been removed for good.")
    later = await history.story_since(transaction.table, entry.place, limits.FIX_DEPTH)
    if later is None:
        megabytes = limits.FIX_BYTES // _MEGABYTE
        raise Refused(
            f"#{number} is more than {limits.FIX_DEPTH} entries back, or over {megabytes} MB of the log. "
            "Correct the sheets with /gm set."
        )
    if lost := await history.unreadable_since(transaction.table, entry.place.moment):
        raise Refused(
            f"#{lost} cannot be read, and came after #{number}, so a fix would lose what it did. "
            "Correct the sheets with /gm set."
        )
    waiting = [roll for roll in transaction.table.log.pending() if roll.request]
    return [entry, *later, *waiting]


def _title(transaction: Transaction, fix: Fix, original: Entry, fixed: Entry) -> str:
    audience = view.of(original)
    responder = transaction.table.character(fix.response.by) if fix.response else None
    if fix.response and responder and not (responder.npc or fix.response.gm_only):
        return f"{responder.name} uses {fix.response.name}: #{original.number} {audience.account(fixed).summary}"
    if fix.response and responder and view.PUBLIC.knows(responder):
        # What an enemy has used is a secret, but that it did something is not.
        did = "follows up" if fix.response.harms or fix.response.tells_result else "resists"
        return f"{responder.name} {did}: #{original.number} {audience.account(fixed).summary}"
    if fix.takes_out:
        return f"Taken out: #{original.number} {audience.account(original).summary}"
    return f"Fixed: #{original.number} {audience.account(fixed).summary}"


async def _replay(transaction: Transaction, entry: Entry, past: list[Entry]) -> World:
    """Play a fix in a thread, since 200 entries of a large fight would keep every server waiting."""
    return await asyncio.to_thread(play, transaction.table, entry, transaction.chance, past)


async def tried(transaction: Transaction, proposal: Entry, fix: Fix, past: list[Entry]) -> Entry:
    """Play a fix on a copy of the world. Return an unsaved entry that holds its result."""
    if past[0].request and past[0].request.group:
        actions.require_targets_for_group(past[0].request.actors, transaction.table.characters(fix.targets))
    if (request := past[0].request) and fix.targets:
        for actor in transaction.table.characters(request.actors[:1]):
            doing.require_number_of_targets(actor.sheet, request.action, len(fix.targets))
    trial = proposal.model_copy(update={"event": fix, "house": transaction.settings})
    world = await _replay(transaction, trial, past)
    uses = Counter(map(names.key, world.names.values()))
    for name in world.names.values():
        if uses[names.key(name)] > 1:
            raise Refused(f"That would leave two characters named {name}. Rename one first.")
    if len(world.names) > limits.CHARACTERS:
        raise Refused(f"That would bring someone back, and a campaign holds at most {limits.CHARACTERS} characters.")
    original = past[0]
    new_version = trial.result.versions[0]
    fixed = original.model_copy(update={"event": new_version.event, "result": new_version.result})
    if fix.amount and fixed.harmless:
        raise Refused(f"#{fix.number} hits nobody, so it has no damage to replace. Use /damage.")
    if not original.private and fix.targets and all(effect.character.hidden for effect in fixed.subjects):
        raise Refused(f"Players have seen #{fix.number}, so it cannot be moved to a hidden character. Take it out.")
    trial.result.title = _title(transaction, fix, original, fixed)
    return trial


async def propose(transaction: Transaction, fix: Fix) -> Preview:
    transaction.require_gm("fix an earlier action")
    past = await story_from(transaction, fix)
    # A proposal takes no moment of its own, so that it makes no other preview stale.
    proposal = transaction.new_entry(Proposal(fix=fix), secret=True, moment=transaction.table.last_moment)
    return Preview(proposal.number, await tried(transaction, proposal, fix, past))


async def apply(transaction: Transaction, number: int) -> Entry | Preview:
    transaction.require_gm("fix an earlier action")
    table = transaction.table
    proposal = await table.log.entry(number)
    if not proposal or not isinstance(proposal.event, Proposal) or proposal.state != "applied":
        raise Refused("That preview has been used. Use /fix again for a new one.")
    fix = proposal.event.fix
    past = await story_from(transaction, fix)
    if fix.response in past[0].responses:
        raise Refused(f"That answer to #{fix.number} has already been given.")
    trial = await tried(transaction, proposal, fix, past)
    table.changes.keep(proposal)
    if proposal.moment != table.last_moment:
        proposal.moment = table.last_moment
        return Preview(number, trial, stale=True)
    proposal.ruling.state = "withdrawn"
    original = past[0]
    channel = transaction.channel if original.private else transaction.channel_for(original.concerned)
    secret = original.number < 0
    entry = transaction.new_entry(fix, dice=proposal.dice, channel=channel, private=original.private, secret=secret)
    await write(transaction, entry, past, trial)
    return entry


async def write(transaction: Transaction, entry: Entry, past: list[Entry], trial: Entry) -> None:
    """Apply a fix that has been tried."""
    voided = list(past[0].ruling.voided)
    entry.house = transaction.settings
    await _replay(transaction, entry, past)
    entry.result.title = trial.result.title
    effects.write(transaction, entry)
    await effects.revive(transaction, voided)
