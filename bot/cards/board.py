"""A fight's live board."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bot import view
from bot.cards import controls, hidden_turns, text
from bot.cards.card import DESCRIPTION, NEUTRAL, SPENT, Button, Card, Embed, button_id
from bot.cards.state import folded, one_line
from bot.journal.combat.turns import hold_on
from bot.records.entry import Entry
from bot.records.table import Fight
from bot.store import workload
from bot.store.table import Table
from bot.view import Figure, View
from rules.core.order import Place


class _Line(NamedTuple):
    initiative: int
    figure: Figure
    turn_marker: str


class _SharedTurn(NamedTuple):
    """Neighbours in the order who have all of this in common may be merged into one line."""

    group: int
    initiative: int
    acting: bool


async def card(entry: Entry, table: Table) -> Card:
    fight = table.fights.get(entry.channel)
    if not fight or fight.board != entry.number:
        title = "⚔️ This fight is over" if entry.state == "applied" else "⚔️ Called off"
        return Card([Embed(title, colour=SPENT)])
    order = await workload.run(table, embed, fight, table, view.PUBLIC)
    first_row = [
        Button(button_id("join"), "Join"),
        Button(button_id("pick-damage", 0), "Damage", "danger"),
        Button(button_id("pick-heal", 0), "Heal", "success"),
    ]
    second_row = [
        Button(button_id("sheet"), "My sheet"),
        Button(controls.next_id(view.PUBLIC.fight(table, fight), table), "Next", "primary"),
        controls.GM_VIEW,
    ]
    # /fight show makes the board the newest message, so it has the turn's moves too. Its own Heal serves for that move.
    offered = await controls.of(fight, table, view.PUBLIC, steady=True)
    rows = replace(offered.without("aid"), end_turn=[]).rows([first_row, second_row], [], [])
    return Card([order], rows)


def embed(fight: Fight, table: Table, audience: View, limit: int = DESCRIPTION) -> Embed:
    fight = audience.fight(table, fight)
    order = fight.order
    heading = f"Round {order.round}" if order.round else "Roll initiative"
    if whose := audience.whose_turn(table, fight):
        heading += f": {whose}'s turn"
    notes = _notes(fight, table)
    if audience.gm:
        notes += hidden_turns.lines(fight, table)
    versions = ([*lines, *notes] for lines in _order_versions(fight, table, audience))
    return Embed(text.title(f"⚔️ {heading}"), text.fullest(versions, limit), NEUTRAL)


def _notes(fight: Fight, table: Table) -> list[str]:
    if held_entry := hold_on(table, fight):
        return [f"⏸️ The next turn is held for the GM, on #{held_entry.number}."]
    if not fight.order.round:
        if _party_has_joined(fight, table):
            return ["The GM taps **Next** to begin round 1."]
        return ["Everyone taps **Join**. Then the GM taps **Next** to begin round 1."]
    if fight.clock.paused:
        return ["⏸️ The turn clock is paused."]
    if fight.clock.deadline and not fight.clock.unheard:
        return [f"⏰ The turn passes {text.timestamp(fight.clock.deadline)}."]
    return []


def _party_has_joined(fight: Fight, table: Table) -> bool:
    party = [character for character in table.characters() if character.is_of_the_party and not character.sheet.dead]
    return bool(party) and all(character.id in fight.order.ids for character in party)


def _order_versions(fight: Fight, table: Table, audience: View) -> Iterator[list[str]]:
    """Yield the order in less and less detail. The last version holds 100 combatants, whatever their names."""
    lines = _lines(fight, table, audience)
    for marks_length in (200, 40, 0):
        yield [_in_full(line, marks_length) for line in lines]
    for name_length in (32, 22):
        yield [_in_brief(line, name_length) for line in lines]


def _lines(fight: Fight, table: Table, audience: View) -> list[_Line]:
    def shared_turn(place: Place) -> _SharedTurn:
        return _SharedTurn(place.turn_key, place.initiative, acting=place.id in fight.order.active)

    figures = {figure.id: figure for figure in audience.figures(table, fight.order.ids)}
    visible_places = [place for place in fight.order.places if place.id in figures]
    lines = []
    for turn, places in groupby(visible_places, shared_turn):
        marker = " ◀" if turn.acting else ""
        for figure in folded(figures[place.id] for place in places):
            lines.append(_Line(turn.initiative, figure, marker))
    return lines


def _in_full(line: _Line, marks_length: int) -> str:
    state = one_line(line.figure, marks_length=marks_length, name_length=40)
    return f"`{line.initiative:>2}` {state}{line.turn_marker}"


def _in_brief(line: _Line, name_length: int) -> str:
    figure = line.figure
    name = text.escaped_within(figure.name, name_length)
    state = f"{figure.hp.current}/{figure.hp.maximum}" if figure.hp else figure.status.word
    return f"{figure.status.shade.emoji} {name} {state}{line.turn_marker}"
