"""An operator or a hostile in words."""

from functools import cache

from rules.core import describing
from rules.core.status import Status
from rules.core.wording import counted, sentence, signed
from rules.fifth import describing as fifth_describing
from rules.fifth import offering as fifth_offering
from rules.fifth import skills
from rules.fifth.features import stated
from rules.triage import arms, bleed, hindrances, stress
from rules.triage.code import EXHAUSTION, GM_RULES_AT, RED, TriageCode
from rules.triage.sheet import TriageSheet
from rules.triage.sources import ITEMS, SOURCES, labels
from rules.triage.training import NO_SUCH_SKILLS


@describing.status.register(TriageSheet)
def status(sheet: TriageSheet, *, for_players: bool = False) -> Status:
    code = sheet.code
    label = f"{code.word}, {code.name}"
    if sheet.dead:
        return Status(code.shade, code.word, label, failures=sheet.failures)
    exhaustion = code.exhaustion if for_players else sheet.total_exhaustion
    dangers = {
        "dying": sheet.state == "dying",
        "bleeding": sheet.bleeding,
        "burning": sheet.has(hindrances.BURNING),
    }
    return Status(
        code.shade,
        code.word,
        label,
        meaning=_meaning(code, exhaustion),
        marks=_marks(sheet, for_players=for_players),
        warnings=() if for_players else _warnings(exhaustion),
        danger=" and ".join(danger for danger, applies in dangers.items() if applies),
        failures=sheet.failures,
    )


def _marks(sheet: TriageSheet, *, for_players: bool) -> tuple[str, ...]:
    marks = fifth_describing.hit_point_marks(sheet, for_players=for_players)
    if sheet.bleeding:
        marks.append(f"🩸 {bleed.NAMES[sheet.bleed]}")
    if sheet.stress and not for_players:
        marks.append(f"Stress {sheet.stress}")
    if sheet.shaken:
        marks.append(stress.word(sheet.shaken))
    if sheet.narcotics:
        marks.append(f"Narcotics ({counted(sheet.narcotics, 'turn')})")
    if sheet.iv:
        marks.append(f"IV ({sheet.iv} HP left)")
    return (*marks, *map(str, sheet.conditions))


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
def facts(sheet: TriageSheet, *, gm: bool) -> dict[str, str]:
    sections = {
        f"{_noun(sheet)}, level {sheet.level}": f"{_scores(sheet)}\n{_bonuses(sheet)}",
        "Skills": " · ".join(f"{skills.title(one)} {signed(sheet.whole_skill(one))}" for one in _trained(sheet)),
        "Codes": _code_ranges(sheet),
        "Protection": _protection(sheet),
        "Recovery": _recovery(sheet),
        "Weapons": "\n".join(arms.summary(sheet, weapon) for weapon in sheet.weapons),
        **fifth_describing.features(sheet),
        "Counters": " · ".join(map(str, sheet.counters)),
    }
    if sheet.shaken:
        sections["Shaken"] = "Disadvantage on " + "; ".join(list(hindrances.SHAKEN)[: sheet.shaken])
    if sheet.knockout_dc:
        sections["Knocked out"] = f"CON save against DC {sheet.knockout_dc} when each turn starts"
    sections["Stock"] = " · ".join(f"{ITEMS[id_].name} × {count}" for id_, count in sheet.stock.items())
    if gm and sheet.wakes_in:
        sections["Wakes (GM only)"] = f"In {counted(sheet.wakes_in, 'hour')} of game time"
    return {heading: text for heading, text in sections.items() if text}


def _trained(sheet: TriageSheet) -> list[str]:
    by_features = [one for one in skills.SKILLS if one not in NO_SUCH_SKILLS and stated.bonus_to_skill(sheet, one)]
    return list(dict.fromkeys([*sheet.skills, *by_features]))


def _noun(sheet: TriageSheet) -> str:
    if not sheet.hostile:
        return sheet.role or "Operator"
    return "Hostile with death saves" if sheet.death_saves else "Hostile"


def _fights(sheet: TriageSheet) -> bool:
    """Whether the sheet has a weapon or an AC. A table that does not use attacks is not shown the numbers for them."""
    return bool(sheet.weapons) or sheet.ac is not None


def _scores(sheet: TriageSheet) -> str:
    scores = {"CON": sheet.con, "DEX": sheet.dex, "WIS": sheet.wis, "CHA": sheet.cha}
    scores |= {"STR": sheet.strength, "INT": sheet.intelligence}
    return " · ".join(f"{name} {score}" for name, score in scores.items() if score)


def _bonuses(sheet: TriageSheet) -> str:
    bonuses = {
        "Initiative": sheet.whole_initiative,
        "Medicine": sheet.whole_skill("medicine"),
        "CON save": sheet.whole_save("con"),
    }
    if _fights(sheet) or sheet.dex_save is not None:
        bonuses["DEX save"] = sheet.whole_save("dex")
    if sheet.stress or sheet.wis_save is not None or stated.bonus_to_save(sheet, "wis"):
        bonuses["WIS save"] = sheet.whole_save("wis")
    return " · ".join(f"{name} {signed(bonus)}" for name, bonus in bonuses.items())


def _code_ranges(sheet: TriageSheet) -> str:
    ranges = []
    bottom = 0
    for top, shade in sheet.bands():
        if top >= bottom:
            ranges.append(f"{shade.emoji} {bottom}–{top}")
        bottom = top + 1
    return " · ".join(ranges)


def _protection(sheet: TriageSheet) -> str:
    parts = [f"AC {sheet.armor_class}"] if _fights(sheet) else []
    against = f" against {', '.join(sheet.dr_types)}" if sheet.dr_types else ""
    parts.append(f"DR {sheet.dr}{against}")
    if sheet.resist:
        parts.append(f"resists {', '.join(sheet.resist)}")
    return " · ".join(parts)


def _recovery(sheet: TriageSheet) -> str:
    parts = [f"Hit Dice {sheet.hit_dice}/{sheet.level}"]
    parts += [fifth_describing.with_its_state(sheet, one) for one in sheet.in_force.features.values() if one.is_common]
    if sheet.exhaustion:
        parts.append(f"standing exhaustion {sheet.exhaustion}")
    return " · ".join(parts)


def suggestions(sheet: TriageSheet, option: str) -> dict[str, str]:
    match option:
        case "weapon":
            return {weapon.name: arms.summary(sheet, weapon) for weapon in sheet.weapons}
        case "carried":
            return _at_hand(sheet)
        case "source":
            return labels(SOURCES) | fifth_offering.healing_features_of_game(sheet)
        case "item":
            return labels(ITEMS)
        case "field":
            examples = {"str": "14", "int": "12", "skills": "Stealth x2, Perception", "designation": "Marksman"}
            return {field: f"{field} · such as {example}" for field, example in examples.items()}
    return {}


def _at_hand(sheet: TriageSheet) -> dict[str, str]:
    """The sources that this character could heal with now. If nothing was ever stocked, any item may be at hand."""
    items = [id_ for id_, count in sheet.stock.items() if count] if sheet.stock else list(ITEMS)
    orders = [id_ for id_, source in SOURCES.items() if source.designation and source.is_open_to(sheet.role)]

    def label(id_: str) -> str:
        count = f" × {sheet.stock[id_]}" if id_ in sheet.stock else ""
        return f"{SOURCES[id_].name}{count} · {SOURCES[id_].summary}"

    return (
        {id_: label(id_) for id_ in items}
        | fifth_offering.healing_features(sheet)
        | {id_: label(id_) for id_ in orders if not sheet.feature(SOURCES[id_].name)}
    )
