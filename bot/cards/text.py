"""Plain text into Markdown that shows it unchanged and fits."""

import re
from collections.abc import Iterable

from bot.cards.card import DESCRIPTION, TITLE, Button, Card

# An underscore inside a word formats nothing, and stays bare so that `max_hp` can be copied.
_MARKUP = re.compile(
    r"[\\*~`|\[\]<]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//|[\w+-]+:)|^ *(?:[->]|#(?=#* ))", re.MULTILINE
)
_NUMBERED = re.compile(r"^( *\d+)\.(?= )", re.MULTILINE)
_MASS_MENTION = re.compile("@(?=everyone|here)")


def plain(text: str) -> str:
    text = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return _MASS_MENTION.sub("@\u200b", _NUMBERED.sub(lambda match: f"{match[1]}\\.", text))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def under(detail: str) -> str:
    """A line that belongs to the one above it."""
    return f"└ {detail}"


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut from the middle: a roll's total and a name's number are at the end."""
    if len(text) <= limit:
        return text
    tail = min(limit // 3, 60)
    return f"{text[: limit - tail - 1]}…{text[-tail:]}"


def escaped_within(text: str, limit: int) -> str:
    length = limit
    while size(escaped := plain(clip(text, length))) > limit:
        length = length * 9 // 10
    return escaped


def title(text: str) -> str:
    return escaped_within(text, TITLE - 4)


def fit(lines: Iterable[str], limit: int = DESCRIPTION) -> str:
    """As many whole lines as fit, and a count of the rest."""
    kept = [line for line in lines if line]
    if size(text := "\n".join(kept)) <= limit:
        return text
    room = limit - 30
    shown = []
    for line in kept:
        room -= size(line) + 1
        if room < 0:
            break
        shown.append(line)
    return "\n".join([*shown, f"…and {len(kept) - len(shown)} more"])


def fullest(versions: Iterable[list[str]], limit: int = DESCRIPTION) -> str:
    """The first version that fits, or as much of the last as does."""
    lines: list[str] = []
    for lines in versions:
        if size("\n".join(lines)) <= limit:
            break
    return fit(lines, limit)


def timestamp(at: float) -> str:
    return f"<t:{int(at)}:f> (<t:{int(at)}:R>)"


def aside(text: str) -> Card:
    """A private word to the caller."""
    return Card(content=escaped_within(text, 1900), private=True)


def question(text: str, yes: Button) -> Card:
    return Card(content=text, rows=[[yes, Button("cancel", "Cancel")]], private=True)
