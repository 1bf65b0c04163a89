"""Lasting Wounds."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from typing import get_args

from rules.core.game import Game
from rules.wounds import description, offering, playing  # noqa: F401
from rules.wounds.actions import OwnAction
from rules.wounds.forms import Adventurer, Creature
from rules.wounds.sheet import WoundsSheet
from rules.wounds.topics import PLAYER_HELP, TOPICS

GAME = Game(WoundsSheet, (Adventurer, Creature), TOPICS, get_args(OwnAction), ("ruptured_organ",), PLAYER_HELP)
