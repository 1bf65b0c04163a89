import discord
from discord import app_commands

from bot.access import audiences
from bot.cards import campaigns as campaign_cards
from bot.cards import text
from bot.cards.card import Button, Card, button_id
from bot.journal import campaigns
from bot.journal.campaigns import Ground
from bot.journal.sitting import Sitting
from bot.store import campaigns as stored
from cogs import privacy, suggest
from cogs.base import Cog, press
from cogs.options import TARGETS_HELP, Names, Text, player_id
from rules.refusal import Refused
from rules.wording import series

CATEGORY = "This channel's whole category, and not just the channel"
NAME = "The campaign"


def _ground(sitting: Sitting, interaction: discord.Interaction, *, category: bool) -> Ground:
    """A thread follows its parent, so that is what is meant."""
    assert sitting.caller
    caller = sitting.caller
    if not category:
        return Ground(caller.parent or caller.channel, caller.category)
    if not caller.category or not interaction.guild:
        raise Refused("This channel is in no category. Leave out category.")
    inside = [channel.id for channel in interaction.guild.channels if channel.category_id == caller.category]
    return Ground(caller.category, channels=[caller.parent or caller.channel, *inside])


def _here(*, category: bool) -> str:
    return "This category" if category else "This channel"


def _changed(sitting: Sitting, words: str) -> Card:
    return campaign_cards.change(words, sitting.actor.name)


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Run several games in one server")

    @campaign.command(description="Start a separate game here, with you as its GM")
    @app_commands.describe(name="Its name", category=CATEGORY)
    async def create(self, interaction: discord.Interaction, name: Text, category: bool = False) -> None:
        async def create(s: Sitting) -> Card:
            made = await campaigns.create(s, name, _ground(s, interaction, category=category))
            return _changed(
                s, f"{_here(category=category)} now plays {made}, a new campaign. {s.actor.name} is its GM."
            )

        await self.serve(interaction, create)

    @campaign.command(description="Play a campaign in this channel too")
    @app_commands.describe(name=NAME, category=CATEGORY)
    @app_commands.autocomplete(name=suggest.campaigns)
    async def use(self, interaction: discord.Interaction, name: Text, category: bool = False) -> None:
        async def use(s: Sitting) -> Card:
            chosen = await campaigns.use(s, name, _ground(s, interaction, category=category))
            return _changed(s, f"{_here(category=category)} now plays {chosen}.")

        await self.serve(interaction, use)

    @campaign.command(description="Take this channel out of its campaign")
    @app_commands.describe(category=CATEGORY)
    async def leave(self, interaction: discord.Interaction, category: bool = False) -> None:
        async def leave(s: Sitting) -> Card:
            now = await campaigns.leave(s, _ground(s, interaction, category=category))
            return _changed(s, f"{_here(category=category)} now plays {now}.")

        await self.serve(interaction, leave)

    @campaign.command(name="list", description="See this server's campaigns, their channels and their GMs")
    async def list_(self, interaction: discord.Interaction) -> None:
        async def show(s: Sitting) -> Card:
            closed = audiences.closed_to(interaction, s.table.campaign.audiences)
            places = {place: of for place, of in (await stored.places(s.table)).items() if place not in closed}
            roles = {role.id for role in interaction.guild.roles} if interaction.guild else set()
            return campaign_cards.listing(await campaigns.known(s), places, roles, s.table.id)

        await self.look(interaction, show)

    @campaign.command(description="Add or remove a GM of this channel's campaign")
    @app_commands.describe(member="A member", role="Everyone with this role", remove="Remove them instead")
    async def gm(
        self,
        interaction: discord.Interaction,
        member: discord.Member | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        def change(s: Sitting) -> Card:
            if not (member or role):
                raise Refused("Give a member or a role. /campaign list shows the GMs.")
            if role and role.is_default():
                raise Refused("With @everyone as GM, every player would see the enemies' numbers. Pick another role.")
            campaigns.set_gm(s, list(filter(None, [player_id(member), role.id if role else None])), remove=remove)
            whom = series(
                filter(None, [member.display_name if member else "", f"the role {role.name}" if role else ""])
            )
            return _changed(s, f"{'No longer' if remove else 'Now'} a GM of {s.table.name}: {whom}.")

        await self.serve(interaction, change)

    @campaign.command(description="Move characters from this channel's campaign to another")
    @app_commands.describe(target=TARGETS_HELP, to="The campaign that they go to")
    @app_commands.autocomplete(target=suggest.my_group, to=suggest.campaigns)
    async def move(self, interaction: discord.Interaction, target: Names, to: Text) -> None:
        async def move(s: Sitting) -> Card:
            whom, there = await campaigns.move(s, target, to)
            if not whom:
                return text.aside(f"Moved to {there}, and still hidden.")
            return _changed(s, f"Moved from {s.table.name} to {there}: {series(whom)}.")

        await self.serve(interaction, move)

    @campaign.command(description="Rename this channel's campaign")
    @app_commands.describe(name="Its new name")
    async def rename(self, interaction: discord.Interaction, name: Text) -> None:
        async def rename(s: Sitting) -> Card:
            old = s.table.name
            return _changed(s, f"{old} is now called {await campaigns.rename(s, name)}.")

        await self.serve(interaction, rename)

    @campaign.command(description="Delete a campaign, with all its data. It asks first")
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=suggest.campaigns)
    async def delete(self, interaction: discord.Interaction, name: Text) -> None:
        async def ask(s: Sitting) -> Card:
            doomed = await campaigns.find(s, name)
            campaigns.require_right(doomed, "delete it")
            table = doomed.table
            if not table.id:
                raise Refused(f"{table.name} is the server's first campaign, which stays. /gm erase empties it.")
            words = f"Delete {text.bold(table.name)}, with its characters, encounters and log? This cannot be undone."
            return text.question(
                words, Button(button_id("disband", table.id, table.last_moment), "Delete it", "danger")
            )

        await self.look(interaction, ask)

    @press("disband")
    async def really_delete(self, interaction: discord.Interaction, id_: int, moment: int) -> None:
        erasure, announcements = privacy.Erasure(self.bot), []

        async def delete(s: Sitting) -> Card:
            doomed = await s.beside(id_)
            if not doomed.table.exists:
                raise Refused("That campaign has already been deleted.")
            campaigns.require_right(doomed, "delete it")
            announcements.append(_changed(s, f"{doomed.table.name} is deleted."))
            return await erasure.begin(doomed, moment, for_good=True)

        await self.serve(interaction, delete, last=erasure.finish, then=announcements)
