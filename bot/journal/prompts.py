"""What prompts ask of the caller, and which character a prompt's button is about."""

from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from rules.actions import Action
from rules.refusal import Refused
from rules.wording import counted


async def asked(sitting: Sitting, card: int, id_: int) -> Character:
    character = lookup.by_id(sitting, id_)
    if character.prompt == card:
        return character
    entry = await sitting.table.entry(card)
    why = next((prompt.closed for prompt in entry.prompts if prompt.character == id_), "") if entry else ""
    newer = f" The open one is on #{character.prompt}." if character.prompt and not character.hidden else ""
    raise Refused(f"That prompt is closed{f': {why}' if why else ''}. Nothing was rolled.{newer}")


async def answer(sitting: Sitting, card: int, id_: int, action: Action) -> Entry:
    return actions.perform(sitting, action, [await asked(sitting, card, id_)])


def offered(sitting: Sitting, card: int) -> list[Character]:
    """For a button that a whole party shares: the caller's own character, or all that a GM could mean."""
    open_to = [character for character in sitting.table.characters() if character.prompt == card]
    own = [character for character in open_to if character.owner == sitting.actor.id]
    current = lookup.current(sitting)

    def preference(character: Character) -> tuple[bool, bool]:
        owed = character.sheet.owed(sitting.settings)
        return bool(owed and owed.count), character == current

    if sitting.gm and open_to:
        return [character for character in open_to if preference(character)[0]] or open_to[:1]
    if own:
        return [max(own, key=preference)]
    raise Refused(
        "None of your characters is still in that rest: it ends at their next hit, turn or rest. "
        "Take another with /rest short."
    )


def debts(sitting: Sitting) -> list[str]:
    """What the table is waiting for from the caller."""
    table, found = sitting.table, []
    for character in table.characters():
        if character.owner != sitting.actor.id and not (sitting.gm and character.hidden):
            continue
        fight = table.fight_of(character.id)
        if fight and fight.order.acting == character.id:
            left = (fight.clock.deadline or 0) - sitting.now
            clock = f" It passes in about {counted(max(round(left / 3600), 1), 'hour')}." if left > 0 else ""
            found.append(f"It is {character.name}'s turn, in round {fight.order.round}: /fight next ends it.{clock}")
        owed = character.sheet.owed(sitting.settings)
        if owed and not owed.of_gm and owed.count > len(actions.answers_waiting(sitting, owed.kind, character.id)):
            how = "on offer" if owed.optional else "due"
            found.append(f"{owed.title} {how} for {character.name}, on card #{character.prompt}.")
    if sitting.gm and (waiting := table.inbox()):
        found.append(f"{counted(len(waiting), 'decision')} in /gm inbox.")
    return found
