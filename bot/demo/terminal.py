"""Plays a scene, and prints each card as it is posted or edited."""

import random
import re

import discord

from bot.demo.scenes import SCENES
from bot.demo.stage import stage

_MARKDOWN = re.compile(r"\\(.)|\*\*|~~|`")
_TAPPABLE = re.compile(r"<(/[a-z ]+):[0-9]+>")
_TIME = re.compile(r"<t:[0-9]+:f> \(<t:[0-9]+:R>\)")


async def play(game: str) -> None:
    # Seeded, because the script cannot follow every turn that the dice could take.
    async with stage(random.Random(7)) as table:
        names = {actor.mention: f"@{name}" for name, actor in table.cast.items()}
        printed: dict[int, str] = {}

        def narrate(line: str) -> None:
            print(f"\n> {line}")
            for message in table.messages():
                text = re.sub(r"<@\d+>", lambda match: names[match[0]], _as_text(message))
                edited_board = message.id in printed and "⚔️" in text
                if text != printed.get(message.id) and not edited_board:
                    if message.id in printed:
                        print("  (edited)")
                    print("\n".join(f"  │ {row}" for row in text.splitlines()), end="\n  ╵\n")
                printed[message.id] = text

        table.narrate = narrate
        await SCENES[game].ending(table, await SCENES[game].opening(table))


def _as_text(message: discord.Message) -> str:
    parts: list[str | None] = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(f"{f.name}: {f.value}" for f in embed.fields), embed.footer.text]
    parts += [f"(picture) {attachment.description}" for attachment in message.attachments]
    for row in message.components:
        items = row.children if isinstance(row, discord.ActionRow) else []
        parts.append(
            " ".join(f"[{getattr(item, 'label', None) or getattr(item, 'placeholder', '')}]" for item in items)
        )
    return unmarked("\n".join(filter(None, parts)))


def unmarked(text: str) -> str:
    return _MARKDOWN.sub(r"\1", _TAPPABLE.sub(r"\1", _TIME.sub("in 24 hours", text)))
