"""A form's boxes by name, and the record of what could not be read."""

import re
from collections.abc import Iterator

from rules.core import limits
from rules.core.game import Boxes
from rules.core.wording import quoted

_NUMBER = re.compile(r"(?<![0-9.])([+-]? ?[0-9]{1,4})(?![0-9d])")
_NOTHING = ("", "-", "--", "n/a", "none", "/off", "off")
_MOST_NAMED = 12
_LONGEST_NUMBER = 60


def key(name: str) -> str:
    """Reduce a box's name to lower-case letters and digits. The forms' own names have stray spaces and mixed case."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


class Form:
    def __init__(self, boxes: Boxes) -> None:
        self._boxes = [(key(name), _tidy(text)) for name, text in boxes]
        self._texts: dict[str, str] = {}
        for name, text in self._boxes:
            self._texts[name] = self._texts.get(name) or text
        self._left_out: list[str] = []
        self._remarks: list[str] = []
        self.unstated: set[str] = set()  # An update keeps what a hero has for each of these.

    def has(self, name: str) -> bool:
        return name in self._texts

    def text(self, *names: str, longest: int = limits.TEXT_LENGTH) -> str:
        """What the first of these boxes that is filled in holds."""
        return next(filter(None, map(self._texts.get, names)), "")[:longest]

    def matching(self, pattern: str, longest: int | None = limits.TEXT_LENGTH) -> Iterator[tuple[re.Match[str], str]]:
        """The boxes that are filled in and whose whole names fit, in the order in which the file has them."""
        for name, text in self._boxes:
            if text and (match := re.fullmatch(pattern, name)):
                yield match, text[:longest]

    def number(self, label: str, *names: str, least: int = -30, most: int = 99) -> int | None:
        text = self.text(*names)
        found = number_in(text)
        if found is not None and least <= found <= most:
            return found
        if text:
            self.leave_out(label, text)
        return None

    def leave_out(self, label: str, text: str = "") -> None:
        self._left_out.append(f"{label} {quoted(' '.join(text.split()))}" if text else label)

    def remark(self, line: str) -> None:
        self._remarks.append(line)

    def notes(self) -> list[str]:
        named = list(dict.fromkeys(self._left_out))
        if len(named) > _MOST_NAMED:
            named[_MOST_NAMED:] = [f"and {len(named) - _MOST_NAMED} more"]
        return [*self._remarks, *([f"⚠️ Left out: {'; '.join(named)}."] if named else [])]


def number_in(text: str) -> int | None:
    """What a box comes to, as in "16 (18 with shield)", "10+2+3=15", "d20+6" or "5d10+10 (44)"."""
    text = re.sub(
        r"^(?:[/!]r(?:oll)? *)?\W{0,2}1?d20\b", "", text[:_LONGEST_NUMBER].lower().rpartition("=")[2].strip()
    ).strip()
    if re.search(r"[0-9]d[0-9]", text):
        total = re.search(r"^([0-9]+) ?\(|\(([0-9]+)\)", text)
        return int(total[1] or total[2]) if total else None
    terms = re.match(r"[+-]? ?[0-9]+(?: ?\+ ?[0-9]+)+(?= *$| *\()", text)
    if terms:
        return sum(int(term.replace(" ", "")) for term in re.findall(r"[+-]? ?[0-9]+", terms[0]))
    return next(iter(numbers_in(text)), None)


def numbers_in(text: str) -> list[int]:
    return [int(number.replace(" ", "")) for number in _NUMBER.findall(text)]


def _tidy(text: str) -> str:
    text = re.sub("[−–—]", "-", text).replace("’", "'").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).strip()
    return "" if text.lower() in _NOTHING else text
