"""/forget and /gm erase. Both ask first."""

import discord
from discord import app_commands

from bot.cards.card import Button, Card
from bot.cards.text import escaped_within
from bot.journal import forgetting, lookup
from bot.journal.sitting import Sitting
from cogs.base import Cog, press
from rules.wording import counted, series


def _question(text: str, button: str, label: str) -> Card:
    return Card(content=text, rows=[[Button(button, label, "danger"), Button("cancel", "Cancel")]], private=True)


def _answer(text: str) -> Card:
    return Card(content=text, private=True, in_place=True)


def ask_to_erase(sitting: Sitting) -> Card:
    sitting.require_gm("erase the server's data")
    return _question(
        f"Erase this server's {counted(len(sitting.table.names), 'character')}, its fights, log and settings? "
        "This cannot be undone. `/gm export` saves the characters first.",
        "erase",
        "Erase everything",
    )


class Privacy(Cog):
    @app_commands.command(description="Remove your characters, and your name from this server's log. It asks first")
    async def forget(self, interaction: discord.Interaction) -> None:
        def ask(sitting: Sitting) -> Card:
            own = [character.name for character in lookup.own(sitting)]
            deleted = f"Delete {escaped_within(series(own), 1500)}, and take" if own else "Take"
            text = f"{deleted} your name and id out of this server's log? This cannot be undone."
            return _question(text, "forget", "Forget me")

        await self.serve(interaction, ask)

    @press("forget")
    async def really_forget(self, interaction: discord.Interaction) -> None:
        async def forget(sitting: Sitting) -> Card:
            deleted = counted(await forgetting.forget(sitting), "character")
            return _answer(f"Done: {deleted} deleted, and you are out of the log. Messages already posted stay.")

        await self.serve(interaction, forget, last=self.bot.journal.database.wipe_log)

    @press("erase")
    async def really_erase(self, interaction: discord.Interaction) -> None:
        async def erase(sitting: Sitting) -> Card:
            sitting.require_gm("erase the server's data")
            await sitting.table.erase()
            return _answer("This server's data is erased. Messages already posted stay.")

        await self.serve(interaction, erase, last=self.bot.journal.database.wipe_log)

    @press("cancel")
    async def cancel(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, lambda _: _answer("Cancelled. Nothing was changed."))
