from collections import Counter

from bot.journal import deadlines, order, rulings, settle
from bot.journal.sitting import Sitting
from bot.records import Character, Clock, Effect, Entry
from bot.store import history
from rules import limits, names
from rules.refusal import Refused
from rules.report import Report


async def undo(sitting: Sitting, number: int | None) -> Entry:
    table = sitting.table
    entry = await _chosen(sitting, number)
    caused = [child for n in entry.caused if (child := await table.entry(n)) and child.state in ("applied", "waiting")]
    family = sorted([entry, *caused], key=lambda member: -member.moment)
    for member in family:
        _require_right(sitting, member)
    verb = "Withdrawn" if entry.waiting else "Undone"
    title = f"{verb}: #{entry.number} {entry.summary(gm=entry.private)}"
    record = sitting.new_entry("undo", title=title, private=entry.private, final=True)
    waiting = [other for other in table.waiting() if other not in family]
    for member in family:
        if not member.waiting:
            await _restore(sitting, member, record)
        rulings.close(sitting, member, "withdrawn" if member.waiting else "undone")
    _require_coherence(sitting, entry)
    settle.settle_waiting(sitting)
    if not sitting.gm and (lost := next((other for other in waiting if other.state == "void" and other.rolled), None)):
        raise Refused(f"That would cancel the roll waiting as #{lost.number}, so only a GM can undo it.")
    for id_, old in table.old_characters.items():
        now = table.character(id_)
        if old or now:
            headline = "is back" if not old else "is restored" if now else "is removed"
            record.effects.append(Effect(before=old, after=now, report=Report(headline=headline, veiled=headline)))
            sitting.causes[id_] = f"#{entry.number} was undone"
    old_fight, fight = table.old_fights.get(sitting.channel), table.fights.get(sitting.channel)
    if sitting.channel in table.old_fights and fight and (not old_fight or old_fight.turn != fight.turn):
        await deadlines.repeat_turn(sitting, fight, record)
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
        if not entry or (entry.private and not sitting.gm):
            raise Refused(f"There is no entry #{number} for you to undo. The number is at the foot of each card.")
    if entry.kind == "turn" and entry.parent:
        # It began because whoever was acting left, and cannot be taken back without them.
        entry = await table.entry(entry.parent) or entry
    if entry.final:
        raise Refused(f"#{entry.number} cannot be undone. The GM can correct a sheet with /gm set.")
    if entry.state not in ("applied", "waiting"):
        raise Refused(f"#{entry.number} is already {entry.state}, so there is nothing to undo.")
    return entry


def _require_right(sitting: Sitting, entry: Entry) -> None:
    if entry.actor.id != sitting.actor.id or entry.automatic or entry.actor.gm:
        sitting.require_gm("undo someone else's action")
    if entry.confirmed_by:
        sitting.require_gm("undo what a GM confirmed")
    if entry.voided_a_roll:
        sitting.require_gm("undo what cancelled a waiting roll, since that would be a free reroll")
    if entry.rolled:
        sitting.require_gm("take back a roll of the bot's dice, since that would be a free reroll")


async def _restore(sitting: Sitting, entry: Entry, record: Entry) -> None:
    table = sitting.table
    for effect in entry.effects:
        if effect.before == effect.after:
            continue
        character = effect.character
        now = table.character(character.id)
        if effect.after:
            await _require_last(sitting, entry, character.name, character.id, now.stamp if now else None)
        if (
            effect.before
            and effect.after
            and effect.before.sheet.state != effect.after.sheet.state
            and table.fight_of(character.id)
        ):
            # A turn that began since would have begun differently: with a death save, say.
            turn = await history.last_to_concern(table, character.id, "turn")
            if turn and turn.moment > entry.moment and turn.state == "applied":
                await _require_last(sitting, entry, f"{character.name}'s turn", character.id, turn.number)
        table.put(character.id, effect.before)
    for change in reversed(entry.fights):
        now_fight = table.fights.get(change.channel)
        await _require_last(sitting, entry, "that fight", -change.channel, now_fight.stamp if now_fight else None)
        restored = change.before
        if restored:
            # The clock is about real time, which is not undone.
            restored = restored.but(clock=now_fight.clock if now_fight else Clock(paused=restored.clock.paused))
            if not now_fight or (now_fight.turn, now_fight.order.acting) != (restored.turn, restored.order.acting):
                restored = order.fresh_clock(sitting, restored)
        table.put_fight(change.channel, restored)
    if entry.settings and entry.settings[1] == sitting.settings:
        table.server = table.server.but(settings=entry.settings[0])
    elif entry.settings:
        record.lines.append("The settings were changed since, and stay as they are.")


async def _require_last(sitting: Sitting, entry: Entry, what: str, subject: int, stamp: int | None) -> None:
    if stamp is None:
        remover = await history.last_to_concern(sitting.table, subject)
        stamp = remover.number if remover else 0
    if stamp != entry.number:
        raise Refused(
            f"#{entry.number} cannot be undone, because #{stamp} changed {what} after it. "
            f"Undo #{stamp} first, or have the GM correct things with /gm set."
        )


def _require_coherence(sitting: Sitting, entry: Entry) -> None:
    """Undoing out of order must not leave what no command could have made."""
    table = sitting.table

    def refuse(cause: str) -> Refused:
        return Refused(f"#{entry.number} cannot be undone: {cause}.")

    def name(id_: int) -> str:
        character: Character | None = table.character(id_) or table.old_characters.get(id_)
        return character.name if character else "a deleted character"

    for id_, places in Counter(id_ for fight in table.fights.values() for id_ in fight.order.ids).items():
        if id_ not in table.names:
            raise refuse(f"{name(id_)} would be in a fight without a sheet. Use /character delete or /fight remove")
        if places > 1:
            raise refuse(f"{name(id_)} has joined another fight since. Use /fight remove first")
    keys = Counter(map(names.key, table.names.values()))
    for character in table.characters(list(table.old_characters)):
        if keys[names.key(character.name)] > 1:
            raise refuse(f"another character is now named {character.name}. Rename that one first")
    if len(table.names) > limits.CHARACTERS:
        raise refuse(f"a server holds at most {limits.CHARACTERS} characters. Delete some first")
