"""Help, written from the numbers that the rules use."""

from rules.core.game import Topic
from rules.wounds.actions import DEFAULT_DC
from rules.wounds.forms import PLAYER_DICE
from rules.wounds.night import gain
from rules.wounds.roles import CAPS
from rules.wounds.sheet import HURT_PENALTY
from rules.wounds.wound import TABLE, LastingWound


def _table_lines() -> list[str]:
    lines = []
    for face, kind in enumerate(TABLE, start=1):
        wound = LastingWound.of(kind)
        lines.append(f"On a {face}, {wound.name}: {wound.effect}")
    return lines


def _night_line(command: str, *, slept: bool) -> str:
    untreated = gain(slept=slept, treated=False)
    treated = gain(slept=slept, treated=True)
    return f"{command}: +{untreated} HP, or +{treated} if treated."


PLAYER_HELP = ("`/treat` tends someone's wounds, and `/roll` rolls your dice.",)

TOPICS = {
    "lasting": Topic(
        "The game in brief",
        (
            "/create adventurer makes your character, and /create creature the GM's.",
            "Hit points are few, and 0 is death. A blow that leaves you very low also leaves a Lasting Wound.",
            "/weapon add gives you Attack. The GM's ✅ says that it hit, and ❌ that it missed.",
            "/damage deals any other blow, /treat tends it, and /rest long heals it.",
        ),
    ),
    "roles": Topic(
        "Roles and status",
        (
            "The most HP by role: " + ", ".join(f"{role} {cap}" for role, cap in CAPS.items()) + ".",
            f"A player rolls {PLAYER_DICE} + Feats of Strength. Only the story changes a maximum.",
            "🟢 Healthy: above half the maximum.",
            f"🟠 Hurt: half or less. −{HURT_PENALTY} on all rolls.",
            f"🔴 Critical: 1 HP. −{HURT_PENALTY} on all rolls, and the hit leaves a Lasting Wound.",
            "⚫ Dead: 0 HP. There are no death saves.",
        ),
    ),
    "wounds": Topic(
        "The wounds",
        (
            "When a hit leaves exactly 1 HP, the GM picks a wound, rolls for it, names another or waives it.",
            *_table_lines(),
            "Penalties add up, but lost sight replaces lost eyes. /wound adapt lifts a penalty and keeps the wound.",
            "An attack, and /roll of one d20, take your penalties off. For those to hit or to perception, give kind.",
        ),
    ),
    "nights": Topic(
        "Nights",
        (
            _night_line("/rest long", slept=True),
            _night_line("/rest sleepless", slept=False),
            "Daily losses come off that gain, and 0 HP is death. The sheet warns of a dangerous night.",
        ),
    ),
    "treatment": Topic(
        "Treatment and magic",
        (
            f"/treat rolls d20 + Healing, less the healer's penalty, against DC {DEFAULT_DC} unless you give one. "
            "Success improves the next night and stops every daily loss.",
            "In a stocked medical setting, /treat with wound and dc also removes that wound.",
            "/heal is magic or advanced technology: HP at once, and daily losses stop. cures removes a wound.",
            "Removing a wound always waits for the GM.",
        ),
    ),
}
