"""A stand-in for Discord on 127.0.0.1: the REST routes and gateway frames that the bot uses."""

import asyncio
import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.channels import MISSING_ACCESS, Channels
from tests.loopback.messages import LOADING, PRIVATE, controls, edit, text
from tests.loopback.payloads import BOT, EMBED_LINKS, GM
from tests.loopback.waiting import PATIENCE

TOKEN = "loopback.token.value"
CLOCK_SLACK = 0.02
UNKNOWN_MESSAGE = (404, 10008, "Unknown Message")
INVALID_BODY = (400, 50035, "Invalid Form Body")


@dataclass
class Fault:
    """Answers matching requests with an error, or runs `action` before or after handling them."""

    route: str
    status: int = 0
    code: int = 0
    times: float = 1
    action: object = None
    after: bool = False
    message: str = "fault"
    retry_after: float = 0.3
    everywhere: bool = False  # A 429 for the whole bot, and not for one route.
    errors: dict | None = None
    from_cloudflare: bool = False


@dataclass
class _Interaction:
    event: dict
    answer: asyncio.Future
    original: dict | None = None
    expired: bool = False


def _json(data, status=200):
    return web.Response(
        body=json.dumps(data), status=status, headers={"Content-Type": "application/json", "Via": "1.1"}
    )


def _error(status, code, message, **more):
    return _json({"message": message, "code": code, **more}, status)


def _repeats_an_id(body):
    ids = re.findall(r'"custom_id": "(.*?)"', json.dumps(body))
    return len(set(ids)) < len(ids)


class Loopback:
    def __init__(self, guilds=1, *, remember=True, certificate=None):
        self._certificate = certificate
        self.guilds = [payloads.guild_id(n) for n in range(guilds)]
        self.guild = self.guilds[0]
        self.channel = self.guild + 1
        self.remember = remember  # A benchmark keeps no messages.
        self.channels = Channels(self.guild, self.emit)
        self.public = False
        self.application = {}  # These settings take the place of the usual ones.
        self.closes_with = 0  # The gateway answers an identify with this code.
        self.everyone_may = payloads.EVERYTHING
        self.messages = {}
        self.reactions = defaultdict(lambda: defaultdict(list))
        self.requests = []
        self.deprecated = []
        self.options_shown = []  # Anyone can read the options of a command whose reply is public.
        self.faults = []
        self.files = {}  # What members have uploaded, by id.
        self.last_upload = b""  # The bot's own.
        self.commands = []
        self.connections = 0
        self.closed_with = None
        self.reaction_period = 0.25
        self.haste = 1  # The bot's pauses are this many times shorter than it thinks.
        self._next_reaction = {}
        self._left = set()
        self._readers = {}
        self._nonces = {}
        self._interactions = {}
        self._socket = None
        self._sequence = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 1024 * 1024)
        app.router.add_get("/files/{id}", self._download)
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._certificate).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _gateway(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op = frame.json()["op"] if frame.type == WSMsgType.TEXT else None
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 6:
                await socket.send_json({"op": 9, "d": False})
            elif op == 2 and self.closes_with:
                await socket.close(code=self.closes_with)
            elif op == 2:
                self._socket = socket
                ready = {"v": 10, "user": payloads.user(BOT), "session_id": "s", "resume_gateway_url": self.url}
                ready |= {"shard": [0, 1], "application": {"id": str(BOT), "flags": 0}}
                await self.emit("READY", ready | {"guilds": [{"id": str(g), "unavailable": True} for g in self.guilds]})
                for guild in self.guilds:
                    payload = self.channels.guild(guild)
                    payload["roles"][0]["permissions"] = str(self.everyone_may)
                    await self.emit("GUILD_CREATE", payload)
                self.connections += 1
        self.closed_with = socket.close_code
        return socket

    async def emit(self, event, data):
        self._sequence += 1
        with suppress(ConnectionError):
            await self._socket.send_str(json.dumps({"op": 0, "t": event, "s": self._sequence, "d": data}))

    async def drop_connection(self):
        """The session is lost with it, so the bot has to identify afresh."""
        await self._socket.send_json({"op": 9, "d": False})

    async def remove_bot(self, guild):
        """The commands stay, as they do where an app is added without its bot."""
        self.guilds.remove(guild)
        self._left.add(guild)
        await self.emit("GUILD_DELETE", {"id": str(guild)})

    async def send(self, event):
        """Gives a future of the bot's first answer."""
        answer = asyncio.get_running_loop().create_future()
        self._interactions[event["id"]] = _Interaction(event, answer)
        await self.emit("INTERACTION_CREATE", event)
        return answer

    def slash_event(self, name, /, who=GM, guild=None, channel=None, permissions=payloads.EVERYTHING, **options):
        channel = channel or (guild or self.guild) + 1
        return self._event(2, channel, who, payloads.command(name, options), permissions)

    def upload_event(self, name, filename, data):
        """A command whose `file` option is this attachment."""
        self.files[id_ := str(payloads.snowflake())] = data
        event = self.slash_event(name, file=id_)
        event["data"]["options"][0]["options"][0]["type"] = 11
        url = f"http://127.0.0.1:{self.port}/files/{id_}"
        attachment = {"id": id_, "filename": filename, "size": len(data), "url": url, "proxy_url": url}
        event["data"]["resolved"] = {"attachments": {id_: attachment}}
        return event

    async def _download(self, request):
        return web.Response(body=self.files.pop(request.match_info["id"]))

    def event_on(self, message, type_, data, who=GM):
        return self._event(type_, int(message["channel_id"]), who, data) | {"message": message}

    def click_event(self, message, label, who=GM):
        id_ = next(button["custom_id"] for button in controls(message) if button.get("label") == label)
        return self.event_on(message, 3, {"custom_id": id_, "component_type": 2}, who)

    def _event(self, type_, channel, who, data, permissions=payloads.EVERYTHING):
        event = payloads.interaction(type_, payloads.guild_of(channel), channel, who, data, permissions)
        return event | self.channels.about(channel)

    async def answer_to(self, event):
        return await asyncio.wait_for(await self.send(event), PATIENCE)

    async def slash(self, name, /, **options):
        return await self.answer_to(self.slash_event(name, **options))

    async def click(self, message, label, who=GM):
        return await self.answer_to(self.click_event(message, label, who))

    async def react(self, message, emoji, who=GM, *, delivered=True):
        self.reactions[message["id"]][emoji].append(who)
        if delivered and not self.channels.hidden(int(message["channel_id"])):
            await self.emit("MESSAGE_REACTION_ADD", self._reaction(message, emoji, who))

    async def unreact(self, message, emoji, who):
        self.reactions[message["id"]][emoji].remove(who)
        await self.emit("MESSAGE_REACTION_REMOVE", self._reaction(message, emoji, who))

    def _reaction(self, message, emoji, who):
        guild = payloads.guild_of(int(message["channel_id"]))
        where = {"guild_id": str(guild), "channel_id": message["channel_id"], "message_id": message["id"]}
        return where | {
            "user_id": str(who),
            "member": payloads.member(guild, who),
            "emoji": {"name": emoji},
            "type": 0,
        }

    def cards(self, channel=None):
        """Public messages, by the entry number at their foot."""
        found = defaultdict(list)
        for message in self.messages.values():
            if not message["flags"] & PRIVATE and channel in (None, int(message["channel_id"])):
                for embed in message["embeds"]:
                    if number := re.match(r"#(\d+)", embed.get("footer", {}).get("text", "")):
                        found[int(number[1])].append(message)
        return found

    def posts(self, words):
        return [m for m in self.messages.values() if not m["flags"] & PRIVATE and words in text(m)]

    def private(self, who):
        return [message for id_, message in self.messages.items() if self._readers.get(id_) == who]

    def told(self, who):
        return "\n".join(map(text, self.private(who)))

    def leave(self, body, who=GM):
        """A message that an earlier release left in the channel."""
        return self._reply({"channel_id": self.channel, "member": payloads.member(self.guild, who)}, body)

    def expire_tokens(self):
        """As if 15 minutes had passed since every interaction so far."""
        for interaction in self._interactions.values():
            interaction.expired = True

    def rate_limited(self):
        """The requests that count towards Discord's 50 a second: all but those through an interaction's token."""
        return [request for request in self.requests if not re.match(r"\w+ (interactions|webhooks)/", request)]

    async def _rest(self, request):
        route = f"{request.method} {request.match_info['path']}"
        self.requests.append(route)
        if request.content_type.startswith("multipart"):
            parts = await request.post()
            body, self.last_upload = json.loads(parts["payload_json"]), parts["files[0]"].file.read()
        else:
            body = await request.json() if request.can_read_body else None
        fault = next((fault for fault in self.faults if fault.times and re.match(fault.route, route)), None)
        if not fault:
            return _error(*INVALID_BODY) if _repeats_an_id(body) else await self._handle(route, body, request)
        fault.times -= 1
        if fault.from_cloudflare:
            return web.Response(status=fault.status, text="error code: 1015")
        if fault.status:
            more = {"retry_after": fault.retry_after, "global": fault.everywhere} if fault.status == 429 else {}
            return _error(fault.status, fault.code, fault.message, errors=fault.errors, **more)
        response = await self._handle(route, body, request) if fault.after else _json({}, 503)
        await fault.action()
        return response

    def _refusal(self, method, channel):
        return MISSING_ACCESS if payloads.guild_of(channel) in self._left else self.channels.refusal(method, channel)

    async def _handle(self, route, body, request):
        match re.split("[ /]", route):
            case ["POST", "interactions", id_, _, "callback"]:
                return self._callback(id_, body)
            case [method, "webhooks", _, token, *rest]:
                return self._webhook(method, self._interactions[token.removeprefix("token-")], rest, body)
            case [method, "channels", channel, *_] if refusal := self._refusal(method, int(channel)):
                return _error(*refusal)
            case ["GET", "users", "@me"]:
                known = request.headers["Authorization"] == f"Bot {TOKEN}"
                return _json(payloads.user(BOT)) if known else _error(401, 0, "401: Unauthorized")
            case ["GET", "oauth2", "applications", "@me"]:
                return _json(payloads.application(public=self.public) | self.application)
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return _json({"url": self.url, "shards": 1, "session_start_limit": limit})
            case [method, "applications", _, "commands"]:
                if method == "PUT":
                    self.commands = [c | {"id": "1", "application_id": str(BOT), "version": "1"} for c in body]
                return _json(self.commands)
            case ["GET", "guilds", guild, "members", who]:
                return _json(payloads.member(int(guild), int(who)))
            case ["POST", "channels", channel, "messages"]:
                await self.channels.reopen(int(channel))
                if body["nonce"] not in self._nonces:
                    self._nonces[body["nonce"]] = self._post(channel, body)
                return _json(self._nonces[body["nonce"]])
            case ["GET", "channels", channel, "messages"]:
                after = [m for m in self.messages.values() if int(m["id"]) > int(request.query["after"])]
                shown = [m for m in after if m["channel_id"] == channel and not m["flags"] & PRIVATE]
                return _json(shown[: int(request.query["limit"])][::-1])
            case ["PUT", "channels", channel, "messages", id_, *rest] if id_ in self.messages:
                return self._within_reaction_limit(
                    channel, lambda: self._message("PUT", self.messages[id_], rest, body)
                )
            case [method, "channels", channel, "messages", id_, *rest] if id_ in self.messages:
                if method == "PATCH" and not self.channels.held(int(channel)) & EMBED_LINKS:
                    body["embeds"] = []
                if not self.messages[id_]["flags"] & PRIVATE:
                    return self._message(method, self.messages[id_], rest, body)
        return _error(*UNKNOWN_MESSAGE)

    def _within_reaction_limit(self, channel, react):
        """A channel takes one reaction in each period, and its headers say so."""
        now = time.monotonic()
        early_by = self._next_reaction.get(channel, 0) - now
        if early_by > CLOCK_SLACK:
            wait = early_by * self.haste
            response = _error(429, 0, "You are being rate limited.", retry_after=wait)
        else:
            response, wait = react(), self.reaction_period
            self._next_reaction[channel] = now + wait / self.haste
        limit = {"Limit": 1, "Remaining": 0, "Reset": time.time() + wait, "Reset-After": wait, "Bucket": "reactions"}
        response.headers.update({f"X-RateLimit-{name}": str(value) for name, value in limit.items()})
        return response

    def _message(self, method, message, rest, body):
        reactions = self.reactions[message["id"]]
        match [method, *rest]:
            case ["PUT", "reactions", emoji, "@me"]:
                reactions[emoji] = [BOT, *(who for who in reactions[emoji] if who != BOT)]
            case ["GET", "reactions", emoji]:
                return _json([payloads.user(who) for who in sorted(reactions[emoji])])
            case ["DELETE"]:
                del self.messages[message["id"]]
            case ["PATCH"]:
                return _json(edit(message, body))
            case ["GET"]:
                counts = [
                    {"emoji": {"name": e}, "count": len(by), "me": BOT in by} for e, by in reactions.items() if by
                ]
                return _json(message | {"reactions": counts})
        return web.Response(status=204)

    def _post(self, channel, body):
        message = payloads.message(channel, body)
        if self.remember:
            self.messages[message["id"]] = message
        return message

    def _reply(self, event, body):
        message = self._post(event["channel_id"], body)
        if self.remember and message["flags"] & PRIVATE:
            self._readers[message["id"]] = int(event["member"]["user"]["id"])
        return message

    def _callback(self, id_, body):
        interaction = self._interactions[id_] if self.remember else self._interactions.pop(id_)
        event, answer = interaction.event, interaction.answer
        if answer.done() and not answer.cancelled():
            return _error(400, 40060, "Interaction has already been acknowledged.")
        data, type_ = body.get("data") or {}, body["type"]
        if type_ in (4, 5):
            interaction.original = self._reply(event, data if type_ == 4 else {"flags": data.get("flags", 0) | LOADING})
        elif "message" in event:
            interaction.original = edit(event["message"], data) if type_ == 7 else event["message"]
        if self.remember and type_ in (4, 5) and event["type"] == 2 and not interaction.original["flags"] & PRIVATE:
            self.options_shown.append(json.dumps(event["data"]["options"], ensure_ascii=False))
        message = interaction.original if type_ in (4, 7) else None
        if not answer.cancelled():
            answer.set_result(message or {"callback": type_, **data})
        about = {"id": id_, "type": event["type"]}
        if type_ in (4, 5, 7):
            about["response_message_id"] = interaction.original["id"]
        return _json({"interaction": about, "resource": {"type": type_} | ({"message": message} if message else {})})

    def _webhook(self, method, interaction, rest, body):
        original = interaction.original
        if interaction.expired:
            return _error(401, 50027, "Invalid Webhook Token")
        match [method, *rest]:
            case ["POST"] if original and original["flags"] & LOADING and original["id"] in self.messages:
                self.deprecated.append("a follow-up in place of an edit to the deferred response")
                return _json(edit(original, body))
            case ["POST"]:
                return _json(self._reply(interaction.event, body))
            case [_, "messages", id_]:
                if message := self.messages.get(original["id"] if original and id_ == "@original" else id_):
                    return self._message(method, message, [], body)
        return _error(*UNKNOWN_MESSAGE)
