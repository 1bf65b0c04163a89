"""Modern Warfare 5E."""

from typing import get_args

from rules.core.game import Game
from rules.triage import tables
from rules.triage.actions import OwnAction
from rules.triage.casualty import Casualty
from rules.triage.forms import Hostile, Operator
from rules.triage.topics import PLAYER_HELP, TOPICS

_HOUSE_RULES = ("natural_20", "second_wind", "long_rest", "bleed_at_zero", "ties", "stress", "knockouts", "misfires")

GAME = Game(
    Casualty, (Operator, Hostile), TOPICS, get_args(OwnAction), _HOUSE_RULES, PLAYER_HELP, read_weapon_table=tables.read
)
