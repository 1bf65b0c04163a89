"""A turn's card: while the turn lasts it is drawn from the fight, and offers what can be done now."""

from dataclasses import replace

from bot.cards import text
from bot.cards.board import GM_VIEW, next_id
from bot.cards.card import Button, Menu, Row, button_id, in_rows
from bot.cards.state import folded
from bot.cards.text import plain
from bot.records import Entry, Fight, Turn
from bot.records.events import Advance, Reminder
from bot.store import history
from bot.store.table import Table
from bot.view import Account, Outcome, View


def live(entry: Entry, table: Table) -> Fight | None:
    turn, fight = entry.result.turn, table.fights.get(entry.channel)
    lasts = turn and fight and fight.turn == turn.entry and fight.order.turn and entry.state == "applied"
    return fight if lasts else None


def retold(entry: Entry, account: Account, turn: Turn, fight: Fight | None, table: Table, seen: View) -> Account:
    """The account of a turn's start, with everyone as they are now."""
    if isinstance(entry.event, Reminder):
        return replace(account, summary=f"⏰ Round {turn.round}: still {turn.name}'s turn")
    if not isinstance(entry.event, Advance):
        return account
    outcomes = {outcome.figure.id: outcome for outcome in account.outcomes}
    if fight:
        told, outcomes = outcomes, {}
        for figure in seen.figures(table, dict.fromkeys([*told, *fight.order.active])):
            then = told.get(figure.id, Outcome(figure))
            since = [f"{figure.name} is dead."] if figure.dead and not then.figure.dead else []
            now = replace(then, figure=figure, was=None, steps=[*then.steps, *since])
            outcomes[figure.id] = then if figure == then.figure else now
    eventful = [outcome for outcome in outcomes.values() if outcome.steps or outcome.passes]
    calm = folded(outcome.figure for outcome in outcomes.values() if outcome not in eventful)
    rest = [Outcome(figure) for figure in calm] if len(outcomes) > 1 else []
    shown = [replace(one, headline=one.headline if one.passes else "") for one in eventful] + rest
    summary = f"Round {turn.round}: {turn.name}'s turn"
    if len(outcomes) <= 1:
        shown = list(outcomes.values())
    listed = len(shown) > 1 or any(outcome.passes for outcome in shown)
    return replace(account, summary=summary, outcomes=shown, listed=listed)


def lines(entry: Entry, turn: Turn, *, lasts: bool) -> list[str]:
    titled = isinstance(entry.event, Advance | Reminder)
    return [
        "" if titled else plain(f"Round {turn.round}: {turn.name}'s turn."),
        f"⏰ The turn passes {text.timestamp(turn.deadline)}." if turn.deadline and lasts else "",
        f"Next up: {plain(turn.then)}" if turn.then and isinstance(entry.event, Advance) else "",
    ]


async def moves(fight: Fight, table: Table, seen: View) -> tuple[list[Button], list[Row]]:
    """Each button names its character, or 0 for whoever of those acting belongs to the person who presses it."""
    acting = seen.characters(table, fight.order.active)
    if not acting:
        return [GM_VIEW], []
    id_ = acting[0].id if len(acting) == 1 else 0
    offers = [seen.moves(character) for character in acting]
    answers = dict.fromkeys(answer for offer in offers for answer in offer.buttons)
    buttons = [Button(button_id(one.id, id_), one.label, "danger" if one.harms else "secondary") for one in answers]
    if id_ and any(answer.harms for answer in answers) and (last := await history.last_repeatable(table, id_)):
        targets = seen.characters(table, last.request.targets if last.request else ())
        ready = last.request and acting[0].sheet.ready_for(last.request.action) and seen.reads(last)
        if ready and any(not target.sheet.dead and target.id in fight.order.ids for target in targets):
            buttons.insert(1, Button(button_id("again", last.number), "Again", "danger"))
    menu = next((offer.menu for offer in offers if offer.menu), None)
    choices = {choice.id: choice.label for offer in offers for choice in offer.choices}
    return buttons, [Menu(button_id(menu.id, id_), menu.label, choices)] if menu else []


async def rows(entry: Entry, fight: Fight | None, table: Table, seen: View, *, busy: bool) -> list[Row]:
    """The turn's own card keeps End turn, which then says whose turn it is. A repeat of it does not."""
    assert entry.result.turn
    buttons, menus = await moves(fight, table, seen) if fight else ([], [])
    if fight or isinstance(entry.event, Advance):
        id_ = next_id(fight, table) if fight else button_id("next", entry.result.turn.entry)
        buttons.append(Button(id_, "End turn", "secondary" if busy else "primary"))
    return [*menus, *in_rows(buttons)]
