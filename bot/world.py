"""A campaign's characters and fights: all that an event can read or change."""

from collections.abc import Iterable
from functools import lru_cache

from bot.records import Character, Fight


# Keyed by the stored bytes, so it is never out of date. It holds a large fight, at 5 KB a sheet.
@lru_cache(maxsize=128)
def _parsed(data: bytes) -> Character:
    return Character.model_validate_json(data)


class World:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.unseen: set[int] = set()
        self.fights: dict[int, Fight] = {}
        self.unreadable: dict[tuple[str, int], str] = {}  # What to call each such row, by its table and key.
        self._characters: dict[int, Character | bytes] = {}  # Parsed on first use.

    def fork(self) -> "World":
        """A copy to try things on."""
        fork = World()
        fork.names, fork.unseen, fork.fights = dict(self.names), set(self.unseen), dict(self.fights)
        fork.unreadable, fork._characters = self.unreadable, dict(self._characters)
        return fork

    def character(self, id_: int) -> Character | None:
        character = self._characters.get(id_)
        if isinstance(character, bytes):
            try:
                character = self._characters[id_] = _parsed(character)
            except ValueError:
                self.unreadable["characters", id_] = f"the sheet of {self.names.pop(id_)}"
                del self._characters[id_]
                return None
        return character

    def characters(self, ids: Iterable[int] | None = None) -> list[Character]:
        return [c for id_ in (list(self.names) if ids is None else ids) if (c := self.character(id_))]

    def put(self, id_: int, character: Character | None) -> None:
        self.unseen.discard(id_)
        if character:
            self.names[id_], self._characters[id_] = character.name, character
            self.unseen.update([id_] if character.unseen else [])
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
        """Those in the order who take no turn."""
        ids = fight.order.ids
        return set(ids).difference(character.id for character in self.characters(ids) if not character.sheet.dead)

    def active(self, fight: Fight) -> list[Character]:
        return self.characters(fight.order.active)
