"""From what was typed in `target` and `by` to characters."""

import re
from collections.abc import Mapping

from bot.journal.transaction import Transaction
from bot.records.table import Character
from bot.view import Figure
from rules.core import limits, names
from rules.core.game import Game
from rules.core.refusal import Refused
from rules.core.wording import quoted
from rules.games import GAMES

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def own(transaction: Transaction, member: int = 0) -> list[Character]:
    """Return a member's player characters. The member is the caller, unless one is given."""
    owner = member or transaction.member.id
    return [character for character in transaction.table.characters() if character.owner == owner and not character.npc]


def active(transaction: Transaction) -> list[Character]:
    """Return those whose turn it is in this channel, and for whom the caller may act."""
    fight = transaction.fight
    if not fight:
        return []
    return [
        character for character in transaction.view.acting(transaction.table, fight) if transaction.controls(character)
    ]


def current(transaction: Transaction, member: int = 0) -> Character | None:
    """Return a member's character whose turn it is here, or else the one that they chose, or else their newest."""
    table = transaction.table
    member = member or transaction.member.id

    def is_theirs(character: Character) -> bool:
        return transaction.plays(character) if member == transaction.member.id else character.owner == member

    def preference(character: Character) -> tuple[bool, bool, bool, int]:
        """Rank a summons last, their own above those that they are deputy for, then the living, and then the new."""
        return character.is_of_the_party, character.owner == member, not character.sheet.dead, character.id

    fight = transaction.fight
    chosen_id = table.campaign.current.get(member, 0)
    acting = transaction.view.acting(table, fight) if fight else []
    chosen_first = sorted(acting, key=lambda character: character.id != chosen_id)
    for character in chosen_first + table.characters([chosen_id]):
        if is_theirs(character):
            return character
    return max(filter(is_theirs, table.characters()), key=preference, default=None)


def around(transaction: Transaction, character: Character) -> list[Character]:
    """Return the living whom the caller knows to be in a character's fight, that character included."""
    fight = transaction.table.fight_of(character.id)
    in_fight = transaction.view.characters(transaction.table, fight.order.ids if fight else ())
    return [one for one in in_fight if not one.sheet.dead]


def party(transaction: Transaction) -> list[Character]:
    return [one for one in transaction.table.characters() if one.is_of_the_party and not one.sheet.dead]


def games_played(transaction: Transaction) -> list[Game]:
    """The games of the characters that the caller knows of."""
    rules = {character.sheet.rules for character in transaction.view.characters(transaction.table)}
    return [game for name, game in GAMES.items() if name in rules]


def by_id(transaction: Transaction, id_: int) -> Character:
    found = transaction.view.characters(transaction.table, [id_])
    if not found:
        raise Refused("That character has been deleted.")
    return found[0]


def unlabelled(typed: str) -> str:
    """Strip what a client may have left of a suggestion's label, as in "Falke · 12/34 Orange", from a list of names."""
    return re.sub(r" · [^,]*", "", typed)


def several(transaction: Transaction, typed: str | None, most: int = limits.TARGETS) -> list[Character]:
    parts = names.split(unlabelled(typed or "me"))
    known = transaction.view.names(transaction.table)
    # The party may be as large as a fight, and does not count towards the limit on those named.
    whole_party = {character.id for character in party(transaction)} if "party" in map(names.key, parts) else set()
    found: dict[int, None] = {}  # This is a set of ids that keeps their order.
    for part in dict.fromkeys(parts):
        found |= dict.fromkeys(ids(transaction, part, known))
        if len(found.keys() - whole_party) > most:
            raise Refused(f"That is {len(found)} targets or more. Name at most {most} at once.")
        if len(found) > limits.COMBATANTS:
            raise Refused(f"That is {len(found)} targets. Even with party, name at most {limits.COMBATANTS} at once.")
    transaction.named.update(found)
    characters = transaction.table.characters(found)
    if len(characters) < len(found):
        raise Refused("A sheet that you named cannot be read, and has been set aside. The GM can make it again.")
    return characters


def one(transaction: Transaction, typed: str | None) -> Character:
    first, *others = several(transaction, typed)
    if others:
        raise Refused("This takes one character at a time. Name just one.")
    return first


def actor(transaction: Transaction, by: str | None) -> Character | None:
    if not by:
        return None if transaction.gm else current(transaction)
    character = one(transaction, by)
    transaction.require_owner(character, "have them help")
    return character


def ids(transaction: Transaction, part: str, known: Mapping[int, str]) -> list[int]:
    if names.key(part) == "me":
        if character := current(transaction):
            return [character.id]
        raise Refused("You have no character here. Name a target, or make your own with /create.")
    if names.key(part) == "party":
        if members := party(transaction):
            return [character.id for character in members]
        raise Refused("The party has nobody living in it. Make a character with /create.")
    if part.startswith(("@", "<@")):
        starts_a_name = any(names.key(name).startswith(names.key(part)) for name in known.values())
        if not starts_a_name:
            return [_played_by(transaction, part).id]
    found = names.find_all(part, known, _fighting_here(transaction, known))
    if names.key(known[found[0]]) == names.key(part):
        return found
    # Only the GM's characters come back under new numbers, so a player character always keeps their own name.
    namesakes = transaction.table.characters([id_ for id_, name in known.items() if names.key(name) == names.key(part)])
    return [one.id for one in namesakes if not one.npc] or found


def _fighting_here(transaction: Transaction, known: Mapping[int, str]) -> dict[int, str]:
    fight = transaction.fight
    return {id_: known[id_] for id_ in fight.order.ids if id_ in known} if fight else {}


def pickable(transaction: Transaction, character: Character) -> Figure:
    """Return a character under a name that finds them here. If Sniper 2 is in this fight, Sniper is Sniper 1."""
    figure = transaction.view.figure(character)
    fight = transaction.fight
    if not fight or character.id in fight.order.ids or not character.npc:
        return figure
    known = transaction.view.names(transaction.table)
    if names.gives_way(character.name, known, _fighting_here(transaction, known)):
        return figure._replace(name=f"{character.name} 1")
    return figure


def _played_by(transaction: Transaction, typed: str) -> Character:
    """Return the current character of the member who is mentioned.

    In an option that has suggestions, a mention stays plain text such as @Sam, so both forms are read.
    """
    if mention := _MENTION.fullmatch(typed):
        members = [int(mention[1])]
    else:
        wanted = names.key(typed[1:])
        members = [id_ for id_, name in transaction.table.campaign.players.items() if names.key(name) == wanted]
    if len(members) == 1 and members[0] and (character := current(transaction, members[0])):
        return character
    raise Refused(f"I know of no one character here that {quoted(typed)} plays. Name the character instead.")
