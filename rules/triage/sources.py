"""When each source of healing can be used, and how its dice grow. `healing` makes an activity of one."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from importlib import resources
from typing import Any, Literal

from rules.core import names
from rules.core.refusal import Unable
from rules.core.wording import quoted, series
from rules.triage.code import LIVING, TriageCode


@dataclass(frozen=True)
class Source:
    """An item, a feature or a kind of care that /heal can name.

    Attributes:
        item: Whether a use takes one from the actor's stock.
        natural: Whether the target's Triage Code divides the healing.
        codes: The Triage Codes at which it can be used.
        dice: How many dice it rolls, and their number of sides.
        extra_die_at: The actor's levels at which it gains a die.
        adds: The actor's modifier, or level, that is added to the dice.
        dc: The DC of the Medicine check that it needs.
        reminder: A rule that the card states, for the table to apply.
        bigger_die_at: The actor's levels at which its die gains 2 sides.
        goes_on: What it heals on later turns, in words.
        designation: Of the sheets that have a designation, only those with this one have it. A feature of the same
            name takes its place.
        knockout: The DC of a CON save against falling unconscious. 0 means that the DC is the HP restored.
    """

    name: str
    heals: Literal["typed", "dice", "to_yellow", "over_time", "stress", "nothing"] = "typed"
    item: bool = True
    natural: bool = False
    codes: tuple[TriageCode, ...] = LIVING
    only_at_zero: bool = False
    dice: tuple[int, int] = (0, 0)
    extra_die_at: tuple[int, ...] = ()
    adds: Literal["", "WIS", "CHA", "level"] = ""
    dc: int | None = None
    stops_bleed: bool = False
    revives: bool = False
    reminder: str = ""
    bigger_die_at: tuple[int, ...] = ()
    goes_on: str = ""
    knockout: int | None = None
    designation: str = ""

    def is_open_to(self, role: str | None) -> bool:
        return not (self.designation and role) or role == self.designation

    @property
    def where(self) -> str:
        if self.only_at_zero:
            return "0 HP"
        if self.codes == LIVING:
            return "any Code"
        return series([code.word for code in self.codes], "or")

    @property
    def summary(self) -> str:
        parts = []
        if self.heals != "nothing":
            parts.append(f"{self._healing_in_words()} at {self.where}")
        if self.heals == "dice" and self.goes_on:
            parts.append(f"then {self.goes_on}")
        if self.dc:
            parts.append(f"Medicine DC {self.dc}")
        if self.natural:
            parts.append("divided by the Code")
        if self.stops_bleed:
            parts.append("stops Bleed")
        return ", ".join(parts)

    def _healing_in_words(self) -> str:
        match self.heals:
            case "dice":
                count, sides = self.dice
                bonus = f" + {self.adds}" if self.adds else ""
                return f"{count}d{sides}{bonus}"
            case "to_yellow":
                return "up to the bottom of Yellow"
            case "over_time":
                return self.goes_on
            case "stress":
                return "the amount you type, off stress,"
        return "the amount you type"


def _read() -> dict[str, Source]:
    codes = {code.word: code for code in LIVING}
    table = tomllib.loads(resources.files("rules.triage").joinpath("data/sources.toml").read_text(encoding="utf-8"))
    sources = {}
    for id_, row in table.items():
        row["codes"] = [codes[word] for word in row.get("codes", codes)]
        values: dict[str, Any] = {key: tuple(one) if isinstance(one, list) else one for key, one in row.items()}
        sources[id_] = Source(**values)
    return sources


SOURCES = _read()
MEDICAL, TEMP = SOURCES["medical"], SOURCES["temp"]
ITEMS = {id_: source for id_, source in SOURCES.items() if source.item}

_BY_NAME = {names.identifier(source.name): id_ for id_, source in SOURCES.items()}
_BY_NAME["counseling"] = "counselling"

_SHORTEST_ABBREVIATION = 3


def source_id(typed: str, among: Collection[str] = SOURCES) -> str:
    """The id of the source that was typed as an id, a name, or an abbreviation that fits no other."""
    wanted = names.identifier(typed)
    wanted = _BY_NAME.get(wanted, wanted)
    if wanted in among:
        return wanted
    matching = [id_ for id_ in among if _abbreviates(wanted, id_)]
    if len(matching) == 1:
        return matching[0]
    raise Unable(f"Modern Warfare 5E has no {quoted(typed)} to use here. Pick {series(among, 'or')}.")


def _abbreviates(typed: str, id_: str) -> bool:
    if len(typed) < _SHORTEST_ABBREVIATION:
        return False
    return id_.startswith(typed) or any(word.startswith(typed) for word in id_.split("_"))


def labels(sources: dict[str, Source]) -> dict[str, str]:
    return {id_: f"{source.name} · {source.summary}" for id_, source in sources.items()}
