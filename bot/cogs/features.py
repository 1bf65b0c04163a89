"""/feature, by which a character gains, uses and loses a feature, and a table teaches the bot its own."""

import asyncio

import discord
from discord import app_commands

from bot.cards import features as feature_cards
from bot.cards.card import Card
from bot.cogs import attacks, feature_form, kinds, suggest
from bot.cogs.base import FifthCog, picked, press, typed
from bot.cogs.options import OWN_TARGETS, Names, Positive, Rules, Text
from bot.cogs.turn_card import movers_of
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.features import adding, explanations
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import doing, names
from rules.core.actions import Refill
from rules.core.refusal import Refused
from rules.fifth import offering
from rules.fifth.actions import RemoveFeature, UseFeature
from rules.fifth.notation import reading


@suggest.from_table
async def _to_give(transaction: Transaction, interaction: discord.Interaction, text: str) -> suggest.Labels:
    return suggest.matching(await explanations.to_give(transaction), text)


@suggest.from_table
async def _to_show(transaction: Transaction, interaction: discord.Interaction, text: str) -> suggest.Labels:
    return suggest.matching(await explanations.to_show(transaction), text)


@suggest.from_table
def _kinds(transaction: Transaction, interaction: discord.Interaction, text: str) -> suggest.Labels:
    user = suggest.named_or_own(transaction, interaction.namespace.by)[0]
    transaction.require_owner(user, "act for them")
    action = UseFeature(name=names.unlabelled(interaction.namespace.name or ""))
    return suggest.matching(kinds.offered(transaction, action, [user], user), text)


class Features(FifthCog):
    feature = app_commands.Group(name="feature", description="5E: feats, traits, items and anything else with rules")

    async def cog_load(self) -> None:
        await asyncio.to_thread(reading.get_ready)

    @feature.command(description="Give a character a feature, or teach the bot one of your own")
    @app_commands.describe(
        name="One that the bot or your table knows, or a new one",
        does="To define it: its rules, such as: when I hit: +1d6 fire damage",
        uses="How many uses it has",
        refill="Which rest refills its uses; long if left out",
        target=OWN_TARGETS,
    )
    @app_commands.autocomplete(name=_to_give, target=suggest.my_group)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Text,
        does: Rules = "",
        uses: Positive | None = None,
        refill: Refill | None = None,
        target: Names | None = None,
    ) -> None:
        await self.serve(
            interaction,
            lambda transaction: adding.add(transaction, lookup.several(transaction, target), name, does, uses, refill),
        )

    @feature.command(description="Use a feature's action")
    @app_commands.describe(
        name="The feature",
        target="Whom it is aimed at: a name, a list or a range; its user if left out, unless it harms",
        by="Its user; whoever of yours is acting if left out",
        kind=kinds.HELP,
    )
    @app_commands.autocomplete(
        name=suggest.own("action", "by"), target=suggest.living_group, by=suggest.actor, kind=_kinds
    )
    async def use(
        self,
        interaction: discord.Interaction,
        name: Text,
        target: Names | None = None,
        by: Text | None = None,
        kind: Text = "",
    ) -> None:
        async def use(transaction: Transaction) -> Entry:
            user, *others = await attacks.attackers_named(transaction, by, "act for them")
            if others:
                raise Refused("One character uses a feature at a time. Name just one in by.")
            transaction.typed_a_secret = user.npc
            targets = lookup.several(transaction, target) if target else [user]
            action = UseFeature(name=names.unlabelled(name), creature=kind)
            if not target:
                prepared = doing.prepared(user.sheet.under(transaction.settings), action)
                if isinstance(prepared, UseFeature) and prepared.needs_a_target:
                    raise Refused(f"That would be aimed at {user.name}, who uses it. Name a target.")
            return (actions.perform if kind else kinds.perform_or_ask)(transaction, action, targets, user)

        await self.serve(interaction, use)

    @feature.command(description="See what the bot does for a feature, a condition or a lasting spell")
    @app_commands.describe(name="The feature, condition or spell")
    @app_commands.autocomplete(name=_to_show)
    async def show(self, interaction: discord.Interaction, name: Text) -> None:
        async def show(transaction: Transaction) -> Card:
            return feature_cards.explained(await explanations.of(transaction, names.unlabelled(name)))

        await self.look(interaction, show)

    @feature.command(description="Take a feature away from a character")
    @app_commands.describe(name="The feature", target=OWN_TARGETS)
    @app_commands.autocomplete(name=suggest.own("given feature"), target=suggest.my_group)
    async def remove(self, interaction: discord.Interaction, name: Text, target: Names | None = None) -> None:
        await self.perform_on_all(interaction, RemoveFeature(name=names.unlabelled(name)), target)

    @press("choose")
    async def choose(self, interaction: discord.Interaction, id_: int) -> None:
        (name,) = picked(interaction)
        await self.serve(
            interaction,
            lambda transaction: adding.pick(transaction, lookup.by_id(transaction, id_), name),
        )

    @press("feature")
    async def press_feature(self, interaction: discord.Interaction, code: int, id_: int) -> None:
        def use(transaction: Transaction) -> Entry | Card:
            user = movers_of(transaction, id_, f"feature:{code}")[0]
            return feature_form.chosen(transaction, user, offering.feature_with_code(user.sheet, code))

        await self.serve(interaction, use)

    @press("use-feature")
    async def send_form(self, interaction: discord.Interaction, code: int, id_: int) -> None:
        def use(transaction: Transaction) -> Entry:
            user = movers_of(transaction, id_, "")[0]
            name = offering.feature_with_code(user.sheet, code)
            return feature_form.sent(transaction, user, name, typed(interaction))

        await self.serve(interaction, use)
