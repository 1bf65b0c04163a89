"""The /fight commands, but for turns and the clock."""

from itertools import groupby

from bot.journal import actions, effects, encounters, lookup
from bot.journal.sitting import Sitting, all_unseen
from bot.records import Character, Entry, Fight
from bot.records.events import EndFight, Join, Newcomer, Remove, StartFight, Summary
from rules import limits, names
from rules.actions import Delete
from rules.refusal import Refused


async def start(sitting: Sitting, encounter: str | None = None, hide: str = "", surprised: str = "") -> Entry:
    sitting.require_gm("start a fight")
    table = sitting.table
    if sitting.channel in table.fights:
        raise Refused("There is already a fight in this channel. See it with /fight show, or use /fight end.")
    if len(table.fights) >= limits.FIGHTS:
        raise Refused(f"A campaign has at most {limits.FIGHTS} fights at once. End one with /fight end in its channel.")
    if hide and not encounter:
        raise Refused("hide picks from an encounter. Give encounter too, or use /character hide.")
    newcomers = await encounters.copies(sitting, encounter, 1, hide) if encounter else []
    party = [one for one in lookup.party(sitting) if not table.fight_of(one.id)] if encounter else []

    def likeness(newcomer: Newcomer) -> tuple[bool, str]:
        return newcomer.unseen, names.stem(newcomer.name)

    joins = [Join(targets=tuple(one.id for one in party))] if party else []
    for _, alike in groupby(sorted(newcomers, key=likeness), likeness):
        joins.append(Join(targets=tuple(one.id for one in alike), together=True))
    caught = _surprised(sitting, surprised, newcomers) if surprised else ()
    sitting.named.update(caught, (one.id for one in newcomers if hide and one.unseen))
    event = StartFight(newcomers=tuple(newcomers), joins=tuple(joins), surprised=caught)
    return await effects.happen_apart(sitting, event)


def _surprised(sitting: Sitting, typed: str, newcomers: list[Newcomer]) -> tuple[int, ...]:
    """A name may also be that of all the newcomers of one kind."""
    known = sitting.table.names | {one.id: one.name for one in newcomers}
    ids: list[int] = []
    for part in names.split(lookup.unlabelled(typed)):
        alike = [one.id for one in newcomers if names.key(names.stem(one.name)) == names.key(part)]
        ids += alike or lookup.ids(sitting, part, known)
    return tuple(dict.fromkeys(ids))


async def board(sitting: Sitting) -> Entry:
    if entry := await sitting.table.entry(sitting.require_fight().board):
        return entry
    raise Refused("This fight's board cannot be read. Use /fight end, then /fight start.")


def join(sitting: Sitting, targets: list[Character], initiative: int | None, *, together: bool = False) -> Entry:
    fight = sitting.require_fight()
    changing = initiative is not None or together or len(targets) == 1
    obstacles = {}
    for target in targets:
        sitting.require_owner(target, "bring them into a fight")
        obstacles[target.id] = _obstacle(sitting, fight, target, changing=changing)
    joining = [target for target in targets if not obstacles[target.id]]
    event = Join(targets=tuple(target.id for target in joining), initiative=initiative, together=together)
    return _with_those_left_out(sitting, event, targets, obstacles)


def _with_those_left_out(
    sitting: Sitting, event: Join | Remove, targets: list[Character], obstacles: dict[int, str]
) -> Entry:
    if not event.targets:
        raise Refused("\n".join(obstacles.values()))
    entry = effects.happen(sitting, event, secret=all_unseen(one for one in targets if one.id in event.targets))
    for target in targets:
        if obstacle := obstacles.get(target.id):
            (entry.result.secrets if target.unseen else entry.result.lines).append(obstacle)
    return entry


def _obstacle(sitting: Sitting, fight: Fight, target: Character, *, changing: bool) -> str:
    if target.sheet.dead:
        return f"{target.name} is dead and cannot join."
    present = sitting.table.fight_of(target.id)
    if present and present.channel != fight.channel:
        return f"{target.name} is in a fight in another channel. The GM can take them out with /fight remove."
    if not sitting.gm and target.id in fight.order.left:
        return f"{target.name} was taken out of this fight. Only a GM can bring them back."
    if not sitting.gm and not present and (roll := _waiting_outside(sitting, target)):
        return f"{target.name} cannot join until the GM has settled #{roll.number}, since joining would cancel it."
    if present and not sitting.gm:
        return f"{target.name} is already in this fight. Only a GM can change an initiative."
    return f"{target.name} is already in this fight." if present and not changing else ""


def _waiting_outside(sitting: Sitting, target: Character) -> Entry | None:
    """A waiting roll of a kind that the rules refuse in a fight."""
    for entry in sitting.table.pending():
        request = entry.request
        outside = request and target.id in request.targets and (request.action.answers or request.action.passes_time)
        if outside and entry.rolled:
            return entry
    return None


def remove(sitting: Sitting, targets: list[Character]) -> Entry:
    sitting.require_gm("remove someone from a fight")
    obstacles = {one.id: f"{one.name} is not in a fight." for one in targets if not sitting.table.fight_of(one.id)}
    event = Remove(targets=tuple(target.id for target in targets if target.id not in obstacles))
    return _with_those_left_out(sitting, event, targets, obstacles)


def end(sitting: Sitting) -> Entry:
    sitting.require_gm("end a fight")
    fight = sitting.require_fight()
    entry = close(sitting, fight)
    if not all(character.npc for character in sitting.table.characters(fight.order.ids)):
        sitting.new_entry(Summary(), title="Recap")
    return entry


def close(sitting: Sitting, fight: Fight) -> Entry:
    table, ids = sitting.table, fight.order.ids
    waiting = [entry.number for entry in table.waiting() if not entry.concerned.isdisjoint(ids)]
    defeated = [one.id for one in table.characters(ids) if one.npc and one.sheet.dead and not one.unseen]
    return effects.happen(sitting, EndFight(waiting=tuple(waiting), defeated=tuple(defeated)), channel=fight.channel)


async def clear_defeated(sitting: Sitting, number: int) -> Entry:
    sitting.require_gm("clear away the defeated")
    ended = await sitting.table.entry(number)
    fought = sitting.table.characters(ended.event.defeated if ended and isinstance(ended.event, EndFight) else ())
    if defeated := [character for character in fought if character.sheet.dead]:
        return actions.perform(sitting, Delete(), defeated)
    raise Refused("No defeated enemies are left from that fight.")
