"""What every cog shares: the way to the dispatcher, and buttons and forms routed by their ids."""

from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, TypeVar

import discord
from discord.ext import commands

from bot.cards.card import Box, Card, Modal
from bot.client import Corpsman
from bot.journal import lookup
from bot.journal.acting import actions
from bot.records.entry import Entry
from bot.records.table import Encounter
from rules.core.actions import Action
from rules.core.game import Game
from rules.core.refusal import Refused
from rules.core.wording import quoted
from rules.fifth.sheet import FifthSheet

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

_MOST_DIGITS = 9


class Cog(commands.Cog):
    game: ClassVar[Game | None] = None  # This is given for the commands that only one game has.

    def __init__(self, bot: Corpsman) -> None:
        self.bot = bot
        self.serve = bot.dispatcher.serve
        self.look = bot.dispatcher.look

    def serves(self, game: Game) -> bool:
        return self.game in (None, game)

    async def perform(self, interaction: discord.Interaction, action: Action, target: str | None) -> None:
        await self.serve(
            interaction, lambda transaction: actions.perform(transaction, action, [lookup.one(transaction, target)])
        )

    async def perform_on_all(self, interaction: discord.Interaction, action: Action, targets: str | None) -> None:
        await self.serve(
            interaction, lambda transaction: actions.perform(transaction, action, lookup.several(transaction, targets))
        )

    async def ask(self, interaction: discord.Interaction, id_: str, title: str, *fields: Box) -> None:
        """Open a form. Rights are checked when it comes back."""
        await self.look(interaction, lambda _: Card(form=Modal(id_, title, fields)))


class FifthCog(Cog):
    """The commands that every 5E game has, and no other."""

    def serves(self, game: Game) -> bool:
        return issubclass(game.sheet, FifthSheet)


def require_games_on(bot: Corpsman, entry: Entry) -> None:
    """Refuse a file or a paste that brings in a sheet for which the host has left no commands."""
    sheets = [effect.character.sheet for effect in entry.effects if not effect.before]
    for change in entry.library:
        if isinstance(change.after, Encounter):
            sheets += change.after.sheets
        elif change.after and change.after.sheet:
            sheets.append(change.after.sheet)
    for sheet in sheets:
        if sheet.rules not in bot.games:
            raise Refused(
                f"Nothing was imported. {sheet.name} is for {sheet.game}, which whoever hosts this bot has turned off."
            )


def press(name: str) -> Callable[[Handler], Handler]:
    """Handle the button, menu or form whose id is `name`, followed by the handler's own numbers."""

    def mark(handler: Handler) -> Handler:
        handler.__dict__["presses"] = name
        return handler

    return mark


def picked(interaction: discord.Interaction) -> list[str]:
    data: Any = interaction.data
    return list(data["values"])


def typed(interaction: discord.Interaction) -> dict[str, str]:
    """Return a form's fields by id. Several choices are a list with commas, as if they had been typed."""
    data: Any = interaction.data
    answers = {}
    for row in data["components"]:
        # An action row holds a list of fields, and a label holds just one.
        for field in row.get("components") or [row["component"]]:
            chosen = field.get("values") or ()
            answer = field.get("value") or ", ".join(chosen)
            answers[field["custom_id"]] = answer.strip()
    return answers


def whole_number(text: str, what: str, highest: int) -> int:
    is_number = text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS
    if not is_number or int(text) > highest:
        raise Refused(f"{what} must be a whole number up to {highest:,}, not {quoted(text)}.")
    return int(text)
