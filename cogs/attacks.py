"""/attack and /save, which every 5E game has."""

from typing import Literal, NamedTuple

import discord
from discord import app_commands

from bot.journal import actions, lookup
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from bot.store import history
from cogs import suggest
from cogs.base import Cog, press
from cogs.options import D20, TARGETS_HELP, Bonus, Count, Names, SaveAbility, Text, given
from rules import names
from rules.fifth.actions import Attack, Mode, Save, Zone
from rules.refusal import Refused


class PastAttack(NamedTuple):
    attack: Attack
    targets: tuple[int, ...]
    moment: int


async def last_attack(sitting: Sitting, character: Character) -> PastAttack | None:
    entry = await history.last_repeatable(sitting.table, character.id)
    if entry and entry.request and isinstance(entry.request.action, Attack):
        return PastAttack(entry.request.action, entry.request.targets, entry.made)
    return None


async def next_to_attack(sitting: Sitting, acting: list[Character]) -> Character:
    """Of those who share a turn, the first who has not attacked in it."""
    fight = sitting.table.fights.get(sitting.channel)
    turn = await sitting.table.entry(fight.turn) if fight and len(acting) > 1 else None
    if not turn:
        return acting[0]
    for character in acting:
        last = await last_attack(sitting, character)
        has_attacked = last is not None and last.moment > turn.moment
        if not has_attacked and not character.sheet.incapacity:
            return character
    return acting[0]


async def _attacker(sitting: Sitting, by: str | None) -> Character:
    means_whoever_acts = sitting.gm and names.key(by or "me") == "me"
    if means_whoever_acts and (acting := lookup.active(sitting)):
        enemies = [one for one in acting if one.npc]
        return await next_to_attack(sitting, enemies or acting)
    if sitting.gm and not by and not lookup.current(sitting):
        raise Refused("It is nobody's turn here, so name the attacker in by.")
    attacker = lookup.one(sitting, by)
    sitting.require_owner(attacker, "attack with them")
    return attacker


async def weapon_of(sitting: Sitting, attacker: Character, typed: str | None) -> str:
    """The weapon that was named, or else the one last used, or else the first."""
    sheet = attacker.sheet
    if typed:
        return sheet.weapon_named(typed)
    last = await last_attack(sitting, attacker)
    carried = {names.key(name): name for name in sheet.suggestions("weapon")}
    last_used = carried.get(names.key(last.attack.weapon)) if last else None
    return last_used or sheet.weapon_named("")


class Attacks(Cog):
    @app_commands.command(description="Modern Warfare 5E: fire a weapon or throw a grenade")
    @app_commands.describe(
        target=TARGETS_HELP,
        weapon="The one that you last used if left out",
        by="The attacker; whoever of yours is acting, or your current character, if left out",
        mode="single if left out. With several targets, auto is a Spray",
        volleys="For auto at one target: how many volleys",
        advantage="Besides any that conditions give",
        bonus="Added to the roll",
        range="The range band; 1 if left out",
        zone="A called shot",
        close="From within 5 ft",
        roll="The face of a real d20",
    )
    @app_commands.autocomplete(target=suggest.living_group, weapon=suggest.own("weapon", "by"), by=suggest.helper)
    async def attack(
        self,
        interaction: discord.Interaction,
        target: Names,
        weapon: Text | None = None,
        by: Text | None = None,
        mode: Mode = "single",
        volleys: app_commands.Range[int, 1, 10] = 1,
        advantage: Literal["advantage", "disadvantage"] | None = None,
        bonus: Bonus = 0,
        range: app_commands.Range[int, 1, 4] = 1,
        zone: Zone | None = None,
        close: bool = False,
        roll: D20 | None = None,
    ) -> None:
        async def attack(sitting: Sitting) -> Entry:
            attacker = await _attacker(sitting, by)
            how = given(weapon=await weapon_of(sitting, attacker, weapon), roll=roll)
            how |= given(advantage=advantage, bonus=bonus, close=close)
            how |= given(mode=mode, volleys=volleys, range=range, zone=zone)
            return actions.perform(sitting, Attack.checked(how), lookup.several(sitting, target), attacker)

        await self.serve(interaction, attack)

    @press("again")
    async def again(self, interaction: discord.Interaction, number: int) -> None:
        async def again(sitting: Sitting) -> Entry:
            entry = await sitting.table.entry(number)
            request = entry.request if entry else None
            action = request.action.again() if request else None
            if not request or not action:
                raise Refused(f"There is no entry #{number} to repeat.")
            attacker = lookup.by_id(sitting, request.helper or 0)
            sitting.require_owner(attacker, "attack with them")
            targets = sitting.view.characters(sitting.table, request.targets)
            if not targets:
                raise Refused("That target is gone. Tap Attack, or use /attack.")
            return actions.perform(sitting, action, targets, attacker)

        await self.serve(interaction, again)

    @app_commands.command(description="Modern Warfare 5E: roll a saving throw for each target")
    @app_commands.describe(target=TARGETS_HELP, ability="Which save", dc="This or more passes")
    @app_commands.autocomplete(target=suggest.my_living_group)
    async def save(self, interaction: discord.Interaction, target: Names, ability: SaveAbility, dc: Count) -> None:
        await self.perform_on_all(interaction, Save(ability=ability, dc=dc), target)
