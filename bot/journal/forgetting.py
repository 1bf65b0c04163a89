"""Removing a member from a server's records."""

import json
from typing import Any

from bot.journal import effects, lookup, order, rulings
from bot.journal.sitting import Sitting
from bot.records import Effect, Entry, Person
from bot.store import history
from rules.report import Report

FORMER_MEMBER = Person(id=0, name="a former member")


async def forget(sitting: Sitting) -> int:
    """Delete the caller's characters and take their name and id out of every record. Gives how many were deleted."""
    table, member = sitting.table, sitting.actor.id
    characters = lookup.own(sitting)
    for entry in table.waiting():
        if entry.actor.id == member:
            rulings.close(sitting, entry, "withdrawn")
    if characters:
        entry = sitting.new_entry("delete", title="A member's characters are removed", private=True)
        report = Report(headline="is deleted", veiled="is deleted")
        entry.effects = [Effect(before=character, after=None, report=report) for character in characters]
        effects.write(sitting, entry)
        order.drop(sitting, entry, [character.id for character in characters])
    for entry in {entry.number: entry for entry in [*await history.naming(table, member), *table.added]}.values():
        _scrub(entry, member)
        table.keep(entry)
    for fight in list(table.fights.values()):
        if fight.gm == member:
            table.put_fight(fight.channel, fight.but(gm=0))
    server = table.server
    current = {owner: id_ for owner, id_ in server.current.items() if owner != member}
    table.server = server.but(current=current, last_gm=0 if server.last_gm == member else server.last_gm)
    sitting.acted.clear()
    return len(characters)


def _scrub(entry: Entry, member: int) -> None:
    # By value and not by field, so that no field added later is missed. No other number is as large as an id.
    def without(record: dict[str, Any]) -> dict[str, Any]:
        if record.get("id") == member:
            return {**record, "id": FORMER_MEMBER.id, "name": FORMER_MEMBER.name}
        return {key: 0 if value == member else value for key, value in record.items()}

    owned = any(
        version and version.owner == member for effect in entry.effects for version in (effect.before, effect.after)
    )
    scrubbed = Entry.model_validate(json.loads(entry.model_dump_json(), object_hook=without))
    for field in scrubbed.model_fields_set:
        setattr(entry, field, getattr(scrubbed, field))
    # Undoing it would bring back what they asked to have removed.
    entry.final = entry.final or owned
