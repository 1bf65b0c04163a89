"""What a sheet is owed, with the buttons that answer it."""

from bot.cards import text
from bot.cards.card import SPENT, Button, Card, Embed, Menu, Row, button_id
from bot.cards.state import state_lines
from bot.cards.text import plain
from bot.view import Question
from rules.core.wording import counted

AT_ONCE = 2  # A card shows this many prompts. When one is answered, the next takes its place.
REASON_LENGTH = 500
BODY_LENGTH = 1200


def embed(question: Question) -> Embed:
    owed = question.owed
    title = text.title(f"{owed.title} for {question.figure.name}")
    if question.closed:
        return Embed(title, text.escaped_within(f"Closed: {question.closed}.", REASON_LENGTH), SPENT)
    lines = [plain(line) for line in owed.lines]
    if question.rolled:
        lines.append(f"⏳ {counted(question.rolled, 'roll')} waiting for the GM.")
    unanswered = owed.count - question.rolled
    if unanswered > 1 and not owed.optional:
        lines.append(f"**{unanswered} are owed.**")
    if owed.of_gm:
        hp_line, marks_line, *_ = state_lines(question.figure)
        lines = [hp_line, marks_line, *lines]
    return Embed(title, text.fit(lines, BODY_LENGTH), question.figure.status.shade.colour)


def folded_into(main: Embed, prompts: list[Embed]) -> list[Embed]:
    """Return a card's embeds, with a lone prompt added to `main` if that is short.

    An embed of its own would push the prompt's buttons off a phone's screen.
    """
    if len(prompts) != 1 or text.size(main.description) > BODY_LENGTH:
        return [main, *prompts]
    main.description += f"\n**{prompts[0].title}**\n{prompts[0].description}"
    return [main]


def foremost(questions: list[Question]) -> list[Question]:
    """Return as many as a card shows, with those that still need an answer first."""
    return sorted(questions, key=lambda question: not question.asking)[:AT_ONCE]


def rows(questions: list[Question]) -> list[Row]:
    by_numbers = {_button_numbers(question): question for question in questions if question.asking}
    result: list[Row] = []
    for numbers, question in list(by_numbers.items())[:AT_ONCE]:
        owed = question.owed
        if owed.menu:
            options = {choice.id: choice.label for choice in owed.choices}
            result.append(Menu(button_id(owed.menu.id, *numbers), owed.menu.label, options))
        name_suffix = f": {question.figure.name}" if len(by_numbers) > 1 else ""
        buttons = []
        for index, answer in enumerate(owed.buttons):
            id_ = button_id(answer.id, *numbers)
            buttons.append(Button(id_, answer.label + name_suffix, "primary" if index == 0 else "secondary"))
        result.append(buttons)
    return result


def _button_numbers(question: Question) -> tuple[int, ...]:
    if question.owed.optional:
        # Everyone on the card shares an optional prompt's button, which finds its character when it is pressed.
        return (question.card,)
    return (question.card, question.figure.id)


def private_card(question: Question) -> Card:
    return Card([embed(question)], rows([question]), private=True)
