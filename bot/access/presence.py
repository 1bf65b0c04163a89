"""Which servers the bot can reach now."""

import discord

from bot.access.permissions import ALL_NEEDED

_TIMESTAMP_SHIFT = 22  # Discord assigns a server to a shard by the timestamp in the high bits of its id.


class Presence:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self.shards_up: set[int] = set()

    def shard_of(self, guild: int) -> int:
        return (guild >> _TIMESTAMP_SHIFT) % (self._client.shard_count or 1)

    def reaches(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and not guild.unavailable and self.shard_of(guild_id) in self.shards_up

    def absent_from(self, guild_id: int) -> bool:
        """Whether the bot was removed from the server, or only its commands were added."""
        return self._client.get_guild(guild_id) is None and self.shard_of(guild_id) in self.shards_up

    @property
    def obstacle_to_inviting(self) -> str:
        """The setting of the application with which the invite link adds nothing, if there is one."""
        application = self._client.application
        if not (application and application.bot_require_code_grant):
            return ""
        return "No invite link will work: turn off Requires OAuth2 Code Grant, under Bot in the Developer Portal."

    @property
    def invitation(self) -> str:
        assert self._client.application_id
        return discord.utils.oauth_url(self._client.application_id, permissions=ALL_NEEDED)
