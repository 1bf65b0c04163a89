"""What was rolled first counts first: which waiting rolls a turn, a rest or a later action must not overtake."""

from collections.abc import Callable, Collection, Iterable

from bot.journal.transaction import Transaction, the_gm
from bot.play import trials
from bot.records.entry import Entry
from bot.world import World
from rules.core import steps
from rules.core.actions import Action


def sparing(transaction: Transaction, action: Action, ids: Collection[int], before: int | None = None) -> list[Entry]:
    """The waiting rolls that would spare any of these characters some of what the action costs them."""
    table, house = transaction.table, transaction.settings

    def costs_less(world: World) -> bool:
        for id_ in ids:
            old, new = table.character(id_), world.character(id_)
            if (
                old
                and new
                and not new.sheet.dead
                and steps.at_stake(old.sheet, action, house) - steps.at_stake(new.sheet, action, house)
            ):
                return True
        return False

    return _those_that(transaction, _rescues(transaction, ids, before), costs_less)


def on_rest(transaction: Transaction, entry: Entry) -> list[Entry]:
    request = entry.request
    if not request or not request.action.passes_time:
        return []
    free = [id_ for id_ in request.targets if not transaction.table.fight_of(id_)]
    return sparing(transaction, request.action, free, entry.made)


def on_death(transaction: Transaction, entry: Entry) -> list[Entry]:
    """The earlier rolls that would save someone whom this action kills."""
    table, request = transaction.table, entry.request
    if not request or request.action.corrects:
        return []
    # A target's rules can hurt the attacker.
    hurt = {effect.character.id for effect in entry.effects if effect.kills}
    rolls = _rescues(transaction, {*request.targets, *hurt} - table.hidden, entry.made)
    doomed = trials.killed(table, entry) if rolls else set()
    if not doomed:
        return []
    return _those_that(transaction, rolls, lambda world: bool(doomed - trials.killed(world, entry)))


def on_sending_away(transaction: Transaction, entry: Entry) -> list[Entry]:
    """The earlier rolls of a summons that this action ends, which could not be confirmed once it had gone."""
    if not entry.request or entry.request.action.bookkeeping:
        return []
    going = {effect.character.id for effect in entry.effects if not effect.after and effect.character.sheet.is_summoned}
    rolls = transaction.table.log.waiting() if going else []
    return [
        roll for roll in rolls if roll.request and roll.made < entry.made and going.intersection(roll.request.actors)
    ]


def on_action(transaction: Transaction, entry: Entry) -> list[Entry]:
    if all(other is entry for other in transaction.table.log.waiting()):
        return []
    return on_rest(transaction, entry) or on_death(transaction, entry) or on_sending_away(transaction, entry)


def lost_to_turn(transaction: Transaction, ids: Collection[int]) -> list[Entry]:
    """The waiting answers, such as a death save, that would be void once these characters' turns have started."""
    lost = []
    for entry in transaction.table.log.waiting():
        if entry.request and entry.request.action.answers and entry.request.targets[0] in ids:
            id_ = entry.request.targets[0]
            world = trials.turn_started(transaction.table, id_, entry)
            alive = not any(character.sheet.dead for character in world.characters([id_]))
            if alive and not trials.reached(world, entry):
                lost.append(entry)
    return lost


def spoils_a_roll(transaction: Transaction, entry: Entry) -> bool:
    """Whether applying this action now would void a waiting roll, or leave one of that roll's targets out."""
    table = transaction.table
    others = [
        other for other in table.log.pending() if other is not entry and not other.concerned.isdisjoint(entry.concerned)
    ]
    if not others:
        return False
    after = trials.after(table, [entry])
    for other in others:
        reached = trials.reached(after, other)
        if len(reached) < len(other.subjects) and reached < trials.reached(table, other):
            return True
    return False


def _rescues(transaction: Transaction, ids: Collection[int], before: int | None) -> list[Entry]:
    """The waiting rolls that might do any of these characters some good."""
    return [
        entry
        for entry in transaction.table.log.waiting()
        if (request := entry.request)
        and not (request.action.is_harmful or request.action.passes_time)
        and not set(ids).isdisjoint(request.targets)
        and (before is None or entry.made < before)
    ]


def _those_that(transaction: Transaction, rolls: list[Entry], helps: Callable[[World], bool]) -> list[Entry]:
    def help_together(entries: Iterable[Entry]) -> bool:
        return helps(trials.after(transaction.table, entries))

    if each_alone := [entry for entry in rolls if help_together([entry])]:
        return each_alone
    # Two successes may together do what neither does alone.
    return rolls if len(rolls) > 1 and help_together(rolls) else []


def hold(transaction: Transaction, entry: Entry, rolls: list[Entry]) -> None:
    numbers = [roll.number for roll in rolls]
    if (entry.state, entry.ruling.held_by) != ("held", numbers):
        entry.ruling.state, entry.ruling.held_by = "held", numbers
        entry.delivery.pings = list(filter(None, [the_gm(transaction.table, entry.channel) or transaction.member.id]))
        transaction.table.changes.revise(entry)
