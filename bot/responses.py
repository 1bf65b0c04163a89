"""The answers to its rolls that an entry offers, and who may see each."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.records.entry import Entry
from bot.records.table import Character
from bot.view import View
from bot.world import World
from rules.core.report import Response


class Offered(NamedTuple):
    entry: Entry
    character: Character
    response: Response  # Its `by` is that character's id.
    place: int  # It is this character's first with that name and target in the entry, or their second, and so on.
    target: str  # If the character attacked several, this names the one whom the roll was against.

    @property
    def code(self) -> int:
        """A checksum that identifies this answer. A button has room for it, and it tells nothing about the roll."""
        return zlib.crc32(f"{self.character.id} {self.response.key}".encode())

    @property
    def is_the_gms(self) -> bool:
        return self.character.npc or self.response.gm_only


def offered(entry: Entry, world: World, audience: View) -> list[Offered]:
    if not entry.stands or not audience.reads(entry) or (entry.result.lapsed and not audience.gm):
        return []
    if not any(effect.report.responses for effect in entry.effects):
        return []
    found = []
    seen: Counter[tuple[int, str, str]] = Counter()
    has_several_targets = sum(audience.knows(effect.character) for effect in entry.subjects) > 1
    have_reacted = {response.by for response in entry.responses if response.is_reaction}
    for effect in entry.effects:
        for response in effect.report.responses if audience.knows(effect.character) else ():
            character = world.character(response.by or effect.character.id)
            if not character or (response.is_reaction and character.id in have_reacted):
                continue
            target = effect.character.name if has_several_targets and effect.character.id != character.id else ""
            kind = (character.id, response.name, target)
            seen[kind] += 1
            offer = Offered(entry, character, response.but(by=character.id), seen[kind], target)
            is_secret = offer.is_the_gms or (response.tells_result and entry.pending)
            if (audience.gm or not is_secret) and not (response.lasts and offer.place > 1):
                found.append(offer)
    return found


def closes(entry: Entry) -> list[int]:
    """Those whose earlier answers an entry closes, by acting on their own turn."""
    request = entry.request
    return request.actors if request and entry.stands and not request.between_turns else []


def still_open(entries: Iterable[Entry], world: World, audience: View) -> Iterator[Offered]:
    """Yield the answers that these entries still offer, newest first.

    `entries` must have every action of the characters in question since the oldest of them.
    """
    closed: set[int] = set()
    for entry in sorted(entries, key=lambda entry: entry.made, reverse=True):
        for offer in offered(entry, world, audience):
            if entry.pending or offer.character.id not in closed:
                yield offer
        closed.update(closes(entry))
