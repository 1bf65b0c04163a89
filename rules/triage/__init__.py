"""Modern Warfare 5E."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from typing import get_args

from rules.core.game import Game
from rules.triage import description, doing, export, offering, playing, tables, variants  # noqa: F401
from rules.triage.actions import OwnAction
from rules.triage.forms import Hostile, Operator
from rules.triage.sheet import TriageSheet
from rules.triage.topics import PLAYER_HELP, TOPICS

_HOUSE_RULES = ("natural_20", "second_wind", "long_rest", "bleed_at_zero", "ties", "stress", "knockouts", "misfires")

GAME = Game(
    TriageSheet,
    (Operator, Hostile),
    TOPICS,
    get_args(OwnAction),
    _HOUSE_RULES,
    PLAYER_HELP,
    read_weapon_table=tables.read,
)
