"""Playing a turn from its card, with no typing. Each sheet says which moves it offers."""

import discord

from bot.cards import hidden_turns, picker
from bot.cards.card import Card, Choice, Modal
from bot.cogs import attack_form, feature_form, heal_form
from bot.cogs.base import Cog, picked, press, typed
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core.actions import Action, AddCondition, RemoveCondition
from rules.core.refusal import Refused
from rules.core.status import Occasion
from rules.fifth.conditions import PRONE
from rules.fifth.offering import USE


class TurnCard(Cog):
    @press("attack")
    async def open_attack(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(
            interaction, lambda transaction: attack_form.opened(transaction, movers_of(transaction, id_, "attack"))
        )

    @press("legendary")
    async def open_legendary_action(self, interaction: discord.Interaction, id_: int) -> None:
        await self._open_for_one(interaction, id_, "legendary")

    @press("lair")
    async def open_lair_action(self, interaction: discord.Interaction, id_: int) -> None:
        await self._open_for_one(interaction, id_, "lair")

    @press("action")
    async def open_action(self, interaction: discord.Interaction, code: int, id_: int) -> None:
        await self._open_for_one(interaction, id_, "turn", code)

    async def _open_for_one(
        self, interaction: discord.Interaction, id_: int, occasion: Occasion, code: int = 0
    ) -> None:
        await self.look(
            interaction,
            lambda transaction: attack_form.opened(transaction, movers_of(transaction, id_, "")[:1], occasion, code),
        )

    @press("fire")
    async def fire(self, interaction: discord.Interaction, id_: int, first_ticked: int = 0) -> None:
        await self.serve(
            interaction, lambda transaction: attack_form.sent(transaction, id_, typed(interaction), first_ticked)
        )

    @press("aid")
    async def open_heal(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(
            interaction, lambda transaction: heal_form.opened(transaction, movers_of(transaction, id_, "aid")[0])
        )

    @press("give-aid")
    async def heal(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda transaction: heal_form.sent(transaction, id_, typed(interaction)))

    @press("stand")
    async def stand_up(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(
            interaction, lambda transaction: make_move(transaction, id_, "stand", RemoveCondition(name=PRONE))
        )

    @press("stance")
    async def stance(self, interaction: discord.Interaction, id_: int) -> None:
        (choice,) = picked(interaction)

        def change(transaction: Transaction) -> Entry | Card:
            movers = movers_of(transaction, id_, "stance")
            concerned = [one for one in movers if choice in _stances(transaction, one)] or movers
            if choice.startswith(USE):
                return feature_form.chosen(transaction, concerned[0], choice.removeprefix(USE))
            if len(concerned) == 1:
                return actions.perform(transaction, _stance_action(choice), concerned)
            return _stance_form(transaction, concerned, choice)

        await self.serve(interaction, change)

    @press("stances")
    async def stances(self, interaction: discord.Interaction) -> None:
        def change(transaction: Transaction) -> Entry:
            form = typed(interaction)
            if not form["by"]:
                raise Refused("Tick at least one character.")
            movers = lookup.several(transaction, form["by"])
            for mover in movers:
                transaction.require_owner(mover, "act for them")
            return actions.perform(transaction, _stance_action(form["stance"]), movers)

        await self.serve(interaction, change)


def _stances(transaction: Transaction, character: Character) -> dict[str, str]:
    return {choice.id: choice.label for choice in transaction.view.moves(character).choices}


def _stance_action(choice: str) -> Action:
    sign, name = choice[0], choice[1:]
    return AddCondition(name=name) if sign == "+" else RemoveCondition(name=name)


def _stance_form(transaction: Transaction, movers: list[Character], choice: str) -> Card:
    """Ask which of those who share the turn it is for."""
    everyone = picker.options([transaction.view.figure(mover) for mover in movers])
    offered = _stances(transaction, movers[0])
    stances = {id_: label for id_, label in offered.items() if not id_.startswith(USE)} or {choice: choice[1:]}
    fields = [
        picker.some_of("by", "Who", everyone, list(everyone)),
        Choice("stance", "What", stances, "menu", chosen=(choice,)),
    ]
    return Card(form=Modal("stances", choice[1:], fields))


def make_move(transaction: Transaction, id_: int, move: str, action: Action) -> Entry:
    """Do what a button of the turn card offers, to whoever it was offered for."""
    return actions.perform(transaction, action, movers_of(transaction, id_, move))


def movers_of(transaction: Transaction, id_: int, move: str) -> list[Character]:
    """The character that a button names or, on a shared turn, those of the caller's who have that move."""
    if id_:
        character = lookup.by_id(transaction, id_)
        transaction.require_owner(character, "act for them")
        alongside = hidden_turns.sharing_with(character, transaction.table) if transaction.gm else []
        return [character, *(one for one in alongside if _has_button(transaction, one, move))]
    acting = lookup.active(transaction)
    own = [one for one in acting if one.npc or transaction.plays(one)] or acting
    if not own:
        raise Refused("It is not the turn of any character of yours. Use the newest turn card, or a command.")
    return [one for one in own if _has_button(transaction, one, move)] or own


def _has_button(transaction: Transaction, character: Character, move: str) -> bool:
    return any(button.id == move for button in transaction.view.moves(character).buttons)
