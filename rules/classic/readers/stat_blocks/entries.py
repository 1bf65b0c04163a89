"""A stat block's traits and actions, as the fields of a sheet."""

import re
from typing import Any

from rules.classic import defences
from rules.classic.monsters import parts
from rules.classic.monsters.parts import MonsterAction
from rules.classic.monsters.regeneration import NAME as REGENERATION
from rules.classic.monsters.regeneration import Regeneration
from rules.classic.readers.stat_blocks import effects, multiattack, spellcasting, text
from rules.classic.readers.stat_blocks.layout import Entry, Layout
from rules.core import limits, names
from rules.core.counters import Counter
from rules.fifth.activity import Activity

_RECHARGE = re.compile(r"recharges?(?::|ona?)?([1-6])", re.IGNORECASE)
_BY_REST = re.compile(r"(?:recharges?|[1-9] ?/)[^()]{0,20}?(short|long)", re.IGNORECASE)
_A_DAY = re.compile(r"([1-9][0-9]?) ?/ ?(?:day|short|long|rest)", re.IGNORECASE)
_COST = re.compile(r"(?:costs? )?([1-9]) (?:legendary )?actions?", re.IGNORECASE)
_LEGENDARY_USES = re.compile(
    r"(?:uses:? ?|actions \()([1-9])|\b([1-9]|one|two|three|four|five) legendary action(?! option)", re.IGNORECASE
)
_ONCE_A_ROUND = re.compile(r"can't take this action again until", re.IGNORECASE)
_SHARES_ITS_USE = re.compile(r"uses one of the following", re.IGNORECASE)
_REGAINS = re.compile(r"regains ([0-9]{1,3}) (?:hit points|hp)", re.IGNORECASE)
_STOPPED_BY = re.compile(r"(?:takes|taken) ([^.]{1,80}?)damage", re.IGNORECASE)
_MAGICAL_ATTACKS = re.compile(r"weapon attacks are magical", re.IGNORECASE)
_PLAYED_IN_FULL = ("Magic Resistance", "Undead Fortitude")
_KNOWN_TRAITS = (*_PLAYED_IN_FULL, REGENERATION, "Legendary Resistance")


def _bare(name: str) -> str:
    bare = name.partition("(")[0].strip(" .")[: limits.NAME_LENGTH].strip()
    bare = bare.title() if bare.isupper() or bare.islower() else bare
    return next((known for known in (*_KNOWN_TRAITS, parts.MULTIATTACK) if names.key(known) == names.key(bare)), bare)


class Entries:
    """Reads a stat block's traits and actions.

    Attributes:
        texts: What the stat block says of each thing that is not wholly played.
    """

    def __init__(self, layout: Layout, remarks: list[str]) -> None:
        self.texts: dict[str, str] = {}
        self._remarks = remarks
        self._actions: list[MonsterAction] = []
        self._traits: list[str] = []
        self._counters: dict[str, Counter] = {}
        self._recharge: dict[str, int] = {}
        self._regeneration: Regeneration | None = None
        self._casting = spellcasting.Spellcasting()
        self._shared_counter = ""
        self._has_magical_attacks = any(_MAGICAL_ATTACKS.search(entry.text) for entry in layout.entries)
        self._read(layout)

    def values(self) -> dict[str, Any]:
        casting = self._casting
        return {
            "actions": self._actions[: parts.MOST_ACTIONS],
            "traits": list(dict.fromkeys(self._traits))[: parts.MOST_ACTIONS],
            "counters": list(self._counters.values()),
            "recharge": {name: least for name, least in self._recharge.items() if name in self._counters},
            "features": [self._regeneration.feature] if self._regeneration else [],
            "spells": list(casting.spells),
            "spell_uses": {name: use for name, use in casting.spells.items() if use},
            "slots": casting.values.get("own_slots", {}),
            **casting.values,
        }

    def _read(self, layout: Layout) -> None:
        entries = layout.entries[: 2 * parts.MOST_ACTIONS]
        if any(entry.section == "legendary" for entry in entries):
            self._count_legendary_actions(layout.legendary_preface)
        # These name other actions, and so are read after them.
        later = [entry for entry in entries if entry.section == "legendary" or _bare(entry.name) == parts.MULTIATTACK]
        for entry in entries:
            if entry not in later:
                self._read_entry(entry)
        basic = [action for action in self._actions if action.activity and "(two hands)" not in action.name]
        for entry in later:
            self._read_entry(entry, basic)
        for name, uses in self._casting.uses.items():
            self._count(name, uses, "long")
        self._actions.sort(key=_usual_first)
        if len(self._actions) > parts.MOST_ACTIONS or len(entries) < len(layout.entries):
            self._remarks.append(f"Only its first {parts.MOST_ACTIONS} actions were read")

    def _count_legendary_actions(self, preface: str) -> None:
        if uses := _LEGENDARY_USES.search(preface):
            self._count(parts.LEGENDARY_ACTIONS, text.number(uses[1] or uses[2]), "short")
        else:
            self._remarks.append(
                f"Its legendary actions are not counted: use /counter set name:{parts.LEGENDARY_ACTIONS}"
            )

    def _count(self, name: str, uses: int, refill: str) -> str:
        if len(self._counters) >= limits.COUNTERS:
            self._remarks.append(f"Uses of {name} are not counted")
            return ""
        self._counters.setdefault(
            name, Counter.model_validate({"name": name, "max": uses, "left": uses, "refill": refill})
        )
        return name

    def _limit(self, entry: Entry, name: str) -> str:
        """The counter that an entry spends from, which is made here if it has a limit of its own."""
        if recharge := _RECHARGE.search(entry.name.replace(" ", "")):
            self._recharge[name] = int(recharge[1])
            return self._count(name, 1, "short")
        uses, rest = _A_DAY.search(entry.name), _BY_REST.search(entry.name)
        if uses or rest:
            return self._count(name, int(uses[1]) if uses else 1, rest[1].lower() if rest else "long")
        if _ONCE_A_ROUND.search(entry.text):
            self._recharge[name] = 1
            return self._count(name, 1, "short")
        return self._shared_counter if name.endswith("Breath") else ""

    def _read_entry(self, entry: Entry, basic: list[MonsterAction] | None = None) -> None:
        name = _bare(entry.name)
        counter = self._limit(entry, name)
        if _SHARES_ITS_USE.search(entry.text) and counter:
            self._shared_counter = counter
            return
        spells = spellcasting.read(entry.text, self._casting, counter) if name != parts.MULTIATTACK else []
        reading = effects.read(entry.text) if entry.section != "other" else effects.Reading()
        is_trait = entry.section in ("traits", "reactions", "other") and name != parts.MULTIATTACK
        if "spellcasting" in name.lower() and not reading.activity:
            played = bool(spells)
            self._traits += [] if spells else [name]
        elif is_trait and (name in _KNOWN_TRAITS or not _stands_alone(reading.activity, entry)):
            played = self._read_trait(name, entry.text)
        else:
            actions = self._actions_of(entry, name, reading, basic or [])
            cost = _cost(entry)
            shared = {"counter": counter, "cost": cost, "casts": spells[0] if len(spells) == 1 else ""}
            self._actions += [action.but(name=self._free_name(action.name, cost), **shared) for action in actions]
            played = actions[0].is_played and not actions[0].left_to_gm
        if not played:
            self.texts[entry.name[: limits.DETAIL_LENGTH]] = entry.text

    def _free_name(self, name: str, cost: int) -> str:
        candidates = [name, *([f"{name} (legendary)"] if cost else []), *(f"{name} {n}" for n in range(2, 200))]
        return next(free for free in candidates if not names.among(self._actions, free))

    def _actions_of(
        self, entry: Entry, name: str, reading: effects.Reading, basic: list[MonsterAction]
    ) -> list[MonsterAction]:
        activity = reading.activity
        if not activity or name == parts.MULTIATTACK:
            return _made_of_others(entry, name, basic)
        if self._has_magical_attacks and activity.attack:
            activity = activity.but(qualities=("magical",))
        notes = list(reading.left_to_gm)
        if entry.section in ("traits", "reactions") and not activity.attack:
            notes.insert(0, "when it happens")
        action = MonsterAction(name=name, activity=activity, ranged=reading.ranged, left_to_gm=tuple(notes))
        if not reading.in_two_hands:
            return [action]
        return [action, action.but(name=f"{name} (two hands)", activity=activity.but(damage=reading.in_two_hands))]

    def _read_trait(self, name: str, words: str) -> bool:
        """Record a trait, and return whether it is played in full. Regeneration never counts as that."""
        regains = _REGAINS.search(words)
        if name == REGENERATION and not (regains and int(regains[1])):
            self._remarks.append(REGENERATION)
            return False
        if name == REGENERATION and regains:
            stopping = _STOPPED_BY.search(words)
            types = [type_ for type_ in defences.TYPES.names if stopping and type_ in stopping[1].lower()]
            even_at_zero = bool(re.search(r"(?:dies|destroyed) only if", words))
            self._regeneration = Regeneration(hp=int(regains[1]), stopped_by=tuple(types), even_at_zero=even_at_zero)
            if re.search(r"sunlight|water|silver|\bwhile\b|in contact", words):
                self._remarks.append("Its Regeneration has a further “if”")
        if name not in ("Magic Weapons",):
            self._traits.append(name)
        return name in _PLAYED_IN_FULL


def _usual_first(action: MonsterAction) -> tuple[bool, bool, bool, bool]:
    """A sort key that puts Multiattack and attacks first, and legendary actions last.

    A monster's first action is the one that it makes by default.
    """
    is_attack = bool(action.activity and action.activity.attack)
    return bool(action.cost), not action.is_played, not action.strikes, not is_attack


def _stands_alone(activity: Activity | None, entry: Entry) -> bool:
    """Whether a trait is an attack under no heading, or a save that the GM can call for, such as a burst at death."""
    if not activity:
        return False
    return bool(activity.attack or ((activity.damage or activity.conditions) and "extra" not in entry.text))


def _cost(entry: Entry) -> int:
    if entry.section != "legendary":
        return 0
    stated = _COST.search(entry.name)
    return int(stated[1]) if stated else 1


def _made_of_others(entry: Entry, name: str, basic: list[MonsterAction]) -> list[MonsterAction]:
    is_multiattack = name == parts.MULTIATTACK
    usable = [action for action in basic if not (is_multiattack and action.counter)]
    routines = multiattack.read(entry.text, usable) if usable else multiattack.Routines()
    if not routines.ways:
        return [MonsterAction(name=name)]
    notes = list(routines.left_to_gm)
    if not is_multiattack and re.search(r"\b(?:moves?|teleports?|regains)\b", entry.text):
        notes.append("what else it does")
    usual, *others = routines.ways
    actions = [MonsterAction(name=name, strikes=tuple(usual), left_to_gm=tuple(notes))]
    for way in others:
        different = next((strike for strike in way if strike not in usual), way[0])
        actions.append(actions[0].but(name=f"{name} ({different})"[: limits.DETAIL_LENGTH - 14], strikes=way))
    return actions
