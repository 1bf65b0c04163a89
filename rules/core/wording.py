"""Small pieces of English that every message shares."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40
_LONGEST_COMPARED = 64  # Looking for near misses is slow, so only this much of what was typed is compared.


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


def nearest(typed: str, known: Iterable[str], *, likeness: float, most: int = 1) -> list[str]:
    """The known words that are most like the typed one. `likeness` is the least that counts, from 0 to 1."""
    # Only a slip needs this module, and it takes a third of a megabyte.
    import difflib

    return difflib.get_close_matches(typed[:_LONGEST_COMPARED], list(known), n=most, cutoff=likeness)


def did_you_mean(typed: str, known: Iterable[str], *, likeness: float = 0.65) -> str:
    """A question to follow a sentence, if anything known is near enough to what was typed."""
    by_lower_case = {name.lower(): name for name in known}
    near = nearest(typed.strip().lower(), by_lower_case, likeness=likeness)
    return f" Did you mean {by_lower_case[near[0]]}?" if near else ""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
