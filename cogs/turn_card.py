"""Playing a turn from its card, with no typing. Each sheet says which moves it offers."""

import discord

from bot.cards import picker
from bot.cards.card import RADIO, Box, Card, Choice, Modal, button_id
from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from bot.view import Figure
from cogs import attacks, parsing
from cogs.base import Cog, picked, press, typed
from rules import names
from rules.actions import Action, AddCondition, Heal, RemoveCondition
from rules.fifth.actions import Attack
from rules.fifth.conditions import PRONE
from rules.refusal import Refused


class TurnCard(Cog):
    @press("attack")
    async def open_attack(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(interaction, lambda sitting: _attack_form(sitting, _movers(sitting, id_, "attack")))

    @press("fire")
    async def fire(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda sitting: _attack_as_picked(sitting, id_, typed(interaction)))

    @press("aid")
    async def open_heal(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(interaction, lambda sitting: _heal_form(sitting, _movers(sitting, id_, "aid")[0]))

    @press("give-aid")
    async def heal(self, interaction: discord.Interaction, id_: int) -> None:
        def heal(sitting: Sitting) -> Entry:
            form = typed(interaction)
            healer = lookup.by_id(sitting, id_)
            heals_only_its_user = healer.sheet.terms(Heal(source=form["source"])).who == "owner"
            patient = healer.name if heals_only_its_user else form["target"]
            return parsing.heal(sitting, patient, form.get("amount"), form["source"], healer.name)

        await self.serve(interaction, heal)

    @press("stand")
    async def stand_up(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda sitting: make_move(sitting, id_, "stand", RemoveCondition(name=PRONE)))

    @press("stance")
    async def stance(self, interaction: discord.Interaction, id_: int) -> None:
        (choice,) = picked(interaction)
        sign, name = choice[0], choice[1:]
        action = AddCondition(name=name) if sign == "+" else RemoveCondition(name=name)
        await self.serve(interaction, lambda sitting: make_move(sitting, id_, "stance", action))


def make_move(sitting: Sitting, id_: int, move: str, action: Action) -> Entry:
    """Do what a button of the turn card offers, to whoever it was offered for."""
    return actions.perform(sitting, action, _movers(sitting, id_, move))


def _movers(sitting: Sitting, id_: int, move: str) -> list[Character]:
    """The character that a button names or, on a shared turn, those of the caller's who have that move."""
    if id_:
        character = lookup.by_id(sitting, id_)
        sitting.require_owner(character, "act for them")
        return [character]
    acting = lookup.active(sitting)
    own = [one for one in acting if one.npc or sitting.plays(one)] or acting
    if not own:
        raise Refused("It is not the turn of any character of yours. Use the newest turn card, or a command.")
    return [one for one in own if _has_button(sitting, one, move)] or own


def _has_button(sitting: Sitting, character: Character, move: str) -> bool:
    return any(button.id == move for button in sitting.view.moves(character).buttons)


def _around(sitting: Sitting, character: Character, *, allies: bool) -> list[Figure]:
    """The living in a character's fight: their allies or their foes first, and then the rest."""
    fight = sitting.table.fight_of(character.id)
    in_fight = sitting.view.characters(sitting.table, fight.order.ids if fight else ())
    living = [one for one in in_fight if not one.sheet.dead and (allies or one.id != character.id)]
    if not living:
        raise Refused(f"There is nobody in a fight with {character.name}. Use a command, and name the target.")
    living.sort(key=lambda one: (one.npc == character.npc) != allies)
    return [sitting.view.figure(one) for one in living]


def _is_ally(figure: Figure, character: Character) -> bool:
    is_npc = figure.owner == 0
    return is_npc == character.npc


async def _attack_form(sitting: Sitting, movers: list[Character]) -> Card:
    attacker = await attacks.next_to_attack(sitting, movers)
    weapon = await _ready_weapon(sitting, attacker)
    choices = attacker.sheet.attack_choices()
    assert choices, "a sheet that has a weapon has attacks"
    last = await attacks.last_attack(sitting, attacker)

    fields = _target_fields(sitting, attacker, last.targets if last else ())
    weapons = _weapon_labels(sitting, attacker, movers)
    if len(weapons) > 1:
        fields.append(picker.one_of("weapon", "Weapon", weapons, f"{attacker.id}:{weapon}"))
    if choices.modes:
        fields.append(picker.one_of("mode", "Mode", dict(choices.modes), last.attack.mode if last else ""))
    fields.append(Choice("extras", "Also", dict(choices.extras), "ticks", required=False))
    return Card(form=Modal(button_id("fire", attacker.id), f"{attacker.name} attacks", fields))


async def _ready_weapon(sitting: Sitting, attacker: Character) -> str:
    """The usual weapon, unless it is empty and another is not."""
    usual = await attacks.weapon_of(sitting, attacker, None)
    carried = [usual, *sitting.view.suggestions(attacker, "weapon", from_sheet=True)]
    return next((name for name in carried if attacker.sheet.ready_for(Attack(weapon=name))), usual)


def _target_fields(sitting: Sitting, attacker: Character, last_targets: tuple[int, ...]) -> list[Choice]:
    around = _around(sitting, attacker, allies=False)
    foes = [one for one in around if not _is_ally(one, attacker)] or around
    # The last target keeps its place in the list, unless that is too far down to be shown.
    if len(foes) > RADIO:
        foes = sorted(foes, key=lambda one: one.id not in last_targets)[:RADIO]
    chosen = next((one.name for one in foes if one.id in last_targets), "")
    fields = [picker.one_of("target", "Target", picker.options(foes), chosen)]
    if len(around) > 1:
        fields.append(Choice("others", "Or these instead", picker.options(around), "multiple", required=False))
    return fields


def _weapon_labels(sitting: Sitting, attacker: Character, movers: list[Character]) -> dict[str, str]:
    """The weapons of all who share the turn, with the attacker's first. Each value says whose the weapon is."""
    labels = {}
    for mover in sorted(movers, key=lambda one: one is not attacker):
        for name, label in sitting.view.suggestions(mover, "weapon", from_sheet=True).items():
            labels[f"{mover.id}:{name}"] = f"{mover.name}: {label}" if len(movers) > 1 else label
    return labels


async def _attack_as_picked(sitting: Sitting, id_: int, form: dict[str, str]) -> Entry:
    whose, _, typed_weapon = form.get("weapon", "").partition(":")
    (attacker,) = _movers(sitting, int(whose or id_), "attack")
    weapon = await attacks.weapon_of(sitting, attacker, typed_weapon)
    extras = set(names.words(form.get("extras", "")))
    action = attacker.sheet.attack_from_form(weapon, form.get("mode", ""), extras)
    targets = lookup.several(sitting, form.get("others") or form["target"])
    return actions.perform(sitting, action, targets, attacker)


def _heal_form(sitting: Sitting, healer: Character) -> Card:
    around = _around(sitting, healer, allies=True)
    allies = [one for one in around if _is_ally(one, healer)] or around
    worst = min(allies, key=lambda one: one.hp.current / one.hp.maximum if one.hp else 1)
    carried = sitting.view.suggestions(healer, "carried", from_sheet=True)
    if not carried:
        raise Refused(f"{healer.name} has no item or ability to heal with from here. Use /heal or /treat.")
    listed = allies if len(around) > RADIO else around
    fields: list[Box | Choice] = [
        picker.one_of("target", "Who", picker.options(listed), worst.name),
        picker.one_of("source", "With", carried),
        Box("amount", "Amount", "Only for a Stim Pack, or for real dice", required=False),
    ]
    return Card(form=Modal(button_id("give-aid", healer.id), f"{healer.name} heals", fields))
