"""A stand-in for Discord on 127.0.0.1: the REST routes and gateway frames that the bot uses."""

import asyncio
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.payloads import BOT, GM

TOKEN = "loopback.token.value"
PRIVATE = 64


@dataclass
class Fault:
    """Answers matching requests with an error, or runs `action` before or after handling them."""

    route: str
    status: int = 0
    code: int = 0
    times: float = 1
    action: object = None
    after: bool = False


def _json(data, status=200):
    return web.Response(
        body=json.dumps(data), status=status, headers={"Content-Type": "application/json", "Via": "1.1"}
    )


class Loopback:
    def __init__(self, guilds=1, *, remember=True):
        self.guilds = [payloads.guild_id(n) for n in range(guilds)]
        self.guild = self.guilds[0]
        self.channel = self.guild + 1
        self.remember = remember  # A benchmark keeps no messages.
        self.messages = {}
        self.reactions = defaultdict(lambda: defaultdict(list))
        self.requests = []
        self.faults = []
        self.commands = []
        self.connections = 0
        self.closed_with = None
        self._nonces = {}
        self._interactions = {}
        self._socket = None
        self._sequence = 0

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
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
            elif op == 2:
                self._socket = socket
                ready = {"v": 10, "user": payloads.user(BOT), "session_id": "s", "resume_gateway_url": self.url}
                ready |= {"shard": [0, 1], "application": {"id": str(BOT), "flags": 0}}
                await self.emit("READY", ready | {"guilds": [{"id": str(g), "unavailable": True} for g in self.guilds]})
                for guild in self.guilds:
                    await self.emit("GUILD_CREATE", payloads.guild(guild))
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

    async def send(self, event):
        """Gives a future of the bot's first answer."""
        answer = asyncio.get_running_loop().create_future()
        self._interactions[event["id"]] = (event, answer)
        await self.emit("INTERACTION_CREATE", event)
        return answer

    def slash_event(self, name, /, who=GM, guild=None, channel=None, permissions=payloads.EVERYTHING, **options):
        guild = guild or self.guild
        data = payloads.command(name, options)
        return payloads.interaction(2, guild, channel or guild + 1, who, data, permissions)

    async def answer_to(self, event):
        return await asyncio.wait_for(await self.send(event), 20)

    async def slash(self, name, /, **options):
        return await self.answer_to(self.slash_event(name, **options))

    async def click(self, message, label, who=GM):
        id_ = next(
            b["custom_id"] for row in message["components"] for b in row["components"] if b.get("label") == label
        )
        event = payloads.interaction(
            3, self.guild, int(message["channel_id"]), who, {"custom_id": id_, "component_type": 2}
        )
        return await self.answer_to(event | {"message": message})

    async def react(self, message, emoji, who=GM, *, delivered=True):
        self.reactions[message["id"]][emoji].append(who)
        if delivered:
            await self.emit("MESSAGE_REACTION_ADD", self._reaction(message, emoji, who))

    async def unreact(self, message, emoji, who):
        self.reactions[message["id"]][emoji].remove(who)
        await self.emit("MESSAGE_REACTION_REMOVE", self._reaction(message, emoji, who))

    def _reaction(self, message, emoji, who):
        where = {"guild_id": str(self.guild), "channel_id": message["channel_id"], "message_id": message["id"]}
        return where | {
            "user_id": str(who),
            "member": payloads.member(self.guild, who),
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

    def rate_limited(self):
        return [request for request in self.requests if not re.match(r"\w+ (interactions|webhooks)/", request)]

    async def _rest(self, request):
        route = f"{request.method} {request.match_info['path']}"
        self.requests.append(route)
        if request.content_type.startswith("multipart"):
            body = json.loads((await request.post())["payload_json"])
        else:
            body = await request.json() if request.can_read_body else None
        fault = next((fault for fault in self.faults if fault.times and re.match(fault.route, route)), None)
        if not fault:
            return self._handle(route, body, request)
        fault.times -= 1
        if fault.status:
            return _json({"message": "fault", "code": fault.code, "retry_after": 0.3, "global": False}, fault.status)
        response = self._handle(route, body, request) if fault.after else _json({}, 503)
        await fault.action()
        return response

    def _handle(self, route, body, request):
        match re.split("[ /]", route):
            case ["POST", "interactions", id_, _, "callback"]:
                return self._callback(id_, body)
            case ["POST", "webhooks", _, token]:
                return _json(self._post(self._interactions[token][0]["channel_id"], body))
            case ["GET", "users", "@me"]:
                known = request.headers["Authorization"] == f"Bot {TOKEN}"
                return _json(payloads.user(BOT)) if known else _json({"message": "401: Unauthorized", "code": 0}, 401)
            case ["GET", "oauth2", "applications", "@me"]:
                return _json(payloads.application())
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
                if body["nonce"] not in self._nonces:
                    self._nonces[body["nonce"]] = self._post(channel, body)
                return _json(self._nonces[body["nonce"]])
            case ["GET", "channels", channel, "messages"]:
                after = [m for m in self.messages.values() if int(m["id"]) > int(request.query["after"])]
                shown = [m for m in after if m["channel_id"] == channel and not m["flags"] & PRIVATE]
                return _json(shown[: int(request.query["limit"])][::-1])
            case [method, "channels", _, "messages", id_, *rest] if id_ in self.messages:
                return self._message(method, self.messages[id_], rest, body)
        return _json({"message": "Unknown Message", "code": 10008}, 404)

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
                message.update({key: body[key] or type(message[key])() for key in body.keys() & message.keys()})
                return _json(message)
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

    def _callback(self, id_, body):
        event, answer = self._interactions[id_] if self.remember else self._interactions.pop(id_)
        if answer.done() and not answer.cancelled():
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        data, type_ = body.get("data", {}), body["type"]
        message = self._post(event["channel_id"], data) if type_ == 4 else None
        if type_ == 7:
            message = self.messages[event["message"]["id"]]
            self._message("PATCH", message, [], data)
        if not answer.cancelled():
            answer.set_result(message or {"callback": type_, **data})
        about = {"id": id_, "type": event["type"]} | ({"response_message_id": message["id"]} if message else {})
        return _json({"interaction": about, "resource": {"type": type_} | ({"message": message} if message else {})})
