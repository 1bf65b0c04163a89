"""Discord shows anyone the options of a command whose reply is public. This says when they must stay private."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import names


def typed_options(interaction: discord.Interaction) -> Iterator[tuple[str, str]]:
    """The name and text of each text option of a command."""

    def within(options: list[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
        for option in options:
            if isinstance(option.get("value"), str):
                yield option["name"], option["value"]
            yield from within(option.get("options", []))

    data: Any = interaction.data
    return within(data.get("options", []))


def tell_a_secret(interaction: discord.Interaction, transaction: Transaction, entry: Entry | None) -> bool:
    """Whether the options name a hidden character, or give the numbers of one of the GM's."""
    if not transaction.gm or interaction.type is not discord.InteractionType.application_command:
        return False
    if transaction.typed_a_secret:
        return True
    table = transaction.table
    concerned = entry.concerned if entry else set()
    # A character who has just been deleted, or moved to another campaign, counts as they last were.
    characters = [
        table.character(id_) or table.changes.old_characters.get(id_) for id_ in transaction.named | concerned
    ]
    enemies = [character for character in characters if character and character.npc]
    if any(enemy.hidden and enemy.id in transaction.named for enemy in enemies):
        return True
    if not enemies:
        return False
    if any(enemy.sheet.is_given_away_by(text) for enemy in enemies for _, text in typed_options(interaction)):
        return True
    # Some clients send a suggestion's whole label, and a GM's labels have every number.
    labelled = any(names.NOTE in text for _, text in typed_options(interaction))
    if labelled:
        return True
    return bool(entry and entry.request and entry.request.action.tells_of_sheet)
