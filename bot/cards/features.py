"""/feature show: what the bot does for a feature."""

from bot.cards import text
from bot.cards.card import Card, Embed
from rules.core.features import Explanation

_MOST = 3
_LENGTH = 1800  # They share one message's 6,000 characters.


def explained(explanations: list[Explanation]) -> Card:
    return Card([_embed(one) for one in explanations[:_MOST]], private=True)


def _embed(explanation: Explanation) -> Embed:
    # The rules stand in one piece, so that they can be copied into /feature add.
    rules = ";\n".join(explanation.rules).splitlines()
    lines = [text.plain(line) for line in (*rules, *([""] if rules else []), *explanation.notes)]
    return Embed(text.title(explanation.name), text.fit(lines, _LENGTH).strip(), footer=explanation.whose)
