"""What the bot needs in a channel, and who a member is."""

import discord

from bot.journal.sitting import Caller

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}
TO_EDIT = {"View Channel", "Embed Links"}
TO_POST = {*TO_EDIT, "Send Messages", "Send Messages in Threads"}
TO_REACT = {*TO_POST, "Add Reactions", "Read Message History"}


def missing(held: discord.Permissions, channel: object) -> list[str]:
    beside_the_point = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    return [label for name, label in NEEDED.items() if name != beside_the_point and not getattr(held, name)]


def missing_in(client: discord.Client, guild_id: int, channel_id: int) -> list[str]:
    """As far as the cache knows. It holds no archived thread."""
    guild = client.get_guild(guild_id)
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if not guild or not channel or not guild.me or (isinstance(channel, discord.Thread) and not channel.parent):
        return []
    return missing(channel.permissions_for(guild.me), channel)


def closed_to(interaction: discord.Interaction) -> list[int]:
    """The channels and open threads that its user cannot see. Who is in a private thread is not known."""
    guild, member = interaction.guild, interaction.user
    if not guild or not isinstance(member, discord.Member):
        return []
    closed = {channel.id for channel in guild.channels if not channel.permissions_for(member).view_channel}
    closed |= {thread.id for thread in guild.threads if thread.parent_id in closed or thread.is_private()}
    return [id_ for id_ in closed if id_ != interaction.channel_id]


def caller(member: discord.Member, channel: int, interaction: discord.Interaction | None = None) -> Caller:
    held = interaction.permissions if interaction else member.guild_permissions
    return Caller(
        id=member.id,
        name=member.display_name,
        channel=channel,
        roles={role.id: role.name for role in member.roles if role},
        manages_server=held.manage_guild or held.administrator,
        interaction=interaction.id if interaction else None,
        bot_may_react=not interaction or TO_REACT.isdisjoint(missing(interaction.app_permissions, interaction.channel)),
    )
