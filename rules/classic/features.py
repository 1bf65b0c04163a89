"""The class features that are played, and the counters that follow from a hero's levels."""

from rules.classic.classes import Classes
from rules.classic.lasting import BARDIC_INSPIRATION, RAGE, RECKLESS_ATTACK
from rules.core.actions import Refill
from rules.core.counters import Counter, Counters
from rules.core.house import Edition
from rules.fifth.abilities import reached
from rules.fifth.remedy import INDOMITABLE

EXTRA_ATTACK = "Extra Attack"
SNEAK_ATTACK = "Sneak Attack"
DIVINE_SMITE = "Divine Smite"
DANGER_SENSE = "Danger Sense"
UNCANNY_DODGE = "Uncanny Dodge"
EVASION = "Evasion"
SECOND_WIND = "Second Wind"
LAY_ON_HANDS = "Lay on Hands"
RELENTLESS_ENDURANCE = "Relentless Endurance"

# Each of these gives the level at which a class gains the feature.
_GAINED_AT = {
    RAGE: {"Barbarian": 1},
    RECKLESS_ATTACK: {"Barbarian": 2},
    DANGER_SENSE: {"Barbarian": 2},
    EXTRA_ATTACK: dict.fromkeys(("Barbarian", "Fighter", "Monk", "Paladin", "Ranger"), 5),
    SNEAK_ATTACK: {"Rogue": 1},
    UNCANNY_DODGE: {"Rogue": 5},
    EVASION: {"Rogue": 7, "Monk": 7},
    DIVINE_SMITE: {"Paladin": 2},
}
_UNLIMITED_RAGE_AT = 20  # This is so in 2014 alone.
_FONT_OF_INSPIRATION_AT = 5


def level_in(classes: Classes, name: str) -> int:
    return next((one.level for one in classes if one.name == name), 0)


def has(classes: Classes, feature: str) -> bool:
    return any(level_in(classes, name) >= level for name, level in _GAINED_AT.get(feature, {}).items())


def attacks(classes: Classes) -> int:
    return 1 + has(classes, EXTRA_ATTACK) + reached(level_in(classes, "Fighter"), 11, 20)


def rage_damage(barbarian_level: int) -> int:
    return 2 + reached(barbarian_level, 9, 16)


def sneak_attack_dice(rogue_level: int) -> int:
    return (rogue_level + 1) // 2


def bardic_die(bard_level: int) -> int:
    return 6 + 2 * reached(bard_level, 5, 10, 15)


def counters(classes: Classes, edition: Edition, cha_modifier: int) -> Counters:
    """Each limited use that these classes give, full."""
    barbarian, bard, cleric, druid, fighter, monk, paladin, sorcerer = (
        level_in(classes, name)
        for name in ("Barbarian", "Bard", "Cleric", "Druid", "Fighter", "Monk", "Paladin", "Sorcerer")
    )
    rages = reached(barbarian, 1, 1, 3, 6, 12, 17)
    uses: dict[str, tuple[int, Refill]] = {
        BARDIC_INSPIRATION: (
            max(cha_modifier, 1) if bard else 0,
            "short" if bard >= _FONT_OF_INSPIRATION_AT else "long",
        ),
        "Action Surge": (reached(fighter, 2, 17), "short"),
        INDOMITABLE: (reached(fighter, 9, 13, 17), "long"),
        LAY_ON_HANDS: (5 * paladin, "long"),
        "Sorcery Points": (sorcerer if sorcerer > 1 else 0, "long"),
    }
    if edition == "2024":
        uses |= {
            RAGE: (rages, "one"),
            SECOND_WIND: (reached(fighter, 1, 1, 4, 10), "one"),
            DIVINE_SMITE: (reached(paladin, 2), "long"),
            "Channel Divinity": (max(reached(cleric, 2, 2, 6, 18), reached(paladin, 3, 3, 11)), "one"),
            "Wild Shape": (reached(druid, 2, 2, 6, 17), "one"),
            "Focus": (monk if monk > 1 else 0, "short"),
        }
    else:
        uses |= {
            RAGE: (rages if barbarian < _UNLIMITED_RAGE_AT else 0, "long"),
            SECOND_WIND: (reached(fighter, 1), "short"),
            "Channel Divinity": (max(reached(cleric, 2, 6, 18), reached(paladin, 3)), "short"),
            "Wild Shape": (reached(druid, 2, 2), "short"),
            "Ki": (monk if monk > 1 else 0, "short"),
        }
    return tuple(Counter(name=name, max=most, left=most, refill=rest) for name, (most, rest) in uses.items() if most)
