"""What prompts ask of the caller, and which character a prompt's button is about."""

from dataclasses import dataclass, field

from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.combat import turns
from bot.journal.sitting import Sitting
from bot.records import Character, Entry, Fight
from bot.view import Question
from rules.core.actions import Action
from rules.core.refusal import Refused
from rules.core.wording import counted

_HOUR = 3600


async def asked(sitting: Sitting, card: int, id_: int) -> Character:
    """Return the character that a card's prompt is for, or refuse if that prompt has closed."""
    character = lookup.by_id(sitting, id_)
    if character.prompt == card:
        return character
    entry = await sitting.table.entry(card)
    prompts = entry.prompts if entry else []
    why = next((prompt.closed for prompt in prompts if prompt.character == id_), "")
    reason = f": {why}" if why else ""
    newer = f" The open one is on #{character.prompt}." if (character.prompt or 0) > 0 and not character.npc else ""
    raise Refused(f"That prompt is closed{reason}. Nothing was rolled.{newer}")


async def answer(sitting: Sitting, card: int, id_: int, action: Action) -> Entry:
    return actions.perform(sitting, action, [await asked(sitting, card, id_)])


def question(sitting: Sitting, character: Character) -> Question | None:
    """Return what a character is being asked, if the caller may know."""
    owed = character.sheet.owed(sitting.settings)
    if not owed or not character.prompt or (owed.of_gm and not sitting.gm):
        return None
    return sitting.view.question(actions.prompt_for(sitting, character, owed))


def offered(sitting: Sitting, card: int) -> list[Character]:
    """Return every character that the caller could mean by a button that a whole party shares."""
    resting = [
        character
        for character in sitting.table.characters()
        if character.prompt == card and sitting.controls(character)
    ]
    if not resting:
        raise Refused(
            "None of your characters is still in that rest: it ends at their next hit, turn or rest. "
            "Take another with /rest short."
        )
    with_dice_left = []
    for character in resting:
        owed = character.sheet.owed(sitting.settings)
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


def debts(sitting: Sitting) -> Debts:
    table = sitting.table
    found = Debts()
    characters = [
        character for character in table.characters() if sitting.plays(character) or (sitting.gm and character.npc)
    ]
    for character in characters:
        fight = table.fight_of(character.id)
        fight = sitting.view.fight(table, fight) if fight else None
        has_turn = fight and character.id in fight.order.active and not character.sheet.dead
        if fight and has_turn and not turns.hold_on(table, fight):
            found.lines.append(_turn_line(sitting, character, fight))
            if fight.channel == sitting.fight_channel:
                found.turn = fight.turn_id
        due = question(sitting, character)
        if due and due.asking and not due.owed.of_gm:
            how = "on offer" if due.owed.optional else "due"
            # A number below 0 is that of a card which players have never seen.
            where = f", on card #{due.card}" if due.card > 0 or sitting.gm else ""
            found.lines.append(f"{due.owed.title} {how} for {character.name}{where}.")
            found.questions.append(due)
    if _may_join(sitting, characters):
        found.lines.append("There is a fight here that you have not joined. Tap Join, or use /fight join.")
        found.may_join = True
    if sitting.gm and (waiting := table.inbox()):
        found.lines.append(f"{counted(len(waiting), 'decision')} in /gm inbox.")
    return found


def _turn_line(sitting: Sitting, character: Character, fight: Fight) -> str:
    line = f"It is {character.name}'s turn, in round {fight.order.round}: /fight next ends it."
    seconds_left = (fight.clock.deadline or 0) - sitting.now
    if seconds_left > 0:
        hours = max(round(seconds_left / _HOUR), 1)
        line += f" It passes in about {counted(hours, 'hour')}."
    return line


def _may_join(sitting: Sitting, characters: list[Character]) -> bool:
    """Joining is offered only if none of the caller's living characters is in a fight, or has left this one."""
    fight = sitting.table.fights.get(sitting.channel)
    living_ids = [character.id for character in characters if not character.npc and not character.sheet.dead]
    if not fight or not living_ids:
        return False
    return not any(sitting.table.fight_of(id_) or id_ in fight.order.left for id_ in living_ids)
