"""How every transaction ends: waiting rolls, turns, prompts, clocks and live cards catch up with what it changed."""

from bot.journal import actions, away, deadlines, lookup, loose_ends, rulings, turns
from bot.journal.sitting import Sitting
from bot.records import Character, Entry, Prompt
from bot.records.events import Away, Screen
from rules import limits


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
    await table.run(_settle_rolls_and_turns, sitting)
    for entry in sitting.written:
        loose_ends.warn(sitting, entry)
    concerned = set(table.names if new_rules else ()) | set(table.old_characters)
    concerned.update(id_ for entry in table.revised.values() if entry.request for id_ in entry.request.targets)
    for id_ in concerned:
        await _settle_prompts(sitting, id_)
    if table.fights:
        deadlines.settle(sitting)
    _touch_live_cards(sitting)
    table.due = deadlines.next_due(sitting)


def _note_who_acted(sitting: Sitting) -> None:
    actor, campaign = sitting.actor, sitting.table.campaign
    if actor.id in campaign.away and not all(isinstance(entry.event, Away) for entry in sitting.acted):
        away.come_back(sitting)
    if actor.gm and campaign.last_gm != actor.id:
        sitting.update(last_gm=actor.id)
    renamed = campaign.players.get(actor.id) != actor.name
    if renamed and (actor.id in campaign.current or (not actor.gm and lookup.own(sitting))):
        sitting.update(players={**campaign.players, actor.id: actor.name})


def _note_who_can_see(sitting: Sitting) -> None:
    """Discord stops saying who can see a channel once the bot cannot, and the log still has to know."""
    caller, known = sitting.caller, sitting.table.campaign.audiences
    if not caller or not any(entry.channel == caller.channel for entry in sitting.table.added):
        return
    channel, audience = caller.parent or caller.channel, caller.audience
    if audience is None:
        # All that is certain is that whoever acted there can see it.
        audience = known.get(channel, {sitting.table.guild: False}) | {caller.id: True}
    if audience != known.get(channel) and len(audience) <= limits.AUDIENCE:
        others = [(id_, each) for id_, each in known.items() if id_ != channel]
        sitting.update(audiences=dict([*others, (channel, audience)][-limits.CHANNELS :]))


def _settle_rolls_and_turns(sitting: Sitting) -> None:
    settle_waiting(sitting)
    while _move_on(sitting):
        settle_waiting(sitting)


def settle_waiting(sitting: Sitting) -> None:
    table = sitting.table
    everything = bool(table.old_fights) or sitting.new_rules
    for entry in table.waiting():
        touched = entry.number in table.revised or not entry.concerned.isdisjoint(table.old_characters)
        if not (everything or touched or entry.ruling.queued) or not rulings.refresh(sitting, entry):
            continue
        if entry.ruling.queued and not actions.behind_another(sitting, entry):
            entry.ruling.queued = False
            table.revise(entry)
            if not actions.needs_ruling(sitting, entry):
                actions.approve(sitting, entry)
                return settle_waiting(sitting)
    return None


def _move_on(sitting: Sitting) -> bool:
    """Release one held turn or rest, or start the turn after one whose last character has left."""
    table = sitting.table
    if any(turns.review(sitting, entry) for entry in table.held()):
        return True
    for entry in sitting.written:
        for channel in _stalled(entry):
            fight = table.fights.get(channel)
            idle = fight and not fight.order.turn and not turns.hold_on(table, fight)
            if fight and idle and table.fallen(fight) != set(fight.order.ids):
                turn = turns.advance(sitting, fight)
                if turn.state == "applied":
                    turn.parent = entry.number
                    entry.caused.append(turn.number)
                return True
    return False


def _stalled(entry: Entry) -> list[int]:
    changes = [] if entry.event.rewrites else entry.result.fights
    return [c.channel for c in changes if c.before and c.before.order.turn and c.after and not c.after.order.turn]


async def _settle_prompts(sitting: Sitting, id_: int) -> None:
    table = sitting.table
    character = table.character(id_)
    cards = {version.prompt for version in (table.old_characters.get(id_), character) if version and version.prompt}
    for number in cards:
        holder = await table.entry(number)
        echoes = [await table.entry(echo) for echo in holder.delivery.echoes] if holder else []
        for card in filter(None, [holder, *echoes]):
            prompts = [_current(sitting, p, character) if p.character == id_ else p for p in card.prompts]
            if prompts != card.prompts:
                card.prompts = prompts
                table.revise(card)


def _current(sitting: Sitting, prompt: Prompt, character: Character | None) -> Prompt:
    owed = character.sheet.owed(sitting.settings) if character and character.prompt == prompt.card else None
    if not character or not owed:
        closed = prompt.closed or sitting.causes.get(prompt.character, "it is no longer owed")
        # The next hit is no part of the rest that offered a Hit Die, so that card keeps the sheet as it was.
        follows = character and not prompt.owed.optional and not character.unseen
        return prompt.but(closed=closed, sheet=character.sheet if character and follows else prompt.sheet)
    return actions.prompt_for(sitting, character, owed)


def _touch_live_cards(sitting: Sitting) -> None:
    """The courier draws each again, and edits only those that then look different."""
    table = sitting.table
    acted = {entry.request.helper for entry in table.added if entry.request}
    for channel in table.fights.keys() | table.old_fights.keys():
        versions = list(filter(None, [table.old_fights.get(channel), table.fights.get(channel)]))
        held = any(entry.channel == channel and entry.ruling.held_by for entry in table.revised.values())
        changed = table.old_characters.keys() | acted
        if held or channel in table.old_fights or not changed.isdisjoint(versions[-1].order.ids):
            table.touched |= {number: channel for fight in versions for number in (fight.board, fight.turn) if number}
    if sitting.settings.screen:
        if not table.campaign.screen_card:
            card = sitting.new_entry(Screen(), secret=True, channel=sitting.settings.screen)
            sitting.update(screen_card=card.number)
        table.touched[table.campaign.screen_card] = sitting.settings.screen
