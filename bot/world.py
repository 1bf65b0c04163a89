"""A campaign's characters and fights: all that an event can read or change."""

from collections.abc import Iterable
from functools import lru_cache

from bot.records.table import Character, Fight
from rules.core.house import House


# The cache is keyed by the stored bytes, so it is never out of date. It holds a large fight, at 5 KB a sheet.
@lru_cache(maxsize=128)
def _parsed(data: bytes) -> Character:
    return Character.model_validate_json(data)


class World:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.hidden: set[int] = set()
        self.fights: dict[int, Fight] = {}
        # This says what to call each row that failed to parse, by its SQL table and key.
        self.unreadable: dict[tuple[str, int], str] = {}
        self.shown_under: House | None = None  # A world that is only read brings each sheet up to date with these.
        self._characters: dict[int, Character | bytes] = {}  # Each is parsed on first use.

    def fork(self) -> "World":
        """Return a copy to try things on. It shares `unreadable`, so that a damaged row that it finds is set aside."""
        fork = World()
        fork.names = dict(self.names)
        fork.hidden = set(self.hidden)
        fork.fights = dict(self.fights)
        fork.unreadable = self.unreadable
        fork._characters = dict(self._characters)
        return fork

    def put_unparsed(self, names: dict[int, str], sheets: dict[int, bytes], hidden: set[int]) -> None:
        self.names |= names
        self._characters |= sheets
        self.hidden |= hidden

    def character(self, id_: int) -> Character | None:
        character = self._characters.get(id_)
        if isinstance(character, bytes):
            try:
                character = self._characters[id_] = _parsed(character)
            except ValueError:
                name = self.names.pop(id_)
                self.unreadable["characters", id_] = f"the sheet of {name}"
                del self._characters[id_]
                return None
        if character and self.shown_under and (sheet := character.sheet.under(self.shown_under)) is not character.sheet:
            character = self._characters[id_] = character.but(sheet=sheet)
        return character

    def characters(self, ids: Iterable[int] | None = None) -> list[Character]:
        if ids is None:
            # This is a copy, because a sheet that fails to parse is removed from `names`.
            ids = list(self.names)
        return [character for character in map(self.character, ids) if character]

    def put(self, id_: int, character: Character | None) -> None:
        self.hidden.discard(id_)
        if character:
            self.names[id_] = character.name
            self._characters[id_] = character
            if character.hidden:
                self.hidden.add(id_)
        else:
            self.names.pop(id_, None)
            self._characters.pop(id_, None)

    def fight_of(self, id_: int) -> Fight | None:
        return next((fight for fight in self.fights.values() if id_ in fight.order.ids), None)

    def put_fight(self, channel: int, fight: Fight | None) -> None:
        if fight:
            self.fights[channel] = fight
        else:
            self.fights.pop(channel, None)

    def fallen(self, fight: Fight) -> set[int]:
        """Return the ids in the order that take no turn, because they are dead or have no sheet."""
        ids = fight.order.ids
        living = {character.id for character in self.characters(ids) if not character.sheet.dead}
        return set(ids) - living

    def active(self, fight: Fight) -> list[Character]:
        return self.characters(fight.order.active)
