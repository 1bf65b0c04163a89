"""Refusing the buttons of a card whose entries were lost when the host restored a backup.

Entry numbers and character ids are then given out again, so such a button would act on something else.
"""

from typing import Any

import discord

from bot.posting import render
from bot.store import history
from bot.store.table import Table
from rules.core.refusal import Refused


async def require_known(interaction: discord.Interaction, table: Table, up_since: float) -> None:
    data: Any = interaction.data
    drawn = render.route(data["custom_id"]).drawn if "custom_id" in data else None
    # The database is only ever replaced while the bot is stopped.
    if not drawn or drawn.at > up_since + 1:
        return
    newest = await history.newest_up_to(table, drawn.last_number)
    if drawn.last_number > table.numbering.last_number or (newest and newest.at > drawn.at):
        raise Refused(
            "That card shows play that was lost when the bot's host restored a backup, so nothing was changed. "
            "/log and /fight show have the game as it is now."
        )
