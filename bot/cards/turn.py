"""A turn's card: while the turn lasts it is drawn from the fight, and offers what can be done now."""

from dataclasses import replace

from bot.cards import text
from bot.cards.board import GM_VIEW, next_id
from bot.cards.card import Button, Menu, Row, button_id, in_rows
from bot.cards.state import folded
from bot.cards.text import plain
from bot.records import Character, Entry, Fight, Turn
from bot.records.events import Advance, Reminder
from bot.store import history
from bot.store.table import Table
from bot.view import Account, Figure, Outcome, View
from rules.status import Answer


def live_fight(entry: Entry, table: Table) -> Fight | None:
    """Return the fight if the turn on this entry's card is still going on."""
    turn = entry.result.turn
    fight = table.fights.get(entry.channel)
    if not turn or not fight or entry.state != "applied":
        return None
    return fight if fight.turn == turn.entry and fight.order.turn else None


def updated_account(
    entry: Entry, account: Account, turn: Turn, fight: Fight | None, table: Table, audience: View
) -> Account:
    """Return the account of a turn's start. While the turn lasts, it shows everyone as they are now."""
    if isinstance(entry.event, Reminder):
        return replace(account, summary=f"⏰ Round {turn.round}: still {turn.name}'s turn")
    if not isinstance(entry.event, Advance):
        return account
    by_id = {outcome.figure.id: outcome for outcome in account.outcomes}
    if fight:
        ids = dict.fromkeys([*by_id, *fight.order.active])
        outcomes = [_updated_outcome(by_id.get(figure.id), figure) for figure in audience.figures(table, ids)]
    else:
        outcomes = list(by_id.values())
    if len(outcomes) > 1:
        outcomes = _condensed(outcomes)
    listed = len(outcomes) > 1 or any(outcome.passes for outcome in outcomes)
    return replace(account, summary=f"Round {turn.round}: {turn.name}'s turn", outcomes=outcomes, listed=listed)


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
        result.append(plain(f"Round {turn.round}: {turn.name}'s turn."))
    if turn.deadline and is_live:
        result.append(f"⏰ The turn passes {text.timestamp(turn.deadline)}.")
    if turn.then and isinstance(entry.event, Advance):
        result.append(f"Next up: {plain(turn.then)}")
    return result


async def moves(fight: Fight, table: Table, audience: View) -> tuple[list[Button], list[Row]]:
    """Return the buttons and the menus for what those whose turn it is can do."""
    acting = audience.characters(table, fight.order.active)
    if not acting:
        return [GM_VIEW], []
    # In a shared turn the id is 0, which stands for the character of whoever presses the button.
    character_id = acting[0].id if len(acting) == 1 else 0
    offers = [audience.moves(character) for character in acting]
    answers: list[Answer] = []
    choices: dict[str, str] = {}
    for offer in offers:
        answers += offer.buttons
        choices |= {choice.id: choice.label for choice in offer.choices}

    buttons = []
    for answer in dict.fromkeys(answers):
        id_ = button_id(answer.id, character_id)
        buttons.append(Button(id_, answer.label, "danger" if answer.harms else "secondary"))
    if character_id and any(answer.harms for answer in answers):
        last_attack = await history.last_repeatable(table, character_id)
        if last_attack and _can_repeat(acting[0], last_attack, fight, table, audience):
            buttons.insert(1, Button(button_id("again", last_attack.number), "Again", "danger"))

    menu = next((offer.menu for offer in offers if offer.menu), None)
    if not menu:
        return buttons, []
    return buttons, [Menu(button_id(menu.id, character_id), menu.label, choices)]


def _can_repeat(character: Character, entry: Entry, fight: Fight, table: Table, audience: View) -> bool:
    request = entry.request
    if not request:
        return False
    targets = audience.characters(table, request.targets)
    if not character.sheet.ready_for(request.action) or not audience.reads(entry):
        return False
    return any(not target.sheet.dead and target.id in fight.order.ids for target in targets)


async def rows(entry: Entry, fight: Fight | None, table: Table, audience: View, *, prompt_open: bool) -> list[Row]:
    """`fight` is None once the turn is over."""
    assert entry.result.turn
    if fight:
        buttons, menus = await moves(fight, table, audience)
        end_turn_id = next_id(fight, table)
    elif isinstance(entry.event, Advance):
        # The card that began the turn keeps End turn, and a late press is told whose turn it is now.
        buttons, menus = [], []
        end_turn_id = button_id("next", entry.result.turn.entry)
    else:
        return []
    buttons.append(Button(end_turn_id, "End turn", "secondary" if prompt_open else "primary"))
    return [*menus, *in_rows(buttons)]
