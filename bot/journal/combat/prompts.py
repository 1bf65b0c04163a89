"""What prompts ask of the caller, and which character a prompt's button is about."""

from dataclasses import dataclass, field

from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.combat import turns
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character, Fight
from bot.view import Question
from rules.core import steps
from rules.core.actions import Action
from rules.core.refusal import Refused
from rules.core.wording import counted

_HOUR = 3600


async def asked(transaction: Transaction, card: int, id_: int) -> Character:
    """Return the character that a card's prompt is for, or refuse if that prompt has closed."""
    character = lookup.by_id(transaction, id_)
    if character.prompt == card:
        return character
    entry = await transaction.table.log.entry(card)
    prompts = entry.prompts if entry else []
    why = next((prompt.closed for prompt in prompts if prompt.character == id_), "")
    reason = f": {why}" if why else ""
    newer = f" The open one is on #{character.prompt}." if (character.prompt or 0) > 0 and not character.npc else ""
    raise Refused(f"That prompt is closed{reason}. Nothing was rolled.{newer}")


async def answer(transaction: Transaction, card: int, id_: int, action: Action) -> Entry:
    return actions.perform(transaction, action, [await asked(transaction, card, id_)])


def question(transaction: Transaction, character: Character) -> Question | None:
    """Return what a character is being asked, if the caller may know."""
    owed = steps.owed(character.sheet, transaction.settings)
    if not owed or not character.prompt or (owed.of_gm and not transaction.gm):
        return None
    return transaction.view.question(actions.prompt_for(transaction, character, owed))


def offered(transaction: Transaction, card: int) -> list[Character]:
    """Return every character that the caller could mean by a button that a whole party shares."""
    resting = [
        character
        for character in transaction.table.characters()
        if character.prompt == card and transaction.controls(character)
    ]
    if not resting:
        raise Refused(
            "None of your characters is still in that rest: it ends at their next hit, turn or rest. "
            "Take another with /rest short."
        )
    with_dice_left = []
    for character in resting:
        owed = steps.owed(character.sheet, transaction.settings)
        if owed and owed.count:
            with_dice_left.append(character)
    return with_dice_left or resting[:1]


@dataclass
class Debts:
    """What the table is waiting for from the caller."""

    lines: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    turn: int = 0  # This entry started a turn in this channel that the caller may end.
    may_join: bool = False


def debts(transaction: Transaction) -> Debts:
    table = transaction.table
    found = Debts()
    characters = [
        character
        for character in table.characters()
        if transaction.plays(character) or (transaction.gm and character.npc)
    ]
    for character in characters:
        fight = table.fight_of(character.id)
        fight = transaction.view.fight(table, fight) if fight else None
        has_turn = fight and character.id in fight.order.active and not character.sheet.dead
        if fight and has_turn and not turns.hold_on(table, fight):
            found.lines.append(_turn_line(transaction, character, fight))
            if fight.channel == transaction.fight_channel:
                found.turn = fight.turn_id
        due = question(transaction, character)
        if due and due.asking and not due.owed.of_gm:
            how = "on offer" if due.owed.optional else "due"
            # A number below 0 is that of a card which players have never seen.
            where = f", on card #{due.card}" if due.card > 0 or transaction.gm else ""
            found.lines.append(f"{due.owed.title} {how} for {character.name}{where}.")
            found.questions.append(due)
    if _may_join(transaction, characters):
        found.lines.append("There is a fight here that you have not joined. Tap Join, or use /fight join.")
        found.may_join = True
    if transaction.gm and (waiting := table.log.inbox()):
        found.lines.append(f"{counted(len(waiting), 'decision')} in /gm inbox.")
    return found


def _turn_line(transaction: Transaction, character: Character, fight: Fight) -> str:
    line = f"It is {character.name}'s turn, in round {fight.order.round}: /fight next ends it."
    seconds_left = (fight.clock.deadline or 0) - transaction.now
    if seconds_left > 0:
        hours = max(round(seconds_left / _HOUR), 1)
        line += f" It passes in about {counted(hours, 'hour')}."
    return line


def _may_join(transaction: Transaction, characters: list[Character]) -> bool:
    """Whether to offer the caller a way to join this channel's fight.

    It is offered only if none of their living characters is in a fight, or has left this one.
    """
    fight = transaction.table.fights.get(transaction.channel)
    living_ids = [character.id for character in characters if not character.npc and not character.sheet.dead]
    if not fight or not living_ids:
        return False
    return not any(transaction.table.fight_of(id_) or id_ in fight.order.left for id_ in living_ids)
