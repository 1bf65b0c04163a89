"""The /fight commands, except those for turns and the clock."""

from itertools import groupby

from bot.journal import effects, lookup
from bot.journal.acting import actions
from bot.journal.library import encounters
from bot.journal.transaction import Transaction, all_hidden
from bot.records.entry import Entry
from bot.records.events import Admit, EndFight, Join, Newcomer, Remove, StartFight, Summary
from bot.records.table import Character, Fight
from rules.core import limits, names
from rules.core.actions import Delete
from rules.core.refusal import Refused


async def start(
    transaction: Transaction, encounter: str | None = None, hide: str = "", surprised: str = "", channel: int = 0
) -> Entry:
    """Start a fight in the caller's channel, unless another is given."""
    transaction.require_gm("start a fight")
    table = transaction.table
    channel = channel or transaction.channel
    if channel in table.fights:
        raise Refused("There is already a fight in this channel. See it with /fight show, or use /fight end.")
    if table.fights and transaction.at_screen:
        raise Refused("A fight is already going on. Start another in the channel where its players are.")
    if len(table.fights) >= limits.FIGHTS:
        raise Refused(f"A campaign has at most {limits.FIGHTS} fights at once. End one with /fight end in its channel.")
    if hide and not encounter:
        raise Refused("hide picks from an encounter. Give encounter too, or use /character hide.")
    newcomers: list[Newcomer] = []
    joins: list[Join] = []
    if encounter:
        newcomers = await encounters.copies(transaction, encounter, 1, hide)
        joins = _opening_joins(transaction, newcomers)
    surprised_ids = _surprised(transaction, surprised, newcomers) if surprised else ()
    transaction.named.update(surprised_ids)
    # An encounter's name may give away what is hidden in it. So would a reply that was private only then.
    transaction.typed_a_secret = bool(encounter)
    event = StartFight(newcomers=tuple(newcomers), joins=tuple(joins), surprised=surprised_ids)
    return await effects.happen_apart(transaction, event, channel=channel)


def _opening_joins(transaction: Transaction, newcomers: list[Newcomer]) -> list[Join]:
    """Return the joins that open a fight.

    The party roll initiative singly, and the newcomers roll once for each kind.
    """
    party = [character for character in lookup.party(transaction) if not transaction.table.fight_of(character.id)]
    joins = [Join(targets=tuple(character.id for character in party))] if party else []
    return joins + _joins_by_kind(newcomers)


def _joins_by_kind(newcomers: list[Newcomer]) -> list[Join]:
    def kind(newcomer: Newcomer) -> tuple[bool, str]:
        return newcomer.hidden, names.stem(newcomer.name)

    joins = []
    for _, group in groupby(sorted(newcomers, key=kind), kind):
        joins.append(Join(targets=tuple(newcomer.id for newcomer in group), together=True))
    return joins


def _surprised(transaction: Transaction, typed: str, newcomers: list[Newcomer]) -> tuple[int, ...]:
    """Return the ids of those named. A name such as Goblin means all the newcomers of that kind."""
    known = transaction.table.names | {newcomer.id: newcomer.name for newcomer in newcomers}
    ids: list[int] = []
    for part in names.split(lookup.unlabelled(typed)):
        of_that_kind = [
            newcomer.id for newcomer in newcomers if names.key(names.stem(newcomer.name)) == names.key(part)
        ]
        ids += of_that_kind or lookup.ids(transaction, part, known)
    return tuple(dict.fromkeys(ids))


async def board(transaction: Transaction) -> Entry:
    if entry := await transaction.table.log.entry(transaction.require_fight().board):
        return entry
    raise Refused("This fight's board cannot be read. Use /fight end, then /fight start.")


def join(
    transaction: Transaction, targets: list[Character], initiative: int | None, *, together: bool = False
) -> Entry:
    fight = transaction.require_fight()
    changing = initiative is not None or together or len(targets) == 1
    obstacles = {}
    for target in targets:
        transaction.require_owner(target, "bring them into a fight")
        obstacles[target.id] = _obstacle(transaction, fight, target, changing=changing)
    joining = [target for target in targets if not obstacles[target.id]]
    event = Join(targets=tuple(target.id for target in joining), initiative=initiative, together=together)
    return _apply_and_list_obstacles(transaction, fight.channel, event, targets, obstacles)


def reinforce(transaction: Transaction, load: Entry) -> Entry:
    """Bring those whom an entry has just loaded into the fight at hand. Undoing either entry takes back both."""
    assert isinstance(load.event, Admit)
    fight = transaction.require_fight()
    if len(fight.order.ids) + len(load.event.newcomers) > limits.COMBATANTS:
        load.result.lines.append(f"They have not joined, since a fight holds at most {limits.COMBATANTS}.")
        return load
    channel = fight.channel
    entries = []
    for joining in _joins_by_kind(list(load.event.newcomers)):
        secret = all_hidden(transaction.table.characters(joining.targets))
        entry = effects.happen(transaction, joining, channel=channel, secret=secret, parent=load.number)
        load.caused.append(entry.number)
        entries.append(entry)
    return next((entry for entry in entries if entry.posted), load)


def _apply_and_list_obstacles(
    transaction: Transaction, channel: int, event: Join | Remove, targets: list[Character], obstacles: dict[int, str]
) -> Entry:
    """Apply an event, and say on its card why any target was left out. Refuse if all of them were."""
    if not event.targets:
        raise Refused("\n".join(obstacles.values()))
    included = [target for target in targets if target.id in event.targets]
    entry = effects.happen(transaction, event, channel=channel, secret=all_hidden(included))
    for target in targets:
        if obstacle := obstacles.get(target.id):
            lines = entry.result.secrets if target.hidden else entry.result.lines
            lines.append(obstacle)
    return entry


def _obstacle(transaction: Transaction, fight: Fight, target: Character, *, changing: bool) -> str:
    """Return why a character cannot join, or "" if they can. With `changing`, a GM may change an initiative."""
    if target.sheet.dead:
        return f"{target.name} is dead and cannot join."
    current_fight = transaction.table.fight_of(target.id)
    if current_fight and current_fight.channel != fight.channel:
        return f"{target.name} is in a fight in another channel. The GM can take them out with /fight remove."
    if not transaction.gm and target.id in fight.order.left:
        return f"{target.name} was taken out of this fight. Only a GM can bring them back."
    if not transaction.gm and not current_fight and (roll := _roll_that_joining_cancels(transaction, target)):
        return f"{target.name} cannot join until the GM has settled #{roll.number}, since joining would cancel it."
    if current_fight and not transaction.gm:
        return f"{target.name} is already in this fight. Only a GM can change an initiative."
    return f"{target.name} is already in this fight." if current_fight and not changing else ""


def _roll_that_joining_cancels(transaction: Transaction, target: Character) -> Entry | None:
    """Return a waiting roll of a kind that the rules refuse in a fight."""
    for entry in transaction.table.log.pending():
        request = entry.request
        if not request or target.id not in request.targets:
            continue
        if (request.action.answers or request.action.passes_time) and entry.rolled:
            return entry
    return None


def remove(transaction: Transaction, targets: list[Character]) -> Entry:
    transaction.require_gm("remove someone from a fight")
    obstacles = {
        target.id: f"{target.name} is not in a fight."
        for target in targets
        if not transaction.table.fight_of(target.id)
    }
    event = Remove(targets=tuple(target.id for target in targets if target.id not in obstacles))
    return _apply_and_list_obstacles(transaction, transaction.channel_for(event.targets), event, targets, obstacles)


def end(transaction: Transaction) -> Entry:
    transaction.require_gm("end a fight")
    fight = transaction.require_fight()
    entry = close(transaction, fight)
    if not all(character.npc for character in transaction.table.characters(fight.order.ids)):
        transaction.new_entry(Summary(), title="Recap", channel=fight.channel)
    return entry


def close(transaction: Transaction, fight: Fight) -> Entry:
    table = transaction.table
    ids = fight.order.ids
    waiting = [entry.number for entry in table.log.waiting() if not entry.concerned.isdisjoint(ids)]
    enemies = [character for character in table.characters(ids) if character.npc and not character.hidden]
    defeated = [enemy.id for enemy in enemies if enemy.sheet.dead]
    return effects.happen(
        transaction, EndFight(waiting=tuple(waiting), defeated=tuple(defeated)), channel=fight.channel
    )


async def clear_defeated(transaction: Transaction, number: int) -> Entry:
    transaction.require_gm("clear away the defeated")
    ended = await transaction.table.log.entry(number)
    if ended and isinstance(ended.event, EndFight):
        defeated = transaction.table.characters(ended.event.defeated)
        still_dead = [character for character in defeated if character.sheet.dead]
        if still_dead:
            return actions.perform(transaction, Delete(), still_dead)
    raise Refused("No defeated enemies are left from that fight.")
