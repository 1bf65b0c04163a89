"""The play-by-post clock: reminders, turns that pass by themselves, and pauses."""

from bot import view
from bot.journal.combat import turns
from bot.journal.sitting import Sitting, the_gm
from bot.records import Character, Clock, Entry, Fight
from bot.records.events import Hold, Nudge, Pause, Reminder, Resume
from rules.core import names
from rules.core.refusal import Refused
from rules.core.wording import counted

HOUR = 3600
# A timer this late means that the machine slept, which is an outage like any other.
LATE = 300
_INBOX_LINES = 10


def next_due(sitting: Sitting) -> float | None:
    period = sitting.settings.turn_hours * HOUR
    if not period:
        return None
    times = [fight.clock.remind_at or fight.clock.deadline for fight in sitting.table.fights.values()]
    times += [entry.at + period for entry in _awaiting_reminder(sitting)]
    return min(filter(None, times), default=None)


def _awaiting_reminder(sitting: Sitting) -> list[Entry]:
    """Return the entries in the GM's inbox that have had no reminder yet, and may have one.

    A reminder is public, so one for a creature's wound prompt would give away its HP.
    """
    entries = [entry for entry in sitting.table.inbox() if not entry.ruling.reminded and not entry.private]
    return [entry for entry in entries if entry.waiting or view.PUBLIC.account(entry).questions]


def _on_the_clock(sitting: Sitting, fight: Fight) -> list[Character]:
    """Players can see the clock, so a hidden turn does not stop or restart it."""
    return sitting.table.active(view.PUBLIC.fight(sitting.table, fight))


def _restarted(sitting: Sitting, fight: Fight, clock: Clock) -> Clock:
    """A turn that is held, or in which no living player character acts, has a reminder and no deadline."""
    period = sitting.settings.turn_hours * HOUR
    active = _on_the_clock(sitting, fight)
    hold = turns.hold_on(sitting.table, fight)
    clock = Clock(paused=clock.paused if period else "", passes=clock.passes)
    if not period or clock.paused or not (active or hold):
        return clock
    timed = not hold and _a_player_acts(sitting, fight)
    deadline = sitting.now + period if timed else None
    return clock.but(remind_at=sitting.now + period / 2, deadline=deadline)


def _set_clock(sitting: Sitting, fight: Fight, clock: Clock) -> None:
    if clock != fight.clock:
        sitting.table.put_fight(fight.channel, fight.but(clock=clock))


def settle(sitting: Sitting) -> None:
    """A new turn, hold or period restarts a clock; a person's action wakes the clock of the fight that it touches."""
    table = sitting.table
    channels_acted_in = {entry.channel for entry in sitting.acted}
    ids_acted_on: set[int] = set()
    for entry in sitting.acted:
        ids_acted_on.update(effect.character.id for effect in entry.effects)
    channels_with_changed_hold = {entry.channel for entry in table.revised.values() if isinstance(entry.event, Hold)}
    period_changed = sitting.settings.turn_hours != sitting.old_settings.turn_hours
    for fight in list(table.fights.values()):
        old_fight = table.old_fights.get(fight.channel, fight)
        timing_changed = not old_fight or _timing(sitting, old_fight) != _timing(sitting, fight)
        restart = timing_changed or period_changed or fight.channel in channels_with_changed_hold
        clock = fight.clock
        idle = clock.paused == "idle"
        if clock.passes or idle:
            someone_acted = fight.channel in channels_acted_in or not ids_acted_on.isdisjoint(fight.order.ids)
            if someone_acted:
                restart = restart or idle
                clock = clock.but(passes=0, paused="" if idle else clock.paused)
        if restart:
            clock = _restarted(sitting, fight, clock)
        _set_clock(sitting, fight, clock)


def _timing(sitting: Sitting, fight: Fight) -> object:
    """Return the facts about a fight that restart its clock when they change."""
    return fight.turn, fight.clock.paused, _a_player_acts(sitting, fight)


def _a_player_acts(sitting: Sitting, fight: Fight) -> bool:
    return any(not character.npc and not character.sheet.dead for character in _on_the_clock(sitting, fight))


def pause(sitting: Sitting) -> Entry:
    fight = _clocked_fight(sitting, "pause the clock")
    if fight.clock.paused == "gm":
        raise Refused("The clock is already paused. /fight resume starts it again.")
    _set_clock(sitting, fight, Clock(paused="gm"))
    lines = ["No turn passes by itself until the GM uses /fight resume."]
    return sitting.new_entry(Pause(), title="The turn clock is paused", lines=lines, channel=fight.channel)


async def resume(sitting: Sitting) -> Entry:
    fight = _clocked_fight(sitting, "restart the clock")
    if not fight.clock.paused:
        raise Refused("The clock is already running. /fight pause stops it.")
    _set_clock(sitting, fight, Clock())
    entry = sitting.new_entry(Resume(), title="The turn clock is running again", channel=fight.channel)
    await turns.repeat(sitting, fight, entry)
    return entry


def _clocked_fight(sitting: Sitting, to: str) -> Fight:
    sitting.require_gm(to)
    fight = sitting.require_fight()
    if not sitting.settings.turn_hours:
        raise Refused("The turn clock is off here. Switch it on with /gm settings turn_hours.")
    return fight


async def tick(sitting: Sitting, *, after_outage: bool) -> None:
    """Do all that has fallen due in one campaign."""
    now = sitting.now
    extended_deadline = now + sitting.settings.turn_hours * HOUR / 2
    for fight in list(sitting.table.fights.values()):
        clock = fight.clock
        if clock.deadline and clock.deadline <= now:
            reminder = await sitting.table.entry(clock.reminder)
            unheard = bool(reminder and reminder.delivery.shown <= 0)
            if unheard or clock.unheard:
                # Nothing passes until the reminder has been out for half a period.
                _set_clock(sitting, fight, clock.but(deadline=extended_deadline, unheard=unheard))
            elif after_outage or now - clock.deadline > LATE:
                await _remind(sitting, fight, extended_deadline)
            else:
                _pass_turn(sitting, fight)
        elif clock.remind_at and clock.remind_at <= now:
            await _remind(sitting, fight, clock.deadline)
    _remind_of_inbox(sitting)


async def _remind(sitting: Sitting, fight: Fight, deadline: float | None) -> None:
    table = sitting.table
    channel = fight.channel
    if hold := turns.hold_on(table, fight):
        title = f"The next turn is still held, on #{hold.number}"
        entry = sitting.new_entry(Nudge(), title=title, channel=channel, pings=[the_gm(table, channel)])
    elif all(character.sheet.dead and not character.unseen for character in _on_the_clock(sitting, fight)):
        title = "Nobody living has this turn"
        lines = ["/fight next moves the fight on."]
        entry = sitting.new_entry(Nudge(), title=title, lines=lines, channel=channel, pings=[the_gm(table, channel)])
    else:
        entry = sitting.new_entry(Reminder(), title="Reminder", channel=channel)
        await turns.repeat(sitting, fight, entry)
    if deadline != fight.clock.deadline:
        entry.result.lines.append("The bot was away at the deadline, so the turn has more time.")
    _set_clock(sitting, fight, fight.clock.but(remind_at=None, deadline=deadline, reminder=entry.number))


def _pass_turn(sitting: Sitting, fight: Fight) -> None:
    table = sitting.table
    late = [character for character in _on_the_clock(sitting, fight) if not character.npc]
    living_count = len(set(fight.order.ids) - table.fallen(fight) - table.unseen)
    passes = fight.clock.passes
    if late and living_count:
        entry = turns.end(sitting, fight, late)
        whom = names.roll_call(character.name for character in late)
        entry.result.lines.insert(0, f"{whom}'s time ran out, so the turn passed automatically.")
        ended = [id_ for id_, hook in entry.result.hooks if hook == "end" and id_ not in table.unseen]
        passes += len(ended)
    fight_after = table.fights[fight.channel]
    moved_on = fight_after.turn != fight.turn or fight_after.order != fight.order
    whole_round_passed = passes >= living_count
    if turns.hold_on(table, fight_after) or (moved_on and not whole_round_passed):
        _set_clock(sitting, fight_after, fight_after.clock.but(passes=passes))
        return
    _set_clock(sitting, fight_after, Clock(paused="idle"))
    sitting.new_entry(
        Pause(),
        channel=fight.channel,
        title="The turn clock is paused",
        lines=["A full round went by with nobody acting. Any action here, or /fight resume, starts it again."],
        pings=[the_gm(table, fight.channel)],
    )


def _remind_of_inbox(sitting: Sitting) -> None:
    hours = sitting.settings.turn_hours
    entries = _awaiting_reminder(sitting)
    if not hours or not entries:
        return
    oldest = min(entry.at for entry in entries)
    if oldest + hours * HOUR > sitting.now:
        return
    for entry in entries:
        entry.ruling.reminded = True
        sitting.table.keep(entry)
    channel = entries[0].channel
    # Another channel's cards may not be for these readers.
    in_channel = [entry for entry in entries if entry.channel == channel]
    lines = [f"#{entry.number} {view.PUBLIC.account(entry).summary}" for entry in in_channel]
    sitting.new_entry(
        Nudge(),
        title=f"Waiting for the GM for {counted(hours, 'hour')}",
        channel=channel,
        lines=[*lines[:_INBOX_LINES], "/gm inbox has everything that waits."],
        pings=[the_gm(sitting.table, channel)],
    )
