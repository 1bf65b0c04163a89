"""A casualty in words."""

from rules.amount import DAMAGE_TYPES
from rules.status import Status
from rules.triage import arms, bleed, damage, dying, hindrances, stress
from rules.triage.code import EXHAUSTION, GM_RULES_AT, RED, TriageCode
from rules.triage.sources import ITEMS, SECOND_WIND, SOURCES
from rules.triage.vitals import Vitals
from rules.wording import counted, sentence, signed


def status(casualty: Vitals, *, veiled: bool) -> Status:
    code = casualty.code
    label = f"{code.word}, {code.name}"
    if casualty.dead:
        return Status(code.shade, code.word, label, failures=casualty.failures)
    c, exhaustion = casualty, code.exhaustion if veiled else casualty.total_exhaustion
    marks = (
        c.temp_hp and not veiled and f"{c.temp_hp} temporary HP",
        c.state == "dying" and f"Dying {dying.tally(c)}",
        c.state == "stable" and f"Stable {dying.tally(c) if c.failures else ''}".strip(),
        c.bleeding and f"🩸 {bleed.NAMES[c.bleed]}",
        c.stress and not veiled and f"Stress {c.stress}",
        c.shaken and stress.word(c.shaken),
        c.narcotics and f"Narcotics ({counted(c.narcotics, 'turn')})",
        c.iv and f"IV ({c.iv} HP left)",
        *c.conditions,
    )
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
        marks=tuple(map(str, filter(None, marks))),
        warnings=tuple(
            f"Exhaustion {level} means {EXHAUSTION[level - 1]}. The GM decides; the bot does not apply it."
            for level in GM_RULES_AT
            if exhaustion >= level and not veiled
        ),
        danger=" and ".join(danger for danger, held in dangers.items() if held),
        failures=casualty.failures,
    )


def _meaning(code: TriageCode, exhaustion: int) -> str:
    parts = [f"Exhaustion {exhaustion}: {', '.join(EXHAUSTION[:exhaustion])}"] if exhaustion else []
    if code.divisor > 1:
        parts.append(f"natural healing ÷ {code.divisor}")
    if code is RED:
        parts.append("no Hit Dice")
    return sentence(" · ".join(parts))


def facts(casualty: Vitals, *, gm: bool) -> dict[str, str]:
    c = casualty
    noun = "Operator" if not c.hostile else "Hostile with death saves" if c.death_saves else "Hostile"
    bonuses = {"Initiative": c.initiative_bonus, "Medicine": c.medicine_bonus, "CON save": c.con_save_bonus}
    armed = bool(c.weapons) or c.ac is not None
    bonuses |= {"DEX save": c.save_bonus("dex")} if armed or c.dex_save is not None else {}
    bonuses |= {"WIS save": c.save_bonus("wis")} if c.stress or c.wis_save is not None else {}
    shaken = list(hindrances.SHAKEN)[: c.shaken]
    tops = [top for top, _ in c.bands()]
    bands = zip(c.bands(), [-1, *tops], strict=False)
    sections = {
        f"{noun}, level {c.level}": f"CON {c.con} · DEX {c.dex} · WIS {c.wis}{f' · CHA {c.cha}' if c.cha else ''}\n"
        + " · ".join(f"{name} {signed(bonus)}" for name, bonus in bonuses.items()),
        "Codes": " · ".join(f"{shade.emoji} {low + 1}–{top}" for (top, shade), low in bands if top > low),
        "Protection": f"AC {c.armor_class} · " * armed
        + f"DR {c.dr}"
        + (f" against {', '.join(c.dr_types)}" if c.dr_types else "")
        + (f" · resists {', '.join(c.resist)}" if c.resist else ""),
        "Recovery": f"Hit Dice {c.hit_dice}/{c.level} · Second Wind {'used' if c.second_wind_used else 'ready'}"
        + (f" · standing exhaustion {c.exhaustion}" if c.exhaustion else ""),
        "Weapons": "\n".join(arms.summary(c, weapon) for weapon in c.weapons),
        "Counters": " · ".join(map(str, c.counters)),
        "Shaken": f"Disadvantage on {'; '.join(shaken)}" if shaken else "",
        "Knocked out": f"CON save against DC {c.knockout_dc} when each turn starts" if c.knockout_dc else "",
        "Stock": " · ".join(f"{ITEMS[id_].name} × {count}" for id_, count in c.stock.items()),
        "Wakes (GM only)": f"In {counted(c.wakes_in, 'hour')} of game time" if gm and c.wakes_in else "",
    }
    return {heading: text for heading, text in sections.items() if text}


def suggestions(option: str) -> dict[str, str]:
    match option:
        case "source" | "item":
            sources = SOURCES if option == "source" else ITEMS
            return {id_: f"{source.name} · {source.summary}" for id_, source in sources.items()}
        case "type":
            return {type_: type_ for type_ in DAMAGE_TYPES}
        case "condition":
            return {name: name for name in damage.TIMED.values()} | {
                name: f"{name} · {hindrance.summary}" for name, hindrance in hindrances.TABLE.items()
            }
    return {}


def own_suggestions(casualty: Vitals, option: str) -> dict[str, str]:
    if option == "weapon":
        return {weapon.name: arms.summary(casualty, weapon) for weapon in casualty.weapons}
    if option != "carried":
        return {}
    # Where nothing was ever stocked, nothing is counted, and any item may be at hand.
    counts = {id_: f" × {count}" for id_, count in casualty.stock.items() if count}
    usable = counts if casualty.stock else dict.fromkeys(ITEMS, "")
    spent = casualty.second_wind_used or casualty.code not in SECOND_WIND.codes
    usable |= {"second_wind": ""} if not spent else {}
    usable |= {
        id_: "" for id_, source in SOURCES.items() if source.natural and source.dice[0] and source is not SECOND_WIND
    }
    return {id_: f"{SOURCES[id_].name}{count} · {SOURCES[id_].summary}" for id_, count in usable.items()}
