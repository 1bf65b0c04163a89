import discord
from discord import app_commands

from bot.journal import deadlines, fights, lookup
from cogs import suggest
from cogs.base import Cog, press
from cogs.options import TARGETS_HELP, Bonus

_fighting = suggest.characters(lambda s, character: s.table.fight_of(character.id) is not None, several=True)


class Fighting(Cog):
    fight = app_commands.Group(name="fight", description="Turn order in this channel")

    @fight.command(description="GM only: open a fight here, with a live board")
    async def start(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, fights.start)

    @fight.command(description="Roll initiative and join the fight; a GM can also change an initiative")
    @app_commands.describe(
        target="Who: a name, a list, a range or party; your current character if left out",
        initiative="The final total, in place of a roll",
    )
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def join(
        self, interaction: discord.Interaction, target: str | None = None, initiative: Bonus | None = None
    ) -> None:
        await self.serve(interaction, lambda s: fights.join(s, lookup.several(s, target), initiative))

    @fight.command(description="End the current turn and start the next")
    async def next(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, fights.next_turn)

    @press("next")
    async def end_turn(self, interaction: discord.Interaction, turn: int) -> None:
        await self.serve(interaction, lambda s: fights.next_turn(s, turn))

    @fight.command(description="GM only: take characters out of their fight")
    @app_commands.describe(target=TARGETS_HELP)
    @app_commands.autocomplete(target=_fighting)
    async def remove(self, interaction: discord.Interaction, target: str) -> None:
        await self.serve(interaction, lambda s: fights.remove(s, lookup.several(s, target)))

    @fight.command(description="Move the board to the bottom of the channel")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, fights.board)

    @fight.command(description="GM only: end the fight, and post its recap")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, fights.end)

    @press("clear")
    async def clear_defeated(self, interaction: discord.Interaction, ended: int) -> None:
        await self.serve(interaction, lambda s: fights.clear_defeated(s, ended))

    @fight.command(description="GM only: stop the turn clock")
    async def pause(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, deadlines.pause)

    @fight.command(description="GM only: restart the turn clock, with a fresh deadline")
    async def resume(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, deadlines.resume)
