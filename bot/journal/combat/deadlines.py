"""The play-by-post clock: reminders, turns that pass by themselves, and pauses."""

from bot import view
from bot.journal.combat import turns
from bot.journal.transaction import Transaction, the_gm
from bot.records.entry import Entry
from bot.records.events import Hold, Nudge, Pause, Reminder, Resume
from bot.records.table import Character, Clock, Fight
from rules.core import names
from rules.core.refusal import Refused
from rules.core.wording import counted

HOUR = 3600
# A timer this late means that the machine slept, which is an outage like any other.
LATE = 300
_INBOX_LINES = 10


def next_due(transaction: Transaction) -> float | None:
    period = transaction.settings.turn_hours * HOUR
    if not period:
        return None
    times = [fight.clock.remind_at or fight.clock.deadline for fight in transaction.table.fights.values()]
    times += [entry.at + period for entry in _awaiting_reminder(transaction)]
    return min(filter(None, times), default=None)


def _awaiting_reminder(transaction: Transaction) -> list[Entry]:
    """Return the entries in the GM's inbox that have had no reminder yet, and may have one.

    A reminder is public, so one for a creature's wound prompt would give away its HP.
    """
    entries = [entry for entry in transaction.table.log.inbox() if not entry.ruling.reminded and not entry.private]
    return [entry for entry in entries if entry.waiting or view.PUBLIC.account(entry).questions]


def _on_the_clock(transaction: Transaction, fight: Fight) -> list[Character]:
    """Return those whose turn it is, as players see it.

    Players can see the clock, so a hidden turn does not stop or restart it.
    """
    return transaction.table.active(view.PUBLIC.fight(transaction.table, fight))


def _restarted(transaction: Transaction, fight: Fight, clock: Clock) -> Clock:
    """Return a fight's clock, started again from now.

    A turn that is held, or in which no living player character acts, has a reminder and no deadline.
    """
    period = transaction.settings.turn_hours * HOUR
    active = _on_the_clock(transaction, fight)
    hold = turns.hold_on(transaction.table, fight)
    clock = Clock(paused=clock.paused if period else "", passes=clock.passes)
    if not period or clock.paused or not (active or hold):
        return clock
    timed = not hold and _a_player_acts(transaction, fight)
    deadline = transaction.now + period if timed else None
    return clock.but(remind_at=transaction.now + period / 2, deadline=deadline)


def _set_clock(transaction: Transaction, fight: Fight, clock: Clock) -> None:
    if clock != fight.clock:
        transaction.table.put_fight(fight.channel, fight.but(clock=clock))


def settle(transaction: Transaction) -> None:
    """Restart or wake each fight's clock, as the transaction's changes require.

    A new turn, hold or period restarts a clock. A person's action wakes the clock of the fight that it touches.
    """
    table = transaction.table
    channels_acted_in = {entry.channel for entry in transaction.acted}
    ids_acted_on: set[int] = set()
    for entry in transaction.acted:
        ids_acted_on.update(effect.character.id for effect in entry.effects)
    channels_with_changed_hold = {
        entry.channel for entry in table.changes.revised.values() if isinstance(entry.event, Hold)
    }
    period_changed = transaction.settings.turn_hours != transaction.old_settings.turn_hours
    for fight in list(table.fights.values()):
        old_fight = table.changes.old_fights.get(fight.channel, fight)
        timing_changed = not old_fight or _timing(transaction, old_fight) != _timing(transaction, fight)
        restart = timing_changed or period_changed or fight.channel in channels_with_changed_hold
        clock = fight.clock
        idle = clock.paused == "idle"
        if clock.passes or idle:
            someone_acted = fight.channel in channels_acted_in or not ids_acted_on.isdisjoint(fight.order.ids)
            if someone_acted:
                restart = restart or idle
                clock = clock.but(passes=0, paused="" if idle else clock.paused)
        if restart:
            clock = _restarted(transaction, fight, clock)
        _set_clock(transaction, fight, clock)


def _timing(transaction: Transaction, fight: Fight) -> object:
    """Return the facts about a fight that restart its clock when they change."""
    return fight.turn, fight.clock.paused, _a_player_acts(transaction, fight)


def _a_player_acts(transaction: Transaction, fight: Fight) -> bool:
    return any(not character.npc and not character.sheet.dead for character in _on_the_clock(transaction, fight))


def pause(transaction: Transaction) -> Entry:
    fight = _clocked_fight(transaction, "pause the clock")
    if fight.clock.paused == "gm":
        raise Refused("The clock is already paused. /fight resume starts it again.")
    _set_clock(transaction, fight, Clock(paused="gm"))
    lines = ["No turn passes by itself until the GM uses /fight resume."]
    return transaction.new_entry(Pause(), title="The turn clock is paused", lines=lines, channel=fight.channel)


async def resume(transaction: Transaction) -> Entry:
    fight = _clocked_fight(transaction, "restart the clock")
    if not fight.clock.paused:
        raise Refused("The clock is already running. /fight pause stops it.")
    _set_clock(transaction, fight, Clock())
    entry = transaction.new_entry(Resume(), title="The turn clock is running again", channel=fight.channel)
    await turns.repeat(transaction, fight, entry)
    return entry


def _clocked_fight(transaction: Transaction, to: str) -> Fight:
    transaction.require_gm(to)
    fight = transaction.require_fight()
    if not transaction.settings.turn_hours:
        raise Refused("The turn clock is off here. Switch it on with /gm settings turn_hours.")
    return fight


async def tick(transaction: Transaction, *, after_outage: bool) -> None:
    """Do all that has fallen due in one campaign."""
    now = transaction.now
    extended_deadline = now + transaction.settings.turn_hours * HOUR / 2
    for fight in list(transaction.table.fights.values()):
        clock = fight.clock
        if clock.deadline and clock.deadline <= now:
            reminder = await transaction.table.log.entry(clock.reminder)
            unheard = bool(reminder and reminder.delivery.shown <= 0)
            if unheard or clock.unheard:
                # Nothing passes until the reminder has been out for half a period.
                _set_clock(transaction, fight, clock.but(deadline=extended_deadline, unheard=unheard))
            elif after_outage or now - clock.deadline > LATE:
                await _remind(transaction, fight, extended_deadline)
            else:
                _pass_turn(transaction, fight)
        elif clock.remind_at and clock.remind_at <= now:
            await _remind(transaction, fight, clock.deadline)
    _remind_of_inbox(transaction)


async def _remind(transaction: Transaction, fight: Fight, deadline: float | None) -> None:
    table = transaction.table
    channel = fight.channel
    if hold := turns.hold_on(table, fight):
        title = f"The next turn is still held, on #{hold.number}"
        entry = transaction.new_entry(Nudge(), title=title, channel=channel, pings=[the_gm(table, channel)])
    elif all(character.sheet.dead and not character.hidden for character in _on_the_clock(transaction, fight)):
        title = "Nobody living has this turn"
        lines = ["/fight next moves the fight on."]
        entry = transaction.new_entry(
            Nudge(), title=title, lines=lines, channel=channel, pings=[the_gm(table, channel)]
        )
    else:
        entry = transaction.new_entry(Reminder(), title="Reminder", channel=channel)
        await turns.repeat(transaction, fight, entry)
    if deadline != fight.clock.deadline:
        entry.result.lines.append("The bot was away at the deadline, so the turn has more time.")
    _set_clock(transaction, fight, fight.clock.but(remind_at=None, deadline=deadline, reminder=entry.number))


def _pass_turn(transaction: Transaction, fight: Fight) -> None:
    table = transaction.table
    late = [character for character in _on_the_clock(transaction, fight) if not character.npc]
    living_count = len(set(fight.order.ids) - table.fallen(fight) - table.hidden)
    passes = fight.clock.passes
    if late and living_count:
        entry = turns.end(transaction, fight, late)
        whom = names.roll_call(character.name for character in late)
        entry.result.lines.insert(0, f"{whom}'s time ran out, so the turn passed automatically.")
        ended = [id_ for id_, hook in entry.result.hooks if hook == "end" and id_ not in table.hidden]
        passes += len(ended)
    fight_after = table.fights[fight.channel]
    moved_on = fight_after.turn != fight.turn or fight_after.order != fight.order
    whole_round_passed = passes >= living_count
    if turns.hold_on(table, fight_after) or (moved_on and not whole_round_passed):
        _set_clock(transaction, fight_after, fight_after.clock.but(passes=passes))
        return
    _set_clock(transaction, fight_after, Clock(paused="idle"))
    transaction.new_entry(
        Pause(),
        channel=fight.channel,
        title="The turn clock is paused",
        lines=["A full round went by with nobody acting. Any action here, or /fight resume, starts it again."],
        pings=[the_gm(table, fight.channel)],
    )


def _remind_of_inbox(transaction: Transaction) -> None:
    hours = transaction.settings.turn_hours
    entries = _awaiting_reminder(transaction)
    if not hours or not entries:
        return
    oldest = min(entry.at for entry in entries)
    if oldest + hours * HOUR > transaction.now:
        return
    for entry in entries:
        entry.ruling.reminded = True
        transaction.table.changes.keep(entry)
    channel = entries[0].channel
    # Another channel's cards may not be for these readers.
    in_channel = [entry for entry in entries if entry.channel == channel]
    lines = [f"#{entry.number} {view.PUBLIC.account(entry).summary}" for entry in in_channel]
    transaction.new_entry(
        Nudge(),
        title=f"Waiting for the GM for {counted(hours, 'hour')}",
        channel=channel,
        lines=[*lines[:_INBOX_LINES], "/gm inbox has everything that waits."],
        pings=[the_gm(transaction.table, channel)],
    )
