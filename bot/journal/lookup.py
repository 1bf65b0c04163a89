"""From what was typed in `target` and `by` to characters."""

import re

from bot.journal.sitting import Sitting
from bot.records import Character
from rules import limits, names
from rules.refusal import Refused


def own(sitting: Sitting) -> list[Character]:
    return [character for character in sitting.table.characters() if character.owner == sitting.actor.id]


def current(sitting: Sitting) -> Character | None:
    chosen = sitting.table.character(sitting.table.server.current.get(sitting.actor.id, 0))
    if chosen and chosen.owner == sitting.actor.id:
        return chosen
    return max(own(sitting), key=lambda character: (not character.sheet.dead, character.id), default=None)


def party(sitting: Sitting) -> list[Character]:
    return [character for character in sitting.table.characters() if not character.hidden and not character.sheet.dead]


def by_id(sitting: Sitting, id_: int) -> Character:
    if character := sitting.table.character(id_):
        return character
    raise Refused("That character has been deleted.")


def unlabelled(typed: str) -> str:
    """A client may send a suggestion's label, "Falke · 12/34 Orange", in place of its value."""
    return re.sub(r" · [^,]*", "", typed)


def several(sitting: Sitting, typed: str | None) -> list[Character]:
    parts = names.split(unlabelled(typed or "me"))
    ids = dict.fromkeys(id_ for part in dict.fromkeys(parts) for id_ in _ids(sitting, part))
    if len(ids) > limits.TARGETS:
        raise Refused(f"That is {len(ids)} targets. Name at most {limits.TARGETS} at once.")
    return sitting.table.characters(list(ids))


def one(sitting: Sitting, typed: str | None) -> Character:
    first, *others = several(sitting, typed)
    if others:
        raise Refused("This takes one character at a time. Name just one.")
    return first


def helper(sitting: Sitting, by: str | None) -> Character | None:
    if not by:
        return None if sitting.gm else current(sitting)
    character = one(sitting, by)
    sitting.require_owner(character, "have them help")
    return character


def _ids(sitting: Sitting, part: str) -> list[int]:
    match names.key(part):
        case "me":
            if character := current(sitting):
                return [character.id]
            raise Refused("You have no character here. Name a target, or make your own with /create.")
        case "party":
            if members := party(sitting):
                return [character.id for character in members]
            raise Refused("The party has nobody living in it. Make a character with /create.")
    return names.find_all(part, sitting.table.names)
