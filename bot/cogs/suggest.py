"""Autocomplete. A label is its value, then " · " and a note, so that either can come back."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from contextlib import suppress
from typing import Any, cast

import discord
from discord.app_commands import Choice

from bot.cards.card import CHOICE, CHOICES
from bot.cards.state import label
from bot.client import Corpsman
from bot.desk import identify
from bot.journal import lookup
from bot.journal.admin import campaigns as all_campaigns
from bot.journal.library import encounters as saved
from bot.journal.library import shelves, templates
from bot.journal.sitting import Sitting
from bot.records import Character
from bot.store import library
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import counted

Labels = Mapping[str, str]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Finder = Callable[[Sitting, discord.Interaction, str], Labels | Awaitable[Labels]]


def choices(labels: Labels) -> list[Choice[str]]:
    """Return as many as Discord shows. A value that is too long is left out, and so is a label that is too long."""
    fitting = [value for value in labels if len(value) <= CHOICE]
    offered = []
    for value in fitting[:CHOICES]:
        name = labels[value] if len(labels[value]) <= CHOICE else value
        offered.append(Choice(name=name, value=value))
    return offered


def matching(labels: Labels, text: str) -> dict[str, str]:
    """Keep those whose value or name holds the text. Those whose name begins with it come first."""
    wanted = names.key(text)
    beginning = {}
    containing = {}
    for value, full_label in labels.items():
        name = names.key(names.unlabelled(full_label))
        if name.startswith(wanted):
            beginning[value] = full_label
        elif wanted in name or wanted in names.key(value):
            containing[value] = full_label
    return beginning | containing


def _matching_names(plain_names: Iterable[str], text: str) -> dict[str, str]:
    """Match names that are their own labels."""
    return matching({name: name for name in plain_names}, text)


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
            bot = cast(Corpsman, interaction.client)
            async with bot.journal.looking(*identify(interaction)) as sitting:
                found = await sitting.table.run(find, sitting, interaction, text)
                if inspect.isawaitable(found):
                    found = await found
                return choices(found)
        except Refused:
            return []

    return suggest


def _listed(sitting: Sitting) -> list[Character]:
    """List this channel's fight first. A player is told of no other enemy, though they may name one."""
    fight = sitting.fight
    fighting = set(fight.order.ids if fight else ())
    known = [
        character
        for character in sitting.view.characters(sitting.table)
        if sitting.gm or not character.npc or character.id in fighting
    ]
    return sorted(known, key=lambda character: (character.id not in fighting, character.sheet.dead))


def _split_last(text: str) -> tuple[str, str]:
    """Split a list into its finished part, such as "Falke, Doc, ", and the name that is still being typed."""
    parts = [part.strip() for part in lookup.unlabelled(text).split(",")]
    unfinished = parts.pop()
    finished = "".join(f"{part}, " for part in parts if part)
    return finished, unfinished


def characters(wanted: Callable[[Sitting, Character], bool], *, several: bool = False) -> Suggester:
    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        finished, unfinished = _split_last(text) if several else ("", text)
        already_named = {character.id for character in lookup.several(sitting, finished)} if finished else set()
        candidates = {}
        for character in _listed(sitting):
            if character.id not in already_named and wanted(sitting, character):
                candidates[character.name] = character
        best = list(_matching_names(candidates, unfinished))[:CHOICES]
        figures = [lookup.pickable(sitting, candidates[name]) for name in best]
        labels = {figure.name: label(figure) for figure in figures}
        if several:
            groups = _groups(sitting, unfinished, best)
            # A group comes first once it matches something typed, and last until then.
            labels = groups | labels if unfinished else labels | groups
        return {finished + value: finished + shown for value, shown in labels.items()}

    return from_table(find)


def _groups(sitting: Sitting, text: str, matches: list[str]) -> dict[str, str]:
    """Suggest `party`, and a range that has been typed in full."""
    groups = {}
    if lookup.party(sitting):
        groups = matching({"party": "party · every living player character"}, text)
    if text and not matches:
        with suppress(Refused):
            count = len(names.find_all(text, sitting.view.names(sitting.table)))
            if count > 1:
                groups[text] = f"{text} · {count} targets"
    return groups


def _suggestions_for(sitting: Sitting, subjects: Iterable[Character], option: str, *, from_sheet: bool) -> Labels:
    labels: dict[str, str] = {}
    for character in subjects:
        labels.update(sitting.view.suggestions(character, option, from_sheet=from_sheet))
    return labels


def _targets(sitting: Sitting, interaction: discord.Interaction) -> list[Character]:
    """Return the characters named so far, or failing that, everyone."""
    with suppress(Refused):
        if interaction.namespace.target:
            return lookup.several(sitting, interaction.namespace.target)
    return _listed(sitting)[:CHOICES]


def for_target(option: str, *, secret: bool = False) -> Suggester:
    """Suggest what suits the target's game. `secret` suggestions come from the sheet itself."""

    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        targets = _targets(sitting, interaction)
        return matching(_suggestions_for(sitting, targets, option, from_sheet=secret), text)

    return from_table(find)


def named_or_own(sitting: Sitting, named: str | None) -> list[Character]:
    if named:
        return lookup.several(sitting, named)
    return lookup.active(sitting) or lookup.several(sitting, "me")


def own(option: str, whose: str = "target") -> Suggester:
    """Suggest what is on the sheet of the character in another option, or of the caller's own."""

    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        owners = named_or_own(sitting, getattr(interaction.namespace, whose))
        return matching(_suggestions_for(sitting, owners, option, from_sheet=True), text)

    return from_table(find)


async def _weapon_labels(sitting: Sitting) -> dict[str, str]:
    return {name: f"{name} · {damage}" for name, damage in (await library.summaries(sitting.table, "weapon")).items()}


@from_table
async def new_weapon(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    bearers = named_or_own(sitting, interaction.namespace.target)
    pasted = await _weapon_labels(sitting) if any(one.sheet.takes_library_weapons for one in bearers) else {}
    return matching({**pasted, **_suggestions_for(sitting, bearers, "new weapon", from_sheet=True)}, text)


@from_table
async def library_weapons(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    finished, unfinished = _split_last(text)
    return {finished + name: finished + name for name in matching(await _weapon_labels(sitting), unfinished)}


@from_table
def held_condition(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    condition_names: list[str] = []
    for character in _targets(sitting, interaction):
        condition_names += [condition.name for condition in character.sheet.conditions]
    return _matching_names(condition_names, text)


async def _encounter_labels(sitting: Sitting) -> dict[str, str]:
    sizes = await library.sizes(sitting.table) if sitting.gm else {}
    return {name: f"{name} · {counted(size, 'character')}" for name, size in sizes.items()}


@from_table
async def encounters(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    return matching(await _encounter_labels(sitting), text)


@from_table
async def in_library(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    labels = await _encounter_labels(sitting)
    for shelf in shelves.OF_TEMPLATES if sitting.gm else ():
        for name, summary in (await library.summaries(sitting.table, shelf)).items():
            labels[f"{name} ({shelf})"] = f"{name} ({shelf}) · {summary}"
    return matching(labels, text)


@from_table
async def kinds(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    summaries = await templates.summaries(sitting) if sitting.gm else {}
    return matching({name: f"{name} · {summary}" for name, summary in summaries.items()}, text)


@from_table
async def in_encounter(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    encounter = await saved.find(sitting, interaction.namespace.encounter or interaction.namespace.name or "")
    finished, unfinished = _split_last(text)
    members = [sheet.name for sheet in encounter.sheets]
    found = _matching_names(["all", *members], unfinished)
    return {finished + name: finished + name for name in found}


@from_table
async def campaigns(sitting: Sitting, interaction: discord.Interaction, text: str) -> Labels:
    known = await all_campaigns.known(sitting)
    return _matching_names([campaign.name for campaign in known.values()], text)


anyone = characters(lambda sitting, character: True)
any_group = characters(lambda sitting, character: True, several=True)
living = characters(lambda sitting, character: not character.sheet.dead)
living_group = characters(lambda sitting, character: not character.sheet.dead, several=True)
mine = characters(Sitting.controls)
my_group = characters(Sitting.controls, several=True)
my_living_group = characters(
    lambda sitting, character: sitting.controls(character) and not character.sheet.dead, several=True
)


def _can_act_for_caller(sitting: Sitting, character: Character) -> bool:
    return sitting.controls(character) and not character.sheet.incapacity


helper = characters(_can_act_for_caller)
helpers = characters(_can_act_for_caller, several=True)
