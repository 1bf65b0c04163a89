"""A hero in words."""

from rules.classic import classes, conditions, defences
from rules.classic.numbers import ABILITIES, Numbers
from rules.classic.weapons import Weapon
from rules.fifth import skills
from rules.wording import counted, signed

_EXHAUSTION_IN_2014 = (
    "disadvantage on checks",
    "half speed",
    "disadvantage on attacks and saves",
    "half maximum HP",
    "speed 0",
    "death",
)


def marks(hero: Numbers) -> list[str]:
    """What the board says besides the marks of every 5E game."""
    found = []
    if hero.exhaustion:
        found.append(f"Exhaustion {hero.exhaustion}")
    if hero.raised:
        found.append(f"Maximum +{hero.raised}")
    if hero.drained:
        found.append(f"Maximum −{hero.drained}")
    return found


def meaning(hero: Numbers) -> str:
    if not hero.exhaustion or hero.dead:
        return ""
    if hero.edition == "2024":
        return f"Exhaustion {hero.exhaustion}: −{conditions.PENALTY_A_LEVEL * hero.exhaustion} on every d20 test"
    return f"Exhaustion {hero.exhaustion}: {', '.join(_EXHAUSTION_IN_2014[: hero.exhaustion])}"


def weapon(carried: Weapon) -> str:
    parts = [carried.name, f"{signed(carried.to_hit)} to hit", carried.damage, *carried.properties]
    if carried.crit != 20:
        parts.append(f"crit {carried.crit}")
    return " · ".join(parts)


def facts(hero: Numbers, *, gm: bool) -> dict[str, str]:
    scores = _in_threes([f"{ability.upper()} {hero.score(ability)}" for ability in ABILITIES])
    bonuses = f"AC {hero.armor_class} · Initiative {signed(hero.initiative_bonus)} · Proficiency +{hero.proficiency}"
    trained = sorted({*hero.skills, *hero.expertise})
    sections = {
        f"{' / '.join(map(str, hero.classes))} ({hero.edition} rules)": f"{scores}\n{bonuses}",
        "Saves": _in_threes([f"{ability.upper()} {signed(hero.save_bonus(ability))}" for ability in ABILITIES]),
        "Skills": " · ".join(f"{skills.title(skill)} {signed(hero.skill_bonus(skill))}" for skill in trained),
        "Defences": _defences(hero),
        "Hit Dice": hit_dice(hero),
        "Weapons": "\n".join(map(weapon, hero.weapons)),
        "Magic": _magic(hero),
        "Spells": ", ".join(hero.spells),
        "Counters": " · ".join(map(str, hero.counters)),
    }
    if gm and hero.wakes_in:
        sections["Wakes (GM only)"] = f"In {counted(hero.wakes_in, 'hour')} of game time"
    return {heading: text for heading, text in sections.items() if text}


def _in_threes(six: list[str]) -> str:
    """Six on one line would break in the middle of one on a phone."""
    return f"{' · '.join(six[:3])}\n{' · '.join(six[3:])}"


def hit_dice(hero: Numbers) -> str:
    everything = classes.hit_dice(hero.classes)
    return " · ".join(f"d{size} {hero.dice_left.get(size, 0)}/{count}" for size, count in everything.items())


def _defences(hero: Numbers) -> str:
    lists = {"Resists": hero.resist, "Vulnerable to": hero.vulnerable, "Immune to": hero.immune}
    return "\n".join(f"{lead} {defences.in_words(held)}" for lead, held in lists.items() if held)


def _magic(hero: Numbers) -> str:
    lines = []
    if any(hero.all_slots.values()):
        slots = [f"level {level}: {hero.slots.get(level, 0)}/{count}" for level, count in hero.all_slots.items()]
        lines.append(f"Slots of {' · '.join(slots)}")
    for level, count in classes.pact_slots(hero.classes).items():
        lines.append(f"Pact slots of level {level}: {hero.pact_slots}/{count}")
    if hero.spell_save_dc is not None and (lines or hero.spells):
        lines.append(f"Spell save DC {hero.spell_save_dc}")
    return "\n".join(lines)
