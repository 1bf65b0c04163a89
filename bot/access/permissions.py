"""What the bot needs in a channel, and who a member is."""

import discord

from bot.access import audiences
from bot.journal.transaction import Caller

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}
ALL_NEEDED = discord.Permissions(**dict.fromkeys(NEEDED, True))
CONNECT = "Connect"  # A voice channel's chat is closed without it.
TO_EDIT = {"View Channel", "Embed Links", CONNECT}
TO_POST = {*TO_EDIT, "Send Messages", "Send Messages in Threads"}
TO_REACT = {*TO_POST, "Add Reactions", "Read Message History"}


def missing(granted: discord.Permissions, channel: object) -> list[str]:
    """Return the names, as Discord shows them, of the permissions that the bot needs in a channel and lacks."""
    if granted >= ALL_NEEDED and granted.connect:
        return []
    irrelevant = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    lacking = [label for name, label in NEEDED.items() if name != irrelevant and not getattr(granted, name)]
    if isinstance(channel, discord.channel.VocalGuildChannel) and not granted.connect:
        lacking.append(CONNECT)
    return lacking


def shut_out(interaction: discord.Interaction) -> bool:
    """Whether the bot is outside this server, or this private thread, whatever its permissions say."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if not guild:
        return True
    channel = interaction.channel
    return isinstance(channel, discord.Thread) and channel.is_private() and not guild.get_thread(channel.id)


def open_to_all(guild: discord.Guild, channel_id: int) -> bool:
    channel = guild.get_channel(channel_id)
    return not channel or channel.permissions_for(guild.default_role).view_channel


def missing_in(client: discord.Client, guild_id: int, channel_id: int) -> list[str]:
    """Return what is missing as far as discord.py's cache knows. The cache holds no archived thread."""
    guild = client.get_guild(guild_id)
    if not guild or not guild.me:
        return []
    channel = guild.get_channel_or_thread(channel_id)
    if not channel or (isinstance(channel, discord.Thread) and not channel.parent):
        return []
    return missing(channel.permissions_for(guild.me), channel)


def _bot_may_react(interaction: discord.Interaction) -> bool:
    lacking = missing(interaction.app_permissions, interaction.channel)
    return TO_REACT.isdisjoint(lacking) and not shut_out(interaction)


def holder_of(role: discord.Role) -> Caller:
    """Someone who has this role, and no other."""
    return Caller(0, "", 0, roles={role.id: role.name}, manages_server=role.permissions.manage_guild)


def caller(member: discord.Member, channel: int, interaction: discord.Interaction | None = None) -> Caller:
    granted = interaction.permissions if interaction else member.guild_permissions
    here = interaction.channel if interaction else None
    thread = here if isinstance(here, discord.Thread) else None
    outer_channel = thread.parent if thread else here
    return Caller(
        id=member.id,
        name=member.display_name,
        channel=channel,
        roles={role.id: role.name for role in member.roles if role},
        manages_server=granted.manage_guild or granted.administrator,
        interaction=interaction.id if interaction else None,
        bot_may_react=not interaction or _bot_may_react(interaction),
        parent=thread.parent_id if thread else 0,
        category=getattr(outer_channel, "category_id", None) or 0,
        in_private_thread=bool(thread and thread.is_private()),
        audience=audiences.of(member.guild, thread.parent_id if thread else channel),
    )
