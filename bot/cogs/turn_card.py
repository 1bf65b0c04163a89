"""Playing a turn from its card, with no typing. Each sheet says which moves it offers."""

import discord

from bot.cards import hidden_turns, picker
from bot.cards.card import Card, Choice, Modal
from bot.cogs import attack_form, heal_form
from bot.cogs.base import Cog, picked, press, typed
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from rules.core.actions import Action, AddCondition, RemoveCondition
from rules.core.refusal import Refused
from rules.fifth.conditions import PRONE


class TurnCard(Cog):
    @press("attack")
    async def open_attack(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(interaction, lambda sitting: attack_form.opened(sitting, movers_of(sitting, id_, "attack")))

    @press("legendary")
    async def open_legendary_action(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(
            interaction,
            lambda sitting: attack_form.opened(sitting, movers_of(sitting, id_, "legendary"), between_turns=True),
        )

    @press("fire")
    async def fire(self, interaction: discord.Interaction, id_: int, first_ticked: int = 0) -> None:
        await self.serve(interaction, lambda sitting: attack_form.sent(sitting, id_, typed(interaction), first_ticked))

    @press("aid")
    async def open_heal(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(interaction, lambda sitting: heal_form.opened(sitting, movers_of(sitting, id_, "aid")[0]))

    @press("give-aid")
    async def heal(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda sitting: heal_form.sent(sitting, id_, typed(interaction)))

    @press("stand")
    async def stand_up(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda sitting: make_move(sitting, id_, "stand", RemoveCondition(name=PRONE)))

    @press("stance")
    async def stance(self, interaction: discord.Interaction, id_: int) -> None:
        (choice,) = picked(interaction)

        def change(sitting: Sitting) -> Entry | Card:
            movers = movers_of(sitting, id_, "stance")
            concerned = [one for one in movers if choice in _stances(sitting, one)] or movers
            if len(concerned) == 1:
                return actions.perform(sitting, _stance_action(choice), concerned)
            return _stance_form(sitting, concerned, choice)

        await self.serve(interaction, change)

    @press("stances")
    async def stances(self, interaction: discord.Interaction) -> None:
        def change(sitting: Sitting) -> Entry:
            form = typed(interaction)
            if not form["by"]:
                raise Refused("Tick at least one character.")
            movers = lookup.several(sitting, form["by"])
            for mover in movers:
                sitting.require_owner(mover, "act for them")
            return actions.perform(sitting, _stance_action(form["stance"]), movers)

        await self.serve(interaction, change)


def _stances(sitting: Sitting, character: Character) -> dict[str, str]:
    return {choice.id: choice.label for choice in sitting.view.moves(character).choices}


def _stance_action(choice: str) -> Action:
    sign, name = choice[0], choice[1:]
    return AddCondition(name=name) if sign == "+" else RemoveCondition(name=name)


def _stance_form(sitting: Sitting, movers: list[Character], choice: str) -> Card:
    """Ask which of those who share the turn it is for."""
    everyone = picker.options([sitting.view.figure(mover) for mover in movers])
    stances = _stances(sitting, movers[0]) or {choice: choice[1:]}
    fields = [
        picker.some_of("by", "Who", everyone, list(everyone)),
        Choice("stance", "What", stances, "menu", chosen=(choice,)),
    ]
    return Card(form=Modal("stances", choice[1:], fields))


def make_move(sitting: Sitting, id_: int, move: str, action: Action) -> Entry:
    """Do what a button of the turn card offers, to whoever it was offered for."""
    return actions.perform(sitting, action, movers_of(sitting, id_, move))


def movers_of(sitting: Sitting, id_: int, move: str) -> list[Character]:
    """The character that a button names or, on a shared turn, those of the caller's who have that move."""
    if id_:
        character = lookup.by_id(sitting, id_)
        sitting.require_owner(character, "act for them")
        alongside = hidden_turns.sharing_with(character, sitting.table) if sitting.gm else []
        return [character, *(one for one in alongside if _has_button(sitting, one, move))]
    acting = lookup.active(sitting)
    own = [one for one in acting if one.npc or sitting.plays(one)] or acting
    if not own:
        raise Refused("It is not the turn of any character of yours. Use the newest turn card, or a command.")
    return [one for one in own if _has_button(sitting, one, move)] or own


def _has_button(sitting: Sitting, character: Character, move: str) -> bool:
    return any(button.id == move for button in sitting.view.moves(character).buttons)
