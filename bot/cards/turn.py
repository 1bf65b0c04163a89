"""A turn's card: while the turn lasts, it is drawn from the fight as it is now."""

from dataclasses import replace

from bot import view
from bot.cards import text
from bot.cards.state import folded
from bot.cards.text import plain
from bot.records.entry import Entry, Turn
from bot.records.events import Advance, Reminder
from bot.records.table import Fight
from bot.store.table import Table
from bot.view import Account, Figure, Outcome, View


def live_fight(entry: Entry, table: Table) -> Fight | None:
    """Return the fight, as this entry's readers know it, if the turn on its card is still going on."""
    turn = entry.result.turn
    fight = table.fights.get(entry.channel)
    if not turn or not fight or entry.state != "applied":
        return None
    fight = view.of(entry).fight(table, fight)
    return fight if fight.turn_id == turn.entry and fight.order.turn else None


def updated_account(
    entry: Entry, account: Account, turn: Turn, fight: Fight | None, table: Table, audience: View
) -> Account:
    """Return the account of a turn's start. While the turn lasts, it shows everyone as they are now."""
    if isinstance(entry.event, Reminder):
        return replace(account, summary=f"⏰ {turn.title_of_reminder}")
    if not isinstance(entry.event, Advance):
        return account
    by_id = {outcome.figure.id: outcome for outcome in account.outcomes}
    if fight:
        ids = dict.fromkeys([*by_id, *fight.order.active])
        figures = [figure.without_background() for figure in audience.figures(table, ids)]
        outcomes = [_updated_outcome(by_id.get(figure.id), figure) for figure in figures]
    else:
        outcomes = list(by_id.values())
    if len(outcomes) > 1:
        outcomes = _condensed(outcomes)
    listed = len(outcomes) > 1 or any(outcome.passes for outcome in outcomes)
    return replace(account, summary=turn.title, outcomes=outcomes, listed=listed)


def _updated_outcome(at_start: Outcome | None, figure: Figure) -> Outcome:
    if at_start is None:
        return Outcome(figure)
    if figure == at_start.figure:
        return at_start
    steps = list(at_start.steps)
    if figure.dead and not at_start.figure.dead:
        steps.append(f"{figure.name} is dead.")
    return replace(at_start, figure=figure, was=None, steps=steps)


def _condensed(outcomes: list[Outcome]) -> list[Outcome]:
    """Put first the characters to whom something happened, and merge those of the rest who look alike."""
    eventful = []
    uneventful = []
    for outcome in outcomes:
        if outcome.passes:
            eventful.append(outcome)
        elif outcome.steps:
            eventful.append(replace(outcome, headline=""))
        else:
            uneventful.append(outcome.figure)
    return eventful + [Outcome(figure) for figure in folded(uneventful)]


def lines(entry: Entry, turn: Turn, *, is_live: bool) -> list[str]:
    result = []
    title_names_the_turn = isinstance(entry.event, Advance | Reminder)
    if not title_names_the_turn:
        result.append(plain(f"{turn.title}."))
    if entry.private:
        result.append("Only you see this turn. To players, the last one is still going on.")
    if turn.deadline and is_live:
        result.append(f"⏰ The turn passes {text.timestamp(turn.deadline)}.")
    if turn.then and isinstance(entry.event, Advance):
        result.append(f"Next up: {plain(turn.then)}")
    return result
