"""Autocomplete. A label is its value, then " · " and a note, so that either can come back."""

import re
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any, cast

import discord
from discord.app_commands import Choice

from bot import Corpsman
from bot.cards.card import CHOICE, CHOICES
from bot.cards.state import brief
from bot.desk import identify
from bot.journal import lookup
from bot.journal.sitting import Sitting
from bot.records import Character
from rules import names
from rules.refusal import Refused

Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
Finder = Callable[[Sitting, discord.Interaction, str], Mapping[str, str]]


def choices(labels: Mapping[str, str]) -> list[Choice[str]]:
    fitting = [(value, label) for value, label in labels.items() if len(value) <= CHOICE]
    return [Choice(name=label if len(label) <= CHOICE else value, value=value) for value, label in fitting[:CHOICES]]


def matching(labels: Mapping[str, str], text: str) -> dict[str, str]:
    wanted = names.key(text)
    keys = {value: (names.key(value), names.key(label.split(" · ")[0])) for value, label in labels.items()}
    found = [value for value, both in keys.items() if any(wanted in key for key in both)]
    return {value: labels[value] for value in sorted(found, key=lambda v: not keys[v][1].startswith(wanted))}


def fixed(labels: Mapping[str, str]) -> Suggester:
    async def suggest(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        return choices(matching(labels, text))

    return suggest


def _from_table(find: Finder) -> Suggester:
    async def suggest(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        try:
            async with cast(Corpsman, interaction.client).journal.sitting(*identify(interaction)) as sitting:
                return choices(find(sitting, interaction, text))
        except Refused:
            return []

    return suggest


def characters(wanted: Callable[[Sitting, Character], bool], *, several: bool = False) -> Suggester:
    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        *done, last = re.split(r"\s*,\s*", lookup.unlabelled(text)) if several else [text]
        lead = "".join(f"{part}, " for part in done if part)
        listed = {character.id for character in lookup.several(sitting, lead)} if lead else set()
        fight = sitting.table.fights.get(sitting.channel)
        fighting = set(fight.order.ids if fight else ())
        found = [c for c in sitting.table.characters() if c.id not in listed and wanted(sitting, c)]
        found.sort(key=lambda c: (c.id not in fighting, c.sheet.dead))
        labels = matching({c.name: f"{c.name} · {brief(c.sheet, gm=sitting.gm)}" for c in found}, last)
        if several:
            labels = (
                {**_groups(sitting, last, list(labels)), **labels} if last else {**labels, **_groups(sitting, "", [])}
            )
        return {lead + value: lead + label for value, label in labels.items()}

    return _from_table(find)


def _groups(sitting: Sitting, text: str, matches: list[str]) -> dict[str, str]:
    """`party`, and a range that has been typed in full."""
    groups = matching({"party": "party · every living player character"}, text) if lookup.party(sitting) else {}
    if text and not matches:
        with suppress(Refused):
            groups[text] = f"{text} · {len(names.find_all(text, sitting.table.names))} targets"
    return groups


def _targets(sitting: Sitting, interaction: discord.Interaction) -> list[Character]:
    """The characters named so far, or failing that, everyone."""
    with suppress(Refused):
        if interaction.namespace.target:
            return lookup.several(sitting, interaction.namespace.target)
    return sitting.table.characters()


def for_target(option: str, *, secret: bool = False) -> Suggester:
    """What suits the target's game. `secret` suggestions come from the sheet itself."""

    def find(sitting: Sitting, interaction: discord.Interaction, text: str) -> dict[str, str]:
        sheets = [c.sheet for c in _targets(sitting, interaction) if sitting.gm or not (secret and c.hidden)]
        return matching({value: label for s in sheets for value, label in s.suggestions(option).items()}, text)

    return _from_table(find)


held_condition = _from_table(
    lambda sitting, interaction, text: matching(
        {c.name: c.name for character in _targets(sitting, interaction) for c in character.sheet.conditions}, text
    )
)


def _mine(sitting: Sitting, character: Character) -> bool:
    return sitting.gm or character.owner == sitting.actor.id


anyone = characters(lambda sitting, character: True)
living = characters(lambda sitting, character: not character.sheet.dead)
living_group = characters(lambda sitting, character: not character.sheet.dead, several=True)
mine = characters(_mine)
my_group = characters(_mine, several=True)
my_living_group = characters(lambda sitting, c: _mine(sitting, c) and not c.sheet.dead, several=True)
helper = characters(lambda sitting, c: _mine(sitting, c) and c.sheet.state == "conscious")
