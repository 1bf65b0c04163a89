"""/help and /roll, which need no character."""

from typing import Literal, cast

import discord
from discord import app_commands

from bot.cards import entry as entry_card
from bot.cards import help as help_cards
from bot.cards.card import Card
from bot.cards.text import clip, plain
from bot.cards.topics import TOPICS
from bot.client import Corpsman
from bot.cogs import suggest
from bot.cogs.base import Cog, press
from bot.cogs.options import Text
from bot.journal.acting import rolls
from bot.journal.transaction import Transaction
from rules.core import limits

_SECRET_LINE_LENGTH = 2500


@suggest.from_table
def _topics(transaction: Transaction, interaction: discord.Interaction, text: str) -> suggest.Labels:
    listed = help_cards.topics_for(transaction, cast(Corpsman, interaction.client).games.values())
    return suggest.matching({id_: f"{id_} · {TOPICS[id_].title}" for id_ in listed}, text)


class Basics(Cog):
    @app_commands.command(description="What you can do next, or how a rule works")
    @app_commands.describe(topic="A feature or rule to look up")
    @app_commands.autocomplete(topic=_topics)
    async def help(self, interaction: discord.Interaction, topic: Text | None = None) -> None:
        def show(transaction: Transaction) -> Card:
            if topic:
                return help_cards.topic(topic, help_cards.topics_for(transaction, self.bot.games.values()))
            return help_cards.start(transaction, self.bot.command_ids, self.bot.games.values())

        await self.look(interaction, show)

    @app_commands.command(name="roll", description="Roll plain dice")
    @app_commands.describe(
        dice="Such as d20+5, d20+5 adv Perception, or 4d6dl1",
        label="What the roll is for",
        times="Roll it this many times",
        secret="Only you and the GM see the result",
        kind="Apply your character's penalties for this kind of roll",
        by="Whose roll it is; your current character if left out",
    )
    @app_commands.autocomplete(by=suggest.mine)
    async def roll_dice(
        self,
        interaction: discord.Interaction,
        dice: Text,
        label: Text = "",
        times: app_commands.Range[int, 1, limits.TIMES] = 1,
        secret: bool = False,
        kind: Literal["hit", "perception", "other"] | None = None,
        by: Text = "",
    ) -> None:
        await self.serve(
            interaction,
            lambda transaction: rolls.roll(
                transaction, dice, label=label, times=times, secret=secret, test=kind or "", by=by
            ),
        )

    @press("secret")
    async def show_me(self, interaction: discord.Interaction, number: int) -> None:
        async def show(transaction: Transaction) -> Card:
            lines = await rolls.secret(transaction, number)
            return entry_card.secrets([plain(clip(line, _SECRET_LINE_LENGTH)) for line in lines])

        await self.look(interaction, show)
