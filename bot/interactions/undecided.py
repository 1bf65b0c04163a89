"""Commands that wait for their caller to say which of several things they meant."""

from collections.abc import Awaitable, Callable, Sequence

import discord

from bot.cards import text
from bot.cards.card import CHOICE, CHOICES, ROW, ROWS, Button, Card, Menu, Row, button_id
from bot.cards.controls import LABEL_LENGTH
from rules.core.refusal import Refused

KEPT = 200  # Only the latest commands are kept, and none across a restart.

Resume = Callable[[discord.Interaction, int], Awaitable[None]]


class Either(Exception):
    """A command could mean any of several things. Nothing changes, and `resume` gets the place of the label pressed."""

    def __init__(self, question: str, labels: Sequence[str], resume: Resume, campaign: int) -> None:
        super().__init__(question)
        self.labels, self.resume, self.campaign = labels, resume, campaign


def _menus(interaction: int, labels: dict[int, str]) -> list[Row]:
    """As many menus as the labels need, and as a message holds."""
    pages = [list(labels)[start : start + CHOICES] for start in range(0, min(len(labels), CHOICES * ROWS), CHOICES)]
    menus: list[Row] = []
    for number, places in enumerate(pages):
        first, last = (" · ".join(labels[place].split(" · ")[:2]) for place in (places[0], places[-1]))
        prompt = f"{first} to {last}" if len(pages) > 1 else "Pick one"
        menus.append(Menu(button_id("one-of", interaction, number), prompt, {str(one): labels[one] for one in places}))
    return menus


class Undecided:
    def __init__(self) -> None:
        self._commands: dict[int, Resume] = {}

    def _keep(self, interaction: int, resume: Resume) -> None:
        self._commands[interaction] = resume
        if len(self._commands) > KEPT:
            del self._commands[next(iter(self._commands))]

    def offer(self, interaction: int, either: Either) -> Card:
        self._keep(interaction, either.resume)
        labels = dict(enumerate(text.cut(label, LABEL_LENGTH) for label in either.labels))
        buttons = [Button(button_id("either", interaction, place), label, "primary") for place, label in labels.items()]
        return Card(
            content=f"{text.plain(str(either))} Nothing has changed yet.",
            rows=_menus(interaction, labels) if len(labels) > ROW else [buttons],
            private=True,
            campaign=either.campaign,
        )

    def ask(self, interaction: int, campaigns: dict[int, str], resume: Resume) -> Card:
        """Keep a command, and return a menu that asks which campaign it is for.

        This is for a channel that holds the screens of two campaigns.
        """
        self._keep(interaction, resume)
        labels = {str(id_): text.cut(name, CHOICE) for id_, name in list(campaigns.items())[:CHOICES]}
        menu = Menu(button_id("for-campaign", interaction), "Pick a campaign", labels)
        question = "This channel serves more than one campaign of yours. Which is that for? Nothing has changed yet."
        return Card(content=question, rows=[menu], private=True)

    def take(self, interaction: int) -> Resume:
        if interaction not in self._commands:
            raise Refused("That question has been answered, or is too old. Use the command again.")
        return self._commands.pop(interaction)
