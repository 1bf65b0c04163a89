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
from bot.interactions import identify
from bot.journal import lookup
from bot.journal.admin import campaigns as all_campaigns
from bot.journal.library import encounters as saved
from bot.journal.library import shelves, templates
from bot.journal.transaction import Transaction
from bot.records.table import Character
from bot.store import library, workload
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import counted

Labels = Mapping[str, str]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Finder = Callable[[Transaction, discord.Interaction, str], Labels | Awaitable[Labels]]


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
            async with bot.journal.read_only(*identify(interaction)) as transaction:
                found = await workload.run(transaction.table, find, transaction, interaction, text)
                if inspect.isawaitable(found):
                    found = await found
                return choices(found)
        except Refused:
            return []

    return suggest


def _listed(transaction: Transaction) -> list[Character]:
    """Return the characters to suggest, with this channel's fight first.

    A player is told of no enemy outside that fight, though they may name one.
    """
    fight = transaction.fight
    fighting = set(fight.order.ids if fight else ())
    known = [
        character
        for character in transaction.view.characters(transaction.table)
        if transaction.gm or not character.npc or character.id in fighting
    ]
    return sorted(known, key=lambda character: (character.id not in fighting, character.sheet.dead))


def _split_last(text: str) -> tuple[str, str]:
    """Split a list into its finished part, such as "Falke, Doc, ", and the name that is still being typed."""
    parts = [part.strip() for part in lookup.unlabelled(text).split(",")]
    unfinished = parts.pop()
    finished = "".join(f"{part}, " for part in parts if part)
    return finished, unfinished


def characters(wanted: Callable[[Transaction, Character], bool], *, several: bool = False) -> Suggester:
    def find(transaction: Transaction, interaction: discord.Interaction, text: str) -> dict[str, str]:
        finished, unfinished = _split_last(text) if several else ("", text)
        already_named = {character.id for character in lookup.several(transaction, finished)} if finished else set()
        candidates = {}
        for character in _listed(transaction):
            if character.id not in already_named and wanted(transaction, character):
                candidates[character.name] = character
        best = list(_matching_names(candidates, unfinished))[:CHOICES]
        figures = [lookup.pickable(transaction, candidates[name]) for name in best]
        labels = {figure.name: label(figure) for figure in figures}
        if several:
            groups = _groups(transaction, unfinished, best)
            # A group comes first once it matches something typed, and last until then.
            labels = groups | labels if unfinished else labels | groups
        return {finished + value: finished + shown for value, shown in labels.items()}

    return from_table(find)


def _groups(transaction: Transaction, text: str, matches: list[str]) -> dict[str, str]:
    """Suggest `party`, and a range that has been typed in full."""
    groups = {}
    if lookup.party(transaction):
        groups = matching({"party": "party · every living player character"}, text)
    if text and not matches:
        with suppress(Refused):
            count = len(names.find_all(text, transaction.view.names(transaction.table)))
            if count > 1:
                groups[text] = f"{text} · {count} targets"
    return groups


def _suggestions_for(
    transaction: Transaction, subjects: Iterable[Character], option: str, *, from_sheet: bool
) -> Labels:
    labels: dict[str, str] = {}
    for character in subjects:
        labels.update(transaction.view.suggestions(character, option, from_sheet=from_sheet))
    return labels


def _targets(transaction: Transaction, interaction: discord.Interaction) -> list[Character]:
    """Return the characters named so far, or failing that, everyone."""
    with suppress(Refused):
        if interaction.namespace.target:
            return lookup.several(transaction, interaction.namespace.target)
    return _listed(transaction)[:CHOICES]


def for_target(option: str, *, secret: bool = False) -> Suggester:
    """Suggest what suits the target's game. `secret` suggestions come from the sheet itself."""

    def find(transaction: Transaction, interaction: discord.Interaction, text: str) -> dict[str, str]:
        targets = _targets(transaction, interaction)
        return matching(_suggestions_for(transaction, targets, option, from_sheet=secret), text)

    return from_table(find)


def named_or_own(transaction: Transaction, named: str | None) -> list[Character]:
    if named:
        return lookup.several(transaction, named)
    return lookup.active(transaction) or lookup.several(transaction, "me")


def own(option: str, whose: str = "target") -> Suggester:
    """Suggest what is on the sheet of the character in another option, or of the caller's own."""

    def find(transaction: Transaction, interaction: discord.Interaction, text: str) -> dict[str, str]:
        owners = named_or_own(transaction, getattr(interaction.namespace, whose))
        return matching(_suggestions_for(transaction, owners, option, from_sheet=True), text)

    return from_table(find)


async def _weapon_labels(transaction: Transaction) -> dict[str, str]:
    return {
        name: f"{name} · {damage}" for name, damage in (await library.summaries(transaction.table, "weapon")).items()
    }


@from_table
async def new_weapon(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    bearers = named_or_own(transaction, interaction.namespace.target)
    pasted = await _weapon_labels(transaction) if any(one.sheet.takes_library_weapons for one in bearers) else {}
    return matching({**pasted, **_suggestions_for(transaction, bearers, "new weapon", from_sheet=True)}, text)


@from_table
async def library_weapons(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    finished, unfinished = _split_last(text)
    return {finished + name: finished + name for name in matching(await _weapon_labels(transaction), unfinished)}


@from_table
def held_condition(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    condition_names: list[str] = []
    for character in _targets(transaction, interaction):
        condition_names += [condition.name for condition in character.sheet.conditions]
    return _matching_names(condition_names, text)


async def _encounter_labels(transaction: Transaction) -> dict[str, str]:
    sizes = await library.sizes(transaction.table) if transaction.gm else {}
    return {name: f"{name} · {counted(size, 'character')}" for name, size in sizes.items()}


@from_table
async def encounters(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    return matching(await _encounter_labels(transaction), text)


@from_table
async def in_library(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    labels = await _encounter_labels(transaction)
    for shelf in shelves.OF_TEMPLATES if transaction.gm else ():
        for name, summary in (await library.summaries(transaction.table, shelf)).items():
            labels[f"{name} ({shelf})"] = f"{name} ({shelf}) · {summary}"
    return matching(labels, text)


@from_table
async def kinds(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    summaries = await templates.summaries(transaction) if transaction.gm else {}
    return matching({name: f"{name} · {summary}" for name, summary in summaries.items()}, text)


@from_table
async def in_encounter(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    encounter = await saved.find(transaction, interaction.namespace.encounter or interaction.namespace.name or "")
    finished, unfinished = _split_last(text)
    members = [sheet.name for sheet in encounter.sheets]
    found = _matching_names(["all", *members], unfinished)
    return {finished + name: finished + name for name in found}


@from_table
async def campaigns(transaction: Transaction, interaction: discord.Interaction, text: str) -> Labels:
    known = await all_campaigns.known(transaction)
    return _matching_names([campaign.name for campaign in known.values()], text)


anyone = characters(lambda transaction, character: True)
any_group = characters(lambda transaction, character: True, several=True)
living = characters(lambda transaction, character: not character.sheet.dead)
living_group = characters(lambda transaction, character: not character.sheet.dead, several=True)
mine = characters(Transaction.controls)
my_group = characters(Transaction.controls, several=True)
my_living_group = characters(
    lambda transaction, character: transaction.controls(character) and not character.sheet.dead, several=True
)


def _can_act_for_caller(transaction: Transaction, character: Character) -> bool:
    return transaction.controls(character) and not character.sheet.incapacity


actor = characters(_can_act_for_caller)
actors = characters(_can_act_for_caller, several=True)
