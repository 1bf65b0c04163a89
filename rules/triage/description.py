"""A casualty in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.amount import DAMAGE_TYPES
from rules.status import Status
from rules.triage import bleed, damage, dying
from rules.triage.code import EXHAUSTION, GM_RULES_AT, RED
from rules.triage.sources import ITEMS, SOURCES
from rules.wording import counted, sentence, signed

if TYPE_CHECKING:
    from rules.triage.casualty import Casualty


def status(casualty: Casualty, *, veiled: bool) -> Status:
    code = casualty.code
    label = f"{code.word}, {code.name}"
    if casualty.dead:
        return Status(code.shade, code.word, label, failures=casualty.failures)
    marks = {
        f"{casualty.temp_hp} temporary HP": casualty.temp_hp and not veiled,
        f"Dying {dying.tally(casualty)}": casualty.state == "dying",
        f"Stable {dying.tally(casualty) if casualty.failures else ''}".strip(): casualty.state == "stable",
        f"🩸 {bleed.NAMES[casualty.bleed]}": casualty.bleeding,
    }
    dangers = {"dying": casualty.state == "dying", "bleeding": casualty.bleeding}
    return Status(
        code.shade,
        code.word,
        label,
        meaning=_meaning(casualty, code.exhaustion if veiled else casualty.total_exhaustion),
        marks=(*(mark for mark, held in marks.items() if held), *map(str, casualty.conditions)),
        warnings=tuple(
            f"Exhaustion {level} means {EXHAUSTION[level - 1]}. The GM decides; the bot does not apply it."
            for level in GM_RULES_AT
            if casualty.total_exhaustion >= level and not veiled
        ),
        danger=" and ".join(danger for danger, held in dangers.items() if held),
        failures=casualty.failures,
    )


def _meaning(casualty: Casualty, exhaustion: int) -> str:
    code = casualty.code
    parts = [f"Exhaustion {exhaustion}: {', '.join(EXHAUSTION[:exhaustion])}"] if exhaustion else []
    if code.divisor > 1:
        parts.append(f"natural healing ÷ {code.divisor}")
    if code is RED:
        parts.append("no Hit Dice")
    return sentence(" · ".join(parts))


def facts(casualty: Casualty, *, gm: bool) -> dict[str, str]:
    c = casualty
    noun = "Operator" if not c.hostile else "Hostile with death saves" if c.death_saves else "Hostile"
    bonuses = {"Initiative": c.initiative_bonus, "Medicine": c.medicine_bonus, "CON save": c.con_save_bonus}
    tops = [top for top, _ in c.bands()]
    bands = zip(c.bands(), [-1, *tops], strict=False)
    sections = {
        f"{noun}, level {c.level}": f"CON {c.con} · DEX {c.dex} · WIS {c.wis}\n"
        + " · ".join(f"{name} {signed(bonus)}" for name, bonus in bonuses.items()),
        "Codes": " · ".join(f"{shade.emoji} {low + 1}–{top}" for (top, shade), low in bands if top > low),
        "Protection": f"DR {c.dr}" + (f" · resists {', '.join(c.resist)}" if c.resist else ""),
        "Recovery": f"Hit Dice {c.hit_dice}/{c.level} · Second Wind {'used' if c.second_wind_used else 'ready'}"
        + (f" · standing exhaustion {c.exhaustion}" if c.exhaustion else ""),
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
            return {type_: type_ for type_ in DAMAGE_TYPES if type_ not in damage.NEVER_HP}
        case "condition":
            return {name: name for name in (*damage.TIMED.values(), *damage.LASTING.values(), "Prone")}
    return {}
