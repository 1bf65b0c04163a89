"""/gm: corrections, settings, files, the inbox and erasing."""

from dataclasses import replace
from typing import Literal, cast

import discord
from discord import app_commands

from bot.access import permissions, screens
from bot.cards import help as help_cards
from bot.cards import text
from bot.cards.card import Button, Card, button_id
from bot.client import Corpsman
from bot.cogs import library, privacy, rulings, suggest, transfer
from bot.cogs.base import Cog, press
from bot.cogs.options import TARGET, Count, Names, Positive, Text, given
from bot.interactions import identify
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.admin import settings
from bot.journal.transaction import Transaction
from bot.posting import problems
from bot.posting.messages import FAILURES
from bot.records.entry import Entry
from bot.records.table import MOST_TURN_HOURS, Settings
from bot.store.table import Table
from rules.core import limits
from rules.core.actions import Correct
from rules.core.refusal import Refused
from rules.games import FORMS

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
        stress="Stress",
        shaken="The level of Shaken",
        slots="Classic 5E: the spell slots that are left, from level 1 up, such as 4 2 0",
        reason="Why, for the card and the log",
    )
    @app_commands.autocomplete(target=suggest.anyone)
    async def correct(
        self,
        interaction: discord.Interaction,
        target: Names,
        hp: Count | None = None,
        max_hp: Positive | None = None,
        temp_hp: Count | None = None,
        hit_dice: app_commands.Range[int, 0, 20] | None = None,
        exhaustion: app_commands.Range[int, 0, 6] | None = None,
        bleed: Literal["none", "bleed", "major"] | None = None,
        state: Literal["conscious", "dying", "stable", "dead"] | None = None,
        successes: app_commands.Range[int, 0, 3] | None = None,
        failures: app_commands.Range[int, 0, 3] | None = None,
        reason: Text = "",
        stress: Count | None = None,
        shaken: app_commands.Range[int, 0, 5] | None = None,
        slots: Text = "",
    ) -> None:
        def correct(transaction: Transaction) -> Entry:
            transaction.require_gm("correct a sheet")
            basics = given(hp=hp, max_hp=max_hp, state=state)
            tracks = given(
                temp_hp=temp_hp,
                hit_dice=hit_dice,
                exhaustion=exhaustion,
                bleed=bleed,
                successes=successes,
                failures=failures,
                stress=stress,
                shaken=shaken,
                slots=slots or None,
            )
            if not basics and not tracks:
                raise Refused("Give at least one thing to set, such as hp.")
            if len(reason) > limits.REASON_LENGTH:
                raise Refused(f"A reason can be at most {limits.REASON_LENGTH} characters long. Shorten it.")
            action = Correct.checked({**basics, "tracks": tracks, "reason": " ".join(reason.split())})
            return actions.perform(transaction, action, [lookup.one(transaction, target)])

        await self.serve(interaction, correct)

    @gm.command(description="See or change the settings and house rules")
    @app_commands.describe(
        role="The role that makes someone a GM, in place of Manage Server and roles named GM",
        reset_role="Go back to Manage Server and roles named GM",
        screen="A private channel in which to keep the GM's view live",
        reset_screen="Stop the GM's screen",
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
        ties: Literal["miss", "hit"] | None = None,
        stress: Literal["typed", "every_hit"] | None = None,
        knockouts: Literal["remind", "roll"] | None = None,
        screen: discord.TextChannel | None = None,
        reset_screen: bool = False,
        edition: Literal["2024", "2014"] | None = None,
        misfires: Literal["remind", "track"] | None = None,
    ) -> None:
        async def check_screen() -> None:
            if not screen:
                return
            async with self.bot.journal.read_only(*identify(interaction)) as transaction:
                transaction.require_gm("see or change the settings")
                await _require_fit_for_screen(screen, transaction.table)

        def configure(transaction: Transaction) -> Card:
            if screen and reset_screen:
                raise Refused("Give screen or reset_screen, not both.")
            if role and reset_role:
                raise Refused("Give role or reset_role, not both.")
            changes = given(
                confirm=confirm,
                natural_20=natural_20,
                second_wind=second_wind,
                long_rest=long_rest,
                bleed_at_zero=bleed_at_zero,
                ruptured_organ=ruptured_organ,
                turn_hours=turn_hours,
                ties=ties,
                stress=stress,
                knockouts=knockouts,
                edition=edition,
                misfires=misfires,
            )
            if screen or reset_screen:
                changes["screen"] = screen.id if screen else None
            if role and (risk := _risk_of_role(transaction, role)):
                yes = Button(button_id("gm-role", role.id), "Use that role", "danger")
                others = " The other settings that you gave are saved." if changes else ""
                settings.configure(transaction, changes)
                return text.question(f"⚠️ {risk} Use that role anyway?{others}", yes)
            if role or reset_role:
                changes["role"] = role.id if role else None
            return _configure(transaction, interaction, changes)

        await self.serve(interaction, configure, first=check_screen)

    @press("gm-role")
    async def use_role(self, interaction: discord.Interaction, role: int) -> None:
        def configure(transaction: Transaction) -> Card:
            card = _configure(transaction, interaction, {"role": role})
            return replace(card, in_place=True)

        await self.serve(interaction, configure)

    @gm.command(description="Download every character, privately")
    @app_commands.describe(
        format="json (the default) holds the settings and encounters too; csv opens in a spreadsheet"
    )
    async def export(self, interaction: discord.Interaction, format: Literal["json", "csv"] = "json") -> None:
        await self.look(interaction, lambda transaction: transfer.export(transaction, format, self.bot.files))

    @gm.command(name="import", description="Add characters from an export or your own spreadsheet, or stat blocks")
    @app_commands.describe(
        file="An export, a CSV or .xlsx with a Name or Kind column, stat blocks as .txt or .md, or a weapon table",
        make="What a spreadsheet's rows become; told from its columns if left out",
    )
    @app_commands.choices(make=[app_commands.Choice(name=noun, value=noun) for noun in FORMS])
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, make: str | None = None
    ) -> None:
        upload = transfer.Upload(self.bot, interaction, file, make)
        await upload.serve()

    @gm.command(description="Paste a stat block, or rows of a weapon table, into the library")
    async def paste(self, interaction: discord.Interaction) -> None:
        await self.look(interaction, library.paste_form)

    @gm.command(description="Everything that waits for a GM, with Confirm and Reject")
    async def inbox(self, interaction: discord.Interaction) -> None:
        await self.look(interaction, rulings.inbox)

    @gm.command(description="Erase all of this campaign's data. It asks first")
    async def erase(self, interaction: discord.Interaction) -> None:
        await self.look(interaction, privacy.ask_to_erase)


async def _require_fit_for_screen(channel: discord.TextChannel, table: Table) -> None:
    if permissions.open_to_all(channel.guild, channel.id):
        raise Refused("Everyone can see that channel, and the screen shows every secret. Pick a private one.")
    missing = permissions.missing(channel.permissions_for(channel.guild.me), channel)
    if permissions.TO_POST.intersection(missing):
        raise Refused(f"I cannot keep a screen in that channel. {problems.lacking(missing)}")
    try:
        player = await screens.player_who_sees(table, channel)
    except FAILURES as error:
        raise Refused("Discord did not say who can see that channel. Try again.") from error
    if player:
        raise Refused(
            f"{player.display_name}, a player, can see that channel, and the screen shows every secret. "
            "Close it to all but GMs, or pick another."
        )


def _risk_of_role(transaction: Transaction, role: discord.Role) -> str:
    """Return why making this the GM role may be a mistake, or "" if there is no reason to think so."""
    if role.is_default():
        return "Everyone would be a GM, and see the enemies' numbers."
    proposed = transaction.table.campaign.but(settings=settings.proposed(transaction, {"role": role.id}))
    locked_out = transaction.caller and not transaction.caller.runs(proposed, transaction.table.id)
    return "You do not have that role, so you would not be a GM." if locked_out else ""


def _configure(transaction: Transaction, interaction: discord.Interaction, changes: dict[str, object]) -> Card:
    table = transaction.table
    missing = permissions.missing(interaction.app_permissions, interaction.channel)
    saved = settings.configure(transaction, changes)
    campaign_name = table.name if table.id else ""
    games = lookup.games_played(transaction) or cast(Corpsman, interaction.client).games.values()
    card = help_cards.settings(saved, missing, campaign_name, games, changed=changes)
    if "role" in changes and transaction.caller and not transaction.caller.runs(table.campaign, table.id):
        remedy = "make you one with /campaign gm" if table.id else "change it again"
        card.content = f"⚠️ By this setting you are not a GM. Anyone with Manage Server can {remedy}."
    return card
