"""What every cog shares: the way to the desk, and buttons and forms routed by their ids."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot import Corpsman
from bot.journal import actions, lookup
from rules.actions import Action
from rules.refusal import Refused
from rules.wording import quoted

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


class Cog(commands.Cog):
    def __init__(self, bot: Corpsman) -> None:
        self.bot = bot
        self.serve = bot.desk.serve

    async def perform(self, interaction: discord.Interaction, action: Action, target: str | None) -> None:
        await self.serve(interaction, lambda s: actions.perform(s, action, [lookup.one(s, target)]))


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
    data: Any = interaction.data
    fields = [field for row in data["components"] for field in row.get("components") or [row["component"]]]
    return {field["custom_id"]: (field.get("value") or "").strip() for field in fields}


def field(id_: str, label: str, hint: str = "", *, required: bool = True, filled: str = "") -> discord.ui.Label[Any]:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=id_, placeholder=hint or None, required=required, default=filled or None
    )
    return discord.ui.Label(text=label, component=box)


async def ask(interaction: discord.Interaction, id_: str, title: str, *fields: discord.ui.Label[Any]) -> None:
    """Open a form. A form cannot follow a deferral, so rights are checked when it comes back."""
    form = discord.ui.Modal(title=title, custom_id=id_)
    for item in fields:
        form.add_item(item)
    form.stop()
    await interaction.response.send_modal(form)


def whole_number(text: str, what: str, highest: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= highest):
        raise Refused(f"{what} must be a whole number up to {highest:,}, not {quoted(text)}.")
    return int(text)
