"""A fight's live board."""

from collections.abc import Iterator
from itertools import groupby

from bot import view
from bot.cards import text
from bot.cards.card import DESCRIPTION, NEUTRAL, SPENT, Button, Card, Embed, button_id
from bot.cards.state import folded, one_line
from bot.journal.turns import hold_on
from bot.play.fights import whose
from bot.records import Entry, Fight
from bot.store.table import Table
from bot.view import Figure, View

GM_VIEW = Button(button_id("gm-view"), "GM view")


def card(entry: Entry, table: Table) -> Card:
    fight = table.fights.get(entry.channel)
    if not fight or fight.board != entry.number:
        return Card([Embed("⚔️ This fight is over" if entry.state == "applied" else "⚔️ Called off", colour=SPENT)])
    buttons = [
        Button(button_id("join"), "Join"),
        Button(button_id("pick-damage", 0), "Damage", "danger"),
        Button(button_id("pick-heal", 0), "Heal", "success"),
        Button(button_id("sheet"), "My sheet"),
        Button(next_id(fight, table), "Next", "primary"),
        GM_VIEW,
    ]
    return Card([embed(fight, table, view.PUBLIC)], [buttons[:3], buttons[3:]])


def next_id(fight: Fight, table: Table) -> str:
    sharing = len(view.PUBLIC.characters(table, fight.order.active))
    return button_id("next", fight.turn or fight.board, *[sharing] * (sharing > 1))


def embed(fight: Fight, table: Table, seen: View, limit: int = DESCRIPTION) -> Embed:
    order = fight.order
    heading = f"Round {order.round}" if order.round else "Roll initiative"
    heading += f": {whose(table, order)}'s turn" if order.turn else ""
    notes = _notes(fight, table)
    description = text.fullest(([*lines, *notes] for lines in _orders(fight, table, seen)), limit)
    return Embed(text.title(f"⚔️ {heading}"), description, NEUTRAL)


def _notes(fight: Fight, table: Table) -> list[str]:
    if held := hold_on(table, fight):
        return [f"⏸️ The next turn is held for the GM, on #{held.number}."]
    if not fight.order.round:
        ready = [one.id in fight.order.ids for one in table.characters() if not one.npc and not one.sheet.dead]
        first = "The GM" if ready and all(ready) else "Everyone taps **Join**. Then the GM"
        return [f"{first} taps **Next** to begin round 1."]
    if fight.clock.paused:
        return ["⏸️ The turn clock is paused."]
    deadline = None if fight.clock.unheard else fight.clock.deadline
    return [f"⏰ The turn passes {text.timestamp(deadline)}."] if deadline else []


def _orders(fight: Fight, table: Table, seen: View) -> Iterator[list[str]]:
    """The order in less and less detail. The last holds 100 combatants, whatever their names."""
    figures = {figure.id: figure for figure in seen.figures(table, fight.order.ids)}
    known = [place for place in fight.order.places if place.id in figures]
    places = [
        (" ◀" if acting else "", initiative, figure)
        for (_, initiative, acting), sharing in groupby(
            known, lambda place: (place.group or -place.id, place.initiative, place.id in fight.order.active)
        )
        for figure in folded(figures[place.id] for place in sharing)
    ]
    for marks in (200, 40, 0):
        yield [f"`{at:>2}` {one_line(figure, marks=marks, name=40)}{turn}" for turn, at, figure in places]
    for room in (32, 22):
        yield [f"{_bare(figure, room)}{turn}" for turn, _, figure in places]


def _bare(figure: Figure, room: int) -> str:
    state = f"{figure.hp[0]}/{figure.hp[1]}" if figure.hp else figure.status.word
    return f"{figure.status.shade.emoji} {text.escaped_within(figure.name, room)} {state}"
