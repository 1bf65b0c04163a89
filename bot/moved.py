"""Modules that have moved since a release, which stay importable at their old paths. New code uses the new ones."""

import importlib
import sys

_NEW_PACKAGES = {
    "alarm": "upkeep",
    "chores": "upkeep",
    "command_sync": "client",
    "flood": "desk",
    "janitor": "upkeep",
    "messages": "courier",
    "permissions": "access",
    "presence": "access",
    "reactions": "desk",
    "render": "courier",
    "reply": "desk",
    "troubles": "courier",
}


def keep_old_paths() -> None:
    for name, package in _NEW_PACKAGES.items():
        module = sys.modules[f"bot.{name}"] = importlib.import_module(f"bot.{package}.{name}")
        setattr(sys.modules["bot"], name, module)
