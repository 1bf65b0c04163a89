"""What the end of a fight, or a rest, has gone past without settling."""

from bot.journal import lookup
from bot.journal.sitting import Sitting
from bot.records import Entry
from bot.records.events import EndFight
from rules import names
from rules.wording import series


def warn(sitting: Sitting, entry: Entry) -> None:
    table, request, result = sitting.table, entry.request, entry.result
    missed = []
    if isinstance(entry.event, EndFight):
        ids = {id_ for id_, _ in result.hooks}
    elif request and request.action.passes_time:
        ids = set(request.targets)
        if entry.actor.gm and ids >= {one.id for one in lookup.party(sitting)} != set():
            missed = [one for one in table.characters() if one.npc and one.id not in ids]
    else:
        return
    if waiting := [f"#{e.number}" for e in table.waiting() if e.request and ids.intersection(e.request.targets)]:
        result.lines.append(f"⚠️ Still waiting for the GM at the time, so not counted here: {series(waiting[:10])}.")
    for character in [*table.characters(sorted(ids)), *missed]:
        if (owed := character.sheet.owed(sitting.settings)) and owed.of_gm:
            lines = result.secrets if character.npc else result.lines
            lines.append(f"⚠️ {character.name} is still owed a {owed.title}: it is in /gm inbox.")
    if request and (hurt := [one.name for one in missed if one.sheet.is_missed_by(request.action)]):
        result.secrets.append(f"This night missed {names.roll_call(hurt, 20)}. To rest them too, name them in target.")
