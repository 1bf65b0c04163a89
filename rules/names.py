"""How a typed name finds its character."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar

from rules import limits
from rules.refusal import Refused
from rules.wording import quoted, series

KEYWORDS = ("me", "party")
NOTE = " · "  # In a suggestion's label, it comes between the value and a note about it. No name may hold it.

_RANGE = re.compile(r"(?P<stem>.*?)\s*(?P<first>[0-9]{1,9})\s*[-−‐‑‒–—―]\s*(?P<last>[0-9]{1,9})")
# Apostrophes, then the letters whose accent Unicode does not split off.
_FOLDED = str.maketrans("øłđħı", "oldhi", "'’‘`´ʼ′")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")


@lru_cache(maxsize=2048)
def key(name: str) -> str:
    """What is left without case, accents, spacing and apostrophes."""
    letters = unicodedata.normalize("NFKD", name.translate(_FOLDED)).casefold().translate(_FOLDED)
    return "".join(c for c in _ACCENTS.sub("", letters) if unicodedata.category(c) != "Cf" and not c.isspace())


def label(typed: str) -> str:
    """Any short name that a user gives: a character, a condition, a wound."""
    name = " ".join(typed.split())
    if not key(name) or len(name) > limits.NAME_LENGTH:
        raise Refused(f"A name needs from 1 to {limits.NAME_LENGTH} characters.")
    if " · " in f"{name} ":
        raise Refused("A name cannot have a · between spaces, which the bot uses to separate things. Leave it out.")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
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
    pattern = re.compile(re.escape(key(stem)) + "([0-9]+)")
    highest = max((int(match[1]) for name in taken if (match := pattern.fullmatch(key(name)))), default=0)
    return [f"{stem} {highest + n}" for n in range(1, count + 1)]


def split(typed: str) -> list[str]:
    """The parts of a list of targets."""
    if len(typed) > limits.LIST_LENGTH:
        raise Refused(f"A list of names can be at most {limits.LIST_LENGTH:,} characters long. Use ranges, or party.")
    parts = [" ".join(part.split()) for part in typed.split(",") if part.strip()]
    if len(parts) > limits.COMBATANTS:
        raise Refused(f"A list can have at most {limits.COMBATANTS} names or ranges. Shorten it.")
    if not parts:
        raise Refused("Name a character.")
    return parts


def find_all(part: str, names: Mapping[int, str], nearby: Mapping[int, str] | None = None) -> list[int]:
    """One name, or everyone in a range such as `Guard 1-3`."""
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
    """Those `nearby`, as in the fight at hand, come before the rest, and answer to their names without a number."""
    wanted, nearby = key(typed), nearby or {}
    exact = [id_ for id_, name in names.items() if key(name) == wanted]
    if exact and exact[0] in nearby:
        return exact[0]
    numbered_nearby = [id_ for id_, name in nearby.items() if key(stem(name)) == wanted]
    # A number must match whole: a missing Guard 1 is not Guard 12.
    pattern = re.compile(re.escape(wanted) + ("(?![0-9])" if wanted[-1:].isdigit() else ""))
    found = numbered_nearby or exact
    for some in (nearby, names):
        found = found or [id_ for id_, name in some.items() if wanted and pattern.match(key(name))]
    return _only(found or _unnumbered_first(wanted, names), typed, names)


def _unnumbered_first(wanted: str, names: Mapping[int, str]) -> list[int]:
    """Sniper is Sniper 1, once there is a Sniper 2."""
    second = any(stem(name) != name and f"{key(stem(name))}1" == wanted for name in names.values())
    return [id_ for id_, name in names.items() if second and f"{key(name)}1" == wanted]


def _find_numbered(start: str, numbers: range, names: Mapping[int, str]) -> list[int]:
    """For each number, the one whose name is `start` and that number, or failing that, begins with `start`."""
    pattern = re.compile(f"{re.escape(key(start))}([^0-9]*)([0-9]+)")
    whole: dict[int, list[int]] = {number: [] for number in numbers}
    begun: dict[int, list[int]] = {number: [] for number in numbers}
    for id_, name in names.items():
        if (match := pattern.fullmatch(key(name))) and int(match[2]) in numbers:
            (begun if match[1] else whole)[int(match[2])].append(id_)
    return [_only(whole[number] or begun[number], f"{start} {number}", names) for number in numbers]


def _only(found: list[int], typed: str, names: Mapping[int, str]) -> int:
    if len(found) == 1:
        return found[0]
    if found:
        some = [names[id_] for id_ in found[:6]] + ([f"{len(found) - 6} more"] if len(found) > 6 else [])
        raise Refused(f"{quoted(typed)} could be {series(some, 'or')}. Type more of the name.")
    if not names:
        raise Refused(f"Nobody is named {quoted(typed)}: there are no characters yet. Make one with /create.")
    by_key = {key(name): name for name in names.values()}
    near = [by_key[close] for close in difflib.get_close_matches(key(typed)[:64], by_key, cutoff=0.5)]
    hint = f"Did you mean {series(near, 'or')}?" if near else f"Try {series(list(names.values())[:6], 'or')}."
    raise Refused(f"Nobody is named {quoted(typed)}. {hint}")


def unlabelled(typed: str) -> str:
    """A client may send a suggestion's whole label in place of its value."""
    return typed.partition(NOTE)[0]


def identifier(typed: str) -> str:
    """`Stim Pack` as `stim_pack`. A suggestion's label, which a client may send for its value, also fits."""
    return "_".join(re.split(r"[\s_-]+", unlabelled(typed).strip().lower()))


def words(typed: str) -> tuple[str, ...]:
    """A list separated by spaces or commas. `none` is the empty list."""
    return tuple(word for word in re.split(r"[\s,;]+", typed.lower()) if word not in ("", "none"))


class Named(Protocol):
    @property
    def name(self) -> str: ...


_Named = TypeVar("_Named", bound=Named)


def among(things: Iterable[_Named], typed: str) -> _Named | None:
    """The one with this name. A suggestion's label also fits."""
    wanted = key(unlabelled(typed))
    return next((thing for thing in things if key(thing.name) == wanted), None)


def stem(name: str) -> str:
    """`Guard 3` as `Guard`."""
    return re.sub(r"(?<=.) [0-9]{1,9}$", "", name)


def next_free(name: str, taken: Iterable[str]) -> str:
    """The name with the next number after any in use, cut to fit."""
    taken = list(taken)
    base = stem(name)[: limits.NAME_LENGTH - 5].rstrip()
    return numbered(base, 1, [*taken, *(f"{base} 1" for other in taken if key(other) == key(base))])[0]


def in_short(names: Iterable[str]) -> list[str]:
    """`Guard 1`, `Guard 2` and `Guard 3` as `Guard 1-3`, which also reads back as a target."""
    runs: list[list[str]] = []
    for name in names:
        base, last = stem(name), runs[-1][-1] if runs else ""
        if name != base and last == f"{base} {int(name[len(base) :]) - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    return [f"{run[0]}-{run[-1].rsplit(' ', 1)[1]}" if len(run) > 1 else run[0] for run in runs]


def roll_call(names: Iterable[str], most: int = 8) -> str:
    listed = in_short(names)
    return series(listed if len(listed) <= most else [*listed[: most - 1], "more"])
