"""Every source of healing, as data."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from rules.core import names
from rules.core.refusal import Unable
from rules.core.wording import quoted, series
from rules.triage.code import GREEN, LIVING, ORANGE, RED, YELLOW, TriageCode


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
        designation: Of the sheets that have a designation, only those with this one have it.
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


MEDICAL = Source("Medical care", item=False)
TEMP = Source("Temporary HP", item=False)

SOURCES = {
    "medical": MEDICAL,
    "natural": Source("Natural healing", item=False, natural=True),
    "get_in_the_fight": Source(
        "Get in the Fight",
        "dice",
        item=False,
        natural=True,
        codes=(GREEN, YELLOW),
        dice=(1, 10),
        adds="level",
        designation="Unit Leader",
    ),
    "rally": Source(
        "Rally",
        "dice",
        item=False,
        natural=True,
        codes=(GREEN, YELLOW),
        dice=(1, 4),
        adds="CHA",
        designation="Unit Leader",
        bigger_die_at=(7, 10, 15, 18),
    ),
    "counselling": Source("Counselling", "stress", item=False),
    "temp": TEMP,
    "stim_pack": Source("Stim Pack"),
    "ifak": Source(
        "IFAK",
        "dice",
        codes=(GREEN, YELLOW, ORANGE),
        dice=(1, 6),
        extra_die_at=(7, 14, 20),
        adds="WIS",
        dc=15,
        stops_bleed=True,
    ),
    "trauma_kit": Source(
        "Trauma Kit",
        "dice",
        codes=(YELLOW, ORANGE, RED),
        dice=(1, 10),
        extra_die_at=(10, 18),
        adds="WIS",
        dc=15,
        stops_bleed=True,
    ),
    "liquid_skin_patch": Source("Liquid Skin Patch", "dice", codes=(ORANGE, RED), dice=(2, 6), stops_bleed=True),
    "quick_clot": Source(
        "Quick Clot", "nothing", stops_bleed=True, knockout=15, reminder="Make a CON save, DC 15, or fall unconscious."
    ),
    "tourniquet": Source("Tourniquet", "nothing", stops_bleed=True),
    "morphine": Source(
        "Morphine",
        "dice",
        dice=(6, 6),
        knockout=0,
        reminder="Make a CON save against the HP restored, or fall unconscious.",
    ),
    "epinephrine": Source(
        "Epinephrine",
        "dice",
        only_at_zero=True,
        dice=(6, 4),
        reminder="It works only within 3 rounds of dropping, and one dose a day is safe.",
    ),
    "smelling_salts": Source("Smelling Salts", "to_yellow", only_at_zero=True, revives=True),
    "narcotics": Source("Narcotics", "dice", dice=(1, 6), goes_on="1d6 at each of 3 turn starts"),
    "iv": Source("IV", "over_time", codes=(GREEN, YELLOW, ORANGE), goes_on="25 HP, 1 at every second turn start,"),
}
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
