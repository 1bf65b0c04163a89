"""From what was typed in `target` and `by` to characters."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.journal.sitting import Sitting
from bot.records import Character
from bot.view import Figure
from rules import limits, names
from rules.refusal import Refused
from rules.wording import quoted

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def own(sitting: Sitting, member: int = 0) -> list[Character]:
    return [one for one in sitting.table.characters() if one.owner == (member or sitting.actor.id) and not one.npc]


def active(sitting: Sitting) -> list[Character]:
    """Those whose turn it is in this channel, and for whom the caller may act."""
    fight = sitting.table.fights.get(sitting.channel)
    return list(filter(sitting.controls, sitting.table.active(fight))) if fight else []


def current(sitting: Sitting, member: int = 0) -> Character | None:
    """A member's character whose turn it is here, or else the one that they chose."""
    table, member = sitting.table, member or sitting.actor.id

    def theirs(character: Character) -> bool:
        return sitting.plays(character) if member == sitting.actor.id else character.owner == member

    fight, chosen = table.fights.get(sitting.channel), table.campaign.current.get(member, 0)
    acting = sorted(filter(theirs, table.active(fight) if fight else ()), key=lambda one: one.id != chosen)
    if first := next(filter(theirs, [*acting, *table.characters([chosen])]), None):
        return first
    others = filter(theirs, table.characters())
    return max(others, key=lambda one: (one.owner == member, not one.sheet.dead, one.id), default=None)


def party(sitting: Sitting) -> list[Character]:
    return [character for character in sitting.table.characters() if not character.npc and not character.sheet.dead]


def by_id(sitting: Sitting, id_: int) -> Character:
    for character in sitting.view.characters(sitting.table, [id_]):
        return character
    raise Refused("That character has been deleted.")


def unlabelled(typed: str) -> str:
    """A list of names, in which a client may have left a suggestion's whole label: "Falke · 12/34 Orange"."""
    return re.sub(r" · [^,]*", "", typed)


def several(sitting: Sitting, typed: str | None, most: int = limits.TARGETS) -> list[Character]:
    parts, known = names.split(unlabelled(typed or "me")), sitting.view.names(sitting.table)
    # The party may be as large as a fight, and does not count towards the limit on those named.
    whole_party = {one.id for one in party(sitting)} if "party" in map(names.key, parts) else set()
    found: dict[int, None] = {}
    for part in dict.fromkeys(parts):
        found |= dict.fromkeys(ids(sitting, part, known))
        if len(found.keys() - whole_party) > most:
            raise Refused(f"That is {len(found)} targets or more. Name at most {most} at once.")
        if len(found) > limits.COMBATANTS:
            raise Refused(f"That is {len(found)} targets. Even with party, name at most {limits.COMBATANTS} at once.")
    sitting.named.update(found)
    characters = sitting.table.characters(found)
    if len(characters) < len(found):
        raise Refused("A sheet that you named cannot be read, and has been set aside. The GM can make it again.")
    return characters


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


def ids(sitting: Sitting, part: str, known: Mapping[int, str]) -> list[int]:
    if names.key(part) == "me":
        if character := current(sitting):
            return [character.id]
        raise Refused("You have no character here. Name a target, or make your own with /create.")
    if names.key(part) == "party":
        if members := party(sitting):
            return [character.id for character in members]
        raise Refused("The party has nobody living in it. Make a character with /create.")
    if part.startswith(("@", "<@")) and not any(names.key(name).startswith(names.key(part)) for name in known.values()):
        return [_played_by(sitting, part).id]
    fight = sitting.table.fights.get(sitting.channel)
    fighting = {id_: known[id_] for id_ in fight.order.ids if id_ in known} if fight else {}
    return names.find_all(part, known, fighting)


def pickable(sitting: Sitting, character: Character) -> Figure:
    """A character under a name that finds them here. If Sniper 2 is in this fight, the first Sniper is Sniper 1."""
    figure, fight = sitting.view.figure(character), sitting.table.fights.get(sitting.channel)
    if not fight or character.id in fight.order.ids:
        return figure
    fighting = (
        sitting.table.names.get(id_, "") for id_ in fight.order.ids if sitting.gm or id_ not in sitting.table.unseen
    )
    shadowed = names.key(character.name) in (names.key(names.stem(name)) for name in fighting)
    return replace(figure, name=f"{character.name} 1") if shadowed else figure


def _played_by(sitting: Sitting, typed: str) -> Character:
    """A mention stays plain text in an option that has suggestions."""
    players, mention = sitting.table.campaign.players, _MENTION.fullmatch(typed)
    members = (
        [int(mention[1])] if mention else [id_ for id_ in players if names.key(players[id_]) == names.key(typed[1:])]
    )
    if len(members) == 1 and members[0] and (character := current(sitting, members[0])):
        return character
    raise Refused(f"I know of no one character here that {quoted(typed)} plays. Name the character instead.")
