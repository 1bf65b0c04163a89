"""An operator or a hostile in words."""

from functools import cache

from rules.core import describing
from rules.core.rolling.damage_types import MODERN
from rules.core.status import Status
from rules.core.wording import counted, sentence, signed
from rules.fifth import describing as fifth_describing
from rules.fifth import skills
from rules.triage import arms, bleed, damage, hindrances, stress
from rules.triage.code import EXHAUSTION, GM_RULES_AT, RED, TriageCode
from rules.triage.sheet import TriageSheet
from rules.triage.sources import ITEMS, LEADERS_ONLY, SECOND_WIND, SOURCES
from rules.triage.training import CRITICAL_SHOT


@describing.status.register(TriageSheet)
def status(casualty: TriageSheet, *, for_players: bool = False) -> Status:
    code = casualty.code
    label = f"{code.word}, {code.name}"
    if casualty.dead:
        return Status(code.shade, code.word, label, failures=casualty.failures)
    exhaustion = code.exhaustion if for_players else casualty.total_exhaustion
    dangers = {
        "dying": casualty.state == "dying",
        "bleeding": casualty.bleeding,
        "burning": casualty.has(hindrances.BURNING),
    }
    return Status(
        code.shade,
        code.word,
        label,
        meaning=_meaning(code, exhaustion),
        marks=_marks(casualty, for_players=for_players),
        warnings=() if for_players else _warnings(exhaustion),
        danger=" and ".join(danger for danger, applies in dangers.items() if applies),
        failures=casualty.failures,
    )


def _marks(casualty: TriageSheet, *, for_players: bool) -> tuple[str, ...]:
    marks = fifth_describing.hit_point_marks(casualty, for_players=for_players)
    if casualty.bleeding:
        marks.append(f"🩸 {bleed.NAMES[casualty.bleed]}")
    if casualty.stress and not for_players:
        marks.append(f"Stress {casualty.stress}")
    if casualty.shaken:
        marks.append(stress.word(casualty.shaken))
    if casualty.narcotics:
        marks.append(f"Narcotics ({counted(casualty.narcotics, 'turn')})")
    if casualty.iv:
        marks.append(f"IV ({casualty.iv} HP left)")
    return (*marks, *map(str, casualty.conditions))


@cache
def _warnings(exhaustion: int) -> tuple[str, ...]:
    return tuple(
        f"Exhaustion {level} means {EXHAUSTION[level - 1]}. The GM decides; the bot does not apply it."
        for level in GM_RULES_AT
        if exhaustion >= level
    )


@cache
def _meaning(code: TriageCode, exhaustion: int) -> str:
    parts = []
    if exhaustion:
        parts.append(f"Exhaustion {exhaustion}: {', '.join(EXHAUSTION[:exhaustion])}")
    if code.divisor > 1:
        parts.append(f"natural healing ÷ {code.divisor}")
    if code is RED:
        parts.append("no Hit Dice")
    return sentence(" · ".join(parts))


@describing.facts.register(TriageSheet)
def facts(casualty: TriageSheet, *, gm: bool) -> dict[str, str]:
    sections = {
        f"{_noun(casualty)}, level {casualty.level}": f"{_scores(casualty)}\n{_bonuses(casualty)}",
        "Skills": " · ".join(f"{skills.title(one)} {signed(casualty.skill_bonus(one))}" for one in casualty.skills),
        "Codes": _code_ranges(casualty),
        "Protection": _protection(casualty),
        "Recovery": _recovery(casualty),
        "Weapons": "\n".join(arms.summary(casualty, weapon) for weapon in casualty.weapons),
        "Counters": " · ".join(map(str, casualty.counters)),
    }
    if casualty.shaken:
        sections["Shaken"] = "Disadvantage on " + "; ".join(list(hindrances.SHAKEN)[: casualty.shaken])
    if casualty.knockout_dc:
        sections["Knocked out"] = f"CON save against DC {casualty.knockout_dc} when each turn starts"
    sections["Stock"] = " · ".join(f"{ITEMS[id_].name} × {count}" for id_, count in casualty.stock.items())
    if gm and casualty.wakes_in:
        sections["Wakes (GM only)"] = f"In {counted(casualty.wakes_in, 'hour')} of game time"
    return {heading: text for heading, text in sections.items() if text}


def _noun(casualty: TriageSheet) -> str:
    if not casualty.hostile:
        return casualty.role or "Operator"
    return "Hostile with death saves" if casualty.death_saves else "Hostile"


def _fights(casualty: TriageSheet) -> bool:
    """Whether the sheet has a weapon or an AC. A table that does not use attacks is not shown the numbers for them."""
    return bool(casualty.weapons) or casualty.ac is not None


def _scores(casualty: TriageSheet) -> str:
    scores = {"CON": casualty.con, "DEX": casualty.dex, "WIS": casualty.wis, "CHA": casualty.cha}
    scores |= {"STR": casualty.strength, "INT": casualty.intelligence}
    return " · ".join(f"{name} {score}" for name, score in scores.items() if score)


def _bonuses(casualty: TriageSheet) -> str:
    bonuses = {
        "Initiative": casualty.initiative_bonus,
        "Medicine": casualty.medicine_bonus,
        "CON save": casualty.save_bonus("con"),
    }
    if _fights(casualty) or casualty.dex_save is not None:
        bonuses["DEX save"] = casualty.save_bonus("dex")
    if casualty.stress or casualty.wis_save is not None:
        bonuses["WIS save"] = casualty.save_bonus("wis")
    return " · ".join(f"{name} {signed(bonus)}" for name, bonus in bonuses.items())


def _code_ranges(casualty: TriageSheet) -> str:
    ranges = []
    bottom = 0
    for top, shade in casualty.bands():
        if top >= bottom:
            ranges.append(f"{shade.emoji} {bottom}–{top}")
        bottom = top + 1
    return " · ".join(ranges)


def _protection(casualty: TriageSheet) -> str:
    parts = [f"AC {casualty.armor_class}"] if _fights(casualty) else []
    against = f" against {', '.join(casualty.dr_types)}" if casualty.dr_types else ""
    parts.append(f"DR {casualty.dr}{against}")
    if casualty.resist:
        parts.append(f"resists {', '.join(casualty.resist)}")
    return " · ".join(parts)


def _recovery(casualty: TriageSheet) -> str:
    second_wind = "used" if casualty.second_wind_used else "ready"
    parts = [f"Hit Dice {casualty.hit_dice}/{casualty.level}", f"Second Wind {second_wind}"]
    if casualty.exhaustion:
        parts.append(f"standing exhaustion {casualty.exhaustion}")
    return " · ".join(parts)


def suggestions(option: str) -> dict[str, str]:
    match option:
        case "source" | "item":
            sources = SOURCES if option == "source" else ITEMS
            return {id_: f"{source.name} · {source.summary}" for id_, source in sources.items()}
        case "field":
            examples = {"str": "14", "int": "12", "skills": "Stealth x2, Perception", "designation": "Marksman"}
            return {field: f"{field} · such as {example}" for field, example in examples.items()}
        case "type":
            return {type_: type_ for type_ in MODERN.names}
        case "condition":
            labels = {name: name for name in damage.TIMED.values()}
            return labels | {name: f"{name} · {rule.summary}" for name, rule in hindrances.TABLE.items()}
    return {}


def own_suggestions(casualty: TriageSheet, option: str) -> dict[str, str]:
    if option == "weapon":
        return {weapon.name: arms.summary(casualty, weapon) for weapon in casualty.weapons}
    if option == "extra" and casualty.role == "Marksman":
        return {CRITICAL_SHOT: CRITICAL_SHOT}
    if option != "carried":
        return {}
    labels = {}
    for id_ in _at_hand(casualty):
        count = f" × {casualty.stock[id_]}" if id_ in casualty.stock else ""
        labels[id_] = f"{SOURCES[id_].name}{count} · {SOURCES[id_].summary}"
    return labels


def _at_hand(casualty: TriageSheet) -> list[str]:
    """The sources that this character could heal with now. If nothing was ever stocked, any item may be at hand."""
    ids = [id_ for id_, count in casualty.stock.items() if count] if casualty.stock else list(ITEMS)
    if not casualty.second_wind_used and casualty.code in SECOND_WIND.codes:
        ids.append("second_wind")
    for id_, source in SOURCES.items():
        if source.natural and source.heals == "dice" and source is not SECOND_WIND:
            ids.append(id_)
    return [id_ for id_ in ids if id_ not in LEADERS_ONLY or casualty.role in (None, "Unit Leader")]
