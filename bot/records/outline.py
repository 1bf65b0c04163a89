"""An entry, cut down to what a line of the log can show, or to what was done in it."""

from typing import Self

from pydantic import ConfigDict

from bot.records.entry import Effect, Entry
from bot.records.events import Admit, Request, StartFight
from rules.core.values import RENAMED_FIELDS, Value, stored_as

# An outline keeps this many effects on characters that players can see, and this many on hidden ones.
SEEN = 8
HIDDEN = 4


class Deed(Value):
    """What was done in an entry, and when. It is read without any of the entry's sheets."""

    model_config = ConfigDict(extra="ignore")

    event: Request
    made: int


class Outline(Entry):
    """An entry with only its first few targets. `more_seen` and `more_hidden` count those that are left out."""

    model_config = RENAMED_FIELDS

    more_seen: int = 0
    more_hidden: int = stored_as("more_unseen", default=0)

    @classmethod
    def of(cls, entry: Entry) -> Self:
        def visible(effect: Effect) -> bool:
            return not effect.character.hidden or bool(entry.known_as(effect.character))

        seen = [effect for effect in entry.subjects if visible(effect)]
        hidden = [effect for effect in entry.subjects if not visible(effect)]
        actors = entry.request.actors if entry.request else []
        kept = {effect.character.id for effect in (*seen[:SEEN], *hidden[:HIDDEN])} | set(actors)
        effects = [effect for effect in entry.effects if effect.character.id in kept]
        result = entry.result.model_copy(update={"effects": effects, "fights": [], "versions": [], "rolled_on": {}})
        event = entry.event.but(newcomers=()) if isinstance(entry.event, Admit | StartFight) else entry.event
        return cls.model_validate(
            {
                **dict(entry),
                "event": event,
                "result": result,
                "when_rolled": {id_: sheet for id_, sheet in entry.when_rolled.items() if id_ in kept},
                "dice": {},
                "library": [],
                "prompts": [],
                "more_seen": len(seen[SEEN:]),
                "more_hidden": len(hidden[HIDDEN:]),
            }
        )
