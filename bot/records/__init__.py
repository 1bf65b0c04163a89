"""What is stored. A change here must still read every record that a release wrote."""

from bot.records.entry import Effect, Entry, FightChange, Prompt, Request, Turn
from bot.records.table import NOBODY, Character, Clock, Fight, Person, Server, Settings

__all__ = [
    "NOBODY",
    "Character",
    "Clock",
    "Effect",
    "Entry",
    "Fight",
    "FightChange",
    "Person",
    "Prompt",
    "Request",
    "Server",
    "Settings",
    "Turn",
]
