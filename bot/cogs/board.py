"""The board's buttons, which stand in for typing on a phone."""

import discord

from bot.cards import picker, screen
from bot.cards.card import CHOICES, Box, Card, Choice, Modal
from bot.cogs import parsing
from bot.cogs.base import Cog, picked, press, typed
from bot.journal import lookup
from bot.journal.combat import fights
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from rules.core import limits, names, offering
from rules.core.refusal import Refused
from rules.core.wording import quoted

FLAGS = {"crit": "Critical hit", "close": "From within 5 ft", "half": "Halved"}
_SOURCE_MENUS = {"source": "Item or ability, if any", "more": "Or one of these"}


class Board(Cog):
    @press("join")
    async def join(self, interaction: discord.Interaction, page: int = 0) -> None:
        def join(transaction: Transaction) -> Entry | Card:
            transaction.require_fight()
            if not transaction.gm:
                return fights.join(transaction, [lookup.one(transaction, None)], None)
            free = [
                c for c in transaction.table.characters() if not c.sheet.dead and not transaction.table.fight_of(c.id)
            ]
            if not free:
                raise Refused("Everyone living is already in a fight. Add enemies with /create.")
            figures = [lookup.pickable(transaction, one) for one in sorted(free, key=lambda one: not one.npc)]
            card = picker.card("Who joins?", figures, picked="joining", turning="join", page=page)
            # The board opens a private menu, and that menu's own buttons turn its pages.
            card.in_place = interaction.message is not None and interaction.message.flags.ephemeral
            return card

        await self.serve(interaction, join)

    @press("joining")
    async def joining(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, lambda s: fights.join(s, lookup.several(s, ", ".join(picked(interaction))), None))

    @press("gm-view")
    async def gm_view(self, interaction: discord.Interaction) -> None:
        async def show(transaction: Transaction) -> Card:
            transaction.require_gm("see every number")
            return await screen.glance(transaction.require_fight(), transaction.table)

        await self.look(interaction, show)

    @press("pick-damage")
    async def open_damage(self, interaction: discord.Interaction, _page: int) -> None:
        await self.look(interaction, lambda s: _damage_form(s, ""))

    @press("pick-heal")
    async def open_heal(self, interaction: discord.Interaction, _page: int) -> None:
        await self.look(interaction, lambda s: _heal_form(s, ""))

    # Menus that an earlier release posted.
    @press("ask-damage")
    async def ask_damage(self, interaction: discord.Interaction) -> None:
        await self.look(interaction, lambda s: _damage_form(s, ", ".join(picked(interaction))))

    @press("ask-heal")
    async def ask_heal(self, interaction: discord.Interaction) -> None:
        await self.look(interaction, lambda s: _heal_form(s, ", ".join(picked(interaction))))

    @press("damage")
    async def damage(self, interaction: discord.Interaction) -> None:
        def hit(transaction: Transaction) -> Entry:
            form = typed(interaction)
            flags = names.words(form.get("flags", ""))
            if unknown := [flag for flag in flags if flag not in FLAGS]:
                raise Refused(f"{quoted(unknown[0])} is not crit, close or half. A damage type goes after the amount.")
            return parsing.damage(transaction, _whom(form), form["amount"], None, **dict.fromkeys(flags, True))

        await self.serve(interaction, hit)

    @press("heal")
    async def heal(self, interaction: discord.Interaction) -> None:
        form = typed(interaction)
        await self.serve(interaction, lambda s: parsing.heal(s, _whom(form), form.get("amount"), _source(form)))


def _source(form: dict[str, str]) -> str | None:
    picked = [form[id_] for id_ in _SOURCE_MENUS if form.get(id_)]
    if len(picked) > 1:
        raise Refused("Pick one item or ability, from just one of the two lists.")
    return picked[0] if picked else None


def _whom(form: dict[str, str]) -> str:
    if targets := ", ".join(filter(None, [form.get("picked"), form.get("target")])):
        return targets
    raise Refused("Pick a target from the list, or type a name.")


def _targets(transaction: Transaction, named: str) -> list[Box | Choice]:
    if named:
        return [Box("target", "Targets", filled=named, longest=limits.LIST_LENGTH)]
    living = [
        one
        for one in transaction.view.figures(transaction.table, transaction.require_fight().order.ids)
        if not one.dead
    ]
    if not living:
        raise Refused("Nobody living is in this fight yet. Tap Join first.")
    menu = Choice("picked", "Who", picker.options(living), "multiple", required=False)
    return [menu, Box("target", "Or by name", "Guard 1-3, or party", required=False, longest=limits.LIST_LENGTH)]


def _damage_form(transaction: Transaction, named: str) -> Card:
    first, *others = _targets(transaction, named)
    amount, flags = Box("amount", "Amount", "7, or 2d6+3 piercing"), Choice("flags", "Also", FLAGS, "ticks", (), False)
    return Card(form=Modal("damage", "Damage", [first, amount, flags, *others]))


def _heal_form(transaction: Transaction, named: str) -> Card:
    first, *others = _targets(transaction, named)
    fighting = transaction.view.characters(transaction.table, transaction.require_fight().order.ids)
    games = {character.sheet.rules: offering.suggestions(character.sheet, "source") for character in fighting}
    sources = {id_: label for known in games.values() for id_, label in known.items()}
    amount = Box("amount", "Amount", "7, or 2d6. Empty for an item's own dice", required=False)
    listed = list(sources.items())
    menus = [
        Choice(id_, label, dict(page), "menu", required=False)
        for (id_, label), page in zip(
            _SOURCE_MENUS.items(), (listed[:CHOICES], listed[CHOICES:][:CHOICES]), strict=True
        )
        if page
    ]
    return Card(form=Modal("heal", "Heal", [first, amount, *menus, *others]))
