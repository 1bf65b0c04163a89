"""Answering one interaction inside Discord's three seconds."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.cards.card import Card, Menu
from bot.posting import TIMEOUT, Poster, fallback, render
from bot.posting.problems import Problems

PATIENCE = 1.8  # A reply is deferred after this many seconds.


class Reply:
    """The answer to one interaction, which defers by itself when the work runs late.

    A deferral is always private, since the outcome is not yet known.
    """

    def __init__(self, interaction: discord.Interaction, poster: Poster, problems: Problems) -> None:
        self._interaction = interaction
        self._poster = poster
        self._problems = problems
        self._deferring: asyncio.Task[None] | None = None
        self.opened_form = False  # No message can follow a form.
        self.secret_options = False  # A public reply would show players a secret that the caller typed.
        self._thinking = False  # Discord shows "thinking…", and the next message takes its place.
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._run_late)

    @property
    def token(self) -> str:
        return self._interaction.token

    def _run_late(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(discord.HTTPException, OSError):
            await self._interaction.response.defer(ephemeral=True, thinking=True)
            self._thinking = True

    async def late(self) -> bool:
        """Stop the timer, and say whether it had already gone off."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return self._deferring is not None

    async def why_private(self) -> str:
        """Say why even a public card cannot be the reply itself and has to follow it, or return "" if it can."""
        # The answer to a private deferral is private, whatever it asks for.
        if await self.late():
            return "Sorry for the wait."
        if self.secret_options:
            return "Its card is posted apart, so that players cannot read what you typed."
        return ""

    async def send(self, card: Card) -> int | None:
        """Send a card, as a follow-up if the interaction has been answered. Return the id of the message."""
        interaction = self._interaction
        await self.late()
        if (card.chart or card.file) and not interaction.response.is_done():
            # Drawing or uploading can take longer than the three seconds.
            await interaction.response.defer(ephemeral=card.private, thinking=True)
            self._thinking = True
        refused = partial(self._problems.note_refusal, interaction.guild_id or 0)
        message = await fallback.in_some_form(card, self._send, refused)
        if self.opened_form and interaction.message and "values" in (interaction.data or {}):
            await self._poster.messages.clear_choice(interaction.message)
        if message and card.private and any(isinstance(row, Menu) for row in card.rows):
            # Nothing else can edit a private message once a form has answered its menu.
            self._poster.tokens.keep(message, self.token)
        return message

    async def _send(self, card: Card) -> int | None:
        interaction = self._interaction
        response = interaction.response
        message = await render.for_sending(card, attach=not card.chart or interaction.app_permissions.attach_files)
        async with asyncio.timeout(None if card.file else TIMEOUT):
            if self._thinking:
                files = [message.pop("file")] if "file" in message else []
                original = await interaction.edit_original_response(**message, attachments=files)
                self._thinking = False
                return original.id
            if card.form:
                await response.send_modal(render.form(card.form, card.campaign, interaction.id))
                self.opened_form = True
                return None
            if card.in_place and not response.is_done():
                edited = await response.edit_message(**render.for_edit(card))
                return edited.message_id if edited else None
            if not response.is_done() and not await self._reset_menu():
                sent = await response.send_message(**message, ephemeral=card.private)
                return sent.message_id
            followup: discord.WebhookMessage = await interaction.followup.send(
                **message, ephemeral=card.private, wait=True
            )
            return followup.id

    async def _reset_menu(self) -> bool:
        """Clear the choice in a private message's menu, and say whether that used up the interaction's answer.

        A menu sends no choice twice running until its message is edited, and only the answer can edit a private one.
        """
        message = getattr(self._interaction, "message", None)
        if not message or not message.flags.ephemeral:
            return False
        data: Any = self._interaction.data
        from_menu_or_form = "values" in data or "components" in data
        if not from_menu_or_form:
            return False
        view = render.unchanged_rows(message)
        has_menu = any(isinstance(item, discord.ui.Select) for item in view.children)
        if has_menu:
            await self._interaction.response.edit_message(view=view)
        return has_menu
