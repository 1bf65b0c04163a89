"""Where a fight belongs if the GM starts it from their screen, which the table cannot see."""

import discord

from bot.access import permissions
from bot.cards.card import CHOICES
from bot.journal.transaction import Transaction
from bot.store import history, loading
from bot.store.table import Location
from rules.core.refusal import Refused

Channel = discord.abc.GuildChannel | discord.Thread


async def candidates(transaction: Transaction, guild: discord.Guild | None) -> list[Channel]:
    """Return the channels in which the campaign has lately been played or, with none, all in which it could be."""
    channels: list[Channel] = []
    if guild:
        played = map(guild.get_channel_or_thread, await history.channels_played_in(transaction.table))
        channels = await _usable(transaction, [channel for channel in played if channel])
        channels = channels or await _usable(transaction, list(guild.text_channels))
    if not channels:
        raise Refused("Only GMs can see this channel. Use /fight start in the one where your players are.")
    return channels


async def _usable(transaction: Transaction, channels: list[Channel]) -> list[Channel]:
    usable: list[Channel] = []
    for channel in channels:
        missing = permissions.missing(channel.permissions_for(channel.guild.me), channel)
        may_post = channel.id != transaction.channel and permissions.TO_POST.isdisjoint(missing)
        if may_post and len(usable) < CHOICES and await _is_this_campaigns(transaction, channel):
            usable.append(channel)
    return usable


async def _is_this_campaigns(transaction: Transaction, channel: Channel) -> bool:
    table = transaction.table
    if not table.numbering.server.last_campaign:
        return True
    parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
    place = Location(channel.id, parent, channel.category_id or 0)
    there = await loading.load(table.database, table.guild, place, None, None)
    return there.id == table.id
