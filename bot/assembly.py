"""Puts the bot together with its cogs."""

import random
from collections.abc import Collection
from pathlib import Path

from bot.client import Corpsman
from bot.cogs import loading
from bot.cogs.attacks import Attacks
from bot.cogs.basics import Basics
from bot.cogs.board import Board
from bot.cogs.campaigns import Campaigns
from bot.cogs.characters import Characters
from bot.cogs.checks import Checks
from bot.cogs.classic.casting import Casting
from bot.cogs.classic.characters import Classic
from bot.cogs.conditions import ConditionCommands
from bot.cogs.counters import CounterCommands
from bot.cogs.encounters import Encounters
from bot.cogs.equipment import Equipment, Levels
from bot.cogs.features import Features
from bot.cogs.fight import Fighting
from bot.cogs.gateway import Gateway
from bot.cogs.gm import GameMaster
from bot.cogs.history import History
from bot.cogs.hit_points import HitPoints
from bot.cogs.library import Library
from bot.cogs.own_sheet import OwnSheet
from bot.cogs.privacy import Privacy
from bot.cogs.recovery import Recovery
from bot.cogs.responses import Responses
from bot.cogs.rest import Resting
from bot.cogs.router import Router
from bot.cogs.rulings import Rulings
from bot.cogs.triage.characters import Triage
from bot.cogs.triage.weapons import Weapons
from bot.cogs.turn_card import TurnCard
from bot.cogs.wounds import Wounds

COGS = (
    Attacks,
    Basics,
    Board,
    Campaigns,
    Characters,
    Checks,
    Casting,
    Classic,
    ConditionCommands,
    CounterCommands,
    Encounters,
    Equipment,
    Features,
    Fighting,
    Gateway,
    GameMaster,
    History,
    HitPoints,
    Levels,
    Library,
    OwnSheet,
    Privacy,
    Recovery,
    Responses,
    Resting,
    Router,
    Rulings,
    Triage,
    Weapons,
    TurnCard,
    Wounds,
)


def create_bot(database: Path, *, rng: random.Random | None = None, games: Collection[str] | None = None) -> Corpsman:
    """The bot, not yet started. It opens the database, loads its cogs and syncs its commands when it starts."""
    return Corpsman(Path(database), rng or random.SystemRandom(), games, lambda bot: loading.add_cogs(bot, COGS))
