"""What the GM's characters can do just now, outside their own turns. Only the GM is told of it."""

from collections.abc import Iterator
from typing import NamedTuple

from bot import responses
from bot.cards import controls, text
from bot.cards import responses as response_cards
from bot.cards.card import Button
from bot.records.entry import Entry
from bot.records.events import Advance
from bot.records.table import Character, Fight
from bot.responses import Offered
from bot.store import history
from bot.store.table import Table
from bot.view import GM
from rules.core import offering
from rules.core.order import LAIR_INITIATIVE
from rules.core.status import Answer

ENTRIES_SEARCHED = 20
MOST_LINES = 8


class Opening(NamedTuple):
    key: tuple[object, ...]  # It stays the same for as long as this is open, so that the GM is told once.
    line: str
    button: Button | None = None


async def recent(fight: Fight, table: Table, since: int = 0) -> list[Entry]:
    """The entries from which anything could still be open, newest first."""
    if not any(character.sheet.offers_responses for character in table.characters(fight.order.ids)):
        return []
    return await history.latest(table, fight.channel, since, ENTRIES_SEARCHED)


def answers(entries: list[Entry], table: Table) -> list[Offered]:
    return [offer for offer in responses.still_open(entries, table, GM) if offer.is_the_gms]


def of(fight: Fight, table: Table, entries: list[Entry]) -> list[Opening]:
    monsters = [one for one in table.characters(fight.order.ids) if one.npc and one.sheet.needs_gm_view]
    if not monsters:
        return []
    found = [*_asked_for(entries), *_reactions(entries, table)]
    found += [*_legendary(monsters, fight, table, entries), *_lairs(monsters, fight, table), *_reminders(entries)]
    return list({opening.key: opening for opening in found}.values())


def left_open(entries: list[Entry]) -> list[Opening]:
    """What a fight that has ended leaves to be played, which is the burst of whoever died last."""
    dead = {effect.character.id for entry in entries for effect in entry.effects if effect.character.sheet.dead}
    return [one for one in _asked_for(entries) if one.key[1] in dead]


def lines(openings: list[Opening]) -> list[str]:
    return [text.plain(line) for line in dict.fromkeys(one.line for one in openings)][:MOST_LINES]


def buttons(openings: list[Opening]) -> list[Button]:
    return list({one.button.id: one.button for one in openings if one.button}.values())


def _button(move: Answer, character: Character) -> Button:
    return controls.move_button(move, character.id, f"{character.name}: {move.label}")


def _asked_for(entries: list[Entry]) -> Iterator[Opening]:
    """An aura or a burst waits for its targets until its character next does anything."""
    have_acted: set[int] = set()
    for entry in entries:
        for effect in entry.effects if entry.state == "applied" else ():
            for step in effect.report.steps:
                if step.move and step.gm_only and effect.character.id not in have_acted:
                    key = (entry.number, effect.character.id, step.text)
                    yield Opening(key, f"💥 {step.text}", _button(step.move, effect.character))
        have_acted.update(entry.request.actors if entry.request and entry.stands else ())


def _reactions(entries: list[Entry], table: Table) -> Iterator[Opening]:
    for offer in answers(entries, table):
        if not offer.response.gm_only:
            (button,) = response_cards.buttons([offer], numbered=True)
            what = offer.entry.result.title if isinstance(offer.entry.event, Advance) else f"#{offer.entry.number}"
            line = f"↩️ {offer.character.name} can answer {what} with {offer.response.name}."
            yield Opening((offer.entry.number, offer.code), line, button)


def _legendary(monsters: list[Character], fight: Fight, table: Table, entries: list[Entry]) -> Iterator[Opening]:
    """A legendary action follows another's turn, and can be taken until someone acts in the next."""
    began = next((entry.made for entry in entries if entry.number == fight.turn_id), None)
    if began is None or (previous := fight.order.previous(table.fallen(fight))) is None:
        return
    requests = [entry.request for entry in entries if entry.made > began and entry.request and entry.stands]
    if any(request.actors and not request.between_turns for request in requests):
        return
    for monster in monsters:
        has_acted = any(monster.id in request.actors for request in requests)
        move = offering.legendary_move(monster.sheet, own_turn=monster.id in fight.order.active)
        if move and monster.id != previous and not has_acted:
            line = f"👑 {monster.name} can take a legendary action."
            yield Opening((fight.turn_id, monster.id), line, _button(move, monster))


def _lairs(monsters: list[Character], fight: Fight, table: Table) -> Iterator[Opening]:
    order = fight.order
    for monster in monsters:
        move = offering.lair_move(monster.sheet, order.round)
        if move and order.has_passed(LAIR_INITIATIVE, table.fallen(fight)):
            line = f"🌋 Initiative {LAIR_INITIATIVE}: {monster.name}'s lair can act."
            yield Opening((fight.board, order.round, monster.id), line, _button(move, monster))


def _reminders(entries: list[Entry]) -> Iterator[Opening]:
    """What players set off in this turn and the one before. A GM who acts is told with their own reply."""
    turns = 0
    for entry in entries:
        for effect in entry.effects if entry.state == "applied" and not entry.member.gm else ():
            for step in effect.report.steps:
                if step.gm_only and step.reminder and not step.move:
                    yield Opening((entry.number, step.text), f"📌 {effect.character.name}'s {step.text}")
        turns += isinstance(entry.event, Advance)
        if turns == 2:
            return
