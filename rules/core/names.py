"""How a typed name finds its character."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.wording import nearest, quoted, series

KEYWORDS = ("me", "party")
NOTE = " · "  # In a suggestion's label, it comes between the value and a note about it. No name may hold it.

_RANGE = re.compile(r"(?P<stem>.*?)\s*(?P<first>[0-9]{1,9})\s*[-−‐‑‒–—―]\s*(?P<last>[0-9]{1,9})")
# This replaces the letters whose accent Unicode does not split off, and deletes apostrophes.
_FOLDED = str.maketrans("øłđħı", "oldhi", "'’‘`´ʼ′")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")

_LONGEST_FOLDED = 100
_NAMES_SUGGESTED = 6
_ROOM_FOR_NUMBER = 5  # A name is cut by enough to add a space and four digits.


def key(name: str) -> str:
    """Return what is left of a name without case, accents, spacing and apostrophes.

    Normalizing holds the interpreter's lock for a time that can grow as the square of the length. So text that is too
    long to be any name is its own key.
    """
    return name if len(name) > _LONGEST_FOLDED else _folded(name)


@lru_cache(maxsize=2048)
def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.translate(_FOLDED)).casefold().translate(_FOLDED)
    unaccented = _ACCENTS.sub("", letters)
    return "".join(letter for letter in unaccented if _is_visible(letter))


def _is_visible(letter: str) -> bool:
    return unicodedata.category(letter) != "Cf" and not letter.isspace()


def label(typed: str) -> str:
    """Tidy and check any short name that a user gives, such as a character's, a condition's or a wound's."""
    name = " ".join(typed.split())
    if not key(name) or len(name) > limits.NAME_LENGTH:
        raise Refused(f"A name needs from 1 to {limits.NAME_LENGTH} characters.")
    if NOTE in f"{name} ":
        raise Refused("A name cannot have a · between spaces, which the bot uses to separate things. Leave it out.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused("A name cannot hold control characters. Type it again in plain text.")
    return name


def new_name(typed: str, taken: Iterable[str]) -> str:
    name = label(typed)
    if key(name) in KEYWORDS:
        raise Refused(f"{quoted(name)} is a keyword for choosing targets. Pick another name.")
    if "," in name:
        raise Refused(f"{quoted(name)} has a comma, and commas separate targets. Leave it out.")
    if _RANGE.fullmatch(name):
        raise Refused(f"{quoted(name)} reads as a range of targets, like Guard 1-3. Leave out the dash.")
    for other in taken:
        if key(other) == key(name):
            raise Refused(f"There is already a character named {other}. Pick another name.")
    return name


def numbered(stem: str, count: int, taken: Iterable[str]) -> list[str]:
    """Return `count` names such as `Guard 3`, numbered on from the highest that is taken."""
    pattern = re.compile(re.escape(key(stem)) + "([0-9]+)")
    highest = 0
    for name in taken:
        if match := pattern.fullmatch(key(name)):
            highest = max(highest, int(match[1]))
    return [f"{stem} {highest + step}" for step in range(1, count + 1)]


def split(typed: str) -> list[str]:
    """Split a list of targets at its commas."""
    if len(typed) > limits.LIST_LENGTH:
        raise Refused(f"A list of names can be at most {limits.LIST_LENGTH:,} characters long. Use ranges, or party.")
    parts = [" ".join(part.split()) for part in typed.split(",") if part.strip()]
    if len(parts) > limits.COMBATANTS:
        raise Refused(f"A list can have at most {limits.COMBATANTS} names or ranges. Shorten it.")
    if not parts:
        raise Refused("Name a character.")
    return parts


def find_all(part: str, names: Mapping[int, str], nearby: Mapping[int, str] | None = None) -> list[int]:
    """Find one name, or everyone in a range such as `Guard 1-3`."""
    span = _RANGE.fullmatch(part)
    if not span:
        return [find(part, names, nearby)]
    first, last = int(span["first"]), int(span["last"])
    if first > last:
        raise Refused(f"The range {quoted(part)} runs backwards. Put the lower number first.")
    if last - first >= limits.TARGETS:
        raise Refused(f"That is too many targets. Name at most {limits.TARGETS} at once.")
    return _find_numbered(span["stem"], range(first, last + 1), names)


def find(typed: str, names: Mapping[int, str], nearby: Mapping[int, str] | None = None) -> int:
    """Return the id of the one character whom a typed name means, or refuse.

    Those `nearby`, as in the fight at hand, come before the rest, and answer to their names without a number.
    """
    wanted = key(typed)
    nearby = nearby or {}
    # A suggestion is spelled as the name is, and then no name need be folded.
    exact = [id_ for id_, name in names.items() if name == typed]
    exact = exact or [id_ for id_, name in names.items() if key(name) == wanted]
    if exact and (exact[0] in nearby or not gives_way(typed, names, nearby)):
        return exact[0]
    numbered_nearby = [id_ for id_, name in nearby.items() if key(stem(name)) == wanted]
    found = (
        numbered_nearby
        or exact
        or _beginning_with(wanted, nearby)
        or _beginning_with(wanted, names)
        or _unnumbered_first(wanted, names)
    )
    return _only(found, typed, names)


def gives_way(name: str, names: Mapping[int, str], nearby: Mapping[int, str]) -> bool:
    """Whether a name means its numbered namesake nearby. It does only if its own bearer can be called `name` 1."""
    wanted = key(name)
    has_namesake = any(key(stem(other)) == wanted for other in nearby.values())
    return has_namesake and not any(key(other) == f"{wanted}1" for other in names.values())


def _beginning_with(wanted: str, names: Mapping[int, str]) -> list[int]:
    if not wanted:
        return []
    start = re.escape(wanted)
    if wanted[-1].isdigit():
        # A number must match whole: a missing Guard 1 is not Guard 12.
        start += "(?![0-9])"
    pattern = re.compile(start)
    return [id_ for id_, name in names.items() if pattern.match(key(name))]


def _unnumbered_first(wanted: str, names: Mapping[int, str]) -> list[int]:
    """Find the character with no number whom a name that ends in 1 means.

    A character named Sniper answers to Sniper 1, once there is a Sniper 2.
    """
    numbered_stems = [stem(name) for name in names.values() if stem(name) != name]
    if not any(f"{key(base)}1" == wanted for base in numbered_stems):
        return []
    return [id_ for id_, name in names.items() if f"{key(name)}1" == wanted]


def _find_numbered(start: str, numbers: range, names: Mapping[int, str]) -> list[int]:
    """For each number, find the name that is `start` and that number, or failing that, begins with `start`."""
    pattern = re.compile(f"{re.escape(key(start))}(?P<rest>[^0-9]*)(?P<number>[0-9]+)")
    exact: dict[int, list[int]] = {number: [] for number in numbers}
    partial: dict[int, list[int]] = {number: [] for number in numbers}
    for id_, name in names.items():
        match = pattern.fullmatch(key(name))
        if not match:
            continue
        number = int(match["number"])
        if number in numbers:
            matches = partial if match["rest"] else exact
            matches[number].append(id_)
    return [_only(exact[number] or partial[number], f"{start} {number}", names) for number in numbers]


def _only(found: list[int], typed: str, names: Mapping[int, str]) -> int:
    """Return the one id that was found, or refuse with the names that may have been meant."""
    if len(found) == 1:
        return found[0]
    if found:
        candidates = [names[id_] for id_ in found[:_NAMES_SUGGESTED]]
        if len(found) > _NAMES_SUGGESTED:
            candidates.append(f"{len(found) - _NAMES_SUGGESTED} more")
        raise Refused(f"{quoted(typed)} could be {series(candidates, 'or')}. Type more of the name.")
    if not names:
        raise Refused(f"Nobody is named {quoted(typed)}: there are no characters yet. Make one with /create.")
    by_key = {key(name): name for name in names.values()}
    close_keys = nearest(key(typed), by_key, likeness=0.5, most=3)
    if close_keys:
        close_names = [by_key[close] for close in close_keys]
        hint = f"Did you mean {series(close_names, 'or')}?"
    else:
        examples = list(names.values())[:_NAMES_SUGGESTED]
        hint = f"Try {series(examples, 'or')}."
    raise Refused(f"Nobody is named {quoted(typed)}. {hint}")


def unlabelled(typed: str) -> str:
    """Strip the note from a suggestion's label. A client may send a suggestion's whole label in place of its value."""
    return typed.partition(NOTE)[0]


def identifier(typed: str) -> str:
    """Turn `Stim Pack` into `stim_pack`. A suggestion's label, which a client may send for its value, also fits."""
    return "_".join(re.split(r"[\s_-]+", unlabelled(typed).strip().lower()))


def words(typed: str) -> tuple[str, ...]:
    """Read a list separated by spaces or commas. `none` is the empty list."""
    return tuple(word for word in re.split(r"[\s,;]+", typed.lower()) if word not in ("", "none"))


class Named(Protocol):
    @property
    def name(self) -> str: ...


_Named = TypeVar("_Named", bound=Named)


def among(things: Iterable[_Named], typed: str) -> _Named | None:
    """Return the thing with this name. A suggestion's label also fits."""
    wanted = key(unlabelled(typed))
    return next((thing for thing in things if key(thing.name) == wanted), None)


def stem(name: str) -> str:
    """Turn `Guard 3` into `Guard`."""
    return re.sub(r"(?<=.) [0-9]{1,9}$", "", name)


def next_free(name: str, taken: Iterable[str]) -> str:
    """Return the name with the next number after any in use, cut to fit."""
    taken = list(taken)
    base = stem(name)[: limits.NAME_LENGTH - _ROOM_FOR_NUMBER].rstrip()
    if any(key(other) == key(base) for other in taken):
        # A name without a number counts as number 1.
        taken.append(f"{base} 1")
    return numbered(base, 1, taken)[0]


def in_short(names: Iterable[str]) -> list[str]:
    """Turn `Guard 1`, `Guard 2` and `Guard 3` into `Guard 1-3`, which also reads back as a target."""
    runs: list[list[str]] = []
    previous = ""
    for name in names:
        if _follows(name, previous):
            runs[-1].append(name)
        else:
            runs.append([name])
        previous = name
    return [_as_range(run) for run in runs]


def _follows(name: str, previous: str) -> bool:
    base = stem(name)
    if name == base:
        return False
    number = int(name.removeprefix(base))
    return previous == f"{base} {number - 1}"


def _as_range(run: list[str]) -> str:
    if len(run) == 1:
        return run[0]
    _, _, last_number = run[-1].rpartition(" ")
    return f"{run[0]}-{last_number}"


def roll_call(names: Iterable[str], most: int = 8) -> str:
    listed = in_short(names)
    if len(listed) > most:
        listed = [*listed[: most - 1], "more"]
    return series(listed)


def code(name: str) -> int:
    """A number that stands for a name in a button's id."""
    return zlib.crc32(name.encode())
