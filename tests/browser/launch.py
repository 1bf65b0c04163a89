"""`corpsman demo`, except that simcord does not build a Markdown parser afresh for each text that it draws."""

import gc
import sys

from simcord.preview import _markdown

from bot.cli import main

_parsers = {}


def reused_parser(policy, context, build=_markdown._markdown_parser):
    """A parser keeps hold of its context, so each has one of its own that is filled for the text in hand."""
    key = tuple(policy.items())
    if key not in _parsers:
        own_context = {}
        _parsers[key] = build(policy, own_context), own_context
    parser, own_context = _parsers[key]
    own_context.clear()
    own_context.update(context)
    return parser


if __name__ == "__main__":
    _markdown._markdown_parser = reused_parser
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)
    sys.exit(main())
