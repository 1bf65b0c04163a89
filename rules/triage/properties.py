"""A weapon's properties, as the book's tables print them. Any that are not read here are only shown."""

import re
from dataclasses import dataclass
from functools import lru_cache

_MODES = {"s": "single", "b": "burst", "a": "auto"}
_NOT_FIREARMS = r"thrown|melee|finesse|reach|versatile"
_FIREARMS = r"ammo|ammunition|recoil|select[ -]fire|manual[ -]action|cqc|(?:in)?accurate|dependable|unreliable"

# A rule can ask for each of these kinds, which a weapon is if its properties have one of these words.
KINDS = {
    "melee": "melee|finesse|reach|versatile",
    "finesse": "finesse",
    "heavy": "heavy",
    "light": "light",
    "reach": "reach",
    "two-handed": "2h|two[ -]handed",
    "off-hand": "off[ -]hand",
}
# A weapon's class is among its properties, or in the heading above its table. Rules ask for the first three.
CLASSES = {
    "assault rifle": "assault rifles?",
    "machine gun": r"(?<!sub )(?<!sub-)machine ?guns?|[lmh]mgs?",
    "rocket launcher": "rocket launchers?|rockets?",
    "submachine gun": "sub[ -]?machine ?guns?|smgs?",
    "pistol": "pistols?|handguns?|revolvers?|sidearms?",
    "shotgun": "shotguns?",
    "sniper rifle": "sniper|marksman rifles?|battle rifles?|dmrs?",
    "grenade launcher": "grenade launchers?",
}


def class_in(text: str) -> str:
    return next((name for name, pattern in CLASSES.items() if re.search(rf"\b(?:{pattern})\b", text.lower())), "")


@dataclass(frozen=True)
class Properties:
    kinds: frozenset[str] = frozenset()
    weapon_class: str = ""
    ammo: int = 0
    accuracy: int = 0
    recoil: int = 0  # This is the STR that it needs.
    modes: tuple[str, ...] = tuple(_MODES.values())
    blast: bool = False
    is_clumsy_when_close: bool = False
    takedown: bool = False
    ignite: bool = False
    misfire_edge: int = 0  # With 1 a misfire rolls two d100 and keeps the higher, and with -1 the lower.

    def allows(self, mode: str) -> bool:
        return self.modes != ("single",) if mode == "suppress" else mode in self.modes


@lru_cache(maxsize=256)
def read(text: str, *, has_magazine: bool = False) -> Properties:
    words = text.lower().replace("−", "-").replace("–", "-")

    def has(pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})\b", words))

    def number(name: str) -> int:
        match = re.search(rf"\b(?:{name})[ :(]{{0,3}}(?:str )?([+-]?) ?([0-9],[0-9]{{3}}|[0-9]{{1,4}})", words)
        return int(match[1] + match[2].replace(",", "")) if match else 0

    blast = has("blast|engulf")
    # A pistol can be Light too, but then its row also says how it fires.
    is_no_firearm = has(_NOT_FIREARMS) or (has("light") and not has(_FIREARMS) and not has_magazine)
    kinds = {kind for kind, pattern in KINDS.items() if has(pattern)}
    if is_no_firearm and not blast:
        kinds.add("melee")
    kinds |= set() if "melee" in kinds else {"ranged"}
    kinds |= set() if "two-handed" in kinds else {"one-handed"}
    weapon_class = class_in(words)
    return Properties(
        weapon_class=weapon_class,
        kinds=frozenset(kinds),
        ammo=abs(number("ammo|ammunition")),
        accuracy=number("accurate") - abs(number("inaccurate")),
        recoil=number("recoil"),
        modes=("single",) if is_no_firearm or has("manual[ -]action") else _selected(words),
        blast=blast,
        is_clumsy_when_close=bool(words.strip())
        and words.strip() != weapon_class
        and not (blast or is_no_firearm or has("cqc")),
        takedown=has("takedown"),
        ignite=has("ignite"),
        misfire_edge=has("dependable") - has("unreliable"),
    )


def _selected(words: str) -> tuple[str, ...]:
    """The fire modes that a Select Fire property lists. The book's machine guns list no modes, and have them all."""
    mode = r"(?:s|semi|single|b|burst|a|auto)\b"
    match = re.search(rf"select[ -]fire[ :(]{{0,3}}({mode}(?: ?[/,-] ?{mode}){{0,2}})", words)
    listed = {word[0] for word in re.findall("[a-z]+", match[1])} if match else set(_MODES)
    return tuple(mode for letter, mode in _MODES.items() if letter in listed)
