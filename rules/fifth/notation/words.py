"""The closed lists of words that rules are made of, and the spellings that mean the same."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, get_args

from rules.core.rolling.d20 import Ability
from rules.core.rolling.damage_types import DamageTypes
from rules.fifth import skills
from rules.fifth.activity import Size


class OwnName(str):
    """A name that is in no list, such as that of a condition which the table made up."""


class PlainName(OwnName):
    """A name that was read without quotes, and so can be printed without them."""


class LastingCondition(str):
    """A condition that a spell or a feature gives, which someone is "under"."""


class State(str):
    """Something that can be true of a character without being a condition, such as Bloodied or undead."""


class Moment(StrEnum):
    """When a rule fires. Each value is the words that follow "when"."""

    ACTION = "I use it"
    ATTACK = "I attack"
    HIT = "I hit"
    MISS = "I miss"
    FUMBLE = "I misfire"
    CAST = "I cast a spell"
    HEAL = "I heal another"
    ENEMY_CASTS = "an enemy casts a spell"
    ENEMY_PASSES_CHECK = "an enemy passes a check"
    FELL = "I drop the target to 0 HP"
    AM_HIT = "I am hit"
    AM_MISSED = "I am missed"
    HIT_BY_SOURCE = "its source hits me"
    TAKE_DAMAGE = "I take damage"
    FAIL_SAVE = "I fail a save"
    FAIL_CHECK = "I fail a check"
    FAIL_D20 = "I fail a d20"
    CHECK = "I make a check"
    SAVE = "I make a save"
    INITIATIVE = "I roll initiative"
    FIGHT_BEGINS = "the fight begins"
    ENEMYS_TURN_STARTS = "an enemy's turn starts"
    TURN_STARTS = "my turn starts"
    TURN_ENDS = "my turn ends"
    DROP = "I drop to 0 HP"
    KILLED = "I am killed outright"
    DIE = "I die"
    SHORT_REST = "I finish a short rest"
    LONG_REST = "I finish a long rest"
    THIS_ENDS = "this ends"
    FIGHT_ENDS = "the fight ends"


ALLYS_MOMENTS = {
    Moment.MISS: "an ally misses",
    Moment.AM_HIT: "an ally is hit",
    Moment.TAKE_DAMAGE: "an ally takes damage",
    Moment.FAIL_SAVE: "an ally fails a save",
    Moment.FAIL_CHECK: "an ally fails a check",
    Moment.FAIL_D20: "an ally fails a d20",
}


class Who(StrEnum):
    ME = "I am"
    TARGET = "the target is"
    ATTACKER = "the attacker is"
    ENEMIES = "every enemy is"


class Deed(StrEnum):
    """What a rule can forbid."""

    ACT = "act"
    MOVE = "move"
    REACT = "take reactions"
    CAST = "cast spells"
    CONCENTRATE = "concentrate"
    REST = "rest"
    REGAIN_HP = "regain HP"
    GAIN_TEMPORARY_HP = "gain temporary HP"
    BE_ATTACKED = "be attacked"
    BE_TARGETED = "be targeted"


class Until(StrEnum):
    MY_TURN_STARTS = "until my next turn starts"
    MY_TURN_ENDS = "until my next turn ends"
    ITS_TURN_STARTS = "until its next turn starts"
    ITS_TURN_ENDS = "until its next turn ends"
    IT_SAVES = "until it saves"
    THIS_TURN_ENDS = "until this turn ends"
    HURT = "until hurt"


class Expiry(StrEnum):
    ATTACKED = "when I am attacked"
    ATTACKED_BY_SOURCE = "when its source attacks me"
    ATTACK = "when I attack"
    INCAPACITATED = "when I cannot act"
    UNCONSCIOUS = "when I fall unconscious"
    FIGHT = "with the fight"


class Span(StrEnum):
    TURN = "turn"
    ROUND = "round"
    REST = "rest"
    DAY = "day"


ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
BLOODIED, HURT, DOWN, ABLE_TO_MOVE, MYSELF = "Bloodied", "hurt", "down", "able to move", "me"
ITS_SOURCE, ALLY, ENEMY, PROFICIENT = "its source", "my ally", "my enemy", "proficient"
HELD = "grappled by me"
AT_MOST = {f"{size.title()} or smaller": size for size in SIZES}
AT_LEAST = {f"{size.title()} or larger": size for size in SIZES}
PROPERTIES = (
    "weapon", "spell", "cantrip", "unarmed", "melee", "ranged", "finesse", "heavy", "light", "reach", "thrown",
    "one-handed", "two-handed", "off-hand", "magical", "single shot", "aimed", "leveled",
)  # fmt: skip
PLURALS = {
    "weapon": "weapons",
    "spell": "spells",
    "cantrip": "cantrips",
    "unarmed": "unarmed strikes",
    "single shot": "single shots",
    "assault rifle": "assault rifles",
    "machine gun": "machine guns",
    "rocket launcher": "rocket launchers",
    "burst": "bursts",
    "volley": "volleys",
    "blast": "blasts",
    "own drug": "own drugs",
    "monk weapon": "monk weapons",
}
MAGIC = "magic"


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words that differ from game to game."""

    damage_types: DamageTypes
    conditions: tuple[str, ...]
    lasting: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()
    also_called: tuple[tuple[str, str], ...] = ()  # Each is a word, and the lasting condition that it means.


class Word(NamedTuple):
    """One entry of a closed list."""

    spelling: str
    symbol: str
    value: object


def listed(vocabulary: Vocabulary) -> Iterator[Word]:
    states: tuple[str, ...] = (BLOODIED, HURT, DOWN, ABLE_TO_MOVE, MYSELF, ITS_SOURCE, ALLY, ENEMY, PROFICIENT)
    states += (HELD, *AT_MOST, *AT_LEAST, *vocabulary.states)
    properties = (*PROPERTIES, *vocabulary.properties)
    types = vocabulary.damage_types
    lists: Mapping[str, Mapping[str, object]] = {
        "MOMENT": {**_spelt(Moment), "I kill": Moment.FELL, "I fail a d20 test": Moment.FAIL_D20},
        "ALLYS_MOMENT": {text: moment for moment, text in ALLYS_MOMENTS.items()},
        "WHO": _spelt(Who),
        "DEED": {**_spelt(Deed), "react": Deed.REACT, "cast": Deed.CAST},
        "UNTIL": {**_spelt(Until), **_OTHER_ENDINGS},
        "EXPIRY": _spelt(Expiry),
        "SPAN": {**_spelt(Span), "short rest": Span.REST, "long rest": Span.DAY},
        "EDGE": {"advantage": "advantage", "disadvantage": "disadvantage"},
        "SIGN": {"+": "+", "-": "−"},
        "ABILITY": {ability: ability for ability in ABILITIES},
        "SKILL": {skills.title(skill): skill for skill in skills.SKILLS},
        "CLASS": {name: name for name in vocabulary.classes},
        "TYPE": {**{name: name for name in types.names}, **types.other_words},
        "CREATURE": {**{name: State(name) for name in CREATURE_TYPES}, "monstrosities": State("monstrosity")},
        "STATE": {**{name: State(name) for name in states}, "at 0 HP": State(DOWN)},
        "MAGIC": {MAGIC: MAGIC},
        "PROPERTY": {**{name: name for name in properties}, "unarmed strike": "unarmed"},
        "CONDITION": _conditions(vocabulary),
    }
    for symbol, values in lists.items():
        for spelling, value in values.items():
            yield Word(spelling, symbol, value)


_OTHER_ENDINGS = {
    "until the start of my next turn": Until.MY_TURN_STARTS,
    "until the end of my next turn": Until.MY_TURN_ENDS,
    "until the start of its next turn": Until.ITS_TURN_STARTS,
    "until the end of its next turn": Until.ITS_TURN_ENDS,
    "(save ends)": Until.IT_SAVES,
}


def _spelt(kind: type[StrEnum]) -> dict[str, object]:
    return {member.value: member for member in kind}


def _conditions(vocabulary: Vocabulary) -> dict[str, object]:
    names = (*vocabulary.conditions, *map(LastingCondition, vocabulary.lasting))
    leads = ("", "under ", "in ", "be ", "fall ", "knocked ")
    others = {word: LastingCondition(name) for word, name in vocabulary.also_called}
    return others | {f"{lead}{name}": name for lead in leads for name in names}


# A name without quotes runs up to the first of these, and is no name if it comes just before one of the second list.
ENDS_A_NAME = (
    "if unless while and or for until with within beyond against without from in at to per otherwise on only DC"
)
FOLLOWS_NO_NAME = "weapons spells cantrips damage level slot save HP uses attacks"
ARTICLES = frozenset({"a", "an", "the", "my"})
SHORTENED = {
    **skills.BARE_ABILITIES,
    "pb": "proficiency",
    "crit": "critical",
    "temp": "temporary",
    "feet": "ft",
    "their": "its",
    "paralysed": "paralyzed",
    "x": "×",
    "*": "×",
    **dict.fromkeys("−–—", "-"),
}
SHORTENED_PAIRS: dict[tuple[str, str], str] = {
    ("hit", "point"): "hp",
    ("saving", "throw"): "save",
    ("armor", "class"): "ac",
    ("armour", "class"): "ac",
    ("attack", "roll"): "attack",
    ("damage", "roll"): "damage",
    ("ability", "check"): "check",
    ("proficiency", "bonus"): "proficiency",
    (",", "and"): "and",
    (",", "or"): "or",
    **{(ability, word): ability for ability in ABILITIES for word in ("modifier", "mod")},
}


def stem(word: str) -> str:
    """A word without its case, its plural or its long form."""
    word = word.lower().replace("’", "'")
    word = SHORTENED.get(word, word)
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us"))
    return word[:-1] if is_plural else word
