"""Plays a scene, and prints each card as it is posted or edited."""

import random
import re

import discord

from bot.demo.scenes import SCENES
from bot.demo.stage import stage

SEED = 7  # The dice are seeded, because the script cannot follow every turn that they could take.

_MARKDOWN = re.compile(r"\\(.)|\*\*|~~|`")
_COMMAND_MENTION = re.compile(r"<(/[a-z ]+):[0-9]+>")
_MEMBER_MENTION = re.compile(r"<@\d+>")
_TIME = re.compile(r"<t:[0-9]+:f> \(<t:[0-9]+:R>\)")


async def play(game: str) -> None:
    async with stage(random.Random(SEED)) as table:
        names = {actor.mention: f"@{name}" for name, actor in table.cast.items()}
        last_texts: dict[int, str] = {}

        def narrate(line: str) -> None:
            print(f"\n> {line}")
            for message in table.messages():
                text = _MEMBER_MENTION.sub(lambda match: names[match[0]], _as_text(message))
                is_board = "⚔️" in text
                if message.id not in last_texts:
                    _print_card(text)
                elif text != last_texts[message.id] and not is_board:
                    print("  (edited)")
                    _print_card(text)
                last_texts[message.id] = text

        table.narrate = narrate
        scene = SCENES[game]
        mistake = await scene.opening(table)
        await scene.ending(table, mistake)


def _print_card(text: str) -> None:
    print("\n".join(f"  │ {line}" for line in text.splitlines()))
    print("  ╵")


def _as_text(message: discord.Message) -> str:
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
