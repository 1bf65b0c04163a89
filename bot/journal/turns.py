"""Ending a turn, and starting or holding the next."""

from collections.abc import Iterable
from dataclasses import replace

from bot import view
from bot.journal import actions, effects, holds, rulings
from bot.journal.sitting import Sitting, all_unseen, called
from bot.play.fights import coming, current_turn, whose
from bot.records import Character, Entry, Fight, Person
from bot.records.events import Advance, EndPart, Hold
from bot.store.table import Table
from rules.actions import Action, EndTurn, StartTurn
from rules.refusal import Refused


def next_turn(sitting: Sitting, turn: int | None = None, sharing: int = 0) -> Entry:
    """A button says which turn it was made for, and how many then shared it, so that two presses count once."""
    table, fight = sitting.table, sitting.require_fight()
    active = table.active(fight)
    if turn is not None and turn != (fight.turn or fight.board):
        now = f" It is {whose(table, fight.order)}'s turn now." if active else ""
        raise Refused(f"That turn is already over.{now} Use the newest turn card, or /fight next.")
    own = [one for one in active if sitting.plays(one) or (sitting.gm and one.npc)]
    held = hold_on(table, fight)
    if held and isinstance(held.event, Hold):
        # One player's held death save does not keep those who share the turn from ending their part.
        own = [one for one in own if one.id not in held.event.ending]
        if not (own and held.event.unpaid):
            raise Refused(
                f"The next turn is held for the GM, on #{held.number}. It starts by itself once they have ruled."
            )
    if not active:
        sitting.require_gm("begin the round")
        return advance(sitting, fight)
    if not own:
        sitting.require_owner(min(active, key=lambda one: one.unseen), "end their turn")
        if sharing > len(view.PUBLIC.characters(table, fight.order.active)):
            raise Refused("Someone has just ended their part of this turn. To end the rest too, press it again.")
    return end(sitting, fight, own or active)


def hold_on(table: Table, fight: Fight) -> Entry | None:
    return next((e for e in table.held() if isinstance(e.event, Hold) and e.channel == fight.channel), None)


def end(sitting: Sitting, fight: Fight, ending: list[Character], *, regardless: bool = False) -> Entry:
    """Their part in the turn, which is all of it unless others share it."""
    table, ids = sitting.table, [character.id for character in ending]
    if not regardless and (rolls := _rescuing(sitting, ids)):
        return _hold_the_end(sitting, fight, ids, rolls)
    paid = _pay(sitting, fight, ids)
    if any(not one.sheet.dead and not one.unseen for one in table.active(fight) if one.id not in ids):
        entry = effects.happen(sitting, EndPart(targets=tuple(ids)), channel=fight.channel, secret=all_unseen(ending))
    elif paid and table.fallen(fight) == set(fight.order.ids):
        return paid[-1]
    else:
        entry = advance(sitting, fight, regardless=regardless)
    _adopt(entry, paid)
    return entry


def _due(sitting: Sitting, character: Character) -> Action | None:
    """What a character would have to roll as their turn ends, unless that roll already waits."""
    action, owed = character.sheet.overdue(), character.sheet.owed(sitting.settings)
    if action and owed and len(actions.answers_waiting(sitting, owed.kind, character.id)) < owed.count:
        return action
    return None


def _rescuing(sitting: Sitting, ids: Iterable[int]) -> list[Entry]:
    """The waiting rolls that would spare any of these characters what is due as their turn ends."""
    owing = [character.id for character in sitting.table.characters(ids) if _due(sitting, character)]
    return holds.sparing(sitting, EndTurn(), owing)


def _hold_the_end(sitting: Sitting, fight: Fight, ids: list[int], rolls: list[Entry]) -> Entry:
    """A fight has one hold at a time, which everyone who shares the turn may come to wait on."""
    entry = hold_on(sitting.table, fight)
    if entry and isinstance(entry.event, Hold):
        entry.event = entry.event.but(ending=(*entry.event.ending, *ids))
        sitting.table.keep(entry)
        holds.hold(sitting, entry, _rescuing(sitting, entry.event.ending))
        return entry
    hold = Hold(turn=fight.turn, ending=tuple(ids), unpaid=True)
    entry = sitting.new_entry(hold, channel=fight.channel, title="The end of this turn")
    holds.hold(sitting, entry, rolls)
    return entry


def _pay(sitting: Sitting, fight: Fight, ids: list[int]) -> list[Entry]:
    """Roll what is still due, so that none of it is dodged."""
    paid = []
    for id_ in ids:
        while (one := sitting.table.character(id_)) and (action := _due(sitting, one)):
            roller = sitting
            if not (sitting.caller and id_ in fight.order.active and sitting.controls(one)):
                roller = replace(sitting, caller=None, actor=Person(id=one.owner, name="", gm=one.npc))
            paid.append(actions.perform(replace(roller, channel=fight.channel), action, [one]))
    return paid


def _adopt(entry: Entry, paid: list[Entry]) -> None:
    for save in paid if entry.state == "applied" else ():
        save.parent = entry.number
        entry.caused.append(save.number)
        waits = ", if the GM confirms it" if save.pending else ""
        lines = entry.result.secrets if save.private else entry.result.lines
        lines.append(f"Still due, so rolled as #{save.number}: {view.of(save).account(save).summary}{waits}.")


def absent(table: Table, fight: Fight) -> tuple[int, ...]:
    """Those whose player is away with no deputy."""
    away = {member for member, absence in table.campaign.away.items() if not absence.deputy}
    return tuple(one.id for one in table.characters(fight.order.ids) if one.owner in away) if away else ()


def _blockers(sitting: Sitting, fight: Fight) -> list[Entry]:
    if not sitting.table.waiting():
        return []
    starting = {id_ for order, _ in coming(sitting.table, fight, absent(sitting.table, fight)) for id_ in order.active}
    return holds.sparing(sitting, StartTurn(), starting) or holds.lost_to_turn(sitting, starting)


def advance(sitting: Sitting, fight: Fight, *, regardless: bool = False) -> Entry:
    table = sitting.table
    if not regardless and (rolls := _blockers(sitting, fight)):
        hold = Hold(turn=fight.turn, ending=fight.order.active)
        entry = sitting.new_entry(hold, channel=fight.channel, title="The next turn")
        holds.hold(sitting, entry, rolls)
        return entry
    entry = effects.happen(sitting, Advance(away=absent(table, fight)), channel=fight.channel)
    fight = table.fights[fight.channel]
    entry.delivery.pings = called(table, fight)
    passed = [id_ for id_, hook in entry.result.hooks if hook == "start" and id_ not in fight.order.active]
    _adopt(entry, _pay(sitting, fight, passed))
    return entry


def review(sitting: Sitting, entry: Entry, *, regardless: bool = False) -> bool:
    """Let a held turn or action go on, if nothing holds it any longer. Says whether it is no longer held."""
    table, event = sitting.table, entry.event
    if not isinstance(event, Hold):
        if not regardless and (rolls := holds.on_action(sitting, entry)):
            holds.hold(sitting, entry, rolls)
            return False
        if rulings.refresh(sitting, entry):
            actions.approve(sitting, entry, regardless=True)
        return True
    fight = table.fights.get(entry.channel)
    if not fight or fight.turn != event.turn or table.fallen(fight) == set(fight.order.ids):
        _release(sitting, entry)
        return True
    ending = [character for character in table.active(fight) if character.id in event.ending]
    starts_next = not event.unpaid and set(fight.order.active) <= set(event.ending)
    if event.unpaid:
        rolls = _rescuing(sitting, [character.id for character in ending])
    else:
        rolls = _blockers(sitting, fight) if starts_next else []
    if rolls and not regardless:
        holds.hold(sitting, entry, rolls)
        return False
    _release(sitting, entry)
    if event.unpaid and ending:
        # The save is its player's roll, and not that of the GM whose ruling let the turn end.
        end(sitting.by_itself(), fight, ending, regardless=regardless)
    elif starts_next or not fight.order.turn:
        advance(sitting, fight, regardless=regardless or starts_next)
    return True


def _release(sitting: Sitting, hold: Entry) -> None:
    hold.ruling.state, hold.result.title, hold.delivery.pings = "applied", "Play has gone on", []
    sitting.table.revise(hold)


async def insist(sitting: Sitting, number: int) -> Entry:
    sitting.require_gm("go on past a waiting roll")
    entry = await sitting.table.entry(number)
    if not entry or entry.state != "held":
        raise Refused(f"#{number} is no longer held.")
    sitting.acted.append(entry)
    review(sitting, entry, regardless=True)
    return entry


async def repeat(sitting: Sitting, fight: Fight, entry: Entry) -> None:
    """Give a new card the current turn's ping, deadline and buttons."""
    table = sitting.table
    if not fight.order.turn or entry.private:
        return
    entry.result.turn = current_turn(table, fight).but(deadline=None)
    entry.delivery.pings = called(table, fight)
    for character in table.active(fight):
        owed = character.sheet.owed(sitting.settings)
        if owed and not owed.of_gm and not owed.optional and (holder := await table.entry(character.prompt or 0)):
            entry.prompts.append(actions.prompt_for(sitting, character, owed))
            holder.delivery.echoes.append(entry.number)
            table.keep(holder)
