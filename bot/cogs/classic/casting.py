"""/cast, and the turn card's buttons for spells."""

import discord
from discord import app_commands

from bot.cogs import attacks, feature_form, kinds, suggest
from bot.cogs.base import Cog, picked, press, typed
from bot.cogs.classic import cast_form
from bot.cogs.options import ADVANTAGE, BONUS, Bonus, Names, Rules, Text, given
from bot.cogs.turn_card import movers_of
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.classic import GAME, own_spells
from rules.classic.actions import Cast
from rules.classic.magic import sources
from rules.classic.offering import DISMISS_BUTTON, REVERT_BUTTON
from rules.classic.old_data import RAGE_BUTTON
from rules.classic.own_spells import Described
from rules.classic.weapons import read_dice
from rules.core.actions import RemoveCondition
from rules.core.attacks import Edge
from rules.core.refusal import Refused

_SAVES = {
    **{
        f"{ability} for {result}": f"{ability} for {result}"
        for ability in ("dex", "con", "wis", "str", "int", "cha")
        for result in ("half", "nothing")
    },
    "attack": "attack · an attack roll",
    "none": "none · it always works",
}


@suggest.from_table
def _choices(transaction: Transaction, interaction: discord.Interaction, text: str) -> suggest.Labels:
    caster = suggest.named_or_own(transaction, interaction.namespace.by)[0]
    choices = cast_form.choices_of(caster, interaction.namespace.spell or "")
    return suggest.matching({choice: choice for choice in choices}, text)


@suggest.from_table
def _kinds(transaction: Transaction, interaction: discord.Interaction, text: str) -> suggest.Labels:
    options = interaction.namespace
    caster = suggest.named_or_own(transaction, options.by)[0]
    transaction.require_owner(caster, "cast for them")
    targets = lookup.several(transaction, options.target) if options.target else [caster]
    cast = Cast.checked({"spell": options.spell or "", "at_level": options.slot})
    return suggest.matching(kinds.offered(transaction, cast, targets, caster), text)


class Casting(Cog):
    game = GAME

    @app_commands.command(description="Classic 5E: cast a spell")
    @app_commands.rename(type_="type")
    @app_commands.describe(
        spell="Any spell of the SRD, or one of your own",
        target="Who: a name, a list or a range; the caster if left out",
        slot="The lowest that will do if left out; 0 spends none, for a ritual or a scroll",
        by="The caster; whoever of yours is acting if left out",
        advantage=ADVANTAGE,
        bonus=BONUS,
        type_="For a spell that offers a choice, such as a damage type",
        damage="For a spell of your own, or in place of a known spell's, such as 1d10+4",
        heal="For a spell of your own, or in place of a known spell's",
        level="For a spell of your own: its level, or 0 for a cantrip",
        save="For a spell of your own, such as dex for half; an attack roll if left out",
        concentration="For a spell of your own: whether it takes concentration",
        does="For a spell of your own: its rules, such as: WIS save or Frightened for 1 minute",
        extra="Features that change the spell, with commas between",
        kind=kinds.HELP,
    )
    @app_commands.autocomplete(
        spell=suggest.own("spell", "by"),
        target=suggest.any_group,
        by=suggest.actor,
        type_=_choices,
        extra=suggest.own("spell extra", "by"),
        kind=_kinds,
        save=suggest.fixed(_SAVES),
    )
    async def cast(
        self,
        interaction: discord.Interaction,
        spell: Text,
        target: Names | None = None,
        slot: app_commands.Range[int, 0, 9] | None = None,
        by: Text | None = None,
        advantage: Edge | None = None,
        bonus: Bonus = 0,
        type_: Text = "",
        damage: Text | None = None,
        heal: Text | None = None,
        level: app_commands.Range[int, 0, 9] | None = None,
        save: Text | None = None,
        concentration: bool | None = None,
        does: Rules = "",
        extra: Text = "",
        kind: Text = "",
    ) -> None:
        async def cast(transaction: Transaction) -> Entry:
            caster, *others = await attacks.attackers_named(transaction, by, "cast for them")
            if others:
                raise Refused("One caster casts at a time. Name just one in by.")
            if not by and (bond := caster.sheet.bond) and not sources.is_known(cast_form.sheet_of(caster), spell):
                caster = next(iter(transaction.table.characters([bond.source])), caster)
            cast_form.sheet_of(caster)
            said = given(damage=damage and read_dice(damage), heal=heal and read_dice(heal))
            said |= given(level=level, concentration=concentration, does=does or None) | (
                own_spells.read_save(save) if save else {}
            )
            # Players can read the options of a public reply, and an enemy's slots and dice are secret.
            transaction.typed_a_secret = caster.npc and bool(said or extra or slot is not None)
            how = given(at_level=slot, advantage=advantage, bonus=bonus, choice=type_, at_nobody=not target)
            how |= given(extras=attacks.listed(extra), creature=kind)
            action = Cast.checked({"spell": spell, "described": Described.checked(said) if said else None, **how})
            return actions.perform(
                transaction, action, lookup.several(transaction, target) if target else [caster], caster
            )

        await self.serve(interaction, cast)

    @press("cast")
    async def open_form(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(
            interaction, lambda transaction: cast_form.opened(transaction, movers_of(transaction, id_, "cast")[0])
        )

    @press("cast-one")
    async def open_form_for_spell(self, interaction: discord.Interaction, id_: int, _page: int) -> None:
        (spell,) = picked(interaction)
        await self.look(
            interaction, lambda transaction: cast_form.opened(transaction, movers_of(transaction, id_, "")[0], spell)
        )

    @press("sustain")
    async def open_form_to_repeat(self, interaction: discord.Interaction, place: int, id_: int) -> None:
        await self.look(
            interaction,
            lambda transaction: cast_form.to_repeat(
                transaction, movers_of(transaction, id_, f"sustain:{place}")[0], place
            ),
        )

    @press(REVERT_BUTTON.id)
    async def revert(self, interaction: discord.Interaction, id_: int) -> None:
        def revert(transaction: Transaction) -> Entry:
            shaped = movers_of(transaction, id_, REVERT_BUTTON.id)[0]
            shape = cast_form.sheet_of(shaped).shape
            if not shape:
                raise Refused(f"{shaped.name} is already in their own form.")
            return actions.perform(transaction, RemoveCondition(name=shape.condition.name), [shaped])

        await self.serve(interaction, revert)

    @press(DISMISS_BUTTON.id)
    async def dismiss(self, interaction: discord.Interaction, id_: int) -> None:
        def dismiss(transaction: Transaction) -> Entry:
            movers = movers_of(transaction, id_, DISMISS_BUTTON.id)
            bond = movers[0].sheet.bond
            if not bond:
                raise Refused(f"{movers[0].name} was not summoned.")
            alike = [one for one in movers if one.sheet.has(bond.name)]
            return actions.perform(transaction, RemoveCondition(name=bond.name), alike)

        await self.serve(interaction, dismiss)

    @press(RAGE_BUTTON.id)
    async def press_on_old_message(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(
            interaction,
            lambda transaction: feature_form.chosen(transaction, movers_of(transaction, id_, "")[0], RAGE_BUTTON.label),
        )

    @press("describe")
    async def open_form_to_describe(self, interaction: discord.Interaction, id_: int, place: int) -> None:
        await self.look(
            interaction,
            lambda transaction: cast_form.to_describe(transaction, movers_of(transaction, id_, "")[0], place),
        )

    @press("casting")
    async def send_form(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(
            interaction,
            lambda transaction: cast_form.sent(transaction, movers_of(transaction, id_, "")[0], typed(interaction)),
        )
