"""Which entry /undo means, and whether it can be taken back."""

from collections import Counter

from bot import view
from bot.journal import effects, rulings, settle, turns
from bot.journal.sitting import Sitting
from bot.play import undoing
from bot.records import Entry, Fight, FightChange
from bot.records.events import Advance, Join, Undo
from bot.store import history, library
from bot.world import World
from rules import limits, names
from rules.refusal import Refused


class Fixable(Refused):
    """Later actions are in the way of an undo, but not of a fix."""

    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


async def undo(sitting: Sitting, number: int | None) -> Entry:
    table = sitting.table
    entry = await _chosen(sitting, number)
    family = await _family(sitting, entry)
    for member in family:
        _require_right(sitting, member)
    applied = [member for member in family if not member.pending]
    world = table.fork()
    for member in applied:
        await _require_last(sitting, world, member, family)
        undoing.step_back(world, member)
    _require_coherence(sitting, world, entry)
    title = f"{'Withdrawn' if entry.pending else 'Undone'}: #{entry.number} {view.of(entry).account(entry).summary}"
    waiting = [other for other in table.waiting() if other.number not in {member.number for member in family}]
    event = Undo(number=entry.number)
    record = await effects.happen_apart(
        sitting, event, past=applied, title=title, private=entry.private, secret=entry.number < 0
    )
    for member in family:
        await _take_back(sitting, member, record)
    await table.run(settle.settle_waiting, sitting)
    if not sitting.gm and (lost := next((other for other in waiting if other.state == "void" and other.rolled), None)):
        raise Refused(f"That would cancel the roll waiting as #{lost.number}, so only a GM can undo it.")
    for change in record.result.fights:
        moved = change.after and (not change.before or change.before.turn != change.after.turn)
        if change.after and moved and change.channel == sitting.channel:
            await turns.repeat(sitting, change.after, record)
    return record


async def _chosen(sitting: Sitting, number: int | None) -> Entry:
    table = sitting.table
    if number is None:
        entry = await history.last_undoable(table, sitting.channel, None if sitting.gm else sitting.actor.id)
        if not entry:
            whose = "There is nothing" if sitting.gm else "You have nothing"
            raise Refused(f"{whose} to undo in this channel. /log shows entry numbers, for /undo entry.")
    else:
        entry = await table.entry(number)
        if not entry or not sitting.view.reads(entry):
            raise Refused(f"There is no entry #{number} for you to undo. The number is at the foot of each card.")
    # A turn that began because whoever was acting left cannot be taken back without them. Nor can a passed one's save.
    while entry.parent and (parent := await table.entry(entry.parent)):
        passed = not number and parent.moment < entry.moment == entry.made
        if not (passed or isinstance(entry.event, Advance)):
            break
        entry = parent
    if not sitting.view.reads(entry):
        sitting.require_gm("undo someone else's action")
    if entry.final:
        raise Refused(f"#{entry.number} cannot be undone. {_instead(entry)}")
    if not entry.stands:
        raise Refused(f"#{entry.number} is already {entry.state}, so there is nothing to undo.")
    return entry


def _instead(entry: Entry) -> str:
    if not entry.effects:
        return "It changed no sheet."
    return "A character in it has been moved or removed for good."


async def _family(sitting: Sitting, entry: Entry) -> list[Entry]:
    """With all that it caused, newest first."""
    family = [entry]
    for number in entry.caused:
        if (child := await sitting.table.entry(number)) and child.stands:
            family += await _family(sitting, child)
    return sorted(family, key=lambda member: -member.moment)


def _require_right(sitting: Sitting, entry: Entry) -> None:
    if entry.actor.id != sitting.actor.id or entry.automatic or entry.actor.gm:
        sitting.require_gm("undo someone else's action")
    if entry.ruling.confirmed_by:
        sitting.require_gm("undo what a GM confirmed")
    if entry.ruling.voided_a_roll:
        sitting.require_gm("undo what cancelled a waiting roll, since that would be a free reroll")
    if entry.rolled:
        sitting.require_gm("take back a roll of the bot's dice, since that would be a free reroll")


async def _take_back(sitting: Sitting, entry: Entry, record: Entry) -> None:
    """All that is not a sheet or a fight."""
    table, lines = sitting.table, record.result.lines
    rulings.close(sitting, entry, "withdrawn" if entry.pending else "undone")
    if entry.settings and entry.settings[1] == sitting.settings:
        sitting.update(settings=entry.settings[0])
    elif entry.settings:
        lines.append("The settings were changed since, and stay as they are.")
    for change in entry.library:
        if await library.encounter(table, change.name) != change.after:
            raise Refused(f"#{entry.number} cannot be undone: the encounter {change.name} has changed since.")
        if not change.after and len(await library.sizes(table)) >= limits.ENCOUNTERS:
            raise Refused(f"#{entry.number} cannot be undone: a campaign holds at most {limits.ENCOUNTERS} encounters.")
        table.put_encounter(change.name, change.before)
    entry.result.versions = effects.swap(sitting, entry.result.versions)
    lines += [f"#{roll.number} is waiting again." for roll in await rulings.revive(sitting, entry.ruling.voided)]
    effects.swap_sheets(sitting, entry.result.rolled_on)


async def _require_last(sitting: Sitting, world: World, entry: Entry, family: list[Entry]) -> None:
    table = sitting.table
    for effect in undoing.to_restore(world, entry):
        character, now = effect.character, world.character(effect.character.id)
        name = character.name if sitting.view.knows(character) else "things"
        if effect.after and (not now or now.stamp != entry.number):
            raise await _blocked(sitting, entry, name, character.id, now.stamp if now else 0)
        if effect.before and now and effect.before.sheet.state != now.sheet.state and world.fight_of(now.id):
            # A turn that began since would have begun differently: with a death save, say.
            turn = await history.last_to_concern(table, now.id, entry.moment, "turn")
            if turn and all(turn is not member for member in family):
                raise await _blocked(sitting, entry, f"{name}'s turn", now.id, turn.number)
    for change in entry.result.fights:
        fight = world.fights.get(change.channel)
        if not await _free(sitting, fight, entry, change):
            raise await _blocked(sitting, entry, "that fight", -change.channel, fight.stamp if fight else 0)
        elsewhere = change.channel != sitting.channel or table.home != table.id
        if change.before and not fight and elsewhere and table.numbering.server.last_campaign:
            raise Refused(f"#{entry.number} can be undone only in its own channel, while that is this campaign's.")
    # A fix can rewrite an entry without stamping any sheet that the entry changes.
    async for told in history.opened(table, [entry.number, *(version.number for version in entry.result.versions)]):
        if told.ruling.fixed_by not in (0, entry.number):
            raise await _blocked(sitting, entry, "its result", 0, told.ruling.fixed_by)


async def _free(sitting: Sitting, fight: Fight | None, entry: Entry, change: FightChange) -> bool:
    if fight and (fight.stamp == entry.number or undoing.unjoined(fight, entry, change)):
        return True
    # Later changes that cancel out still go first, or they could never be undone.
    last = await sitting.table.entry(fight.stamp) if fight else None
    return undoing.as_left(fight, change) and not (last and last.stands and last.moment > entry.moment)


async def _blocked(sitting: Sitting, entry: Entry, what: str, subject: int, stamp: int) -> Refused:
    table = sitting.table
    later = await table.entry(stamp)
    if not later or later is entry or later.state != "applied":
        later = await history.last_to_concern(table, subject, entry.moment)
    start = f"#{entry.number} cannot be undone, because"
    leave = " To take someone out of the fight, a GM uses /fight remove." if isinstance(entry.event, Join) else ""
    if not later or later.final:
        return Refused(f"{start} a later change to {what} is for good.{leave}")
    if not sitting.view.reads(later):
        return Refused(f"{start} the GM has changed things since. Ask the GM.")
    advice = f"{start} #{later.number} changed {what} after it. Undo #{later.number} first"
    if not entry.request or entry.result.fights:
        return Refused(f"{advice}.{leave}")
    if not sitting.gm:
        return Refused(f"{advice}, or ask the GM to use /fix or /gm set.")
    return Fixable(f"{advice}, or keep the later actions with /fix entry:{entry.number} or /gm set.", entry.number)


def _require_coherence(sitting: Sitting, world: World, entry: Entry) -> None:
    """Undoing out of order must not leave what no command could have made."""

    def refuse(id_: int, cause: str) -> Refused:
        known = sitting.view.characters(world, [id_]) or sitting.view.characters(sitting.table, [id_])
        cause = cause.replace("{}", known[0].name) if known else "the GM has changed things since"
        return Refused(f"#{entry.number} cannot be undone: {cause}.")

    fighting = Counter(id_ for fight in world.fights.values() for id_ in fight.order.ids)
    for id_, places in fighting.items():
        if id_ not in world.names and (id_ in sitting.table.names or not sitting.table.fight_of(id_)):
            raise refuse(id_, "{} would be in a fight without a sheet. Use /character delete or /fight remove")
        if places > 1:
            raise refuse(id_, "{} has joined another fight since. Use /fight remove first")
    keys = Counter(map(names.key, world.names.values()))
    for id_, name in world.names.items():
        if keys[names.key(name)] > 1 and sitting.table.names.get(id_) != name:
            raise refuse(id_, "another character is now named {}. Rename that one first")
    if len(world.names) > limits.CHARACTERS:
        raise Refused(f"#{entry.number} cannot be undone: a campaign holds at most {limits.CHARACTERS} characters.")
