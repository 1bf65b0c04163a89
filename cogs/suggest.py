"""Autocomplete. A label is its value, then " · " and a note, so that either can come back."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, cast

import discord
from discord.app_commands import Choice

from bot import Corpsman
from bot.cards.card import CHOICE, CHOICES
from bot.cards.state import label
from bot.desk import identify
from bot.journal import campaigns as all_campaigns
from bot.journal import encounters as saved
from bot.journal import lookup
from bot.journal.sitting import Sitting
from bot.records import Character
from bot.store import library
from rules import limits, names
from rules.refusal import Refused
from rules.wording import counted

Labels = Mapping[str, str]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Finder = Callable[[Sitting, discord.Interaction, str], Labels | Awaitable[Labels]]


def choices(labels: Labels) -> list[Choice[str]]:
    fitting = [(value, label) for value, label in labels.items() if len(value) <= CHOICE]
    return [Choice(name=label if len(label) <= CHOICE else value, value=value) for value, label in fitting[:CHOICES]]


def matching(labels: Labels, text: str) -> dict[str, str]:
    wanted = names.key(text)
    keys = {value: (names.key(value), names.key(label.split(" · ")[0])) for value, label in labels.items()}
    found = [value for value, both in keys.items() if any(wanted in key for key in both)]
    return {value: labels[value] for value in sorted(found, key=lambda v: not keys[v][1].startswith(wanted))}


def fixed(labels: Labels) -> Suggester:
    async def suggest(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        return choices(matching(labels, text))

    return suggest


def from_table(find: Finder) -> Suggester:
    async def suggest(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        # A choice begins with all that was typed before it, and nothing this long could be one, even with its labels.
        if len(text) > limits.TEXT_LENGTH:
            return []
        try:
            async with cast(Corpsman, interaction.client).journal.looking(*identify(interaction)) as sitting:
                found = await sitting.table.run(find, sitting, interaction, text)
                return choices(await found if inspect.isawaitable(found) else found)
        except Refused:
            return []

    return suggest


def _listed(sitting: Sitting) -> list[Character]:
    """Those in this channel's fight first. A player is told of no other enemy, though they may name one."""
    fight = sitting.table.fights.get(sitting.channel)
    fighting = set(fight.order.ids if fight else ())
    known = [one for one in sitting.view.characters(sitting.table) if sitting.gm or not one.npc or one.id in fighting]
    return sorted(known, key=lambda one: (one.id not in fighting, one.sheet.dead))


def _so_far(text: str) -> tuple[str, str]:
    *done, last = (part.strip() for part in lookup.unlabelled(text).split(","))
    return "".join(f"{part}, " for part in done if part), last


def characters(wanted: Callable[[Sitting, Character], bool], *, several: bool = False) -> Suggester:
    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        lead, last = _so_far(text) if several else ("", text)
        named = {character.id for character in lookup.several(sitting, lead)} if lead else set()
        found = {one.name: one for one in _listed(sitting) if one.id not in named and wanted(sitting, one)}
        best = list(matching({name: name for name in found}, last))[:CHOICES]
        figures = [lookup.pickable(sitting, found[name]) for name in best]
        labels = {figure.name: label(figure) for figure in figures}
        if several:
            labels = {**_groups(sitting, last, best), **labels} if last else {**labels, **_groups(sitting, "", [])}
        return {lead + value: lead + label for value, label in labels.items()}

    return from_table(find)


def _groups(sitting: Sitting, text: str, matches: list[str]) -> dict[str, str]:
    """`party`, and a range that has been typed in full."""
    groups = matching({"party": "party · every living player character"}, text) if lookup.party(sitting) else {}
    if text and not matches:
        with suppress(Refused):
            if (count := len(names.find_all(text, sitting.view.names(sitting.table)))) > 1:
                groups[text] = f"{text} · {count} targets"
    return groups


def _targets(sitting: Sitting, interaction: discord.Interaction) -> list[Character]:
    """The characters named so far, or failing that, everyone."""
    with suppress(Refused):
        if interaction.namespace.target:
            return lookup.several(sitting, interaction.namespace.target)
    return _listed(sitting)[:CHOICES]


def for_target(option: str, *, secret: bool = False) -> Suggester:
    """What suits the target's game. `secret` suggestions come from the sheet itself."""

    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        each = [sitting.view.suggestions(one, option, from_sheet=secret) for one in _targets(sitting, interaction)]
        return matching({value: label for labels in each for value, label in labels.items()}, text)

    return from_table(find)


def own(option: str, whose: str = "target") -> Suggester:
    """What is on the sheet of the character in another option, or of the caller's own."""

    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        named = getattr(interaction.namespace, whose)
        owners = lookup.several(sitting, named) if named else lookup.active(sitting) or lookup.several(sitting, "me")
        each = [sitting.view.suggestions(one, option, from_sheet=True) for one in owners]
        return matching({value: label for labels in each for value, label in labels.items()}, text)

    return from_table(find)


@from_table
def held_condition(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    return matching({c.name: c.name for one in _targets(sitting, interaction) for c in one.sheet.conditions}, text)


@from_table
async def encounters(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    sizes = await library.sizes(sitting.table) if sitting.gm else {}
    return matching({name: f"{name} · {counted(size, 'character')}" for name, size in sizes.items()}, text)


@from_table
async def in_encounter(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    encounter = await saved.find(sitting, interaction.namespace.encounter or interaction.namespace.name or "")
    lead, last = _so_far(text)
    found = matching({name: name for name in ("all", *(sheet.name for sheet in encounter.sheets))}, last)
    return {lead + name: lead + name for name in found}


@from_table
async def campaigns(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    return matching({one.name: one.name for one in (await all_campaigns.known(sitting)).values()}, text)


anyone = characters(lambda sitting, character: True)
any_group = characters(lambda sitting, character: True, several=True)
living = characters(lambda sitting, character: not character.sheet.dead)
living_group = characters(lambda sitting, character: not character.sheet.dead, several=True)
mine = characters(Sitting.controls)
my_group = characters(Sitting.controls, several=True)
my_living_group = characters(lambda sitting, c: sitting.controls(c) and not c.sheet.dead, several=True)
helper = characters(lambda sitting, c: sitting.controls(c) and not c.sheet.incapacity)
