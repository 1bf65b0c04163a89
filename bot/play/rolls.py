"""A plain /roll, which changes no sheet."""

from bot.play.draft import Draft
from bot.records.events import PlainRoll
from bot.records.table import Character
from rules.core.rolling import d20, free_roll
from rules.core.wording import plus


def roll(draft: Draft, event: PlainRoll) -> None:
    assert event.amount
    character = draft.world.character(event.by or 0)
    modifiers = []
    if character and event.test:
        modifiers = draft.as_rolled(character).roll_modifiers(event.test)
    modifiers = d20.rolled(modifiers, draft.dice, "roll")
    penalty = sum(modifier.bonus for modifier in modifiers)
    amount = free_roll.with_edge(event.amount, d20.net_edge(modifiers))

    totals = []
    working = []
    for number in range(event.times):
        purpose = f"roll {number}" if number else "roll"
        rolled = amount.roll(draft.dice, purpose, floor=False)
        total = str(rolled.total + penalty).replace("-", "−")
        totals.append(total)
        if penalty:
            working.append(f"{rolled.text}{plus(penalty)} = {total}")
        else:
            working.append(rolled.text)
    if event.test:
        working.append(_penalties(modifiers))

    outcome = f"🎲 {', '.join(totals)} {event.amount.type or ''}".strip()
    heading = "🎲 A secret roll" if event.secret else outcome
    result = draft.result
    result.title = _title(heading, character, event.label)
    if event.secret:
        result.secrets = [outcome, *working]
    elif event.test and character and character.npc:
        # The penalties would give away the state of one of the GM's characters.
        result.secrets = working
    else:
        result.lines = working


def _penalties(modifiers: list[d20.Modifier]) -> str:
    causes = []
    for modifier in modifiers:
        if modifier.edge == d20.DISADVANTAGE:
            causes.append(f"{modifier} (disadvantage)")
        else:
            causes.append(str(modifier))
    return f"Penalties: {', '.join(causes) or 'none'}."


def _title(heading: str, character: Character | None, label: str) -> str:
    if character and label:
        return f"{heading} · {character.name}: {label}"
    if character:
        return f"{heading} · {character.name}"
    if label:
        return f"{heading} · {label}"
    return heading
