"""The kinds of option that commands share."""

from typing import TypeAlias

import discord
from discord.app_commands import Range

from rules.core import names
from rules.core.limits import LIST_LENGTH, NUMBER, TARGETS, TEXT_LENGTH
from rules.core.refusal import Refused

Score: TypeAlias = Range[int, 1, 30]
D20: TypeAlias = Range[int, 1, 20]
Count: TypeAlias = Range[int, 0, NUMBER]
Positive: TypeAlias = Range[int, 1, NUMBER]
Bonus: TypeAlias = Range[int, -NUMBER, NUMBER]
EntryNumber: TypeAlias = Range[int, -(2**40), 2**40]
Several: TypeAlias = Range[int, 1, TARGETS]
# These allow more than any option accepts, so that a suggestion's label fits and a near miss gets its own refusal.
Text: TypeAlias = Range[str, None, TEXT_LENGTH]
Rules: TypeAlias = Range[str, None, LIST_LENGTH]
Names: TypeAlias = Range[str, None, LIST_LENGTH]

TARGET = "Who: a name, or the start of one"
ADVANTAGE = "Besides any that conditions give"
BONUS = "Added to the roll"
REAL_D20 = "The face of a real d20"
OWN_TARGET = "Who; your current character if left out"
TARGETS_HELP = "Who: a name, a list (Falke, Doc), a range (Guard 1-3) or party"
BY = "The helper, one of your characters; your current one if left out"
NAME = "The character's name, up to 32 characters"
FEATURES = "Feats, styles, items and choices, with commas between"
PLAYER = "GM only: the member who plays this character"
OWN_TARGETS = "Who: a name, a list or a range; your current character if left out"
HIDDEN = "To players it does not exist, until it attacks or you reveal it"
HIDE = "Who in it stays hidden: a name, a list, a range or all"
COUNT = "Make this many, numbered: Guard 1, Guard 2 and so on"


def given(**options: object) -> dict[str, object]:
    """Return only the options that were not left out."""
    return {name: value for name, value in options.items() if value is not None}


def player_id(player: discord.Member | None) -> int | None:
    if player and player.bot:
        raise Refused("A bot cannot play. Pick a person.")
    return player.id if player else None


CONDITION = "5E: whoever fails the save has this, such as Poisoned"


def condition(typed: str) -> str:
    return names.label(names.unlabelled(typed)) if typed else ""
