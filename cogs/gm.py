from typing import Literal

import discord
from discord import app_commands

from bot import permissions
from bot.cards import help as help_cards
from bot.cards.card import Card
from bot.journal import actions, lookup, settings
from bot.journal.sitting import Sitting
from bot.records import Entry, Settings
from bot.records.table import MOST_TURN_HOURS
from cogs import privacy, rulings, suggest, transfer
from cogs.base import Cog
from cogs.options import TARGET, Count, Positive, given
from rules import limits
from rules.actions import Correct
from rules.refusal import Refused

_SETTINGS = {name: field.description for name, field in Settings.model_fields.items() if field.description}


class GameMaster(Cog):
    gm = app_commands.Group(name="gm", description="The GM's tools")

    @gm.command(name="set", description="Correct a sheet directly. No rule is triggered")
    @app_commands.describe(
        target=TARGET,
        hp="Current HP. Above 0 makes them conscious, even from death",
        max_hp="Maximum HP. In Lasting Wounds this needs a reason",
        temp_hp="Temporary HP",
        hit_dice="Hit Dice left",
        exhaustion="Standing exhaustion, without the part that the Code adds",
        bleed="Whether they are bleeding",
        state="Conscious, dying, stable or dead",
        successes="Death save successes",
        failures="Death save failures",
        reason="Why, for the card and the log",
    )
    @app_commands.autocomplete(target=suggest.anyone)
    async def correct(
        self,
        interaction: discord.Interaction,
        target: str,
        hp: Count | None = None,
        max_hp: Positive | None = None,
        temp_hp: Count | None = None,
        hit_dice: app_commands.Range[int, 0, 20] | None = None,
        exhaustion: app_commands.Range[int, 0, 6] | None = None,
        bleed: Literal["none", "bleed", "major"] | None = None,
        state: Literal["conscious", "dying", "stable", "dead"] | None = None,
        successes: app_commands.Range[int, 0, 3] | None = None,
        failures: app_commands.Range[int, 0, 3] | None = None,
        reason: str = "",
    ) -> None:
        def correct(sitting: Sitting) -> Entry:
            sitting.require_gm("correct a sheet")
            basics = given(hp=hp, max_hp=max_hp, state=state)
            tracks = given(temp_hp=temp_hp, hit_dice=hit_dice, exhaustion=exhaustion, bleed=bleed)
            tracks |= given(successes=successes, failures=failures)
            if not basics and not tracks:
                raise Refused("Give at least one thing to set, such as hp.")
            if len(reason) > limits.REASON_LENGTH:
                raise Refused(f"A reason can be at most {limits.REASON_LENGTH} characters long. Shorten it.")
            action = Correct.checked({**basics, "tracks": tracks, "reason": " ".join(reason.split())})
            return actions.perform(sitting, action, [lookup.one(sitting, target)])

        await self.serve(interaction, correct)

    @gm.command(description="See or change this server's settings and house rules")
    @app_commands.describe(
        role="The role that makes someone a GM, in place of Manage Server and roles named GM",
        reset_role="Go back to Manage Server and roles named GM",
        **_SETTINGS,
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        role: discord.Role | None = None,
        confirm: Literal["all", "key", "off"] | None = None,
        natural_20: Literal["one_hp", "yellow"] | None = None,
        second_wind: Literal["divided", "full"] | None = None,
        long_rest: Literal["full", "divided"] | None = None,
        bleed_at_zero: Literal["failure", "harmless"] | None = None,
        ruptured_organ: Literal["daily", "maximum"] | None = None,
        turn_hours: app_commands.Range[int, 0, MOST_TURN_HOURS] | None = None,
        reset_role: bool = False,
    ) -> None:
        def configure(sitting: Sitting) -> Card:
            if role and reset_role:
                raise Refused("Give role or reset_role, not both.")
            changes = given(confirm=confirm, natural_20=natural_20, second_wind=second_wind, long_rest=long_rest)
            changes |= given(bleed_at_zero=bleed_at_zero, ruptured_organ=ruptured_organ, turn_hours=turn_hours)
            if role or reset_role:
                changes["role"] = role.id if role else None
            missing = permissions.missing(interaction.app_permissions, interaction.channel)
            saved = settings.configure(sitting, changes)
            card = help_cards.settings(saved, missing, changed=bool(changes))
            if "role" in changes and sitting.caller and not sitting.caller.is_gm(saved):
                card.content = "⚠️ By this setting you are not a GM. Anyone with Manage Server can change it again."
            return card

        await self.serve(interaction, configure)

    @gm.command(description="Download every character, privately")
    @app_commands.describe(format="json (the default) holds the settings too; csv opens in a spreadsheet")
    async def export(self, interaction: discord.Interaction, format: Literal["json", "csv"] = "json") -> None:
        await self.serve(interaction, lambda s: transfer.export(s, format))

    @gm.command(name="import", description="Add characters from an export, or from your own spreadsheet")
    @app_commands.describe(file="A /gm export file, or a CSV whose columns are the options of a /create command")
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        upload = transfer.Upload(self.bot, interaction, file)
        await self.serve(interaction, upload.take_in, first=upload.read)

    @gm.command(description="Everything that waits for a GM, with Confirm and Reject")
    async def inbox(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, rulings.inbox)

    @gm.command(description="Erase all of this server's data. It asks first")
    async def erase(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, privacy.ask_to_erase)
