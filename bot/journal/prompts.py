"""Which character a prompt's button is about, if it still is."""

from bot.journal import lookup
from bot.journal.sitting import Sitting
from bot.records import Character
from rules.refusal import Refused


async def asked(sitting: Sitting, card: int, id_: int) -> Character:
    character = lookup.by_id(sitting, id_)
    if character.prompt == card:
        return character
    entry = await sitting.table.entry(card)
    why = next((prompt.closed for prompt in entry.prompts if prompt.character == id_), "") if entry else ""
    newer = f" The open one is on #{character.prompt}." if character.prompt and not character.hidden else ""
    raise Refused(f"That prompt is closed{f': {why}' if why else ''}. Nothing was rolled.{newer}")


def offered(sitting: Sitting, card: int) -> list[Character]:
    """For a button that a whole party shares: the caller's own character, or all that a GM could mean."""
    open_to = [character for character in sitting.table.characters() if character.prompt == card]
    own = [character for character in open_to if character.owner == sitting.actor.id]
    current = lookup.current(sitting)

    def preference(character: Character) -> tuple[bool, bool]:
        owed = character.sheet.owed(sitting.settings)
        return bool(owed and owed.count), character == current

    if sitting.gm and open_to and len(own) != 1:
        return open_to
    if own:
        return [max(own, key=preference)]
    raise Refused(
        "None of your characters is still in that rest: it ends at their next hit, turn or rest. "
        "Take another with /rest short."
    )
