"""Reads an entry in the shape that database version 1 stored."""

from typing import Any

from pydantic_core import to_jsonable_python

_TOP_LEVEL = ("number", "channel", "actor", "at", "made", "moment", "interaction", "automatic", "private", "dice")
_PARTS = {
    "result": ("effects", "fights", "title", "lines", "turn"),
    "ruling": ("state", "confirmed_by", "closed_by", "why", "queued", "reminded", "voided_a_roll"),
    "delivery": ("buttons", "echoes", "message", "shown", "revision"),
}
_EVENTS = {
    "create", "import", "delete", "join", "fight_start", "turn", "remove", "fight_end",
    "roll", "undo", "pause", "resume", "prompt", "reminder", "inbox", "recap",
}  # fmt: skip


def entry(given: dict[str, Any]) -> dict[str, Any]:
    old = to_jsonable_python(given)
    new = _pick(old, (*_TOP_LEVEL, "settings", "parent", "caused", "prompts"))
    for part, keys in _PARTS.items():
        new[part] = _pick(old, keys)
    new["delivery"]["pings"] = [old["ping"]] if old.get("ping") else []
    for effect in old.get("effects", ()):
        report = effect["report"]
        report["own_roll"] = old.get("kind") == "import"
        # The last word of a roll's text is its total.
        report["basis"] = report.get("roll", "").rsplit(" ", 1)[-1]
    new["event"] = _event(old)
    new["legacy"] = not old.get("request")
    new["irreversible"] = old.get("final", False)
    return new


def _pick(data: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: data[key] for key in keys if key in data}


def _event(old: dict[str, Any]) -> dict[str, Any]:
    if request := old.get("request"):
        return {**request, "type": "request"}
    kind = old.get("kind")
    if kind != "fight_end":
        return {"type": kind if kind in _EVENTS else "roll"}
    fought = [effect["after"] for effect in old.get("effects", ()) if effect["after"]]
    defeated = [character["id"] for character in fought if _is_dead_enemy(character["sheet"])]
    return {"type": kind, "defeated": defeated}


def _is_dead_enemy(sheet: dict[str, Any]) -> bool:
    is_enemy = bool(sheet.get("hostile")) or sheet.get("role", "player") != "player"
    return is_enemy and sheet.get("state") == "dead"
