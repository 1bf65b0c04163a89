from collections.abc import Iterable


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def plus(bonus: int) -> str:
    """A bonus as it continues a sum, or nothing for 0."""
    return f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def series(words: Iterable[str], last: str = "and") -> str:
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def quoted(typed: str) -> str:
    line = " ".join(typed.split())
    return f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
