"""A private menu of characters, paged past Discord's 25."""

from bot.cards.card import CHOICES, Button, Card, Menu, Row, button_id
from bot.cards.state import brief
from bot.records import Character


def card(question: str, characters: list[Character], *, picked: str, turning: str, page: int, gm: bool) -> Card:
    """The menu's values are names, so that whatever it opens can be shown without reading the database."""
    pages = -(-len(characters) // CHOICES)
    page = min(page, pages - 1)
    shown = characters[page * CHOICES : (page + 1) * CHOICES]
    options = {character.name: f"{character.name} · {brief(character.sheet, gm=gm)}" for character in shown}
    rows: list[Row] = [Menu(picked, "Pick one or more", options, several=True)]
    buttons = [Button(button_id(turning, page - 1), "Previous")] if page else []
    buttons += [Button(button_id(turning, page + 1), "More")] if page + 1 < pages else []
    content = f"{question} (page {page + 1} of {pages})" if pages > 1 else question
    return Card(rows=[*rows, buttons] if buttons else rows, content=content, private=True)
