"""Choosing characters: a private menu paged past Discord's 25, and the fields of a form."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from bot.cards.card import CHOICES, RADIO, Box, Button, Card, Choice, Menu, Row, button_id
from bot.cards.state import label
from bot.records.table import Character
from bot.view import Figure
from rules.core import limits


def options(figures: Sequence[Figure]) -> dict[str, str]:
    """Return a menu's options for these figures. The values are names, as if they had been typed."""
    return {figure.name: label(figure) for figure in figures[:CHOICES]}


def card(question: str, figures: list[Figure], *, picked: str, turning: str, page: int) -> Card:
    """Draw one page of a private menu of characters.

    `picked` is the id of the menu, and `turning` is the name of the buttons that turn the page.
    """
    pages = ceil(len(figures) / CHOICES)
    page = min(page, pages - 1)
    rows: list[Row] = [Menu(picked, "Pick one or more", options(figures[page * CHOICES :]), several=True)]
    page_buttons = []
    if page:
        page_buttons.append(Button(button_id(turning, page - 1), "Previous"))
    if page + 1 < pages:
        page_buttons.append(Button(button_id(turning, page + 1), "More"))
    if page_buttons:
        rows.append(page_buttons)
    content = f"{question} (page {page + 1} of {pages})" if pages > 1 else question
    return Card(rows=rows, content=content, private=True)


def from_both(foes: list[Character], allies: list[Character], chosen: Sequence[Character] = ()) -> list[Character]:
    """As many as a menu holds, foes first. Neither side crowds out the other, and nobody chosen is left out."""
    by_turns = [character for pair in zip_longest(foes, allies) for character in pair if character]
    shown = list(dict.fromkeys(character.id for character in (*chosen, *by_turns)))[:CHOICES]
    return [character for character in (*foes, *allies) if character.id in shown]


def for_the_unlisted(count: int) -> list[Box]:
    """A box in which to name targets, if there are more of them than a menu holds."""
    box = Box("named", "Or by name, if not listed", "Guard 21-30", required=False, longest=limits.LIST_LENGTH)
    return [box] if count > CHOICES else []


def targets_in(form: dict[str, str]) -> str:
    return ", ".join(filter(None, [form.get("target"), form.get("named")]))


def some_of(id_: str, question: str, labels: dict[str, str], chosen: Sequence[str]) -> Choice:
    """Return a field for choosing several. It uses ticks where they fit, since a menu takes a tap to open."""
    fits_ticks = 1 < len(labels) <= RADIO
    return Choice(id_, question, labels, style="ticks" if fits_ticks else "multiple", chosen=tuple(chosen))


def one_of(id_: str, question: str, labels: dict[str, str], chosen: str = "") -> Choice:
    """Return a field for choosing one. It uses radio buttons where they fit, since a menu takes a tap to open."""
    labels = dict(list(labels.items())[:CHOICES])
    if chosen not in labels:
        chosen = next(iter(labels))
    fits_radio = 1 < len(labels) <= RADIO
    return Choice(id_, question, labels, style="radio" if fits_radio else "menu", chosen=(chosen,))
