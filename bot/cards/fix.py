"""The preview of a fix."""

from bot import view
from bot.cards import text
from bot.cards.card import Button, Card, Embed, button_id
from bot.cards.state import brief
from bot.journal.acting.fixes import Preview
from bot.records.entry import Effect, Result
from bot.records.table import Character

FACT_LENGTH = 150
STATE_LENGTH = 400
ENTRY_LIST_LENGTH = 300
CHANGES_LENGTH = 2800
NOTES_LENGTH = 1200


def card(preview: Preview) -> Card:
    result = preview.trial.result
    lines = []
    for effect in preview.trial.subjects:
        lines += _changes(effect)
    changes = text.fit(lines, CHANGES_LENGTH) or "No sheet would change."
    notes = text.fit(_notes(result), NOTES_LENGTH)
    body = f"{changes}\n{notes}".strip()
    embed = Embed(text.title(f"Preview · {result.title}"), body, footer="Nothing changes until you press Apply.")
    buttons = [Button(button_id("fix", preview.proposal), "Apply", "danger"), Button("cancel", "Cancel")]
    warning = ""
    if preview.stale:
        warning = "Play has moved on since that preview, so nothing was changed. Here it is afresh."
    return Card([embed], [buttons], content=warning, private=True, in_place=preview.stale)


def _changes(effect: Effect) -> list[str]:
    name = text.bold(effect.character.name)
    if not effect.after:
        return [f"{name} is gone"]
    new_state = _state(effect.after)
    if not effect.before:
        return [f"{name} is back: {text.escaped_within(new_state, STATE_LENGTH)}"]
    old_state = _state(effect.before)
    change = f"{old_state} → {new_state}" if old_state != new_state else old_state
    lines = [f"{name} {text.escaped_within(change, STATE_LENGTH)}"]
    old_facts = _fact_lines(effect.before)
    for fact in _fact_lines(effect.after):
        if fact not in old_facts:
            lines.append(text.under(f"would have {text.escaped_within(fact, FACT_LENGTH)}"))
    return lines


def _state(character: Character) -> str:
    figure = view.GM.figure(character)
    return " · ".join([brief(figure), *figure.status.marks])


def _fact_lines(character: Character) -> list[str]:
    lines = []
    for fact in view.GM.facts(character).values():
        lines += fact.splitlines()
    return lines


def _notes(result: Result) -> list[str]:
    notes = [text.plain(line) for line in (*result.lines, *result.secrets)]
    # The first version is of the entry that is being fixed.
    later_versions = result.versions[1:]
    if later_versions:
        numbers = ", ".join(f"#{version.number}" for version in later_versions)
        notes.append(f"Worked out again: {text.clip(numbers, ENTRY_LIST_LENGTH)}")
    return notes
