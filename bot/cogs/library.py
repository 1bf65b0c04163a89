"""Pasting into the GM's library."""

import discord

from bot.cards.card import Box, Card, Modal
from bot.cogs.base import Cog, press, require_games_on, typed
from bot.journal import lookup
from bot.journal.library import templates
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import limits
from rules.core.refusal import Refused
from rules.games import GAMES

_FIELDS = (
    (
        "text",
        "",
        "From a PDF, a web page or a homebrew editor. A name goes first.",
    ),
    ("more", "The rest, if it did not fit", "Each box holds 4,000 characters."),
    ("rest", "And the rest of that", "For anything longer, give /gm import a .txt or .md file."),
)


def paste_form(transaction: Transaction) -> Card:
    transaction.require_gm("add to the library")
    games = lookup.games_played(transaction) or list(GAMES.values())
    wanted = ["a stat block"] if any(game.bestiary for game in games) else []
    wanted += ["rows of a weapon table"] if any(game.read_weapon_table for game in games) else []
    wanted += ["features"] if len(wanted) == 1 else []
    what = " or ".join(wanted or ["a stat block"]).capitalize()
    boxes = [
        Box(id_, label or what, hint, required=id_ == "text", longest=limits.PASTE_FIELD, several_lines=True)
        for id_, label, hint in _FIELDS
    ]
    return Card(form=Modal("paste", "Paste into the library", boxes))


def _pasted(form: dict[str, str]) -> str:
    text = ""
    for id_, _, _ in _FIELDS:
        part = form.get(id_, "")
        # A box that is full was cut wherever its limit fell, which may be in a word.
        text += part if len(part) == limits.PASTE_FIELD else f"{part}\n"
    return text


class Library(Cog):
    @press("paste")
    async def paste(self, interaction: discord.Interaction) -> None:
        form = typed(interaction)

        async def paste(transaction: Transaction) -> Entry:
            entry = await templates.paste(transaction, _pasted(form))
            require_games_on(self.bot, entry)
            last_filled = [part for part in form.values() if part][-1]
            if len(last_filled) >= limits.PASTE_FIELD - 1:
                entry.result.lines.append(
                    "⚠️ That filled its box, so its end may be cut off. Paste it again over several boxes, "
                    "or give /gm import a .txt file."
                )
            return entry

        await self.serve(interaction, paste)

    @press("make")
    async def make_one(self, interaction: discord.Interaction, number: int) -> None:
        async def make(transaction: Transaction) -> Entry:
            transaction.require_gm("create a monster")
            entry = await transaction.table.log.entry(number)
            if not entry or not entry.library or entry.state != "applied":
                raise Refused("That paste has been undone. Use /gm paste again.")
            kind = await templates.kind_named(transaction, entry.library[0].name)
            return templates.create(transaction, kind, templates.arrival(kind, "", 0, "", hidden=False))

        await self.serve(interaction, make)
