"""A message as plain text."""

import re

import discord

_MARKDOWN = re.compile(r"\\(.)|\*\*|~~|`")
_COMMAND_MENTION = re.compile(r"<(/[a-z ]+):[0-9]+>")
_TIME = re.compile(r"<t:[0-9]+:f> \(<t:[0-9]+:R>\)")


def as_text(message: discord.Message) -> str:
    parts: list[str | None] = [message.content]
    for embed in message.embeds:
        fields = [f"{field.name}: {field.value}" for field in embed.fields]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    parts += [f"(picture) {attachment.description}" for attachment in message.attachments]
    for row in message.components:
        if isinstance(row, discord.ActionRow):
            parts.append(" ".join(f"[{_label(item)}]" for item in row.children))
    return unmarked("\n".join(filter(None, parts)))


def _label(button_or_menu: object) -> str | None:
    return getattr(button_or_menu, "label", None) or getattr(button_or_menu, "placeholder", "")


def unmarked(text: str) -> str:
    """Return a message's text without Discord's markup."""
    text = _TIME.sub("in 24 hours", text)
    text = _COMMAND_MENTION.sub(r"\1", text)
    return _MARKDOWN.sub(r"\1", text)
