"""How every transaction ends: waiting rolls, turns, prompts, clocks and live cards catch up with what it changed."""

from bot.journal import lookup, tidings
from bot.journal.acting import actions, late_rolls, rulings
from bot.journal.admin import settings
from bot.journal.combat import away, deadlines, loose_ends, turns
from bot.journal.sitting import Sitting
from bot.records import Character, Entry, Prompt
from bot.records.events import Away, Screen


async def settle(sitting: Sitting) -> None:
    if sitting.settled:
        return
    sitting.settled = True
    table = sitting.table
    new_rules = sitting.new_rules
    if not (table.revised or table.old_characters or table.old_fights or new_rules):
        table.due = deadlines.next_due(sitting) if table.due else None
        return
    if sitting.acted:
        _note_who_acted(sitting)
        _note_who_can_see(sitting)
    await _settle_rolls_and_turns(sitting)
    for entry in sitting.written:
        loose_ends.warn(sitting, entry)
        tidings.tell(sitting, entry)
    under_new_rules = set(table.names) if new_rules else set()
    concerned = under_new_rules | set(table.old_characters)
    for entry in table.revised.values():
        if entry.request:
            concerned.update(entry.request.targets)
    for id_ in concerned:
        await _settle_prompts(sitting, id_)
    if table.fights:
        deadlines.settle(sitting)
    _touch_live_cards(sitting)
    table.due = deadlines.next_due(sitting)


def _note_who_acted(sitting: Sitting) -> None:
    actor = sitting.actor
    campaign = sitting.table.campaign
    if actor.id in campaign.away and not all(isinstance(entry.event, Away) for entry in sitting.acted):
        away.come_back(sitting)
    if actor.gm and campaign.last_gm != actor.id:
        sitting.update(last_gm=actor.id)
    if campaign.players.get(actor.id) == actor.name:
        return
    is_player = actor.id in campaign.current or (not actor.gm and lookup.own(sitting))
    if is_player:
        sitting.update(players={**campaign.players, actor.id: actor.name})


def _note_who_can_see(sitting: Sitting) -> None:
    """Discord stops saying who can see a channel once the bot cannot, and the log still has to know."""
    caller = sitting.caller
    known = sitting.table.campaign.audiences
    if not caller or not any(entry.channel == caller.channel for entry in sitting.table.added):
        return
    channel = caller.parent or caller.channel
    audience = caller.audience
    if audience is None:
        # All that is certain is that whoever acted there can see it. The @everyone role has the server's id.
        nobody = {sitting.table.guild: False}
        audience = known.get(channel, nobody) | {caller.id: True}
    settings.note_audience(sitting, channel, audience)


async def _settle_rolls_and_turns(sitting: Sitting) -> None:
    await late_rolls.put_in_order(sitting)
    while await sitting.table.run(_take_a_step, sitting):
        await late_rolls.put_in_order(sitting)


def _take_a_step(sitting: Sitting) -> bool:
    """Return whether there may be more to settle."""
    settle_waiting(sitting)
    return bool(sitting.late) or _move_on(sitting)


def settle_waiting(sitting: Sitting) -> None:
    """Refresh the waiting entries that may be out of date, and apply the first queued one that is now free to go."""
    table = sitting.table
    refresh_all = bool(table.old_fights) or sitting.new_rules
    for entry in table.waiting():
        affected = entry.number in table.revised or not entry.concerned.isdisjoint(table.old_characters)
        if not (refresh_all or affected or entry.ruling.queued or entry.event.rewrites):
            continue
        still_possible = rulings.refresh(sitting, entry)
        if still_possible and entry.ruling.queued and not actions.behind_another(sitting, entry):
            entry.ruling.queued = False
            table.revise(entry)
            if not actions.needs_ruling(sitting, entry):
                actions.approve(sitting, entry)
                if sitting.late:
                    # The others are looked at once that has been put in its place.
                    return


def _move_on(sitting: Sitting) -> bool:
    """Release one held turn or rest, or start the turn after one that everyone left. Return whether it did either."""
    table = sitting.table
    for entry in table.held():
        if turns.review(sitting, entry):
            return True
    for entry in sitting.written:
        for channel in _stalled_channels(entry):
            fight = table.fights.get(channel)
            if not fight or fight.order.turn or turns.hold_on(table, fight):
                continue
            if table.fallen(fight) == set(fight.order.ids):
                continue
            turn = turns.advance(sitting, fight)
            if turn.state == "applied":
                turn.parent = entry.number
                entry.caused.append(turn.number)
            return True
    return False


def _stalled_channels(entry: Entry) -> list[int]:
    """Return the channels of the fights in which it was someone's turn before an entry, and nobody's after."""
    if entry.event.rewrites:
        return []
    channels = []
    for change in entry.result.fights:
        before, after = change.before, change.after
        if before and after and before.order.turn and not after.order.turn:
            channels.append(change.channel)
    return channels


async def _settle_prompts(sitting: Sitting, id_: int) -> None:
    """Update the card that was prompting a character, the one that is now, and the cards that repeat either."""
    table = sitting.table
    character = table.character(id_)
    versions = (table.old_characters.get(id_), character)
    numbers = {version.prompt for version in versions if version and version.prompt}
    for number in numbers:
        original = await table.entry(number)
        if not original:
            continue
        echoes = [await table.entry(echo) for echo in original.delivery.echoes]
        for card in filter(None, [original, *echoes]):
            prompts = [
                _updated(sitting, prompt, character) if prompt.character == id_ else prompt for prompt in card.prompts
            ]
            if prompts != card.prompts:
                card.prompts = prompts
                table.revise(card)


def _updated(sitting: Sitting, prompt: Prompt, character: Character | None) -> Prompt:
    if character and character.prompt == prompt.card:
        owed = character.sheet.owed(sitting.settings)
        if owed:
            return actions.prompt_for(sitting, character, owed)
    closed = prompt.closed or sitting.causes.get(prompt.character, "it is no longer owed")
    # The next hit is no part of the rest that offered a Hit Die, so that card keeps the sheet as it was.
    if not character or prompt.owed.optional or character.unseen:
        return prompt.but(closed=closed)
    return prompt.but(closed=closed, sheet=character.sheet)


def _touch_live_cards(sitting: Sitting) -> None:
    """Mark the boards, turn cards and screen to be drawn again. Only those that then look different are edited."""
    table = sitting.table
    acted = {id_ for entry in table.added if entry.request for id_ in entry.request.actors}
    for channel in table.fights.keys() | table.old_fights.keys():
        versions = [fight for fight in (table.old_fights.get(channel), table.fights.get(channel)) if fight]
        hold_changed = any(entry.channel == channel and entry.ruling.held_by for entry in table.revised.values())
        changed_ids = table.old_characters.keys() | acted
        if hold_changed or channel in table.old_fights or not changed_ids.isdisjoint(versions[-1].order.ids):
            for fight in versions:
                table.touched |= {number: channel for number in (fight.board, fight.turn, fight.turn_id) if number}
    if sitting.settings.screen:
        if not table.campaign.screen_card:
            card = sitting.new_entry(Screen(), secret=True, channel=sitting.settings.screen)
            sitting.update(screen_card=card.number)
        table.touched[table.campaign.screen_card] = sitting.settings.screen
