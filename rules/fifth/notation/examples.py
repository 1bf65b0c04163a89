"""Rules that work in every 5E game. A refusal shows the nearest of them."""

from difflib import SequenceMatcher
from functools import cache

from rules.fifth.notation import tokens

EXAMPLES = (
    "+2 to attacks with ranged weapons",
    "+1 to AC",
    "+1 to saves",
    "+1d4 to checks",
    "−2 to Stealth checks",
    "+proficiency to damage with heavy weapons",
    "+CHA to initiative",
    "+2 to healing that I give",
    "advantage on concentration saves",
    "advantage on saves against Poisoned",
    "advantage on attacks if the target is Prone",
    "disadvantage on DEX saves",
    "disadvantage on attacks against me",
    "critical on 19",
    "resist fire",
    "vulnerable to cold",
    "immune to Frightened",
    "reduce slashing damage by 3",
    "AC is 13+DEX",
    "cannot take reactions",
    "when I attack, I may: advantage on the roll",
    "when I attack, I may: −5 to the roll, +10 damage",
    "when I hit: +1d6 fire damage",
    "when I hit, once a turn: +1d8 damage if the target is hurt",
    "when I hit, I may: spend 1 Grit Points, +1d8 damage, STR save or Prone",
    "when I hit: CON save DC 13 or Poisoned for 1 minute until it saves",
    'when I hit: remind "push it 10 feet"',
    "when I miss, I may: spend 1 use, +1d8 to the roll",
    "when I drop the target to 0 HP: gain 5 temporary HP",
    "when I am hit, I may, as a reaction: +proficiency to AC",
    "when I am hit in melee: 5 cold damage to the attacker",
    "when I take damage, I may, as a reaction: spend 1 use, reduce it by 1d12+CON",
    "when I fail a save, I may: spend 1 use, roll again",
    "when an ally fails a save, I may: +CHA to the roll",
    "when my turn starts: regain 5 HP if I am Bloodied",
    "when my turn starts: 1d4 fire damage to me",
    "when I drop to 0 HP: spend 1 use, stay at 1 HP",
    "action: spend 1 use, DEX save DC 13 for half, 2d6 fire damage",
    "action: heal 2d4+2",
    "action: give 1d6+level temporary HP",
    "action: I am Invisible until my next turn starts",
)
_MOST_SHOWN = 3
_MOST_COMPARED = 40
_words_of = cache(tokens.stems)


def nearest_to(rule: str) -> list[str]:
    """The examples that have most in common with a rule. They are compared word by word, which is quick."""
    words = tokens.stems(rule)[:_MOST_COMPARED]

    def likeness(example: str) -> float:
        return SequenceMatcher(None, words, _words_of(example)).ratio()

    return sorted(EXAMPLES, key=likeness, reverse=True)[:_MOST_SHOWN]
