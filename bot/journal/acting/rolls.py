"""/roll: plain dice, which change no sheet."""

from bot.journal import effects, lookup
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import PlainRoll
from rules.core import limits
from rules.core.refusal import Refused
from rules.core.rolling import free_roll


def roll(
    transaction: Transaction,
    typed: str,
    *,
    label: str = "",
    times: int = 1,
    secret: bool = False,
    test: str = "",
    by: str = "",
) -> Entry:
    amount, typed_label = free_roll.read(typed)
    label = " ".join(f"{label} {typed_label}".split())
    if len(label) > limits.DICE_TEXT:
        raise Refused(f"A label can be at most {limits.DICE_TEXT} characters long. Shorten it.")
    if amount.dice * times > limits.DICE:
        raise Refused(f"That is too many dice. Roll at most {limits.DICE} at once, times included.")
    if test and not by:
        by = "me"
    character = lookup.actor(transaction, by)
    character_id = character.id if character else None
    hints = [free_roll.hint(typed)]
    if character and character.sheet.penalizes_every_roll and not test and character.sheet.roll_modifiers("other"):
        if free_roll.is_one_d20(amount):
            test = "other"
        else:
            hints.append("Their penalty was not applied, since this is not one d20. To apply it, give kind.")
    event = PlainRoll(amount=amount, label=label, times=times, by=character_id, test=test, secret=secret)
    hidden = (secret and transaction.gm) or bool(character and character.hidden)
    return effects.happen(transaction, event, secret=hidden, lines=list(filter(None, hints)))


async def secret(transaction: Transaction, number: int) -> list[str]:
    entry = await transaction.table.log.entry(number)
    if entry and (secrets := transaction.view.secrets(entry)):
        return secrets
    raise Refused("Only whoever rolled it, and the GM, can see that roll.")
