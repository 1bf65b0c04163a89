"""A large entry, cut down to what a line of the log can show."""

from typing import Self

from bot.records.entry import Effect, Entry
from bot.records.events import Admit, StartFight

SEEN, UNSEEN = 8, 4  # How many effects are kept, of those on seen and on hidden characters.


class Outline(Entry):
    more_seen: int = 0  # How many targets are left out.
    more_unseen: int = 0

    @classmethod
    def of(cls, entry: Entry) -> Self:
        def visible(effect: Effect) -> bool:
            return not effect.character.unseen or bool(entry.known_as(effect.character))

        seen = [effect for effect in entry.subjects if visible(effect)]
        unseen = [effect for effect in entry.subjects if not visible(effect)]
        helper = entry.request.helper if entry.request else None
        kept = {effect.character.id for effect in (*seen[:SEEN], *unseen[:UNSEEN])} | {helper}
        effects = [effect for effect in entry.effects if effect.character.id in kept]
        bulk: dict[str, object] = {"fights": [], "versions": [], "rolled_on": {}}
        event = entry.event.but(newcomers=()) if isinstance(entry.event, Admit | StartFight) else entry.event
        return cls.model_validate(
            dict(entry)
            | {"event": event, "result": entry.result.model_copy(update={"effects": effects, **bulk})}
            | {"stood": {id_: sheet for id_, sheet in entry.stood.items() if id_ in kept}}
            | {"dice": {}, "library": [], "prompts": []}
            | {"more_seen": len(seen[SEEN:]), "more_unseen": len(unseen[UNSEEN:])}
        )
