"""Modern Warfare 5E: playing a turn from its card, with no typing."""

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
from rules.actions import AddCondition, RemoveCondition
from rules.refusal import Refused
from rules.triage import Casualty, arms
from rules.triage.actions import Attack, Reload
from rules.triage.hindrances import PRONE

MODES = {"single": "Single shot", "burst": "Burst", "auto": "Full auto, or a Spray at several", "suppress": "Suppress"}
EXTRAS = {
    "close": "Within 5 ft",
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    **{f"band-{band}": f"Range band {band}" for band in (2, 3, 4)},
}


class TurnCard(Cog):
    @press("attack")
    async def open_attack(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(interaction, lambda s: _attack_form(s, _movers(s, id_, "attack")))

    @press("fire")
    async def fire(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda s: _fire(s, id_, typed(interaction)))

    @press("aid")
    async def open_heal(self, interaction: discord.Interaction, id_: int) -> None:
        await self.look(interaction, lambda s: _heal_form(s, _movers(s, id_, "aid")[0]))

    @press("give-aid")
    async def heal(self, interaction: discord.Interaction, id_: int) -> None:
        def heal(sitting: Sitting) -> Entry:
            form, helper = typed(interaction), lookup.by_id(sitting, id_).name
            patient = helper if form["source"] == "second_wind" else form["target"]
            return parsing.heal(sitting, patient, form.get("amount"), form["source"], helper)

        await self.serve(interaction, heal)

    @press("reload")
    async def reload(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(interaction, lambda s: actions.perform(s, Reload(), _movers(s, id_, "reload")))

    @press("stand")
    async def stand_up(self, interaction: discord.Interaction, id_: int) -> None:
        await self.serve(
            interaction, lambda s: actions.perform(s, RemoveCondition(name=PRONE), _movers(s, id_, "stand"))
        )

    @press("stance")
    async def stance(self, interaction: discord.Interaction, id_: int) -> None:
        (choice,) = picked(interaction)
        action = AddCondition(name=choice[1:]) if choice.startswith("+") else RemoveCondition(name=choice[1:])
        await self.serve(interaction, lambda s: actions.perform(s, action, _movers(s, id_, "")))


def _movers(sitting: Sitting, id_: int, move: str) -> list[Character]:
    """The character that a button names or, on a shared turn, those of the caller's who have that move."""
    if id_:
        sitting.require_owner(character := lookup.by_id(sitting, id_), "act for them")
        return [character]
    acting = lookup.active(sitting)
    own = [one for one in acting if one.npc or sitting.plays(one)] or acting
    if not own:
        raise Refused("It is not the turn of any character of yours. Use the newest turn card, or a command.")
    return [one for one in own if any(answer.id == move for answer in sitting.view.moves(one).buttons)] or own


def _around(sitting: Sitting, character: Character, *, allies: bool) -> list[Figure]:
    """The living in their fight: those on one side first, and then the rest."""
    fight = sitting.table.fight_of(character.id)
    living = [
        one for one in sitting.view.characters(sitting.table, fight.order.ids if fight else ()) if not one.sheet.dead
    ]
    living.sort(key=lambda one: (one.npc == character.npc) != allies)
    if not (figures := [sitting.view.figure(one) for one in living if allies or one.id != character.id]):
        raise Refused(f"There is nobody in a fight with {character.name}. Use a command, and name the target.")
    return figures


async def _attack_form(sitting: Sitting, movers: list[Character]) -> Card:
    attacker = await attacks.next_to_fire(sitting, movers)
    weapon, last = await attacks.weapon_of(sitting, attacker, None), await attacks.last_attack(sitting, attacker)
    carried = [weapon, *sitting.view.suggestions(attacker, "weapon", from_sheet=True)]
    weapon = next((name for name in carried if attacker.sheet.ready_for(Attack(weapon=name))), weapon)
    aimed_at = last[1].targets if last else ()
    around = _around(sitting, attacker, allies=False)
    foes = [one for one in around if (one.owner == 0) != attacker.npc] or around
    # The last target keeps its place in the list, unless that is too far down to be shown.
    shown = sorted(foes, key=lambda one: one.id not in aimed_at)[:RADIO] if len(foes) > RADIO else foes
    chosen = next((one.name for one in shown if one.id in aimed_at), "")
    fields = [picker.one_of("target", "Target", picker.options(shown), chosen)]
    if len(around) > 1:
        fields.append(Choice("others", "Or these instead", picker.options(around), "multiple", required=False))
    weapons = {
        f"{one.id}:{name}": f"{one.name}: {label}" if len(movers) > 1 else label
        for one in sorted(movers, key=lambda one: one is not attacker)
        for name, label in sitting.view.suggestions(one, "weapon", from_sheet=True).items()
    }
    if len(weapons) > 1:
        fields.append(picker.one_of("weapon", "Weapon", weapons, f"{attacker.id}:{weapon}"))
    fields.append(picker.one_of("mode", "Mode", MODES, last[2].mode if last else ""))
    fields.append(Choice("extras", "Also", EXTRAS, "ticks", required=False))
    return Card(form=Modal(button_id("fire", attacker.id), f"{attacker.name} attacks", fields))


async def _fire(sitting: Sitting, id_: int, form: dict[str, str]) -> Entry:
    who, _, weapon = form.get("weapon", "").partition(":")
    (attacker,) = _movers(sitting, int(who or id_), "attack")
    weapon, extras = await attacks.weapon_of(sitting, attacker, weapon), set(names.words(form.get("extras", "")))
    assert isinstance(attacker.sheet, Casualty)
    edges, bands = extras & {"advantage", "disadvantage"}, [int(one[-1]) for one in extras if one.startswith("band")]
    if len(bands) > 1:
        raise Refused("A target is in one range band. Tick just one.")
    how = {
        "weapon": weapon,
        # The form remembers the last mode, which means nothing for a grenade.
        "mode": "single" if arms.find(attacker.sheet, weapon).blast else form.get("mode") or "single",
        "advantage": edges.pop() if len(edges) == 1 else None,
        "range": max(bands, default=1),
        "close": "close" in extras,
    }
    targets = lookup.several(sitting, form.get("others") or form["target"])
    return actions.perform(sitting, Attack.checked(how), targets, attacker)


def _heal_form(sitting: Sitting, helper: Character) -> Card:
    around = _around(sitting, helper, allies=True)
    allies = [one for one in around if (one.owner == 0) == helper.npc] or around
    worst = min(allies, key=lambda one: one.hp[0] / one.hp[1] if one.hp else 1)
    if not (carried := sitting.view.suggestions(helper, "carried", from_sheet=True)):
        raise Refused(f"{helper.name} has no item or ability to heal with from here. Use /heal or /treat.")
    fields: list[Box | Choice] = [
        picker.one_of("target", "Who", picker.options(allies if len(around) > RADIO else around), worst.name),
        picker.one_of("source", "With", carried),
        Box("amount", "Amount", "Only for a Stim Pack, or for real dice", required=False),
    ]
    return Card(form=Modal(button_id("give-aid", helper.id), f"{helper.name} heals", fields))
