"""Reads an entry in the shape that database version 1 stored."""

from typing import Any

from pydantic_core import to_jsonable_python

_OWN = ("number", "channel", "actor", "at", "made", "moment", "interaction", "automatic", "private", "dice")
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
    new = {key: old[key] for key in (*_OWN, "settings", "parent", "caused", "prompts") if key in old}
    new |= {part: {key: old[key] for key in keys if key in old} for part, keys in _PARTS.items()}
    new["delivery"]["pings"] = [old["ping"]] if old.get("ping") else []
    for effect in old.get("effects", ()):
        report = effect["report"]
        report["own_roll"] = old.get("kind") == "import"
        report["basis"] = report.get("roll", "").rsplit(" ", 1)[-1]
    return new | {"event": _event(old), "legacy": not old.get("request"), "irreversible": old.get("final", False)}


def _event(old: dict[str, Any]) -> dict[str, Any]:
    if request := old.get("request"):
        return {**request, "type": "request"}
    kind = old.get("kind")
    if kind != "fight_end":
        return {"type": kind if kind in _EVENTS else "roll"}
    fought = [effect["after"] for effect in old.get("effects", ()) if effect["after"]]
    dead = [one for one in fought if one["sheet"].get("state") == "dead"]
    enemies = [one for one in dead if one["sheet"].get("hostile") or one["sheet"].get("role", "player") != "player"]
    return {"type": kind, "defeated": [one["id"] for one in enemies]}
