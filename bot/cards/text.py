"""Plain text into Markdown that shows it unchanged and fits."""

import re
from collections.abc import Iterable
from itertools import accumulate

from bot.cards.card import DESCRIPTION, TITLE, Button, Card

LONGEST_TAIL = 60  # Clipped text keeps at most this many of its last characters.
SHORTEST_CLIP = 6
ROOM_FOR_COUNT = 30  # A list that is cut short keeps this much room for "…and 12 more".
ASIDE_LENGTH = 1900

# The last character of each match is the one to escape.
_MARKUP = re.compile(
    r"[\\*~`|\[\]<]"
    # An underscore inside a word formats nothing, and stays bare so that `max_hp` can be copied.
    r"|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"
    # A colon can make a link or an emoji.
    r"|:(?=//|[\w+-]+:)"
    # The start of a line can make a list, a quotation or a heading.
    r"|^ *(?:[->]|#(?=#* ))",
    re.MULTILINE,
)
_SEVERAL_THINGS = re.compile(r" · |\n|\. ")
_NUMBERED = re.compile(r"^( *\d+)\.(?= )", re.MULTILINE)
_MASS_MENTION = re.compile("@(?=everyone|here)")
_ZERO_WIDTH_SPACE = "\u200b"


def plain(text: str) -> str:
    text = _MARKUP.sub(_escape_last_character, text)
    text = _NUMBERED.sub(lambda match: f"{match[1]}\\.", text)
    return _MASS_MENTION.sub(f"@{_ZERO_WIDTH_SPACE}", text)


def _escape_last_character(match: re.Match[str]) -> str:
    markup = match[0]
    return f"{markup[:-1]}\\{markup[-1]}"


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def under(detail: str) -> str:
    """Mark a line as belonging to the one above it."""
    return f"└ {detail}"


def size(text: str) -> int:
    """Return the length in UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, limit: int) -> str:
    """Cut from the end, after a whole word, so that what is left says nothing that the whole does not."""
    if size(text) <= limit:
        return text
    start = text[: limit - 1]
    while size(start) >= limit:
        start = start[:-1]
    whole_words, _, _ = start.rpartition(" ")
    return f"{whole_words if len(whole_words) > limit // 2 else start}…"


def clip(text: str, limit: int) -> str:
    """Cut one name or one roll from the middle, since a name's number and a roll's total are at the end.

    Words about several things are cut from the end instead, since joining the start of one to the end of another
    could say something false.
    """
    if len(text) <= limit:
        return text
    if limit < SHORTEST_CLIP or _SEVERAL_THINGS.search(text):
        return cut(text, limit)
    tail = min(limit // 3, LONGEST_TAIL)
    return f"{text[: limit - tail - 1]}…{text[-tail:]}"


def whole_parts(parts: Iterable[str], limit: int, *, left_out: int = 0) -> str:
    """Escape and join as many of the first parts as fit whole, and count the rest."""
    given = [part for part in parts if part]
    # Escaping only lengthens a part, so it is not worth doing for those that are already past the limit.
    may_fit = sum(length <= limit for length in accumulate(map(len, given)))
    escaped = [plain(part) for part in given[:may_fit]]
    for count in range(may_fit, -1, -1):
        missing = left_out + len(given) - count
        line = " · ".join([*escaped[:count], f"and {missing} more"] if missing else escaped)
        if size(line) <= limit:
            break
    return line


def pages(lines: Iterable[str], limit: int) -> list[str]:
    """Fill as many pages as the lines need. There is always one, even if it is empty."""
    filled = [""]
    for line in lines:
        if filled[-1] and size(filled[-1]) + size(line) >= limit:
            filled.append("")
        filled[-1] += f"\n{line}" if filled[-1] else line
    return filled


def escaped_within(text: str, limit: int) -> str:
    """Escape text, and clip it to fit a limit.

    Escaping makes text longer, so this clips a tenth more each time until the result fits.
    """
    length = limit
    escaped = plain(clip(text, length))
    while size(escaped) > limit:
        length = length * 9 // 10
        escaped = plain(clip(text, length))
    return escaped


def title(text: str) -> str:
    return escaped_within(text, TITLE - 4)


def fit(lines: Iterable[str], limit: int = DESCRIPTION) -> str:
    """Return as many whole lines as fit, and a count of the rest."""
    kept = [line for line in lines if line]
    whole = "\n".join(kept)
    if size(whole) <= limit:
        return whole
    room = limit - ROOM_FOR_COUNT
    shown = []
    for line in kept:
        room -= size(line) + 1
        if room < 0:
            break
        shown.append(line)
    return "\n".join([*shown, f"…and {len(kept) - len(shown)} more"])


def fullest(versions: Iterable[list[str]], limit: int = DESCRIPTION) -> str:
    """Return the first version that fits, or as much of the last as does."""
    lines: list[str] = []
    for lines in versions:
        if size("\n".join(lines)) <= limit:
            break
    return fit(lines, limit)


def timestamp(at: float) -> str:
    return f"<t:{int(at)}:f> (<t:{int(at)}:R>)"


def aside(text: str) -> Card:
    """Return a short message that only the caller sees."""
    return Card(content=escaped_within(text, ASIDE_LENGTH), private=True)


def question(text: str, yes: Button) -> Card:
    return Card(content=text, rows=[[yes, Button("cancel", "Cancel")]], private=True)
