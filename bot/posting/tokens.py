"""The tokens of recent replies. An edit through one does not count towards Discord's 50 requests a second.

They are kept in memory alone, and never logged: whoever has one can speak as the bot until it expires.
"""

from collections.abc import Callable

import discord

LIFETIME = 14 * 60  # Discord honours one for 15 minutes from the interaction, which came before the reply.
MOST = 10_000


class Tokens:
    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self._client = client
        self._now = now
        self._by_message: dict[int, tuple[str, float]] = {}  # Each has its expiry, and the oldest comes first.

    def keep(self, message: int, token: str) -> None:
        now = self._now()
        self.forget(message)
        self._by_message[message] = token, now + LIFETIME
        while True:
            oldest, (_, expiry) = next(iter(self._by_message.items()))
            if expiry > now and len(self._by_message) <= MOST:
                return
            self.forget(oldest)

    def forget(self, message: int) -> None:
        self._by_message.pop(message, None)

    def webhook_for(self, message: int) -> discord.Webhook | None:
        token, expiry = self._by_message.get(message, ("", 0))
        if expiry <= self._now() or not self._client.application_id:
            return None
        return discord.Webhook.partial(self._client.application_id, token, client=self._client)
