"""How every transaction ends: waiting rolls, turns, prompts, clocks and live cards catch up with what it changed."""

from bot.journal import lookup, notices
from bot.journal.acting import actions, late_rolls, rulings
from bot.journal.admin import settings
from bot.journal.combat import away, deadlines, loose_ends, turns
from bot.journal.features import adding
from bot.journal.transaction import Transaction
from bot.records.entry import Entry, Prompt
from bot.records.events import Away, Screen, Undo
from bot.records.table import Character
from bot.store import workload
from rules.core import steps


async def settle(transaction: Transaction) -> None:
    if transaction.settled:
        return
    transaction.settled = True
    table = transaction.table
    new_rules = transaction.new_rules
    if not (table.changes.revised or table.changes.old_characters or table.changes.old_fights or new_rules):
        table.due = deadlines.next_due(transaction) if table.due else None
        return
    if transaction.acted:
        _note_who_acted(transaction)
        _note_who_can_see(transaction)
    if table.fights or transaction.late or table.log.pending():
        await _settle_rolls_and_turns(transaction)
    await adding.keep_in_step(transaction)
    for entry in transaction.written:
        loose_ends.warn(transaction, entry)
        notices.tell(transaction, entry)
    under_new_rules = set(table.names) if new_rules else set()
    concerned = under_new_rules | set(table.changes.old_characters)
    for entry in table.changes.revised.values():
        if entry.request:
            concerned.update(entry.request.targets)
    for id_ in concerned:
        await _settle_prompts(transaction, id_)
    if table.fights:
        deadlines.settle(transaction)
    _touch_live_cards(transaction)
    table.due = deadlines.next_due(transaction)


def _note_who_acted(transaction: Transaction) -> None:
    member = transaction.member
    campaign = transaction.table.campaign
    if member.id in campaign.away and not all(isinstance(entry.event, Away) for entry in transaction.acted):
        away.come_back(transaction)
    if member.gm and campaign.last_gm != member.id:
        transaction.update(last_gm=member.id)
    if campaign.players.get(member.id) == member.name:
        return
    is_player = member.id in campaign.current or (not member.gm and lookup.own(transaction))
    if is_player:
        transaction.update(players={**campaign.players, member.id: member.name})


def _note_who_can_see(transaction: Transaction) -> None:
    """Record who can see the caller's channel, if an entry was made in it.

    Discord stops saying who can see a channel once the bot cannot, and the log still has to know.
    """
    caller = transaction.caller
    known = transaction.table.campaign.audiences
    if not caller or not any(entry.channel == caller.channel for entry in transaction.table.changes.added):
        return
    channel = caller.parent or caller.channel
    audience = caller.audience
    if audience is None:
        # All that is certain is that whoever acted there can see it. The @everyone role has the server's id.
        nobody = {transaction.table.guild: False}
        audience = known.get(channel, nobody) | {caller.id: True}
    settings.note_audience(transaction, channel, audience)


async def _settle_rolls_and_turns(transaction: Transaction) -> None:
    await late_rolls.put_in_order(transaction)
    while await workload.run(transaction.table, _take_a_step, transaction):
        await late_rolls.put_in_order(transaction)


def _take_a_step(transaction: Transaction) -> bool:
    """Settle the waiting entries, and then perhaps one held or stalled turn. Return whether there may be more."""
    settle_waiting(transaction)
    return bool(transaction.late) or _move_on(transaction)


def settle_waiting(transaction: Transaction) -> None:
    """Refresh the waiting entries that may be out of date, and apply the first queued one that is now free to go."""
    table = transaction.table
    refresh_all = bool(table.changes.old_fights) or transaction.new_rules
    for entry in table.log.waiting():
        affected = entry.number in table.changes.revised or not entry.concerned.isdisjoint(table.changes.old_characters)
        if not (refresh_all or affected or entry.ruling.queued or entry.event.rewrites):
            continue
        still_possible = rulings.refresh(transaction, entry)
        if still_possible and entry.ruling.queued and not actions.behind_another(transaction, entry):
            entry.ruling.queued = False
            table.changes.revise(entry)
            if not actions.needs_ruling(transaction, entry):
                actions.approve(transaction, entry)
                if transaction.late:
                    # The others are looked at once that has been put in its place.
                    return


def _move_on(transaction: Transaction) -> bool:
    """Release one held turn or rest, or start the turn after one that everyone left. Return whether it did either."""
    table = transaction.table
    for entry in table.log.held():
        if turns.review(transaction, entry):
            return True
    for entry in transaction.written:
        for channel in _stalled_channels(entry):
            fight = table.fights.get(channel)
            if not fight or fight.order.turn or turns.hold_on(table, fight):
                continue
            if table.fallen(fight) == set(fight.order.ids):
                continue
            turn = turns.advance(transaction, fight)
            if turn.state == "applied":
                turn.parent = entry.number
                entry.caused.append(turn.number)
            return True
    return False


def _stalled_channels(entry: Entry) -> list[int]:
    """Return the channels of the fights in which it was someone's turn before an entry, and nobody's after."""
    if isinstance(entry.event, Undo):
        return []
    channels = []
    for change in entry.result.fights:
        before, after = change.before, change.after
        if before and after and before.order.turn and not after.order.turn:
            channels.append(change.channel)
    return channels


async def _settle_prompts(transaction: Transaction, id_: int) -> None:
    """Update the card that was prompting a character, the one that is now, and the cards that repeat either."""
    table = transaction.table
    character = table.character(id_)
    versions = (table.changes.old_characters.get(id_), character)
    numbers = {version.prompt for version in versions if version and version.prompt}
    for number in numbers:
        original = await table.log.entry(number)
        if not original:
            continue
        echoes = [await table.log.entry(echo) for echo in original.delivery.echoes]
        for card in filter(None, [original, *echoes]):
            prompts = [
                _updated(transaction, prompt, character) if prompt.character == id_ else prompt
                for prompt in card.prompts
            ]
            if prompts != card.prompts:
                card.prompts = prompts
                table.changes.revise(card)


def _updated(transaction: Transaction, prompt: Prompt, character: Character | None) -> Prompt:
    if character and character.prompt == prompt.card:
        owed = steps.owed(character.sheet, transaction.settings)
        if owed:
            return actions.prompt_for(transaction, character, owed)
    closed = prompt.closed or transaction.causes.get(prompt.character, "it is no longer owed")
    # The next hit is no part of the rest that offered a Hit Die, so that card keeps the sheet as it was.
    if not character or prompt.owed.optional or character.hidden:
        return prompt.but(closed=closed)
    return prompt.but(closed=closed, sheet=character.sheet)


def _touch_live_cards(transaction: Transaction) -> None:
    """Mark the boards, turn cards and screen to be drawn again. Only those that then look different are edited."""
    table = transaction.table
    acted = {id_ for entry in table.changes.added if entry.request for id_ in entry.request.actors}
    for channel in table.fights.keys() | table.changes.old_fights.keys():
        versions = [fight for fight in (table.changes.old_fights.get(channel), table.fights.get(channel)) if fight]
        hold_changed = any(
            entry.channel == channel and entry.ruling.held_by for entry in table.changes.revised.values()
        )
        changed_ids = table.changes.old_characters.keys() | acted
        if hold_changed or channel in table.changes.old_fights or not changed_ids.isdisjoint(versions[-1].order.ids):
            for fight in versions:
                table.changes.touched |= {
                    number: channel for number in (fight.board, fight.turn, fight.turn_id) if number
                }
    if transaction.settings.screen:
        if not table.campaign.screen_card:
            card = transaction.new_entry(Screen(), secret=True, channel=transaction.settings.screen)
            transaction.update(screen_card=card.number)
        table.changes.touched[table.campaign.screen_card] = transaction.settings.screen
