"""Plays a scene, and prints each card as it is posted or edited."""

import random
import re

from bot.demo.scenes import SCENES
from bot.demo.stage import stage
from bot.demo.text import as_text

SEED = 7  # The dice are seeded, because the script cannot follow every turn that they could take.

_MEMBER_MENTION = re.compile(r"<@\d+>")


async def play(game: str) -> None:
    async with stage(random.Random(SEED)) as table:
        names = {actor.mention: f"@{name}" for name, actor in table.cast.items()}
        last_texts: dict[int, str] = {}

        def narrate(line: str) -> None:
            print(f"\n> {line}")
            for message in table.messages():
                text = _MEMBER_MENTION.sub(lambda match: names[match[0]], as_text(message))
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
