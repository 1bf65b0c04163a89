"""Ending a turn, and starting or holding the next."""

from dataclasses import replace

from bot import view
from bot.journal import actions, effects, holds, rulings
from bot.journal.sitting import Sitting, all_unseen, called
from bot.play.fights import coming, current_turn, whose
from bot.records import Character, Entry, Fight, Person
from bot.records.events import Advance, EndPart, Hold
from bot.store.table import Table
from rules.actions import StartTurn
from rules.refusal import Refused


def next_turn(sitting: Sitting, turn: int | None = None, sharing: int = 0) -> Entry:
    """A button says which turn it was made for, and how many then shared it, so that two presses count once."""
    table, fight = sitting.table, sitting.require_fight()
    active = table.active(fight)
    if turn is not None and turn != (fight.turn or fight.board):
        now = f" It is {whose(table, fight.order)}'s turn now." if active else ""
        raise Refused(f"That turn is already over.{now} Use the newest turn card, or /fight next.")
    if held := hold_on(table, fight):
        raise Refused(f"The next turn is held for the GM, on #{held.number}. It starts by itself once they have ruled.")
    if not active:
        sitting.require_gm("begin the round")
        return advance(sitting, fight)
    own = [one for one in active if sitting.plays(one) or (sitting.gm and one.npc)]
    if not own:
        sitting.require_owner(min(active, key=lambda one: one.unseen), "end their turn")
        if sharing > len(view.PUBLIC.characters(table, fight.order.active)):
            raise Refused("Someone has just ended their part of this turn. To end the rest too, press it again.")
    return end(sitting, fight, own or active)


def hold_on(table: Table, fight: Fight) -> Entry | None:
    return next((e for e in table.held() if isinstance(e.event, Hold) and e.channel == fight.channel), None)


def end(sitting: Sitting, fight: Fight, ending: list[Character]) -> Entry:
    """Their part in the turn, which is all of it unless others share it."""
    table, ids = sitting.table, [character.id for character in ending]
    paid = _pay(sitting, fight, ids)
    if any(not one.sheet.dead and not one.unseen for one in table.active(fight) if one.id not in ids):
        entry = effects.happen(sitting, EndPart(targets=tuple(ids)), channel=fight.channel, secret=all_unseen(ending))
    elif paid and table.fallen(fight) == set(fight.order.ids):
        return paid[-1]
    else:
        entry = advance(sitting, fight)
    _adopt(entry, paid)
    return entry


def _pay(sitting: Sitting, fight: Fight, ids: list[int]) -> list[Entry]:
    """Roll what is still due, so that none of it is dodged."""
    paid = []
    for id_ in ids:
        while (one := sitting.table.character(id_)) and (action := one.sheet.overdue()):
            owed = one.sheet.owed(sitting.settings)
            if not owed or len(actions.answers_waiting(sitting, owed.kind, id_)) >= owed.count:
                break
            roller = sitting
            if not (sitting.caller and id_ in fight.order.active and sitting.controls(one)):
                roller = replace(sitting, caller=None, actor=Person(id=one.owner, name="", gm=one.npc))
            paid.append(actions.perform(replace(roller, channel=fight.channel), action, [one]))
    return paid


def _adopt(entry: Entry, paid: list[Entry]) -> None:
    for save in paid if entry.state == "applied" else ():
        save.parent = entry.number
        entry.caused.append(save.number)
        waits = ", if the GM confirms it" if save.waiting else ""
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
    return holds.sparing(sitting, StartTurn(), starting)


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
    """Let a held turn or rest go on, if nothing holds it any longer. Says whether it is no longer held."""
    table, event = sitting.table, entry.event
    if not isinstance(event, Hold):
        if not regardless and (rolls := holds.on_rest(sitting, entry)):
            holds.hold(sitting, entry, rolls)
            return False
        if rulings.refresh(sitting, entry):
            actions.approve(sitting, entry, regardless=True)
        return True
    fight = table.fights.get(entry.channel)
    current = fight and fight.turn == event.turn and set(fight.order.active) <= set(event.ending)
    if fight and current and table.fallen(fight) != set(fight.order.ids):
        if not regardless and (rolls := _blockers(sitting, fight)):
            holds.hold(sitting, entry, rolls)
            return False
        advance(sitting, fight, regardless=True)
    entry.ruling.state, entry.result.title, entry.delivery.pings = "applied", "Play has gone on", []
    table.revise(entry)
    return True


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
