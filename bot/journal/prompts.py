"""What prompts ask of the caller, and which character a prompt's button is about."""

from dataclasses import dataclass, field

from bot.journal import actions, lookup, turns
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from bot.view import Question
from rules.actions import Action
from rules.refusal import Refused
from rules.wording import counted


async def asked(sitting: Sitting, card: int, id_: int) -> Character:
    character = lookup.by_id(sitting, id_)
    if character.prompt == card:
        return character
    entry = await sitting.table.entry(card)
    why = next((prompt.closed for prompt in entry.prompts if prompt.character == id_), "") if entry else ""
    newer = f" The open one is on #{character.prompt}." if character.prompt and not character.npc else ""
    raise Refused(f"That prompt is closed{f': {why}' if why else ''}. Nothing was rolled.{newer}")


async def answer(sitting: Sitting, card: int, id_: int, action: Action) -> Entry:
    return actions.perform(sitting, action, [await asked(sitting, card, id_)])


def question(sitting: Sitting, character: Character) -> Question | None:
    """What a character is being asked, if the caller may know."""
    owed = character.sheet.owed(sitting.settings)
    if not owed or not character.prompt or (owed.of_gm and not sitting.gm):
        return None
    return sitting.view.question(actions.prompt_for(sitting, character, owed))


def offered(sitting: Sitting, card: int) -> list[Character]:
    """For a button that a whole party shares: all whom the caller could mean."""
    open_to = [one for one in sitting.table.characters() if one.prompt == card and sitting.controls(one)]
    if not open_to:
        raise Refused(
            "None of your characters is still in that rest: it ends at their next hit, turn or rest. "
            "Take another with /rest short."
        )
    return [one for one in open_to if (owed := one.sheet.owed(sitting.settings)) and owed.count] or open_to[:1]


@dataclass
class Debts:
    """What the table is waiting for from the caller."""

    lines: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    turn: int = 0  # Theirs to end, in this channel.
    may_join: bool = False


def debts(sitting: Sitting) -> Debts:
    table, found = sitting.table, Debts()
    mine = [one for one in table.characters() if sitting.plays(one) or (sitting.gm and one.npc)]
    for character in mine:
        fight = table.fight_of(character.id)
        acts = fight and character.id in fight.order.active and not character.sheet.dead
        if fight and acts and not turns.hold_on(table, fight):
            left = (fight.clock.deadline or 0) - sitting.now
            clock = f" It passes in about {counted(max(round(left / 3600), 1), 'hour')}." if left > 0 else ""
            found.lines.append(
                f"It is {character.name}'s turn, in round {fight.order.round}: /fight next ends it.{clock}"
            )
            found.turn = fight.turn if fight.channel == sitting.channel else found.turn
        if (due := question(sitting, character)) and due.asking and not due.owed.of_gm:
            how = "on offer" if due.owed.optional else "due"
            found.lines.append(f"{due.owed.title} {how} for {character.name}, on card #{due.card}.")
            found.questions.append(due)
    here, living = table.fights.get(sitting.channel), [one for one in mine if not one.npc and not one.sheet.dead]
    if here and living and not any(table.fight_of(one.id) or one.id in here.order.left for one in living):
        found.lines.append("There is a fight here that you have not joined. Tap Join, or use /fight join.")
        found.may_join = True
    if sitting.gm and (waiting := table.inbox()):
        found.lines.append(f"{counted(len(waiting), 'decision')} in /gm inbox.")
    return found
