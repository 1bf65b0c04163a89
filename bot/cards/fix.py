"""The preview of a fix."""

from bot import view
from bot.cards import text
from bot.cards.card import Button, Card, Embed, button_id
from bot.cards.state import brief
from bot.journal.fixes import Preview
from bot.records import Character


def _state(character: Character) -> str:
    figure = view.GM.figure(character)
    return " · ".join([brief(figure), *figure.status.marks])


def _other_changes(old: Character, new: Character) -> list[str]:
    before, after = ([line for fact in view.GM.facts(one).values() for line in fact.splitlines()] for one in (old, new))
    return [text.under(f"would have {text.escaped_within(line, 150)}") for line in after if line not in before]


def card(preview: Preview) -> Card:
    result, lines = preview.trial.result, []
    for effect in preview.trial.subjects:
        assert effect.after
        if not effect.before:
            lines.append(f"{text.bold(effect.after.name)} is back: {text.escaped_within(_state(effect.after), 400)}")
            continue
        now, then = _state(effect.before), _state(effect.after)
        change = f"{now} → {then}" if now != then else now
        lines.append(f"{text.bold(effect.character.name)} {text.escaped_within(change, 400)}")
        lines += _other_changes(effect.before, effect.after)
    notes = [text.plain(line) for line in (*result.lines, *result.secrets)]
    if later := [f"#{version.number}" for version in result.versions[1:]]:
        notes.append(f"Worked out again: {text.clip(', '.join(later), 300)}")
    body = f"{text.fit(lines, 2800) or 'No sheet would change.'}\n{text.fit(notes, 1200)}".strip()
    stale = "Play has moved on since that preview, so nothing was changed. Here it is afresh." if preview.stale else ""
    embed = Embed(text.title(f"Preview · {result.title}"), body, footer="Nothing changes until you press Apply.")
    buttons = [Button(button_id("fix", preview.proposal), "Apply", "danger"), Button("cancel", "Cancel")]
    return Card([embed], [buttons], stale, private=True, in_place=preview.stale)
