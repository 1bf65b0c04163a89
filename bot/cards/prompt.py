"""What a sheet is owed, with the buttons that answer it."""

from bot.cards import text
from bot.cards.card import SPENT, Button, Card, Embed, Menu, Row, button_id
from bot.cards.state import seen, state_lines
from bot.cards.text import plain
from bot.records import Prompt
from rules.wording import counted


def embed(prompt: Prompt, *, gm: bool) -> Embed:
    owed = prompt.owed
    heading = f"{owed.title} for {prompt.sheet.name}"
    if prompt.closed:
        return Embed(text.title(heading), plain(f"Closed: {prompt.closed}."), SPENT)
    lines = [plain(line) for line in owed.lines]
    if prompt.rolled:
        lines.append(f"⏳ {counted(prompt.rolled, 'roll')} waiting for the GM.")
    if owed.count - prompt.rolled > 1 and not owed.optional:
        lines.append(f"**{owed.count - prompt.rolled} are owed.**")
    if owed.of_gm:
        lines = state_lines(prompt.sheet, gm=gm)[:2] + lines
    return Embed(text.title(heading), text.fit(lines, 1200), seen(prompt.sheet, gm=gm)[0].shade.colour)


def rows(prompts: list[Prompt]) -> list[Row]:
    prompt = next((prompt for prompt in prompts if prompt.asking), None)
    if not prompt:
        return []
    owed = prompt.owed
    # An offer's button is shared by everyone on the card, and finds its character when it is pressed.
    numbers = (prompt.card,) if owed.optional else (prompt.card, prompt.character)
    buttons = [
        Button(button_id(answer.id, *numbers), answer.label, "secondary" if place else "primary")
        for place, answer in enumerate(owed.buttons)
    ]
    if not owed.menu:
        return [buttons]
    options = {choice.id: choice.label for choice in owed.choices}
    return [Menu(button_id(owed.menu.id, *numbers), owed.menu.label, options), buttons]


def private_card(prompt: Prompt) -> Card:
    return Card([embed(prompt, gm=True)], rows([prompt]), private=True)
