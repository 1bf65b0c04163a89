"""How every transaction ends: waiting entries, prompts, clocks and boards catch up with what it changed."""

from bot.journal import actions, deadlines, rulings
from bot.journal.sitting import Sitting
from bot.records import Character, Prompt


async def settle(sitting: Sitting) -> None:
    if sitting.settled:
        return
    sitting.settled = True
    table = sitting.table
    new_rules = sitting.settings != sitting.old_settings
    if not (table.revised or table.old_characters or table.old_fights or new_rules):
        table.due = deadlines.next_due(sitting) if table.due else None
        return
    settle_waiting(sitting)
    concerned = set(table.names if new_rules else ()) | set(table.old_characters)
    concerned.update(id_ for entry in table.revised.values() if entry.request for id_ in entry.request.targets)
    for id_ in concerned:
        await _settle_prompts(sitting, id_)
    deadlines.settle(sitting)
    await _settle_fights(sitting)
    if sitting.acted and sitting.gm and table.server.last_gm != sitting.actor.id:
        table.server = table.server.but(last_gm=sitting.actor.id)
    table.due = deadlines.next_due(sitting)


def settle_waiting(sitting: Sitting) -> None:
    table = sitting.table
    everything = bool(table.old_fights) or sitting.settings != sitting.old_settings
    for entry in table.waiting():
        assert entry.request
        touched = not table.old_characters.keys().isdisjoint({*entry.request.targets, entry.request.helper})
        if not (everything or touched or entry.queued) or not rulings.refresh(sitting, entry):
            continue
        if entry.queued and not actions.behind_another(sitting, entry):
            entry.queued = False
            table.revise(entry)
            if not actions.needs_ruling(sitting, entry):
                actions.approve(sitting, entry)
                return settle_waiting(sitting)
    return None


async def _settle_prompts(sitting: Sitting, id_: int) -> None:
    table = sitting.table
    character = table.character(id_)
    cards = {version.prompt for version in (table.old_characters.get(id_), character) if version and version.prompt}
    for number in cards:
        holder = await table.entry(number)
        for card in [holder, *[await table.entry(echo) for echo in holder.echoes]] if holder else ():
            assert card
            shown = card.shown_prompts
            card.prompts = [_current(sitting, p, character) if p.character == id_ else p for p in card.prompts]
            table.keep(card)
            if card.shown_prompts != shown:
                table.revise(card)


def _current(sitting: Sitting, prompt: Prompt, character: Character | None) -> Prompt:
    owed = character.sheet.owed(sitting.settings) if character and character.prompt == prompt.card else None
    if not character or not owed:
        closed = prompt.closed or sitting.causes.get(prompt.character, "it is no longer owed")
        # The next hit is no part of the rest that offered a Hit Die, so that card keeps the sheet as it was.
        return prompt.but(
            closed=closed, sheet=character.sheet if character and not prompt.owed.optional else prompt.sheet
        )
    rolled = len(actions.answers_waiting(sitting, owed.kind, character.id))
    return prompt.but(sheet=character.sheet, owed=owed, rolled=rolled, closed="")


async def _settle_fights(sitting: Sitting) -> None:
    table = sitting.table
    boards = {
        fight.board for fight in table.fights.values() if not table.old_characters.keys().isdisjoint(fight.order.ids)
    }
    for channel, old in table.old_fights.items():
        fight = table.fights.get(channel)
        if not (old and fight) or (old.order, old.clock.deadline, old.clock.paused) != (
            fight.order,
            fight.clock.deadline,
            fight.clock.paused,
        ):
            boards.update(version.board for version in (old, fight) if version)
        card = await table.entry(fight.turn) if fight and fight.order.turn else None
        if fight and card and card.turn and card.turn.deadline != fight.clock.deadline:
            card.turn = card.turn.but(deadline=fight.clock.deadline)
            table.revise(card)
    for number in boards:
        if board := await table.entry(number):
            table.revise(board)
