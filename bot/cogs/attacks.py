"""/attack, and the Again button."""

from typing import NamedTuple

import discord
from discord import app_commands

from bot.cogs import suggest
from bot.cogs.base import Cog, press
from bot.cogs.options import ADVANTAGE, BONUS, D20, REAL_D20, TARGETS_HELP, Bonus, Names, Text, given
from bot.journal import lookup
from bot.journal.acting import actions, attackers
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import doing, limits, names, offering
from rules.core.attacks import Attack, Edge, Mode, Zone
from rules.core.refusal import Refused, Unable


class PastAttack(NamedTuple):
    attack: Attack
    targets: tuple[int, ...]
    moment: int


async def last_attack(transaction: Transaction, character: Character) -> PastAttack | None:
    deed = await attackers.last_deed(transaction.table, character.id)
    if not deed:
        return None
    request = deed.event
    action = next((share.action for share in request.group if share.actor == character.id), request.action)
    return PastAttack(action, request.targets, deed.made) if isinstance(action, Attack) else None


async def last_of_any(transaction: Transaction, characters: list[Character]) -> PastAttack | None:
    past = [await last_attack(transaction, character) for character in characters]
    return max(filter(None, past), key=lambda attack: attack.moment, default=None)


async def last_targets(transaction: Transaction, character: Character) -> tuple[int, ...]:
    deed = await attackers.last_deed(transaction.table, character.id)
    return deed.event.targets if deed else ()


async def attackers_named(transaction: Transaction, by: str | None, deed: str = "attack with them") -> list[Character]:
    means_whoever_acts = transaction.gm and names.key(by or "me") == "me"
    if means_whoever_acts and (acting := lookup.active(transaction)):
        acting = [one for one in acting if one.npc] or acting
        fresh = await attackers.yet_to_attack(transaction.table, acting)
        return [next((one for one in fresh if not one.sheet.incapacity), acting[0])]
    if transaction.gm and not by and not lookup.current(transaction):
        raise Refused("It is nobody's turn here, so name the attacker in by.")
    group = lookup.several(transaction, by, limits.GROUP)
    for attacker in group:
        transaction.require_owner(attacker, deed)
    return group


async def weapon_in_group(
    transaction: Transaction, attacker: Character, group: list[Character], typed: str | None
) -> str:
    """Return the weapon that one of a group attacks with.

    One of a group who lacks the weapon is left out when the attack is played, and does not stop the rest.
    """
    try:
        return await weapon_of(transaction, attacker, typed)
    except Unable:
        if len(group) == 1 or not offering.attack_choices(attacker.sheet):
            raise
        return typed or ""


async def weapon_of(transaction: Transaction, attacker: Character, typed: str | None) -> str:
    """The weapon that was named, or else the one last used, or else the first."""
    sheet = attacker.sheet
    if typed:
        return doing.weapon_named(sheet, typed)
    last = await last_attack(transaction, attacker)
    carried = {names.key(name): name for name in offering.weapon_names(sheet)}
    last_used = carried.get(names.key(last.attack.weapon)) if last and doing.is_usual(sheet, last.attack) else None
    return last_used or doing.weapon_named(sheet, "")


def listed(extra: str) -> list[str]:
    extras = [part.strip() for part in lookup.unlabelled(extra).split(",") if part.strip()]
    if len(extras) > limits.EXTRAS:
        raise Refused(f"An attack has at most {limits.EXTRAS} extras.")
    return extras


class Attacks(Cog):
    @app_commands.command(description="Attack with a weapon")
    @app_commands.describe(
        target=TARGETS_HELP,
        weapon="A weapon, or any of a monster's actions; the one last used if left out",
        by="The attacker, or a group such as Guard 1-5; whoever of yours is acting if left out",
        mode="Modern Warfare: single if left out. With several targets, auto is a Spray",
        volleys="Modern Warfare: for auto at one target, how many volleys",
        advantage=ADVANTAGE,
        bonus=BONUS,
        range="Modern Warfare: the range band; 1 if left out",
        zone="Modern Warfare: a called shot",
        close="From within 5 ft. In Classic 5E, a melee attack is if this is left out",
        roll=REAL_D20,
        extra="Features that are chosen for an attack, or dice such as 2d6 fire, with commas between",
    )
    @app_commands.autocomplete(
        target=suggest.living_group,
        weapon=suggest.own("weapon", "by"),
        by=suggest.actors,
        extra=suggest.own("extra", "by"),
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        target: Names,
        weapon: Text | None = None,
        by: Names | None = None,
        mode: Mode = "single",
        volleys: app_commands.Range[int, 1, 10] = 1,
        advantage: Edge | None = None,
        bonus: Bonus = 0,
        range: app_commands.Range[int, 1, 4] = 1,
        zone: Zone | None = None,
        close: bool | None = None,
        roll: D20 | None = None,
        extra: Text = "",
    ) -> None:
        async def attack(transaction: Transaction) -> Entry:
            group = await attackers_named(transaction, by)
            if len(group) > 1 and (roll or volleys > 1):
                raise Refused("Each of a group rolls the bot's dice for one volley. Leave out roll and volleys.")
            how = given(advantage=advantage, bonus=bonus, close=close, far=close is False, roll=roll)
            how |= given(mode=mode, volleys=volleys, range=range, zone=zone, extras=listed(extra))
            # Players can read the options of a public reply, and an enemy's features are secret.
            transaction.typed_a_secret = bool(extra) and any(attacker.npc for attacker in group)
            shares = []
            for attacker in group:
                named = await weapon_in_group(transaction, attacker, group, weapon)
                shares.append((attacker, Attack.checked({**how, "weapon": named})))
            return actions.perform_together(transaction, shares, lookup.several(transaction, target))

        await self.serve(interaction, attack)

    @press("again")
    async def again(self, interaction: discord.Interaction, number: int) -> None:
        async def again(transaction: Transaction) -> Entry:
            entry = await transaction.table.log.entry(number)
            request = entry.request if entry else None
            if not request or not request.action.again():
                raise Refused(f"There is no entry #{number} to repeat.")
            request = request.part_of or request
            group = transaction.view.characters(transaction.table, request.actors) or [
                lookup.by_id(transaction, request.actors[0])
            ]
            for attacker in group:
                transaction.require_owner(attacker, "attack with them")
            shares, targets = attackers.repeat_of(request, transaction.table, transaction.view)
            if not shares:
                group[0].sheet.require_able("attack")
            if not targets:
                raise Refused("That target is down, dead or gone. Tap Attack, or use /attack.")
            return actions.perform_together(transaction, shares, targets)

        await self.serve(interaction, again)
