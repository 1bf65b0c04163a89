"""Small pieces of English that every message shares."""

import difflib
from collections.abc import Iterable

_LONGEST_QUOTE = 40


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plus(bonus: int) -> str:
    """Write a bonus as it continues a sum, or nothing for 0."""
    if not bonus:
        return ""
    sign = "+" if bonus > 0 else "−"
    return f" {sign} {abs(bonus)}"


def counted(number: int, one: str, many: str = "") -> str:
    plural = many or f"{one}s"
    noun = one if number == 1 else plural
    return f"{number:,} {noun}"


def series(words: Iterable[str], last: str = "and") -> str:
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def quoted(typed: str) -> str:
    line = " ".join(typed.split())
    if len(line) > _LONGEST_QUOTE:
        return f"“{line[:_LONGEST_QUOTE]}…”"
    return f"“{line}”"


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A question to follow a sentence, if anything known is near enough to what was typed."""
    by_lower_case = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(typed.strip().lower()[:64], by_lower_case, n=1, cutoff=0.65)
    return f" Did you mean {by_lower_case[nearest[0]]}?" if nearest else ""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
