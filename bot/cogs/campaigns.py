"""/campaign, which runs several games in one server."""

import discord
from discord import app_commands

from bot.access import audiences
from bot.cards import campaigns as campaign_cards
from bot.cards import text
from bot.cards.card import Button, Card, button_id
from bot.cogs import privacy, suggest
from bot.cogs.base import Cog, press
from bot.cogs.options import TARGETS_HELP, Names, Text, player_id
from bot.journal.admin import campaigns
from bot.journal.admin.campaigns import Ground
from bot.journal.transaction import Transaction
from bot.store import campaigns as stored
from rules.core.refusal import Refused
from rules.core.wording import series

CATEGORY = "This channel's whole category, and not just the channel"
NAME = "The campaign"


def _ground(transaction: Transaction, interaction: discord.Interaction, *, category: bool) -> Ground:
    """Return the caller's channel or its category. In a thread, the channel is the parent, which a thread follows."""
    assert transaction.caller
    caller = transaction.caller
    here = caller.parent or caller.channel
    if not category:
        return Ground(here, caller.category)
    if not caller.category or not interaction.guild:
        raise Refused("This channel is in no category. Leave out category.")
    inside = [channel.id for channel in interaction.guild.channels if channel.category_id == caller.category]
    return Ground(caller.category, channels=[here, *inside])


def _here(*, category: bool) -> str:
    return "This category" if category else "This channel"


def _announcement(transaction: Transaction, words: str) -> Card:
    return campaign_cards.change(words, transaction.member.name)


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Run several games in one server")

    @campaign.command(description="Start a separate game here, with you as its GM")
    @app_commands.describe(name="Its name", category=CATEGORY)
    async def create(self, interaction: discord.Interaction, name: Text, category: bool = False) -> None:
        async def create(transaction: Transaction) -> Card:
            created = await campaigns.create(transaction, name, _ground(transaction, interaction, category=category))
            here = _here(category=category)
            return _announcement(
                transaction, f"{here} now plays {created}, a new campaign. {transaction.member.name} is its GM."
            )

        await self.serve(interaction, create)

    @campaign.command(description="Play a campaign in this channel too")
    @app_commands.describe(name=NAME, category=CATEGORY)
    @app_commands.autocomplete(name=suggest.campaigns)
    async def use(self, interaction: discord.Interaction, name: Text, category: bool = False) -> None:
        async def use(transaction: Transaction) -> Card:
            chosen = await campaigns.use(transaction, name, _ground(transaction, interaction, category=category))
            return _announcement(transaction, f"{_here(category=category)} now plays {chosen}.")

        await self.serve(interaction, use)

    @campaign.command(description="Take this channel out of its campaign")
    @app_commands.describe(category=CATEGORY)
    async def leave(self, interaction: discord.Interaction, category: bool = False) -> None:
        async def leave(transaction: Transaction) -> Card:
            inherited = await campaigns.leave(transaction, _ground(transaction, interaction, category=category))
            return _announcement(transaction, f"{_here(category=category)} now plays {inherited}.")

        await self.serve(interaction, leave)

    @campaign.command(name="list", description="See this server's campaigns, their channels and their GMs")
    async def list_(self, interaction: discord.Interaction) -> None:
        async def show(transaction: Transaction) -> Card:
            seen = {transaction.channel, *audiences.visible_to(interaction, {})}
            places = await stored.places(transaction.table)
            visible = {place: campaign for place, campaign in places.items() if place in seen}
            roles = {role.id for role in interaction.guild.roles} if interaction.guild else set()
            known = await campaigns.known(transaction)
            return campaign_cards.listing(known, visible, roles, transaction.table.id)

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
        def change(transaction: Transaction) -> Card:
            if not (member or role):
                raise Refused("Give a member or a role. /campaign list shows the GMs.")
            if role and role.is_default():
                raise Refused("With @everyone as GM, every player would see the enemies' numbers. Pick another role.")
            ids = []
            named = []
            if member and (member_id := player_id(member)):
                ids.append(member_id)
                named.append(member.display_name)
            if role:
                ids.append(role.id)
                named.append(f"the role {role.name}")
            campaigns.set_gm(transaction, ids, remove=remove)
            opening = "No longer" if remove else "Now"
            return _announcement(transaction, f"{opening} a GM of {transaction.table.name}: {series(named)}.")

        await self.serve(interaction, change)

    @campaign.command(description="Move characters from this channel's campaign to another")
    @app_commands.describe(target=TARGETS_HELP, to="The campaign that they go to")
    @app_commands.autocomplete(target=suggest.my_group, to=suggest.campaigns)
    async def move(self, interaction: discord.Interaction, target: Names, to: Text) -> None:
        async def move(transaction: Transaction) -> Card:
            visible_names, destination = await campaigns.move(transaction, target, to)
            if not visible_names:
                return text.aside(f"Moved to {destination}, and still hidden.")
            return _announcement(
                transaction, f"Moved from {transaction.table.name} to {destination}: {series(visible_names)}."
            )

        await self.serve(interaction, move)

    @campaign.command(description="Rename this channel's campaign")
    @app_commands.describe(name="Its new name")
    async def rename(self, interaction: discord.Interaction, name: Text) -> None:
        async def rename(transaction: Transaction) -> Card:
            old_name = transaction.table.name
            new_name = await campaigns.rename(transaction, name)
            return _announcement(transaction, f"{old_name} is now called {new_name}.")

        await self.serve(interaction, rename)

    @campaign.command(description="Delete a campaign, with all its data. It asks first")
    @app_commands.describe(name=NAME)
    @app_commands.autocomplete(name=suggest.campaigns)
    async def delete(self, interaction: discord.Interaction, name: Text) -> None:
        async def ask(transaction: Transaction) -> Card:
            doomed = await campaigns.find(transaction, name)
            campaigns.require_right(doomed, "delete it")
            table = doomed.table
            if not table.id:
                raise Refused(f"{table.name} is the server's first campaign, which stays. /gm erase empties it.")
            words = f"Delete {text.bold(table.name)}, with its characters, encounters and log? This cannot be undone."
            yes = Button(button_id("disband", table.id, table.last_moment), "Delete it", "danger")
            return text.question(words, yes)

        await self.look(interaction, ask)

    @press("disband")
    async def really_delete(self, interaction: discord.Interaction, id_: int, moment: int) -> None:
        erasure = privacy.Erasure(self.bot)
        announcements: list[Card] = []

        async def delete(transaction: Transaction) -> Card:
            doomed = await transaction.beside(id_)
            if not doomed.table.exists:
                raise Refused("That campaign has already been deleted.")
            campaigns.require_right(doomed, "delete it")
            announcements.append(_announcement(transaction, f"{doomed.table.name} is deleted."))
            return await erasure.begin(doomed, moment, for_good=True)

        await self.serve(interaction, delete, last=erasure.finish, then=announcements)
