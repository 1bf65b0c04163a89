"""A Lasting Wounds sheet in words: its status, its facts and what to suggest for it."""

from rules.core import describing
from rules.core.conditions import SURPRISED
from rules.core.status import BLACK, GREEN, ORANGE, RED, Status
from rules.core.wording import signed
from rules.wounds import night
from rules.wounds.sheet import WoundsSheet


@describing.status.register(WoundsSheet)
def status(sheet: WoundsSheet, *, for_players: bool = False) -> Status:
    if sheet.dead:
        return Status(BLACK, "Dead", "Dead")
    shade, word = (ORANGE, "Hurt") if sheet.penalty else (GREEN, "Healthy")
    conditions = tuple(map(str, sheet.conditions))
    # Critical, or any wound, would tell players that a creature is or was at exactly 1 HP.
    if for_players:
        return Status(shade, word, word, _on_all_rolls(sheet), conditions)
    if sheet.critical:
        shade, word = RED, "Critical"
    marks = [wound.name + (" (adapted)" if wound.adapted else "") for wound in sheet.wounds]
    if sheet.daily_loss:
        marks.append(f"−{sheet.daily_loss} HP a day")
    if sheet.treated:
        marks.append("Treated")
    forecast = night.forecast(sheet)
    return Status(
        shade,
        word,
        word,
        meaning=_penalties(sheet),
        marks=(*marks, *conditions),
        warnings=(forecast,) if forecast else (),
        danger="losing HP every day" if sheet.daily_loss else "",
    )


def _on_all_rolls(sheet: WoundsSheet) -> str:
    return f"−{sheet.penalty} on all rolls" if sheet.penalty else ""


def _penalties(sheet: WoundsSheet) -> str:
    totals = sheet.penalties()
    if set(totals.values()) == {sheet.penalty}:
        return _on_all_rolls(sheet)
    parts = []
    for rolls, size in totals.items():
        penalty = signed(-size) if size else "no penalty"
        parts.append(f"{penalty} {rolls}")
    return " · ".join(parts)


@describing.facts.register(WoundsSheet)
def facts(sheet: WoundsSheet, *, gm: bool) -> dict[str, str]:
    bonuses = {
        "Feats of Strength": sheet.strength,
        "Healing": sheet.healing,
        "Initiative": sheet.initiative,
    }
    noun = f"Creature, {sheet.role}" if sheet.npc else "Adventurer"
    sections = {
        noun: " · ".join(f"{name} {signed(bonus)}" for name, bonus in bonuses.items()),
        "Lasting Wounds": "\n".join(f"{wound.name}: {wound.effect}" for wound in sheet.wounds),
        "Weapons": "\n".join(map(str, sheet.weapons)),
        "Counters": " · ".join(map(str, sheet.counters)),
    }
    return {heading: text for heading, text in sections.items() if text}


def suggestions(sheet: WoundsSheet, option: str) -> dict[str, str]:
    match option:
        case "weapon":
            return {weapon.name: str(weapon) for weapon in sheet.weapons}
        case "source":
            return {"magic": "Magic · or advanced technology: the amount at once, and daily losses stop"}
        case "wound":
            labels = {}
            for wound in sheet.wounds:
                value = wound.name if wound.kind == "custom" else wound.kind
                labels[value] = f"{wound.name} · {wound.effect}"
            return labels
        case "condition":
            return {SURPRISED: f"{SURPRISED} · their next turn passes by itself"}
    return {}
