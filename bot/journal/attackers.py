"""Who has attacked in the turn that is going on, and what each character's last attack was."""

from bot.records import Character, Entry, Fight
from bot.store import history
from bot.store.table import Table


async def this_turn(table: Table, fight: Fight) -> set[int]:
    """Those whose turn it is, and who have made an attack in it that stands or still waits."""
    stored = await history.repeatable_since(table, fight.order.ids, fight.turn)
    ids: set[int] = set()
    for entry in (*stored, *table.added):
        request = entry.request
        if request and request.action.again() and entry.stands and entry.number > fight.turn:
            ids.update(entry.result.uses if request.group else request.actors)
    return ids.intersection(fight.order.active)


async def yet_to_attack(table: Table, characters: list[Character]) -> list[Character]:
    fight = table.fight_of(characters[0].id)
    done = await this_turn(table, fight) if fight and len(characters) > 1 else set()
    return [character for character in characters if character.id not in done]


async def last_attack(table: Table, character: int) -> Entry | None:
    """A group's attack is stored under its first member, so the others look among those who share their turn."""
    own = await history.last_repeatable(table, character)
    fight = table.fight_of(character)
    group = next((place.group for place in fight.order.places if place.id == character), 0) if fight else 0
    if not fight or not group:
        return own
    sharing = [place.id for place in fight.order.places if place.group == group]
    for entry in await history.repeatable_since(table, sharing, fight.board):
        if entry.request and character in entry.request.actors:
            return entry
    return own
