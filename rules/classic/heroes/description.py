"""A hero in words, and the parts of that which suit a monster too."""

from collections.abc import Iterable

from rules.classic import classes, defences, weapons
from rules.classic.heroes.hero import Hero
from rules.classic.magic import sources
from rules.classic.sheet import ABILITIES, ClassicSheet
from rules.classic.weapons import Weapon, read_dice
from rules.core import describing
from rules.core.wording import counted, signed
from rules.fifth import abilities, skills
from rules.fifth import describing as fifth_describing
from rules.fifth.features import standing, stated
from rules.fifth.features.facts import Facts

_PASSIVE = 10
_EDGE_WORTH = 5


def weapon(hero: Hero, carried: Weapon) -> str:
    whole = hero.whole(carried)
    mastery = hero.masteries.get(weapons.kind_of(carried))
    parts = [whole.name, f"{signed(whole.to_hit)} to hit", read_dice(whole.damage).summed().written, *whole.properties]
    parts += [mastery] if mastery else []
    if carried.crit != 20:
        parts.append(f"crit {carried.crit}")
    return " · ".join(parts)


@describing.facts.register(Hero)
def facts(hero: Hero, *, gm: bool) -> dict[str, str]:
    by_features = [
        one
        for one in skills.SKILLS
        if standing.is_proficient(abilities.CHECKS[skills.SKILLS[one]], hero, Facts(tags=frozenset({one})))
    ]
    trained = sorted(
        {*hero.skills, *hero.expertise, *by_features, *(hero.shape.form.skill_bonuses if hero.shape else ())}
    )
    sections = {
        f"{title(hero)}{as_shaped(hero)} ({hero.edition} rules)": scores(hero),
        **rolls_and_defences(hero, trained),
        "Hit Dice": hit_dice(hero),
        "Actions": "\n".join(hero.repertoire.labels().values()),
        "Weapons": "" if hero.shape else "\n".join(weapon(hero, carried) for carried in hero.weapons),
        **fifth_describing.features(hero),
        **resources(hero),
    }
    if gm and hero.wakes_in:
        sections["Wakes (GM only)"] = f"In {counted(hero.wakes_in, 'hour')} of game time"
    return {heading: text for heading, text in sections.items() if text}


def title(hero: Hero) -> str:
    each = [f"{one} ({one.subclass})" if one.subclass else str(one) for one in hero.classes]
    return f"{hero.species} {' / '.join(each)}".strip()


def as_shaped(sheet: ClassicSheet) -> str:
    return f", as {sheet.shape.form.kind}" if sheet.shape else ""


def scores(sheet: ClassicSheet) -> str:
    six = _in_threes([f"{ability.upper()} {sheet.score_in_force(ability)}" for ability in ABILITIES])
    bonuses = f"Initiative {signed(sheet.whole_initiative)} · Proficiency +{sheet.proficiency}"
    return f"{six}\nAC {sheet.armor_class} · {bonuses}"


def rolls_and_defences(sheet: ClassicSheet, trained: Iterable[str]) -> dict[str, str]:
    return {
        "Saves": _in_threes([f"{ability.upper()} {signed(sheet.whole_save(ability))}" for ability in ABILITIES]),
        "Skills": " · ".join(f"{skills.title(skill)} {signed(sheet.whole_skill(skill))}" for skill in trained),
        "Defences": _defences(sheet),
    }


def resources(sheet: ClassicSheet) -> dict[str, str]:
    counters = " · ".join(map(str, sheet.counters))
    return {
        "Magic": _magic(sheet),
        "Spells": ", ".join(_spell(sheet, name) for name in sources.spells_of(sheet)),
        "Counters": counters,
    }


def _spell(sheet: ClassicSheet, name: str) -> str:
    own = sheet.described.get(name)
    dice = [amount.written for amount in (own.damage, own.heal) if amount] if own else []
    return f"{name} ({', '.join(dice)})" if dice else name


def _in_threes(six: list[str]) -> str:
    """Join six items as two lines of three. On a phone, one line would break in the middle of an item."""
    return f"{' · '.join(six[:3])}\n{' · '.join(six[3:])}"


def hit_dice(hero: Hero) -> str:
    everything = classes.hit_dice(hero.classes)
    return " · ".join(f"d{size} {hero.dice_left.get(size, 0)}/{count}" for size, count in everything.items())


def _defences(sheet: ClassicSheet) -> str:
    immune, resist, vulnerable = sheet.defence_lists
    lists = {"Resists": resist, "Vulnerable to": vulnerable, "Immune to": immune}
    return "\n".join(f"{lead} {defences.in_words(held)}" for lead, held in lists.items() if held)


def _magic(sheet: ClassicSheet) -> str:
    lines = []
    if any(sheet.all_slots.values()):
        slots = [f"level {level}: {sheet.slots.get(level, 0)}/{count}" for level, count in sheet.all_slots.items()]
        lines.append(f"Slots of {' · '.join(slots)}")
    for level, count in sheet.pact_magic.items():
        lines.append(f"Pact slots of level {level}: {sheet.pact_slots}/{count}")
    if sheet.spell_save_dc is not None and (lines or sheet.spells):
        dc, to_hit, _ = sheet.spell_numbers
        lines.append(f"Spell save DC {dc} · {signed(to_hit + stated.bonus_to_spell_attacks(sheet))} to hit")
    return "\n".join(lines)


@describing.passive_perception.register(Hero)
def passive_perception(hero: Hero) -> int:
    modifiers = hero.skill_modifiers("perception")
    edges = {one.edge for one in modifiers if one.edge}
    return _PASSIVE + hero.skill_bonus("perception") + sum(one.bonus for one in modifiers) + _EDGE_WORTH * sum(edges)
