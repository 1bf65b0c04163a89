"""The commands and buttons of Lasting Wounds."""

from typing import get_args

import discord
from discord import app_commands

from bot.cards import picker
from bot.cards.card import Box, Card, Modal, button_id
from bot.cogs import options, suggest
from bot.cogs.base import Cog, picked, press, typed, whole_number
from bot.cogs.options import Bonus, Count, Names, Positive, Several, Text, given
from bot.cogs.turn_card import movers_of
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.characters import roster
from bot.journal.combat import prompts
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import limits, offering
from rules.core.refusal import Refused
from rules.wounds import GAME
from rules.wounds.actions import AdaptWound, AddWound, CureWound, Treat
from rules.wounds.forms import Adventurer, Creature
from rules.wounds.roles import CAPS, CreatureRole
from rules.wounds.wound import TABLE, LastingWound

_ROLES = [app_commands.Choice(name=f"{role} (at most {CAPS[role]} HP)", value=role) for role in get_args(CreatureRole)]
_KINDS: dict[str, str] = {
    **{wound.kind: f"{wound.name} · {wound.effect}" for wound in map(LastingWound.of, TABLE)},
    "custom": "Custom · your own name, penalties and daily loss",
    "roll": "Roll · a d6 on the table",
    "waive": "Waive · no wound this time",
}
_suggest_wounds = suggest.for_target("wound", secret=True)


class Wounds(Cog):
    game = GAME

    wound = app_commands.Group(name="wound", description="Lasting Wounds, GM only: give and remove wounds")

    @app_commands.command(description="Lasting Wounds: make a player character", extras={"group": "create"})
    @app_commands.describe(
        name=options.NAME,
        strength="Feats of Strength bonus, added to your HP roll",
        hp="Your maximum HP, if you already rolled it; otherwise 4d6, dropping the lowest",
        healing="Healing bonus, for /treat",
        player=options.PLAYER,
    )
    async def adventurer(
        self,
        interaction: discord.Interaction,
        name: Text,
        strength: Bonus = 0,
        hp: Positive | None = None,
        healing: Bonus = 0,
        player: discord.Member | None = None,
    ) -> None:
        form = given(name=name, strength=strength, hp=hp, healing=healing)
        await self.serve(
            interaction,
            lambda transaction: roster.create(transaction, Adventurer.checked(form), options.player_id(player)),
        )

    @app_commands.command(description="Lasting Wounds, GM only: make enemies or a sidekick", extras={"group": "create"})
    @app_commands.describe(
        name=options.NAME,
        role="The role, which caps its HP. Players never see it",
        hp="Maximum HP; the role's cap if left out",
        count=options.COUNT,
        hidden=options.HIDDEN,
    )
    @app_commands.choices(role=_ROLES)
    async def creature(
        self,
        interaction: discord.Interaction,
        name: Text,
        role: str,
        hp: Positive | None = None,
        count: Several | None = None,
        hidden: bool = False,
    ) -> None:
        form = given(name=name, role=role, hp=hp, count=count, hidden=hidden)
        await self.serve(interaction, lambda transaction: roster.create(transaction, Creature.checked(form)))

    @app_commands.command(description="Lasting Wounds: use the Healing skill on someone")
    @app_commands.describe(
        target=options.TARGET,
        by=options.BY,
        dc="The DC; 10 if left out",
        roll="What your real dice show, before the Healing bonus",
        wound="In a stocked medical setting: the wound to remove. It needs dc, and the GM's consent",
    )
    @app_commands.autocomplete(target=suggest.living, by=suggest.actor, wound=_suggest_wounds)
    async def treat(
        self,
        interaction: discord.Interaction,
        target: Names,
        by: Text | None = None,
        dc: Count | None = None,
        roll: Bonus | None = None,
        wound: Text | None = None,
    ) -> None:
        action = Treat(dc=dc, roll=roll, wound=wound or None)
        await self.serve(
            interaction,
            lambda transaction: actions.perform(
                transaction, action, [lookup.one(transaction, target)], lookup.actor(transaction, by)
            ),
        )

    @press("treat")
    async def treat_from_turn_card(self, interaction: discord.Interaction, id_: int) -> None:
        def treat(transaction: Transaction) -> Entry | Card:
            healer = movers_of(transaction, id_, "treat")[0]
            allies = [one for one in lookup.around(transaction, healer) if one.npc == healer.npc]
            need = {one.id: offering.worth(healer.sheet, "treat", one.sheet) for one in allies}
            patients = sorted((one for one in allies if need[one.id]), key=lambda one: -need[one.id])
            if not patients:
                raise Refused(f"Nobody on {healer.name}'s side needs treatment now.")
            if len(patients) == 1:
                return actions.perform(transaction, Treat(), patients, healer)
            who = picker.one_of("target", "Who", picker.options([transaction.view.figure(one) for one in patients]))
            return Card(form=Modal(button_id("treating", healer.id), f"{healer.name} treats", [who]))

        await self.serve(interaction, treat)

    @press("treating")
    async def treat_from_form(self, interaction: discord.Interaction, id_: int) -> None:
        def treat(transaction: Transaction) -> Entry:
            patient = lookup.one(transaction, typed(interaction)["target"])
            return actions.perform(transaction, Treat(), [patient], movers_of(transaction, id_, "")[0])

        await self.serve(interaction, treat)

    @wound.command(description="Give a Lasting Wound. This also answers an open wound prompt")
    @app_commands.describe(
        target=options.TARGET,
        kind="One of the six wounds, custom, roll or waive",
        name="A custom wound's name",
        hit="A custom wound's penalty to hit",
        perception="A custom wound's penalty to perception",
        drain="The HP that a custom wound costs each day until treated",
    )
    @app_commands.autocomplete(target=suggest.living, kind=suggest.fixed(_KINDS))
    async def add(
        self,
        interaction: discord.Interaction,
        target: Names,
        kind: Text,
        name: Text | None = None,
        hit: Count = 0,
        perception: Count = 0,
        drain: Count = 0,
    ) -> None:
        action = AddWound(wound=kind, name=name, hit=hit, perception=perception, drain=drain)
        await self.perform(interaction, action, target)

    @wound.command(description="They have adapted: the wound stays, without its penalty to rolls")
    @app_commands.describe(target=options.TARGET, wound="One of their wounds")
    @app_commands.autocomplete(target=suggest.living, wound=_suggest_wounds)
    async def adapt(self, interaction: discord.Interaction, target: Names, wound: Text) -> None:
        await self.perform(interaction, AdaptWound(wound=wound), target)

    @wound.command(description="Remove a wound")
    @app_commands.describe(target=options.TARGET, wound="One of their wounds")
    @app_commands.autocomplete(target=suggest.anyone, wound=_suggest_wounds)
    async def cure(self, interaction: discord.Interaction, target: Names, wound: Text) -> None:
        await self.perform(interaction, CureWound(wound=wound), target)

    async def _answer(self, interaction: discord.Interaction, card: int, character_id: int, kind: str) -> None:
        await self.serve(
            interaction, lambda transaction: prompts.answer(transaction, card, character_id, AddWound(wound=kind))
        )

    @press("wound-pick")
    async def pick(self, interaction: discord.Interaction, card: int, character_id: int) -> None:
        await self._answer(interaction, card, character_id, picked(interaction)[0])

    @press("wound-roll")
    async def roll_for_it(self, interaction: discord.Interaction, card: int, character_id: int) -> None:
        await self._answer(interaction, card, character_id, "roll")

    @press("wound-waive")
    async def waive(self, interaction: discord.Interaction, card: int, character_id: int) -> None:
        await self._answer(interaction, card, character_id, "waive")

    @press("wound-name")
    async def ask_for_name(self, interaction: discord.Interaction, card: int, character_id: int) -> None:
        await self.ask(
            interaction,
            f"wound-named:{card}:{character_id}",
            "Name a Lasting Wound",
            Box("name", "The wound", "Crushed hand"),
            Box("hit", "Penalty to hit", "0", required=False),
            Box("perception", "Penalty to perception", "0", required=False),
            Box("drain", "HP lost each day until treated", "0", required=False),
        )

    @press("wound-named")
    async def named(self, interaction: discord.Interaction, card: int, character_id: int) -> None:
        async def add_custom(transaction: Transaction) -> Entry:
            form = typed(interaction)
            sizes = {}
            for field in ("hit", "perception", "drain"):
                # A penalty means the same with or without its minus.
                digits = form.get(field, "").lstrip("-−") or "0"
                sizes[field] = whole_number(digits, "A penalty or daily loss", limits.NUMBER)
            action = AddWound.checked({"wound": "custom", "name": form["name"], **sizes})
            return await prompts.answer(transaction, card, character_id, action)

        await self.serve(interaction, add_custom)
