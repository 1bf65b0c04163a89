"""`corpsman demo`, without the work that simcord repeats each time that it sends the page the same messages."""

import functools
import gc
import json
import sys
from types import SimpleNamespace

import pydantic_core
from aiohttp import web
from simcord.preview import _commands, _component_projection, _markdown, _messages, _pages, _queries, _snapshot

from bot.cli import main

_tokens = {}
_entries = {}


def markdown_tokens(text, profile="message", *, context=None):
    key = repr((text, profile, context))
    if key not in _tokens:
        _tokens[key] = json.dumps(_markdown.markdown_tokens(text, profile, context=context))
    return pydantic_core.from_json(_tokens[key])


def entry_for_leaf(command, path, leaf, describe=_commands.entry_for_leaf):
    """The demo's commands never change once they are synced."""
    key = command["id"], *path
    if key not in _entries:
        _entries[key] = describe(command, path, leaf)
    return _entries[key]


def dumps(value):
    return pydantic_core.to_json(value).decode()


if __name__ == "__main__":
    for module in (_component_projection, _messages, _queries, _snapshot):
        module.markdown_tokens = markdown_tokens
    _commands.entry_for_leaf = entry_for_leaf
    _pages.json = SimpleNamespace(dumps=dumps, loads=pydantic_core.from_json)
    web.json_response = functools.partial(web.json_response, dumps=dumps)
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)
    sys.exit(main())
