"""Every source of healing, as data."""

from dataclasses import dataclass
from typing import Literal

from rules import names
from rules.refusal import Unable
from rules.triage.code import GREEN, LIVING, ORANGE, RED, YELLOW, TriageCode
from rules.wording import quoted, series


@dataclass(frozen=True)
class Source:
    name: str
    heals: Literal["typed", "dice", "to_yellow", "over_time", "stress", "nothing"] = "typed"
    item: bool = True
    natural: bool = False
    codes: tuple[TriageCode, ...] = LIVING
    only_at_zero: bool = False
    dice: tuple[int, int] = (0, 0)
    extra_die_at: tuple[int, ...] = ()  # The helper's levels.
    adds: Literal["", "WIS", "CHA", "level"] = ""
    dc: int | None = None
    stops_bleed: bool = False
    revives: bool = False
    reminder: str = ""
    bigger_die_at: tuple[int, ...] = ()  # The helper's levels, each adding 2 sides.
    goes_on: str = ""  # What it heals afterwards.
    knockout: int | None = None  # The DC of a CON save; 0 for the HP restored.

    @property
    def where(self) -> str:
        if self.only_at_zero:
            return "0 HP"
        return "any Code" if self.codes == LIVING else series([code.word for code in self.codes], "or")

    @property
    def summary(self) -> str:
        count, sides = self.dice
        heals = {
            "typed": "the amount you type",
            "dice": f"{count}d{sides}" + (f" + {self.adds}" if self.adds else ""),
            "to_yellow": "up to the bottom of Yellow",
            "over_time": self.goes_on,
            "stress": "the amount you type, off stress,",
        }
        parts = [f"{heals[self.heals]} at {self.where}"] if self.heals in heals else []
        parts += [f"then {self.goes_on}"] if self.goes_on and self.heals == "dice" else []
        parts += [f"Medicine DC {self.dc}"] if self.dc else []
        parts += ["divided by the Code"] if self.natural else []
        parts += ["stops Bleed"] if self.stops_bleed else []
        return ", ".join(parts)


MEDICAL = Source("Medical care", item=False)
SECOND_WIND = Source(
    "Second Wind", "dice", item=False, natural=True, codes=(GREEN, YELLOW, ORANGE), dice=(1, 10), adds="level"
)
TEMP = Source("Temporary HP", item=False)

SOURCES = {
    "medical": MEDICAL,
    "natural": Source("Natural healing", item=False, natural=True),
    "second_wind": SECOND_WIND,
    "get_in_the_fight": Source(
        "Get in the Fight",
        "dice",
        item=False,
        natural=True,
        codes=(GREEN, YELLOW),
        dice=(1, 10),
        adds="level",
    ),
    "rally": Source(
        "Rally",
        "dice",
        item=False,
        natural=True,
        codes=(GREEN, YELLOW),
        dice=(1, 4),
        adds="CHA",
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

_BY_NAME = {names.identifier(source.name): id_ for id_, source in SOURCES.items()} | {"counseling": "counselling"}


def source_id(typed: str, among: dict[str, Source] = SOURCES) -> str:
    id_ = _BY_NAME.get(names.identifier(typed), names.identifier(typed))
    starting = [known for known in among if len(id_) > 2 and any(w.startswith(id_) for w in (known, *known.split("_")))]
    id_ = starting[0] if id_ not in among and len(starting) == 1 else id_
    if id_ not in among:
        raise Unable(f"Modern Warfare 5E has no {quoted(typed)} to use here. Pick {series(among, 'or')}.")
    return id_
