"""The channels and threads that tests add, and what Discord lets the bot do in each."""

from dataclasses import dataclass

from tests.loopback import payloads
from tests.loopback.payloads import BOT, CONNECT, EVERYTHING, PRIVATE_THREAD, TEXT, VIEW, VOICE

MISSING_ACCESS = (403, 50001, "Missing Access")
ARCHIVED = (400, 50083, "Thread is archived")


@dataclass
class Channel:
    id: int
    type: int
    parent: int | None
    denied: int  # To everyone without the Staff role.
    joined: bool = False
    archived: bool = False
    obfuscated: bool = False

    @property
    def shut(self):
        return self.type == PRIVATE_THREAD and not self.joined

    @property
    def payload(self):
        guild = payloads.guild_of(self.id)
        if self.parent:
            return payloads.thread(guild, self.id, self.type, self.parent, archived=self.archived, joined=self.joined)
        if self.obfuscated:
            return payloads.obfuscated(guild, self.id)
        return payloads.channel(guild, self.id, self.type, self.denied)


class Channels:
    """All are in one server. Any other channel is plain text, and allows everything."""

    def __init__(self, guild, emit):
        self._guild, self._emit = guild, emit
        self._added = {}
        self._staff = False

    async def add(self, type_=TEXT, *, denied=0):
        channel = self._new(type_, None, denied)
        await self._emit("CHANNEL_CREATE", channel.payload)
        return channel.id

    async def add_thread(self, type_, parent):
        channel = self._new(type_, parent, 0)
        if not channel.shut:
            await self._emit("THREAD_CREATE", channel.payload | {"newly_created": True})
        return channel.id

    async def mention_bot(self, thread):
        self._added[thread].joined = True
        await self._emit("THREAD_CREATE", self._added[thread].payload)
        change = {"id": str(thread), "guild_id": str(self._guild), "member_count": 3}
        await self._emit("THREAD_MEMBERS_UPDATE", change | {"added_members": [payloads.thread_member(thread)]})

    async def archive(self, thread):
        await self._set_archived(self._added[thread], archived=True)

    async def reopen(self, thread):
        if (channel := self._added.get(thread)) and channel.archived:
            await self._set_archived(channel, archived=False)

    async def deny(self, channel, permissions):
        """Its threads change with it, and no event says so."""
        self._added[channel].denied = permissions
        await self._emit("CHANNEL_UPDATE", self._added[channel].payload)

    async def shut_bot_out(self, channel):
        """The members can see it as before, but the bot is no longer told who they are."""
        self._added[channel].obfuscated = True
        await self._emit("CHANNEL_UPDATE", self._added[channel].payload)

    async def make_bot_staff(self):
        self._staff = True
        await self._emit("GUILD_MEMBER_UPDATE", self._bot() | {"guild_id": str(self._guild)})

    def guild(self, id_):
        """As a fresh connection gets it: with no archived thread, and no private one that the bot is not in."""
        guild = payloads.guild(id_)
        if id_ == self._guild:
            guild["channels"] += [c.payload for c in self._added.values() if not c.parent]
            guild["threads"] = [c.payload for c in self._added.values() if c.parent and not (c.shut or c.archived)]
            guild["members"] = [self._bot()]
        return guild

    def about(self, id_):
        """What an interaction says of its channel. The permissions do not show that a private thread is shut."""
        channel = self._added.get(id_)
        return {"channel": channel.payload, "app_permissions": str(self.held(id_))} if channel else {}

    def held(self, id_):
        channel = self._added.get(id_)
        if channel and channel.obfuscated:
            return 0
        if not channel or self._staff:
            return EVERYTHING
        return self.held(channel.parent) if channel.parent else EVERYTHING & ~channel.denied

    def hidden(self, id_):
        return id_ in self._added and (self._added[id_].shut or not self.held(id_) & VIEW)

    def refusal(self, method, id_):
        if not (channel := self._added.get(id_)):
            return None
        if self.hidden(id_) or (channel.type == VOICE and method == "GET" and not self.held(id_) & CONNECT):
            return MISSING_ACCESS
        return ARCHIVED if channel.archived and method in ("PATCH", "PUT") else None

    def _new(self, type_, parent, denied):
        id_ = self._guild + 10 + len(self._added)
        self._added[id_] = Channel(id_, type_, parent, denied)
        return self._added[id_]

    def _bot(self):
        return payloads.member(self._guild, BOT) | {"roles": [str(self._guild + 8)] if self._staff else []}

    async def _set_archived(self, channel, *, archived):
        channel.archived = archived
        if not channel.shut:
            await self._emit("THREAD_UPDATE", channel.payload)
        if channel.joined and not archived:
            await self._emit(
                "THREAD_MEMBER_UPDATE", payloads.thread_member(channel.id) | {"guild_id": str(self._guild)}
            )
