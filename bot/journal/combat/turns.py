"""Ending a turn, and starting or holding the next."""

from collections.abc import Iterable
from dataclasses import replace

from bot import view
from bot.journal import effects
from bot.journal.acting import actions, holds, rulings
from bot.journal.transaction import Transaction, all_hidden, called
from bot.play import trials
from bot.play.fights import coming, current_turn, stops_at_hidden_turn
from bot.records.entry import Entry
from bot.records.events import Advance, EndPart, Hold
from bot.records.table import Character, Fight, Person
from bot.store.table import Table
from rules.core import steps
from rules.core.actions import Action, EndTurn, StartTurn
from rules.core.refusal import Refused


def next_turn(transaction: Transaction, turn: int | None = None, sharing: int = 0) -> Entry:
    """End the caller's part in the current turn, or begin the round if it is nobody's turn.

    A button says which turn it was made for, and how many then shared it, so that two presses count once.
    """
    table = transaction.table
    fight = _fight_of_turn(transaction, turn) or transaction.require_fight()
    known = transaction.view.fight(table, fight)
    active = table.active(known)
    if turn is not None and turn != known.turn_id:
        whose = transaction.view.whose_turn(table, fight)
        whose_now = f" It is {whose}'s turn now." if whose else ""
        where = "GM view" if known.hidden_turn and transaction.gm else "the newest turn card"
        raise Refused(f"That turn is already over.{whose_now} Use {where}, or /fight next.")
    played = [character for character in active if transaction.plays(character) or (transaction.gm and character.npc)]
    if hold := hold_on(table, fight):
        played = free_to_end(table, fight, played)
        if not played:
            raise Refused(
                f"The next turn is held for the GM, on #{hold.number}. It starts by itself once they have ruled."
            )
    if not active:
        transaction.require_gm("begin the round")
        return advance(transaction, fight, by_gm=True)
    if not played:
        # The refusal names a character, so it takes a visible one if there is any.
        named = min(active, key=lambda character: character.hidden)
        transaction.require_owner(named, "end their turn")
        if sharing > len(view.PUBLIC.characters(table, fight.order.active)):
            raise Refused("Someone has just ended their part of this turn. To end the rest too, press it again.")
    return end(transaction, fight, played or active, by_gm=transaction.gm)


def _fight_of_turn(transaction: Transaction, turn: int | None) -> Fight | None:
    """Return the fight that a button's turn belongs to.

    A button can be on a screen or a private copy in another channel, so the channel does not say which.
    """
    fights = transaction.table.fights.values()
    return next((fight for fight in fights if turn in (fight.turn_id, fight.turn or fight.board)), None)


def hold_on(table: Table, fight: Fight) -> Entry | None:
    """Return the entry that holds up a fight's next turn, if there is one."""
    for entry in table.log.held():
        if isinstance(entry.event, Hold) and entry.channel == fight.channel:
            return entry
    return None


def free_to_end(table: Table, fight: Fight, characters: list[Character]) -> list[Character]:
    """Return those of these characters whom no hold keeps from ending their turn.

    One player's held death save does not keep those who share the turn from ending their part.
    """
    hold = hold_on(table, fight)
    if not hold or not isinstance(hold.event, Hold):
        return characters
    if not hold.event.unpaid:
        return []
    return [character for character in characters if character.id not in hold.event.ending]


def end(
    transaction: Transaction, fight: Fight, ending: list[Character], *, regardless: bool = False, by_gm: bool = False
) -> Entry:
    """End these characters' part in the turn, which is all of it unless others share it."""
    table = transaction.table
    ids = [character.id for character in ending]
    if not regardless and (rolls := _rolls_holding_end(transaction, ids)):
        return _hold_the_end(transaction, fight, ids, rolls)
    saves = _roll_what_is_due(transaction, fight, ids)
    others = [character for character in table.active(fight) if character.id not in ids]
    if any(not character.sheet.dead and not character.hidden for character in others):
        entry = effects.happen(
            transaction, EndPart(targets=tuple(ids)), channel=fight.channel, secret=all_hidden(ending)
        )
    elif saves and table.fallen(fight) == set(fight.order.ids):
        return saves[-1]
    else:
        # Going on past what held the end of this turn says nothing about what may hold the start of the next.
        entry = advance(transaction, fight, by_gm=by_gm and all(save.private for save in saves))
    _attach_saves(entry, saves)
    return entry


def _due(transaction: Transaction, character: Character) -> Action | None:
    """Return what a character would have to roll as their turn ends, unless that roll already waits."""
    action = character.sheet.overdue()
    owed = steps.owed(character.sheet, transaction.settings)
    if action and owed and len(actions.answers_waiting(transaction, owed.kind, character.id)) < owed.count:
        return action
    return None


def _rolls_holding_end(transaction: Transaction, ids: Iterable[int]) -> list[Entry]:
    """Return the waiting rolls that would spare any of these characters what is due as their turn ends."""
    owing = [character.id for character in transaction.table.characters(ids) if _due(transaction, character)]
    return holds.sparing(transaction, EndTurn(), owing)


def _hold_the_end(transaction: Transaction, fight: Fight, ids: list[int], rolls: list[Entry]) -> Entry:
    """Hold the end of these characters' turn for the GM, and return the hold's entry.

    A fight has one hold at a time, which everyone who shares the turn may come to wait on.
    """
    entry = hold_on(transaction.table, fight)
    if entry and isinstance(entry.event, Hold):
        entry.event = entry.event.but(ending=(*entry.event.ending, *ids))
        transaction.table.changes.keep(entry)
        holds.hold(transaction, entry, _rolls_holding_end(transaction, entry.event.ending))
        return entry
    hold = Hold(turn=fight.turn, ending=tuple(ids), unpaid=True)
    entry = transaction.new_entry(hold, channel=fight.channel, title="The end of this turn")
    holds.hold(transaction, entry, rolls)
    return entry


def _roll_what_is_due(transaction: Transaction, fight: Fight, ids: list[int]) -> list[Entry]:
    """Make the rolls that are still due, such as death saves, so that ending a turn dodges none of them."""
    saves = []
    for id_ in ids:
        while character := transaction.table.character(id_):
            action = _due(transaction, character)
            if not action:
                break
            roller = replace(transaction, channel=fight.channel)
            rolled_by_caller = transaction.caller and id_ in fight.order.active and transaction.controls(character)
            if not rolled_by_caller:
                owner = Person(id=character.owner, name="", gm=character.npc)
                roller = replace(roller, caller=None, member=owner)
            saves.append(actions.perform(roller, action, [character]))
    return saves


def _attach_saves(entry: Entry, saves: list[Entry]) -> None:
    """List the saves on the entry's card, and have them undone with it."""
    if entry.state != "applied":
        return
    for save in saves:
        save.parent = entry.number
        entry.caused.append(save.number)
        waits = ", if the GM confirms it" if save.pending else ""
        lines = entry.result.secrets if save.private else entry.result.lines
        lines.append(f"Still due, so rolled as #{save.number}: {view.of(save).account(save).summary}{waits}.")


def absent(table: Table, fight: Fight) -> tuple[int, ...]:
    """Return the ids of the characters in a fight whose player is away with no deputy."""
    away = {member for member, absence in table.campaign.away.items() if not absence.deputy}
    if not away:
        return ()
    return tuple(character.id for character in table.characters(fight.order.ids) if character.owner in away)


def _rolls_holding_start(transaction: Transaction, fight: Fight, event: Advance) -> list[Entry]:
    """Return the waiting rolls that the GM has to rule on before the next turn starts."""
    table = transaction.table
    if not table.log.waiting():
        return []
    starting: set[int] = set()
    for order, _ in coming(table, fight, event):
        # A hold has a public card, so there is none for a hidden character.
        starting.update(set(order.active) - table.hidden)
    return holds.sparing(transaction, StartTurn(), starting) or holds.lost_to_turn(transaction, starting)


def _next_turn_event(transaction: Transaction, fight: Fight, *, by_gm: bool) -> Advance:
    """Return the event that starts the next turn.

    The fight waits at a hidden turn for the GM who began it, unless players have to be told of something.
    """
    table = transaction.table
    passing = Advance(away=absent(table, fight))
    waiting = passing.but(waits_if_hidden=True)
    if not (by_gm and table.hidden and stops_at_hidden_turn(table, fight, waiting)):
        return passing
    return waiting if trials.is_quiet(table, waiting, fight.channel, transaction.settings) else passing


def advance(transaction: Transaction, fight: Fight, *, regardless: bool = False, by_gm: bool = False) -> Entry:
    """Start the next turn, or hold it for the GM. `by_gm` says that a GM's own command is ending the turn."""
    table = transaction.table
    event = _next_turn_event(transaction, fight, by_gm=by_gm)
    if not regardless and (rolls := _rolls_holding_start(transaction, fight, event)):
        hold = Hold(turn=fight.turn, ending=fight.order.active)
        entry = transaction.new_entry(hold, channel=fight.channel, title="The next turn")
        holds.hold(transaction, entry, rolls)
        return entry
    secret = bool(table.hidden) and stops_at_hidden_turn(table, fight, event)
    entry = effects.happen(transaction, event, channel=fight.channel, secret=secret)
    fight = table.fights[fight.channel]
    entry.delivery.pings = [] if secret else called(table, fight)
    started = [id_ for id_, hook in entry.result.hooks if hook == "start"]
    passed_at_once = [id_ for id_ in started if id_ not in fight.order.active]
    _attach_saves(entry, _roll_what_is_due(transaction, fight, passed_at_once))
    return entry


def review(transaction: Transaction, entry: Entry, *, regardless: bool = False) -> bool:
    """Let a held turn or action go on, if nothing holds it any longer. Return whether it is no longer held."""
    if isinstance(entry.event, Hold):
        return _review_turn(transaction, entry, entry.event, regardless=regardless)
    if not regardless and (rolls := holds.on_action(transaction, entry)):
        holds.hold(transaction, entry, rolls)
        return False
    if rulings.refresh(transaction, entry):
        actions.approve(transaction, entry, regardless=True)
    return True


def _review_turn(transaction: Transaction, entry: Entry, event: Hold, *, regardless: bool) -> bool:
    table = transaction.table
    fight = table.fights.get(entry.channel)
    if not fight or fight.turn != event.turn or table.fallen(fight) == set(fight.order.ids):
        _release(transaction, entry)
        return True
    ending = [character for character in table.active(fight) if character.id in event.ending]
    starts_next = not event.unpaid and set(fight.order.active) <= set(event.ending)
    if event.unpaid:
        rolls = _rolls_holding_end(transaction, [character.id for character in ending])
    elif starts_next:
        rolls = _rolls_holding_start(transaction, fight, _next_turn_event(transaction, fight, by_gm=False))
    else:
        rolls = []
    if rolls and not regardless:
        holds.hold(transaction, entry, rolls)
        return False
    _release(transaction, entry)
    if event.unpaid and ending:
        # The save is its player's roll, and not that of the GM whose ruling let the turn end.
        end(transaction.by_itself(), fight, ending, regardless=regardless)
    elif starts_next or not fight.order.turn:
        advance(transaction, fight, regardless=regardless or starts_next)
    return True


def _release(transaction: Transaction, hold: Entry) -> None:
    hold.ruling.state = "applied"
    hold.result.title = "Play has gone on"
    hold.delivery.pings = []
    transaction.table.changes.revise(hold)


async def insist(transaction: Transaction, number: int) -> Entry:
    transaction.require_gm("go on past a waiting roll")
    entry = await transaction.table.log.entry(number)
    if not entry or entry.state != "held":
        raise Refused(f"#{number} is no longer held.")
    transaction.acted.append(entry)
    review(transaction, entry, regardless=True)
    return entry


async def repeat(transaction: Transaction, fight: Fight, entry: Entry) -> None:
    """Give a new card the current turn's ping, deadline and buttons."""
    table = transaction.table
    fight = view.PUBLIC.fight(table, fight)
    if not fight.order.turn or entry.private:
        return
    entry.result.turn = current_turn(table, fight, view.PUBLIC).but(deadline=None)
    entry.delivery.pings = called(table, fight)
    for character in table.active(fight):
        owed = steps.owed(character.sheet, transaction.settings)
        if not owed or owed.of_gm or owed.optional:
            continue
        prompt_card = await table.log.entry(character.prompt or 0)
        if prompt_card:
            entry.prompts.append(actions.prompt_for(transaction, character, owed))
            prompt_card.delivery.echoes.append(entry.number)
            table.changes.keep(prompt_card)
