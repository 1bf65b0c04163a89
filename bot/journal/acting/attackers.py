"""Who has attacked in the turn that is going on, and what each character's last attack was."""

from bot.records.entry import Entry
from bot.records.events import Request
from bot.records.outline import Deed
from bot.records.table import Character, Fight
from bot.store import history
from bot.store.table import Table
from bot.view import View
from rules.core import doing
from rules.core.actions import Action
from rules.core.conditions import FULL_COVER
from rules.core.situation import Surroundings


async def this_turn(table: Table, fight: Fight) -> set[int]:
    """Those whose turn it is, and who have made an attack in it that stands or still waits."""
    stored = await history.repeatable_since(table, fight.order.ids, fight.turn_id)
    began = next((entry.made for entry in table.changes.added if entry.number == fight.turn_id), 0)
    ids: set[int] = set()
    for entry in (*stored, *table.changes.added):
        request = entry.request
        # A roll that was made in an earlier turn may have been confirmed in this one.
        is_of_this_turn = entry.made > began and not 0 < entry.number <= fight.turn
        if request and request.action.again() and entry.stands and is_of_this_turn:
            ids.update(entry.result.uses if request.group else request.actors)
    return ids.intersection(fight.order.active)


async def yet_to_attack(table: Table, characters: list[Character]) -> list[Character]:
    fight = table.fight_of(characters[0].id)
    done = await this_turn(table, fight) if fight and len(characters) > 1 else set()
    return [character for character in characters if character.id not in done]


def repeat_of(request: Request, table: Table, audience: View) -> tuple[list[tuple[Character, Action]], list[Character]]:
    """Who would make which attack if one were repeated now, and at whom. Whoever has fallen is left out."""
    request = request.part_of or request
    made = {share.actor: share.action for share in request.group} or {request.actor or 0: request.action}
    able = [actor for actor in audience.characters(table, made) if not actor.sheet.incapacity]
    fight = table.fight_of(able[0].id) if able else None
    now = Surroundings(fight.turn_id, fight.order.round) if fight else Surroundings()
    shares = [(actor, action) for actor in able if (action := doing.repeated(actor.sheet, made[actor.id], now))]
    standing = [target for target in audience.characters(table, request.targets) if target.sheet.hp]
    return shares, [] if all(target.sheet.has(FULL_COVER) for target in standing) else standing


async def last_attack(table: Table, character: int) -> Entry | None:
    """Return the entry of a character's last attack, alone or in a group.

    A group's attack is stored under its first member, so the others look among those who share their turn.
    """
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


async def last_deed(table: Table, character: int) -> Deed | None:
    """What `last_attack` did. For someone who shares no turn, that takes far less reading."""
    fight = table.fight_of(character)
    if not (fight and any(place.group for place in fight.order.places if place.id == character)):
        return await history.last_repeatable_deed(table, character)
    entry = await last_attack(table, character)
    return Deed(event=entry.request, made=entry.made) if entry and entry.request else None
