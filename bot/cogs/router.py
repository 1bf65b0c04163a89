"""Sends each button, menu and form to its handler, and answers whatever discord.py could not."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, NoReturn

import discord
from discord import app_commands

from bot.cogs.base import Cog, picked, press
from bot.journal.transaction import Transaction
from bot.posting import render
from rules.core.refusal import Refused


class Router(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.error(self.on_command_failure)

    @cached_property
    def handlers(self) -> dict[str, Callable[..., Awaitable[None]]]:
        handlers: dict[str, Callable[..., Awaitable[None]]] = {}
        for cog in self.bot.cogs.values():
            for name, method in inspect.getmembers(type(cog), lambda member: hasattr(member, "presses")):
                if method.presses in handlers:
                    raise ValueError(f"Two handlers claim the button {method.presses}.")
                handlers[method.presses] = getattr(cog, name)
        return handlers

    @Cog.listener()
    async def on_press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        await self._route(interaction, data["custom_id"])

    @press("more")
    async def press_from_menu(self, interaction: discord.Interaction) -> None:
        """Each line of that menu stands for a button that the card had no room for."""
        await self._route(interaction, picked(interaction)[0])

    async def _route(self, interaction: discord.Interaction, id_: str) -> None:
        route = render.route(id_)
        if route.name in self.handlers:
            await self.handlers[route.name](interaction, *route.numbers)
        else:
            await self._report(interaction, Refused("This version of the bot does not know that button. Use /help."))

    @press("for-campaign")
    async def for_campaign(self, interaction: discord.Interaction, asked: int) -> None:
        await self.either(interaction, asked, int(picked(interaction)[0]))

    @press("one-of")
    async def one_of(self, interaction: discord.Interaction, asked: int, _page: int) -> None:
        await self.either(interaction, asked, int(picked(interaction)[0]))

    @press("either")
    async def either(self, interaction: discord.Interaction, asked: int, answer: int) -> None:
        try:
            resume = self.bot.dispatcher.undecided.take(asked)
        except Refused as refusal:
            await self._report(interaction, refusal)
        else:
            await resume(interaction, answer)

    async def on_command_failure(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error, app_commands.TransformerError):
            await self._report(
                interaction, Refused("That is not a member or channel of this server. Pick from the list.")
            )
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self._report(interaction, Refused("That command has changed. Reload Discord, and try again."))
        else:
            await self._report(interaction, error)

    async def _report(self, interaction: discord.Interaction, error: Exception) -> None:
        """Raise the error at the dispatcher, which explains it as it does any other."""

        def fail(transaction: Transaction) -> NoReturn:
            raise error

        await self.look(interaction, fail)
