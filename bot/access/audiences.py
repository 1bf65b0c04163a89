"""Who can see a channel, and so may read in the log what was done there."""

from collections.abc import Mapping

import discord

# An audience says whether each role or member that a channel names may view it. The server's id stands for @everyone.
Audience = Mapping[int, bool]


def _withheld(channel: discord.abc.GuildChannel) -> bool:
    """Whether Discord is keeping a channel's permissions from the bot.

    Discord sends a channel that the bot cannot view with a lone deny for @everyone in place of its permissions.
    """
    lone_deny = _stated(channel) == {channel.guild.id: False}
    if not lone_deny:
        return False
    me = channel.guild.me
    return not me or not channel.permissions_for(me).view_channel


def _stated(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    audience = {}
    for target, overwrite in channel.overwrites.items():
        if overwrite.view_channel is not None:
            audience[target.id] = overwrite.view_channel
    return audience


def of(guild: discord.Guild, channel_id: int) -> Audience | None:
    """Return a channel's audience, or None where Discord does not tell the bot."""
    channel = guild.get_channel(channel_id)
    return of_channel(channel) if channel else None


def of_channel(channel: discord.abc.GuildChannel) -> Audience | None:
    stated = _stated(channel)
    return None if stated and _withheld(channel) else stated


def _admits(audience: Audience, member: discord.Member) -> bool:
    """Whether an audience lets a member in.

    This follows Discord's order: the member's own overwrite, then their roles', then @everyone's.
    """
    if member.id in audience:
        return audience[member.id]
    by_role = [audience[role.id] for role in member.roles if role.id in audience and not role.is_default()]
    if by_role:
        return any(by_role)
    return audience.get(member.guild.id, member.guild_permissions.view_channel)


def visible_to(interaction: discord.Interaction, remembered: Mapping[int, Audience]) -> list[int]:
    """Return the channels and open threads that the caller can see. Who is in a private thread is not known.

    `remembered` has each channel's audience as it was last known, which decides where Discord no longer says.
    """
    guild = interaction.guild
    member = interaction.user
    if not guild or not isinstance(member, discord.Member):
        return []

    def can_see(channel: discord.abc.GuildChannel) -> bool:
        if channel.permissions_for(member).view_channel:
            return True
        return channel.id in remembered and _withheld(channel) and _admits(remembered[channel.id], member)

    def could_see(audience: Audience) -> bool:
        return member.guild_permissions.administrator or _admits(audience, member)

    visible = {channel.id for channel in guild.channels if can_see(channel)}
    visible |= {id_ for id_, audience in remembered.items() if not guild.get_channel(id_) and could_see(audience)}
    visible |= {thread.id for thread in guild.threads if thread.parent_id in visible and not thread.is_private()}
    return list(visible)
