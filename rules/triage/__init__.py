"""Modern Warfare 5E."""

from typing import get_args

from rules.game import Game
from rules.triage import tables
from rules.triage.actions import OwnAction
from rules.triage.casualty import Casualty
from rules.triage.forms import Hostile, Operator
from rules.triage.topics import TOPICS

__all__ = ["GAME", "Casualty", "OwnAction"]

GAME = Game(Casualty, (Operator, Hostile), TOPICS, get_args(OwnAction), read_weapon_table=tables.read)
