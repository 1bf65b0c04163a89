"""Whether a channel is private enough for a GM's screen.

The bot is not told of a server's members. It learns of a player's roles when they act, or by asking for that player.
"""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.access import permissions
from bot.store.table import Table

MOST_ASKED_FOR = 25


def is_seen_by_player(table: Table, channel: discord.abc.GuildChannel, member: discord.Member) -> bool:
    if member.bot or member.guild_permissions.administrator:
        return False
    is_gm = permissions.caller(member, channel.id).runs(table.campaign, table.id)
    return not is_gm and channel.permissions_for(member).view_channel


def is_seen_by_caller(table: Table, interaction: discord.Interaction) -> bool:
    screen, member = table.campaign.settings.screen, interaction.user
    channel = interaction.guild.get_channel(screen) if screen and interaction.guild else None
    return bool(channel and isinstance(member, discord.Member) and is_seen_by_player(table, channel, member))


async def player_who_sees(table: Table, channel: discord.abc.GuildChannel) -> discord.Member | None:
    """Return any of a campaign's players who can see a channel."""
    players = {*table.campaign.players, *(character.owner for character in table.characters())} - {0}
    for id_ in sorted(_worth_asking_for(players, table, channel))[:MOST_ASKED_FOR]:
        with suppress(discord.NotFound, discord.Forbidden):
            member = await channel.guild.fetch_member(id_)
            if is_seen_by_player(table, channel, member):
                return member
    return None


def _worth_asking_for(players: set[int], table: Table, channel: discord.abc.GuildChannel) -> Iterable[int]:
    """Return the players who might be able to see a channel.

    Unless some other role than the GMs' is let in, only those whom the channel names can.
    """
    for role in channel.guild.roles:
        is_ours = role.is_bot_managed() or role.permissions.administrator
        makes_a_gm = permissions.holder_of(role).runs(table.campaign, table.id)
        if not (is_ours or makes_a_gm) and channel.permissions_for(role).view_channel:
            return players
    return players & {target.id for target, overwrite in channel.overwrites.items() if overwrite.view_channel}
