"""The turns of hidden characters that are the GM's to play, which have no public card."""

from bot.cards import controls, text
from bot.cards.card import ROW, Button, Card, in_rows
from bot.records.table import Character, Fight
from bot.view import GM
from bot.world import World
from rules.core import names


def _groups(fight: Fight, world: World) -> list[list[Character]]:
    """Those whose turn has gone by unplayed and who can still act, by the turn that they shared."""
    by_turn: dict[int, list[Character]] = {}
    for place in fight.order.places:
        character = world.character(place.id) if place.id in fight.unplayed else None
        if character and not character.sheet.incapacity:
            by_turn.setdefault(place.turn_key, []).append(character)
    return list(by_turn.values())


def sharing_with(character: Character, world: World) -> list[Character]:
    """The others whose unplayed turn is this character's too."""
    fight = world.fight_of(character.id)
    groups = _groups(fight, world) if fight and character.id in fight.unplayed else []
    return [one for group in groups if character in group for one in group if one != character]


def still_hidden(fight: Fight, world: World) -> list[Character]:
    """Return those with an unplayed turn who are still hidden.

    One who has been revealed has most likely been played, so the GM is no longer reminded of them.
    """
    return [character for group in _groups(fight, world) for character in group if character.hidden]


def lines(fight: Fight, world: World) -> list[str]:
    if not (hidden := still_hidden(fight, world)):
        return []
    whose = names.roll_call([character.name for character in hidden], 4)
    return [text.plain(f"🙈 {whose}'s turn went by unseen. You can play it until their next.")]


def buttons(fight: Fight, world: World) -> list[Button]:
    found = []
    for group in _groups(fight, world):
        whose = names.roll_call([character.name for character in group], 2)
        by_move = {move.id: (move, one) for one in reversed(group) for move in GM.moves(one).buttons}
        found += [controls.move_button(move, one.id, f"{whose}: {move.label}") for move, one in by_move.values()]
    return sorted(found, key=lambda button: button.style != "danger")[:ROW]


def note(fight: Fight, world: World) -> Card:
    return Card(content="\n".join(lines(fight, world)), rows=in_rows(buttons(fight, world)), private=True)
