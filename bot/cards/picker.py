"""Choosing characters: a private menu paged past Discord's 25, and the fields of a form."""

from collections.abc import Sequence

from bot.cards.card import CHOICES, RADIO, Button, Card, Choice, Menu, Row, button_id
from bot.cards.state import label
from bot.view import Figure


def options(figures: Sequence[Figure]) -> dict[str, str]:
    """The values are names, as if they had been typed."""
    return {figure.name: label(figure) for figure in figures[:CHOICES]}


def card(question: str, figures: list[Figure], *, picked: str, turning: str, page: int) -> Card:
    pages = -(-len(figures) // CHOICES)
    page = min(page, pages - 1)
    rows: list[Row] = [Menu(picked, "Pick one or more", options(figures[page * CHOICES :]), several=True)]
    buttons = [Button(button_id(turning, page - 1), "Previous")] if page else []
    buttons += [Button(button_id(turning, page + 1), "More")] if page + 1 < pages else []
    content = f"{question} (page {page + 1} of {pages})" if pages > 1 else question
    return Card(rows=[*rows, buttons] if buttons else rows, content=content, private=True)


def one_of(id_: str, question: str, labels: dict[str, str], chosen: str = "") -> Choice:
    """Radio buttons where they fit, since a menu takes a tap to open."""
    labels = dict(list(labels.items())[:CHOICES])
    first = (chosen if chosen in labels else next(iter(labels)),)
    return Choice(id_, question, labels, "radio" if 1 < len(labels) <= RADIO else "menu", first)
