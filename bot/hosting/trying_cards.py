"""Showing Discord's own validator one card of each kind, and leaving none behind."""

import asyncio
from dataclasses import replace

import discord

from bot.cards.card import Card
from bot.cards.entry import CONFIRM
from bot.client import Corpsman
from bot.hosting import faults, samples
from bot.hosting.findings import PATIENCE, Findings
from bot.posting import fallback, render


async def check(bot: Corpsman, channel_id: int, findings: Findings) -> None:
    channel = bot.get_partial_messageable(channel_id)
    for kind, card in (await samples.cards(bot.journal.database, bot.journal.now)).items():
        subject = f"Card ({kind})"
        try:
            async with asyncio.timeout(PATIENCE):
                await _try_card(channel, card)
        except _CardFault as fault:
            findings.fails(subject, fault.remedy)
            if fault.is_for_every_card:
                return
        except faults.OF_DISCORD as error:
            findings.fails(subject, faults.explained(error))
            return
        else:
            findings.passes(subject, "posted, edited, reacted to and deleted.")


class _CardFault(Exception):
    def __init__(self, remedy: str, *, is_for_every_card: bool) -> None:
        self.remedy, self.is_for_every_card = remedy, is_for_every_card


async def _try_card(channel: discord.PartialMessageable, card: Card) -> None:
    step, needs = "post", "View Channel, Send Messages, Embed Links and Attach Files"
    try:
        message = await channel.send(**await render.for_sending(card))
        try:
            step = "edit"
            edited = await message.edit(**render.for_edit(replace(card, content="Corpsman is checking this channel.")))
            if card.embeds and not edited.embeds:
                raise _CardFault("Discord dropped its text: give the bot Embed Links there.", is_for_every_card=True)
            step, needs = "react to", "Add Reactions and Read Message History"
            await message.add_reaction(CONFIRM)
            step = "delete"
        finally:
            await message.delete()
    except discord.NotFound as error:
        remedy = "Discord has no such channel: turn on Developer Mode, and use Copy Channel ID on a text channel."
        raise _CardFault(remedy, is_for_every_card=True) from error
    except discord.Forbidden as error:
        remedy = f"The bot may not {step} it: give it {needs} there. In a private thread, mention it once."
        raise _CardFault(remedy, is_for_every_card=True) from error
    except discord.HTTPException as error:
        if not fallback.is_about_the_card(error):
            raise
        why = " ".join(error.text.split())
        remedy = f"Discord would not {step} it ({why}). That is a fault in Corpsman, so please report this line."
        raise _CardFault(remedy, is_for_every_card=False) from error
