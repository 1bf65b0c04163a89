"""The play-by-post clock: reminders, turns that pass by themselves, and pauses."""

from bot.journal import actions, fights, order
from bot.journal.order import HOUR
from bot.journal.sitting import Sitting
from bot.records import Clock, Entry, Fight, Prompt
from rules.refusal import Refused
from rules.wording import counted

# A timer this late means that the machine slept, which is an outage like any other.
LATE = 300


def next_due(sitting: Sitting) -> float | None:
    if not (period := sitting.settings.turn_hours * HOUR):
        return None
    times = [fight.clock.remind_at or fight.clock.deadline for fight in sitting.table.fights.values()]
    times += [entry.at + period for entry in _unheeded(sitting)]
    return min(filter(None, times), default=None)


def _unheeded(sitting: Sitting) -> list[Entry]:
    """A reminder is public, so one for a creature's wound prompt would give away its HP."""
    return [e for e in sitting.table.inbox() if not e.reminded and (e.waiting or e.shown_prompts)]


def settle(sitting: Sitting) -> None:
    """A new period restarts every clock; a person's action wakes the clock of the fight that it touches."""
    channels = {entry.channel for entry in sitting.acted}
    touched = {effect.character.id for entry in sitting.acted for effect in entry.effects}
    for fight in list(sitting.table.fights.values()):
        woken = fight
        if (fight.clock.passes or fight.clock.paused == "idle") and (
            fight.channel in channels or not touched.isdisjoint(fight.order.ids)
        ):
            woken = fight.but(clock=fight.clock.but(passes=0))
            if fight.clock.paused == "idle":
                woken = order.fresh_clock(sitting, fight.but(clock=Clock()))
        if sitting.settings.turn_hours != sitting.old_settings.turn_hours:
            woken = order.fresh_clock(sitting, woken)
        if woken is not fight:
            sitting.table.put_fight(fight.channel, woken)


def pause(sitting: Sitting) -> Entry:
    fight = _clocked_fight(sitting, "pause the clock")
    if fight.clock.paused == "gm":
        raise Refused("The clock is already paused. /fight resume starts it again.")
    sitting.table.put_fight(fight.channel, fight.but(clock=Clock(paused="gm")))
    lines = ["No turn passes by itself until the GM uses /fight resume."]
    return sitting.new_entry("pause", title="The turn clock is paused", lines=lines, final=True)


async def resume(sitting: Sitting) -> Entry:
    fight = _clocked_fight(sitting, "restart the clock")
    if not fight.clock.paused:
        raise Refused("The clock is already running. /fight pause stops it.")
    fight = order.fresh_clock(sitting, fight.but(clock=Clock()))
    sitting.table.put_fight(fight.channel, fight)
    entry = sitting.new_entry("resume", title="The turn clock is running again", final=True)
    await repeat_turn(sitting, fight, entry)
    return entry


def _clocked_fight(sitting: Sitting, to: str) -> Fight:
    sitting.require_gm(to)
    fight = sitting.require_fight()
    if not sitting.settings.turn_hours:
        raise Refused("The turn clock is off in this server. Switch it on with /gm settings turn_hours.")
    return fight


async def repeat_turn(sitting: Sitting, fight: Fight, entry: Entry) -> None:
    """Give a new card the current turn's ping, deadline and buttons."""
    character = order.acting(sitting, fight)
    card = await sitting.table.entry(fight.turn)
    if character and card and card.turn:
        entry.turn = card.turn.but(deadline=fight.clock.deadline, name=character.name, then="")
        entry.ping = character.owner or sitting.the_gm(fight.channel)
        owed = character.sheet.owed(sitting.settings)
        if (
            owed
            and not owed.of_gm
            and not owed.optional
            and (holder := await sitting.table.entry(character.prompt or 0))
        ):
            rolled = len(actions.answers_waiting(sitting, owed.kind, character.id))
            entry.prompts = [
                Prompt(card=holder.number, character=character.id, sheet=character.sheet, owed=owed, rolled=rolled)
            ]
            holder.echoes.append(entry.number)
            sitting.table.keep(holder)


async def tick(sitting: Sitting, *, after_outage: bool) -> None:
    """Do all that has fallen due in one server."""
    now = sitting.now
    for fight in list(sitting.table.fights.values()):
        clock = fight.clock
        if clock.deadline and clock.deadline <= now:
            if after_outage or now - clock.deadline > LATE:
                await _remind(sitting, fight, now + sitting.settings.turn_hours * HOUR / 2)
            else:
                _pass_turn(sitting, fight)
        elif clock.remind_at and clock.remind_at <= now:
            await _remind(sitting, fight, clock.deadline)
    _remind_of_inbox(sitting)


async def _remind(sitting: Sitting, fight: Fight, deadline: float | None) -> None:
    extended = deadline != fight.clock.deadline
    fight = fight.but(clock=fight.clock.but(remind_at=None, deadline=deadline))
    sitting.table.put_fight(fight.channel, fight)
    entry = sitting.notice("reminder", "Reminder", channel=fight.channel)
    if extended:
        entry.lines.append("The bot was away at the deadline, so the turn has more time.")
    await repeat_turn(sitting, fight, entry)


def _pass_turn(sitting: Sitting, fight: Fight) -> None:
    table = sitting.table
    character = order.acting(sitting, fight)
    living = sum(not combatant.sheet.dead for combatant in table.characters(fight.order.ids))
    passes = fight.clock.passes + 1
    if character and living:
        entry = fights.end_turn(sitting, fight, character)
        entry.lines.insert(0, f"{character.name}'s time ran out, so the turn passed automatically.")
    moved = table.fights[fight.channel]
    if passes < living and moved.turn != fight.turn:
        table.put_fight(fight.channel, moved.but(clock=moved.clock.but(passes=passes)))
        return
    table.put_fight(fight.channel, moved.but(clock=Clock(paused="idle")))
    sitting.new_entry(
        "pause",
        channel=fight.channel,
        title="The turn clock is paused",
        lines=["A full round went by with nobody acting. Any action here, or /fight resume, starts it again."],
        ping=sitting.the_gm(fight.channel),
        final=True,
    )


def _remind_of_inbox(sitting: Sitting) -> None:
    hours = sitting.settings.turn_hours
    unheeded = _unheeded(sitting)
    if not hours or not unheeded or min(entry.at for entry in unheeded) + hours * HOUR > sitting.now:
        return
    for entry in unheeded:
        entry.reminded = True
        sitting.table.keep(entry)
    channel = unheeded[0].channel
    # Another channel's cards may not be for these readers.
    lines = [f"#{e.number} {e.summary(gm=False)}" for e in unheeded if e.channel == channel]
    sitting.notice(
        "inbox",
        f"Waiting for the GM for {counted(hours, 'hour')}",
        channel=channel,
        lines=[*lines[:10], "/gm inbox has everything that waits."],
        ping=sitting.the_gm(channel),
    )
