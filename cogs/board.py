"""The board's buttons, which stand in for typing on a phone."""

import discord

from bot.cards import picker
from bot.cards.card import Card
from bot.journal import fights, lookup
from bot.journal.sitting import Sitting
from bot.records import Entry
from cogs import parsing
from cogs.base import Cog, ask, field, picked, press, typed
from rules import names
from rules.refusal import Refused
from rules.wording import quoted

FLAGS = ("crit", "close", "half")


class Board(Cog):
    @press("join")
    async def join(self, interaction: discord.Interaction, page: int = 0) -> None:
        def join(sitting: Sitting) -> Entry | Card:
            sitting.require_fight()
            if not sitting.gm:
                return fights.join(sitting, [lookup.one(sitting, None)], None)
            free = [c for c in sitting.table.characters() if not c.sheet.dead and not sitting.table.fight_of(c.id)]
            if not free:
                raise Refused("Everyone living is already in a fight. Add enemies with /create.")
            free.sort(key=lambda character: not character.hidden)
            return _paged(
                interaction, picker.card("Who joins?", free, picked="joining", turning="join", page=page, gm=True)
            )

        await self.serve(interaction, join)

    @press("joining")
    async def joining(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, lambda s: fights.join(s, lookup.several(s, ", ".join(picked(interaction))), None))

    @press("pick-damage")
    async def pick_damage(self, interaction: discord.Interaction, page: int) -> None:
        await self.serve(interaction, lambda s: _paged(interaction, _combatants(s, "Who is hit?", "damage", page)))

    @press("pick-heal")
    async def pick_heal(self, interaction: discord.Interaction, page: int) -> None:
        await self.serve(interaction, lambda s: _paged(interaction, _combatants(s, "Who is healed?", "heal", page)))

    @press("ask-damage")
    async def ask_damage(self, interaction: discord.Interaction) -> None:
        await ask(
            interaction,
            "damage",
            "Damage",
            field("amount", "Amount", "7, or 2d6+3 piercing"),
            field("flags", "Any of crit, close and half", required=False),
            field("target", "Targets", filled=", ".join(picked(interaction))),
        )

    @press("ask-heal")
    async def ask_heal(self, interaction: discord.Interaction) -> None:
        await ask(
            interaction,
            "heal",
            "Heal",
            field("amount", "Amount", "7, or 2d6. Empty for an item's own dice", required=False),
            field("source", "Item or ability, if any", required=False),
            field("target", "Targets", filled=", ".join(picked(interaction))),
        )

    @press("damage")
    async def damage(self, interaction: discord.Interaction) -> None:
        def hit(sitting: Sitting) -> Entry:
            form = typed(interaction)
            flags = names.words(form.get("flags", ""))
            if unknown := [flag for flag in flags if flag not in FLAGS]:
                raise Refused(f"{quoted(unknown[0])} is not crit, close or half. A damage type goes after the amount.")
            return parsing.damage(sitting, form["target"], form["amount"], None, **{f: f in flags for f in FLAGS})

        await self.serve(interaction, hit)

    @press("heal")
    async def heal(self, interaction: discord.Interaction) -> None:
        form = typed(interaction)
        await self.serve(interaction, lambda s: parsing.heal(s, form["target"], form.get("amount"), form.get("source")))


def _combatants(sitting: Sitting, question: str, verb: str, page: int) -> Card:
    living = [c for c in sitting.table.characters(sitting.require_fight().order.ids) if not c.sheet.dead]
    if not living:
        raise Refused("Nobody living is in this fight yet. Tap Join first.")
    return picker.card(question, living, picked=f"ask-{verb}", turning=f"pick-{verb}", page=page, gm=sitting.gm)


def _paged(interaction: discord.Interaction, card: Card) -> Card:
    """The board opens a private menu, and that menu's own buttons turn its pages."""
    card.in_place = interaction.message is not None and interaction.message.flags.ephemeral
    return card
