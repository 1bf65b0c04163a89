"""The buttons that answer a roll."""

from collections.abc import Iterable

from bot.cards import text
from bot.cards.card import CHOICES, Button, Menu, Row, button_id
from bot.responses import Offered

_LABEL_LENGTH = 80


def buttons(offers: Iterable[Offered], *, numbered: bool = False) -> list[Button]:
    """Return the buttons that answer rolls. `numbered` is for a card that is not the roll's own."""
    named = [offer for offer in offers if not offer.response.gm_only]
    return [
        Button(
            button_id("respond", offer.entry.number, offer.code),
            text.cut(f"{offer.character.name}: {offer.response.name}{_which(offer, numbered)}", _LABEL_LENGTH),
            "primary",
        )
        for offer in named[:CHOICES]
    ]


def passes(offers: Iterable[Offered]) -> list[Row]:
    """The GM's menu of failed saves, for whatever would turn one into a pass that the bot does not know of."""
    options = {
        f"{offer.entry.number}:{offer.code}": f"{offer.character.name}'s save{_which(offer, True)}"
        for offer in [offer for offer in offers if offer.response.gm_only][:CHOICES]
    }
    return [Menu("respond-to", "Turn a failed save into a pass", options)] if options else []


def _which(offer: Offered, numbered: bool) -> str:
    notes = [f"#{offer.entry.number}"] if numbered else []
    if offer.target:
        notes.append(offer.target)
    if offer.place > 1:
        notes.append(f"roll {offer.place}")
    return f" ({', '.join(notes)})" if notes else ""
