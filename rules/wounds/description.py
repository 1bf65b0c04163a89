"""A Lasting Wounds sheet in words: its status, its facts and what to suggest for it."""

from rules.core import describing
from rules.core.conditions import SURPRISED
from rules.core.status import BLACK, GREEN, ORANGE, RED, Status
from rules.core.wording import signed
from rules.wounds import night
from rules.wounds.sheet import WoundsSheet


@describing.status.register(WoundsSheet)
def status(mortal: WoundsSheet, *, for_players: bool = False) -> Status:
    if mortal.dead:
        return Status(BLACK, "Dead", "Dead")
    shade, word = (ORANGE, "Hurt") if mortal.penalty else (GREEN, "Healthy")
    conditions = tuple(map(str, mortal.conditions))
    # Critical, or any wound, would tell players that a creature is or was at exactly 1 HP.
    if for_players:
        return Status(shade, word, word, _on_all_rolls(mortal), conditions)
    if mortal.critical:
        shade, word = RED, "Critical"
    marks = [wound.name + (" (adapted)" if wound.adapted else "") for wound in mortal.wounds]
    if mortal.daily_loss:
        marks.append(f"−{mortal.daily_loss} HP a day")
    if mortal.treated:
        marks.append("Treated")
    forecast = night.forecast(mortal)
    return Status(
        shade,
        word,
        word,
        meaning=_penalties(mortal),
        marks=(*marks, *conditions),
        warnings=(forecast,) if forecast else (),
        danger="losing HP every day" if mortal.daily_loss else "",
    )


def _on_all_rolls(mortal: WoundsSheet) -> str:
    return f"−{mortal.penalty} on all rolls" if mortal.penalty else ""


def _penalties(mortal: WoundsSheet) -> str:
    totals = mortal.penalties()
    if set(totals.values()) == {mortal.penalty}:
        return _on_all_rolls(mortal)
    parts = []
    for rolls, size in totals.items():
        penalty = signed(-size) if size else "no penalty"
        parts.append(f"{penalty} {rolls}")
    return " · ".join(parts)


@describing.facts.register(WoundsSheet)
def facts(mortal: WoundsSheet, *, gm: bool) -> dict[str, str]:
    bonuses = {
        "Feats of Strength": mortal.strength,
        "Healing": mortal.healing,
        "Initiative": mortal.initiative,
    }
    noun = f"Creature, {mortal.role}" if mortal.npc else "Adventurer"
    sections = {
        noun: " · ".join(f"{name} {signed(bonus)}" for name, bonus in bonuses.items()),
        "Lasting Wounds": "\n".join(f"{wound.name}: {wound.effect}" for wound in mortal.wounds),
        "Counters": " · ".join(map(str, mortal.counters)),
    }
    return {heading: text for heading, text in sections.items() if text}


def suggestions(mortal: WoundsSheet, option: str) -> dict[str, str]:
    match option:
        case "source":
            return {"magic": "Magic · or advanced technology: the amount at once, and daily losses stop"}
        case "wound":
            labels = {}
            for wound in mortal.wounds:
                value = wound.name if wound.kind == "custom" else wound.kind
                labels[value] = f"{wound.name} · {wound.effect}"
            return labels
        case "condition":
            return {SURPRISED: f"{SURPRISED} · their next turn passes by itself"}
    return {}
