"""Reading a message, and what an edit does to one."""

import itertools
from datetime import datetime, timedelta

from tests.loopback import payloads

PRIVATE, LOADING = 64, 128

_edits = itertools.count(1)


def text(message):
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        parts += [f"{field['name']}: {field['value']}" for field in embed.get("fields", ())]
    return "\n".join(filter(None, parts)).replace("**", "")


def controls(message):
    return [item for row in message["components"] for item in row["components"]]


def buttons(message):
    return [item["label"] for item in controls(message) if item["type"] == 2]


def mentioned(message):
    return [int(user["id"]) for user in message["mentions"]]


def edit(message, body):
    """It cannot change who sees the message. New content has its mentions worked out afresh."""
    message |= {key: body[key] or type(message[key])() for key in body.keys() & {"content", "embeds", "components"}}
    if "content" in body:
        message["mentions"] = payloads.mentions(body)
    message["flags"] &= ~LOADING
    message["edited_timestamp"] = (datetime.fromisoformat(payloads.WHEN) + timedelta(seconds=next(_edits))).isoformat()
    return message
