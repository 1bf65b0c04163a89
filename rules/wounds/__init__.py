"""Lasting Wounds."""

from typing import get_args

from rules.core.game import Game
from rules.wounds.actions import OwnAction
from rules.wounds.forms import Adventurer, Creature
from rules.wounds.mortal import Mortal
from rules.wounds.topics import PLAYER_HELP, TOPICS

GAME = Game(Mortal, (Adventurer, Creature), TOPICS, get_args(OwnAction), ("ruptured_organ",), PLAYER_HELP)
