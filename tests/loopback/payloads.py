"""The least that discord.py accepts for each of Discord's objects."""

import itertools
import re
import time

BOT = 900_000_000_000_000_001
GM = 900_000_000_000_000_002
OTHER_GM = 900_000_000_000_000_003
SAM = 900_000_000_000_000_004
ANA = 900_000_000_000_000_005
EVERYTHING = (1 << 41) - 1 & ~(8 | 32 | 1 << 34)  # But for Administrator, Manage Server and Manage Threads.
VIEW, EMBED_LINKS, CONNECT = 1 << 10, 1 << 14, 1 << 20
TEXT, VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 0, 2, 11, 12
WHEN = "2026-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % (1 << 22)


def guild_id(n):
    """A server's channels are its id + 1 and + 2, its Staff role is + 8, and its GM role + 9."""
    return 800_000_000_000_000_000 + n * (1 << 22)


def guild_of(channel_id):
    return channel_id - (channel_id - guild_id(0)) % (1 << 22)


def user(id_):
    return {"id": str(id_), "username": f"user{id_ % 100}", "discriminator": "0", "avatar": None, "bot": id_ == BOT}


def member(guild, id_):
    roles = [str(guild + 9)] if id_ in (GM, OTHER_GM) else []
    return {"user": user(id_), "roles": roles, "joined_at": WHEN, "flags": 0, "permissions": str(EVERYTHING)}


def channel(guild, id_, type_=TEXT, denied=0):
    made = {"id": str(id_), "guild_id": str(guild), "type": type_, "name": "table", "position": 0}
    if denied:
        made["permission_overwrites"] = [
            {"id": str(guild), "type": 0, "allow": "0", "deny": str(denied)},
            {"id": str(guild + 8), "type": 0, "allow": str(denied), "deny": "0"},
        ]
    return made | {"bitrate": 64_000, "user_limit": 0} if type_ == VOICE else made


def obfuscated(guild, id_):
    """All that the gateway tells of a channel that the bot cannot view."""
    deny = {"id": str(guild), "type": 0, "allow": "0", "deny": str(VIEW)}
    return channel(guild, id_) | {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [deny]}


def thread(guild, id_, type_, parent, *, archived, joined):
    metadata = {"archived": archived, "archive_timestamp": WHEN, "auto_archive_duration": 1440, "locked": False}
    made = channel(guild, id_, type_) | {"parent_id": str(parent), "owner_id": str(GM), "thread_metadata": metadata}
    return made | {"message_count": 0, "member_count": 2} | ({"member": thread_member(id_)} if joined else {})


def thread_member(id_):
    return {"id": str(id_), "user_id": str(BOT), "join_timestamp": WHEN, "flags": 0}


def guild(id_):
    roles = [(id_, "@everyone", EVERYTHING), (id_ + 8, "Staff", 0), (id_ + 9, "GM", 0)]
    return {
        "id": str(id_),
        "name": "server",
        "owner_id": str(GM),
        "unavailable": False,
        "member_count": 5,
        "roles": [{"id": str(role), "name": name, "permissions": str(held)} for role, name, held in roles],
        "channels": [channel(id_, id_ + 1), channel(id_, id_ + 2)],
        "members": [member(id_, BOT)],
    }


def application(*, public=False):
    return {
        "id": str(BOT),
        "name": "Corpsman",
        "description": "",
        "icon": None,
        "bot_public": public,
        "bot_require_code_grant": False,
        "owner": user(GM),
        "verify_key": "",
    }


def mentions(body):
    allowed = body.get("allowed_mentions") or {"parse": ["users"]}
    named = dict.fromkeys(re.findall(r"<@(\d+)>", body.get("content") or ""))
    listed = named if "users" in allowed.get("parse", ()) else [str(id_) for id_ in allowed.get("users", ())]
    return [user(int(id_)) for id_ in named if id_ in listed]


def message(channel_id, body):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(BOT),
        "type": 0,
        "timestamp": WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": mentions(body) if body.get("content") else [],
        "mention_roles": [],
        "attachments": [],
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
    }


def interaction(type_, guild, channel_id, who, data, permissions=EVERYTHING):
    id_ = str(snowflake())
    return {
        "id": id_,
        "token": f"token-{id_}",
        "type": type_,
        "version": 1,
        "application_id": str(BOT),
        "guild_id": str(guild),
        "channel_id": str(channel_id),
        "channel": channel(guild, channel_id),
        "member": member(guild, who),
        "app_permissions": str(permissions),
        "attachment_size_limit": 1 << 23,
        "data": data,
    }


def command(name, options, focused=None):
    top, *sub = name.split()
    types = {str: 3, int: 4, bool: 5}
    given = [{"name": k, "type": types[type(v)], "value": v, "focused": k == focused} for k, v in options.items()]
    return {
        "id": "1",
        "type": 1,
        "name": top,
        "options": [{"name": sub[0], "type": 1, "options": given}] if sub else given,
    }
