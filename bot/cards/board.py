"""A fight's live board."""

from collections.abc import Iterator

from bot.cards import text
from bot.cards.card import NEUTRAL, SPENT, Button, Card, Embed, button_id
from bot.cards.state import one_line, seen
from bot.records import Entry, Fight
from bot.store.table import Table
from rules.sheet import Sheet


def card(entry: Entry, table: Table) -> Card:
    fight = table.fights.get(entry.channel)
    if not fight or fight.board != entry.number:
        return Card([Embed("⚔️ This fight is over" if entry.state == "applied" else "⚔️ Called off", colour=SPENT)])
    order = fight.order
    acting = table.names.get(order.acting or 0)
    heading = (
        f"Round {order.round}: {acting}'s turn"
        if acting
        else f"Round {order.round}"
        if order.round
        else "Roll initiative"
    )
    notes = _notes(fight)
    description = text.fullest([*lines, *notes] for lines in _orders(fight, table))
    buttons = [
        Button(button_id("join"), "Join"),
        Button(button_id("pick-damage", 0), "Damage", "danger"),
        Button(button_id("pick-heal", 0), "Heal", "success"),
        Button(button_id("sheet"), "My sheet"),
        Button(button_id("next", fight.turn or fight.board), "Next", "primary"),
    ]
    return Card([Embed(text.title(f"⚔️ {heading}"), description, NEUTRAL)], [buttons])


def _notes(fight: Fight) -> list[str]:
    if not fight.order.round:
        return ["Everyone taps **Join**. Then the GM taps **Next** to begin round 1."]
    if fight.clock.paused:
        return ["⏸️ The turn clock is paused."]
    return [f"⏰ The turn passes {text.timestamp(fight.clock.deadline)}."] if fight.clock.deadline else []


def _orders(fight: Fight, table: Table) -> Iterator[list[str]]:
    """The order in less and less detail. The last holds 100 combatants, whatever their names."""
    sheets = {character.id: character.sheet for character in table.characters(fight.order.ids)}
    places = [
        (" ◀" if place.id == fight.order.acting else "", place.initiative, sheets[place.id])
        for place in fight.order.places
    ]
    for marks in (200, 40, 0):
        yield [f"`{at:>2}` {one_line(sheet, gm=False, marks=marks)}{turn}" for turn, at, sheet in places]
    for room in (32, 22):
        yield [f"{_bare(sheet, room)}{turn}" for turn, _, sheet in places]


def _bare(sheet: Sheet, room: int) -> str:
    status, veiled = seen(sheet, gm=False)
    state = status.word if veiled else f"{sheet.hp}/{sheet.max_hp}"
    return f"{status.shade.emoji} {text.escaped_within(sheet.name, room)} {state}"
