"""The /fight commands."""

from dataclasses import replace

from bot.journal import actions, effects, order
from bot.journal.sitting import Sitting
from bot.records import Character, Effect, Entry, Fight, Person
from rules.actions import Delete, LeaveFight, Rest
from rules.refusal import Refused
from rules.report import Report
from rules.wording import counted


def start(sitting: Sitting) -> Entry:
    sitting.require_gm("start a fight")
    if sitting.channel in sitting.table.fights:
        raise Refused("There is already a fight in this channel. See it with /fight show, or use /fight end.")
    entry = sitting.new_entry("fight_start", title="A fight starts")
    fight = Fight(channel=sitting.channel, gm=sitting.actor.id, board=entry.number)
    effects.write_fight(sitting, entry, sitting.channel, fight)
    return entry


async def board(sitting: Sitting) -> Entry:
    entry = await sitting.table.entry(sitting.require_fight().board)
    assert entry
    return entry


def join(sitting: Sitting, targets: list[Character], initiative: int | None) -> Entry:
    fight = sitting.require_fight()
    entry = sitting.new_entry("join")
    joined = fight.order
    for target in targets:
        sitting.require_owner(target, "bring them into a fight")
        if obstacle := _obstacle(sitting, fight, target, changing=initiative is not None or len(targets) == 1):
            entry.lines.append(obstacle)
            continue
        report = Report()
        total = initiative
        if total is None:
            roll = target.sheet.roll_initiative(sitting.dice(entry).of(target.id))
            total = roll.total
            report.confide(roll.text)
        report.head(f"{'moves to' if target.id in joined.ids else 'joins at'} initiative {total}")
        entry.effects.append(Effect(before=target, after=target, report=report))
        joined = joined.joining(target.id, total, target.sheet.initiative_bonus)
    if not entry.effects:
        raise Refused("\n".join(entry.lines))
    if len(entry.effects) > 1:
        entry.title = f"Initiative for {actions.group([effect.character for effect in entry.effects])}"
    effects.write_fight(sitting, entry, fight.channel, fight.but(order=joined))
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
    for entry in sitting.table.waiting():
        assert entry.request
        action = entry.request.action
        if entry.rolled and target.id in entry.request.targets and (action.answers or isinstance(action, Rest)):
            return entry
    return None


def next_turn(sitting: Sitting, turn: int | None = None) -> Entry:
    """`turn` is the turn that a button was made for, so that two presses end it once."""
    fight = sitting.require_fight()
    acting = order.acting(sitting, fight)
    if turn is not None and turn != (fight.turn or fight.board):
        now = f" It is {acting.name}'s turn now." if acting else ""
        raise Refused(f"That turn is already over.{now} Use the newest turn card, or /fight next.")
    if not acting:
        sitting.require_gm("begin the round")
        return order.start_next(sitting, fight)
    sitting.require_owner(acting, "end their turn")
    return end_turn(sitting, fight, acting)


def end_turn(sitting: Sitting, fight: Fight, acting: Character) -> Entry:
    table = sitting.table
    roller = (
        sitting if sitting.caller else replace(sitting, actor=Person(id=acting.owner, name=""), channel=fight.channel)
    )
    paid: list[Entry] = []
    while (action := acting.sheet.overdue()) and (owed := acting.sheet.owed(sitting.settings)):
        if len(actions.answers_waiting(sitting, owed.kind, acting.id)) >= owed.count:
            break
        paid.append(actions.perform(roller, action, [acting]))
        (acting,) = table.characters([acting.id])
    if paid and all(character.sheet.dead for character in table.characters(fight.order.ids)):
        return paid[-1]
    entry = order.start_next(sitting, fight)
    for save in paid:
        save.parent = entry.number
        waits = ", if the GM confirms it" if save.waiting else ""
        entry.caused.append(save.number)
        entry.lines.append(f"Still due, so rolled as #{save.number}: {save.summary(gm=False)}{waits}.")
    return entry


def remove(sitting: Sitting, targets: list[Character]) -> Entry:
    sitting.require_gm("remove someone from a fight")
    entry = sitting.new_entry("remove")
    leaving = [target for target in targets if sitting.table.fight_of(target.id)]
    entry.lines = [f"{target.name} is not in a fight." for target in targets if target not in leaving]
    if not leaving:
        raise Refused("\n".join(entry.lines))
    for target in leaving:
        effects.write_one(sitting, entry, _leaving(sitting, entry, target))
    if len(leaving) > 1:
        entry.title = f"{actions.group(leaving)} leave the fight"
    order.drop(sitting, entry, [target.id for target in leaving])
    return entry


def _leaving(sitting: Sitting, entry: Entry, character: Character) -> Effect:
    sheet, report = character.sheet.apply(LeaveFight(), sitting.scene(entry, character.id))
    report.head("leaves the fight")
    return Effect(before=character, after=character.but(sheet=sheet), report=report)


def end(sitting: Sitting) -> Entry:
    sitting.require_gm("end a fight")
    fight = sitting.require_fight()
    entry = close(sitting, fight)
    if any(not effect.character.hidden for effect in entry.effects):
        sitting.notice("recap", "Recap")
    return entry


def close(sitting: Sitting, fight: Fight) -> Entry:
    rounds = f" after {counted(fight.order.round, 'round')}" if fight.order.round else ""
    entry = sitting.new_entry("fight_end", channel=fight.channel, title=f"The fight ends{rounds}")
    for character in sitting.table.characters(fight.order.ids):
        effects.write_one(sitting, entry, _leaving(sitting, entry, character).but(aside=True))
        if danger := character.sheet.status(veiled=character.hidden).danger:
            entry.lines.append(f"⚠️ {character.name} is still {danger}.")
    entry.lines += actions.overtaken(sitting, list(fight.order.ids))
    effects.write_fight(sitting, entry, fight.channel, None)
    return entry


async def clear_defeated(sitting: Sitting, number: int) -> Entry:
    sitting.require_gm("clear away the defeated")
    ended = await sitting.table.entry(number)
    fought = sitting.table.characters([effect.character.id for effect in ended.effects] if ended else [])
    if defeated := [character for character in fought if character.hidden and character.sheet.dead]:
        return actions.perform(sitting, Delete(), defeated)
    raise Refused("No defeated enemies are left from that fight.")
