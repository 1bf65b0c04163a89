"""Answering one interaction inside Discord's three seconds."""

import asyncio
from contextlib import suppress

import discord

from bot import render
from bot.cards.card import Card

PATIENCE = 1.8


class Reply:
    """Defers by itself when the work runs late. That is always private, since the outcome is not yet known."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._run_late)

    def _run_late(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(discord.HTTPException, OSError):
            await self._interaction.response.defer(ephemeral=True, thinking=True)

    async def late(self) -> bool:
        """Stop the timer, and say whether it had already gone off."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return self._deferring is not None

    async def send(self, card: Card) -> int | None:
        """Gives the id of the message, which is a follow-up if the interaction has been answered."""
        response = self._interaction.response
        await self.late()
        if card.chart and not response.is_done():
            await response.defer(thinking=True)
        if card.in_place and not response.is_done():
            edited = await response.edit_message(**render.for_edit(card))
            return edited.message_id if edited else None
        message = await render.for_sending(card, attach=self._interaction.app_permissions.attach_files)
        if response.is_done():
            followup: discord.WebhookMessage = await self._interaction.followup.send(
                **message, ephemeral=card.private, wait=True
            )
            return followup.id
        return (await response.send_message(**message, ephemeral=card.private)).message_id
