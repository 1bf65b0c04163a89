"""A channel that holds the screens of two campaigns, where a command has to be asked which one it is for."""

from collections.abc import Awaitable, Callable

import discord

from bot.cards import text
from bot.cards.card import CHOICE, CHOICES, Card, Menu, button_id
from rules.refusal import Refused

KEPT = 200  # Only the latest commands are kept, and none across a restart.

Resume = Callable[[discord.Interaction, int], Awaitable[None]]


class Undecided:
    """The commands that wait for their caller to pick a campaign."""

    def __init__(self) -> None:
        self._commands: dict[int, Resume] = {}

    def ask(self, interaction: int, campaigns: dict[int, str], resume: Resume) -> Card:
        self._commands[interaction] = resume
        if len(self._commands) > KEPT:
            del self._commands[next(iter(self._commands))]
        labels = {str(id_): text.cut(name, CHOICE) for id_, name in list(campaigns.items())[:CHOICES]}
        menu = Menu(button_id("for-campaign", interaction), "Pick a campaign", labels)
        question = "This channel serves more than one campaign of yours. Which is that for? Nothing has changed yet."
        return Card(content=question, rows=[menu], private=True)

    def take(self, interaction: int) -> Resume:
        if interaction not in self._commands:
            raise Refused("That question has been answered, or is too old. Use the command again.")
        return self._commands.pop(interaction)
