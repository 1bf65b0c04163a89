"""What a sheet is owed, with the buttons that answer it."""

from bot.cards import text
from bot.cards.card import SPENT, Button, Card, Embed, Menu, Row, button_id
from bot.cards.state import state_lines
from bot.cards.text import plain
from bot.view import Question
from rules.wording import counted

AT_ONCE = 2  # On a card that several share. The next takes the place of one that is answered.


def embed(question: Question) -> Embed:
    owed = question.owed
    heading = f"{owed.title} for {question.figure.name}"
    if question.closed:
        return Embed(text.title(heading), text.escaped_within(f"Closed: {question.closed}.", 500), SPENT)
    lines = [plain(line) for line in owed.lines]
    if question.rolled:
        lines.append(f"⏳ {counted(question.rolled, 'roll')} waiting for the GM.")
    if owed.count - question.rolled > 1 and not owed.optional:
        lines.append(f"**{owed.count - question.rolled} are owed.**")
    if owed.of_gm:
        lines = state_lines(question.figure)[:2] + lines
    return Embed(text.title(heading), text.fit(lines, 1200), question.figure.status.shade.colour)


def foremost(questions: list[Question]) -> list[Question]:
    return sorted(questions, key=lambda question: not question.asking)[:AT_ONCE]


def rows(questions: list[Question]) -> list[Row]:
    asking = [question for question in questions if question.asking]
    # An offer's button is shared by everyone on the card, and finds its character when it is pressed.
    distinct = {(one.card,) if one.owed.optional else (one.card, one.figure.id): one for one in asking}
    result: list[Row] = []
    for numbers, question in list(distinct.items())[:AT_ONCE]:
        owed, whose = question.owed, f": {question.figure.name}" if len(distinct) > 1 else ""
        if owed.menu:
            options = {choice.id: choice.label for choice in owed.choices}
            result.append(Menu(button_id(owed.menu.id, *numbers), owed.menu.label, options))
        result.append(
            [
                Button(button_id(answer.id, *numbers), answer.label + whose, "secondary" if place else "primary")
                for place, answer in enumerate(owed.buttons)
            ]
        )
    return result


def private_card(question: Question) -> Card:
    return Card([embed(question)], rows([question]), private=True)
