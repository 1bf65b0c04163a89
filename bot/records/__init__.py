"""What is stored. A change here must still read every record that a release wrote."""

from bot.records.entry import Effect, Entry, FightChange, Prompt, Turn
from bot.records.events import Request
from bot.records.table import NOBODY, Campaign, Character, Clock, Encounter, Fight, Person, Server, Settings

__all__ = [
    "NOBODY",
    "Campaign",
    "Character",
    "Clock",
    "Effect",
    "Encounter",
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
