"""A stat block's traits and actions, as the fields of a sheet."""

import re
from typing import Any

from rules.classic import defences
from rules.classic.creatures import parts
from rules.classic.creatures.parts import MonsterAction
from rules.classic.features import TABLES
from rules.classic.monsters.regeneration import NAME as REGENERATION
from rules.classic.monsters.regeneration import Regeneration
from rules.classic.readers.stat_blocks import (
    areas,
    combined,
    effects,
    lairs,
    reminders,
    spellcasting,
    text,
    traits,
    unplayed,
)
from rules.classic.readers.stat_blocks.layout import Entry, Layout
from rules.core import limits, names
from rules.core.counters import Counter
from rules.core.features import GivenFeature
from rules.fifth.activity import Activity

_RECHARGE = re.compile(r"recharges?(?::|ona?)?([1-6])", re.IGNORECASE)
_BY_REST = re.compile(r"(?:recharges?|[1-9] ?/)[^()]{0,20}?(short|long)", re.IGNORECASE)
_A_DAY = re.compile(r"([1-9][0-9]?) ?/ ?(?:day|week|month|year|encounter|short|long|rest)", re.IGNORECASE)
_IN_WORDS = re.compile(r"\b(once|twice) (?:per|a) ", re.IGNORECASE)
_COST = re.compile(r"\b([1-9]|two|three)(?: (?:legendary )?(?:action|use)|\))", re.IGNORECASE)
_LEGENDARY_USES = re.compile(
    r"(?:uses:? ?|actions \()([1-9])|\b([1-9]|one|two|three|four|five) legendary action(?! option)", re.IGNORECASE
)
_ONCE_A_ROUND = re.compile(r"can't take this action again until", re.IGNORECASE)
_SHARES_ITS_USE = re.compile(r"uses one of the following", re.IGNORECASE)
_IS_EXHALED = re.compile(r"exhales|breathes|spits|spews")
_MOST_IN_FEATURES = 6_000  # This counts the characters of all their rules.
_REGAINS = re.compile(r"regains ([0-9]{1,3}) (?:hit points|hp)", re.IGNORECASE)
_STOPPED_BY = re.compile(r"(?:takes|taken|took) ([^.]{1,80}?)damage", re.IGNORECASE)
_STOPS_REGENERATION = re.compile(r"sunlight|running water")
_MAGICAL_ATTACKS = re.compile(r"weapon attacks are magical", re.IGNORECASE)
_ONLY_WHILE = re.compile(r"\b(?:while|as long as|in contact)\b", re.IGNORECASE)
_ONLY_SOMEWHERE = re.compile(
    r"(?:\bis|\bis not|isn't|it's) "
    r"(?:(?:in|within|on|near)\b(?! sunlight| running water)|submerged|underwater|standing|[Bb]loodied)"
)
_UNLESS_OF_A_TYPE = re.compile(r"unless the damage is ([^.]{1,80})")
_FORTITUDE = "Undead Fortitude"
_MAGIC_RESISTANCE = "Magic Resistance"
_PLAYED_IN_FULL = (_MAGIC_RESISTANCE, _FORTITUDE, "Evasion", "Uncanny Dodge")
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
        self._features: dict[str, GivenFeature] = {}
        self._casting = spellcasting.Spellcasting()
        self._shared_counter = ""
        self._lair_uses: dict[str, int] = {}
        self._layout = layout
        self._has_magical_attacks = any(_MAGICAL_ATTACKS.search(entry.text) for entry in layout.entries)
        self._attacks = [_bare(entry.name) for entry in layout.entries if effects.is_an_attack(entry.text)]
        self._read(layout)

    def values(self) -> dict[str, Any]:
        casting = self._casting
        return {
            "actions": self._actions[: parts.MOST_ACTIONS],
            "traits": list(dict.fromkeys(self._traits))[: parts.MOST_ACTIONS],
            "counters": list(self._counters.values()),
            "recharge": {name: least for name, least in self._recharge.items() if name in self._counters},
            "lair_uses": {name: uses for name, uses in self._lair_uses.items() if uses and name in self._counters},
            "features": list(self._features.values())[: parts.MOST_ACTIONS],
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
        for entry in later:
            self._read_entry(entry)
        for name, uses in self._casting.uses.items():
            self._count(name, uses, "long")
        self._give("Defences", reminders.of_defences([one[: parts.LONGEST_NOTE] for one in self._remarks]))
        self._actions.sort(key=_usual_first)
        if len(self._actions) > parts.MOST_ACTIONS or len(entries) < len(layout.entries):
            self._remarks.append(f"Only its first {parts.MOST_ACTIONS} actions were read")

    def _count_legendary_actions(self, preface: str) -> None:
        if uses := _LEGENDARY_USES.search(preface):
            self._lair_uses[parts.LEGENDARY_ACTIONS] = lairs.uses_in(preface)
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
        heading = _IN_WORDS.sub(lambda times: f"{text.number(times[1])}/", entry.name)
        uses, rest = _A_DAY.search(heading), _BY_REST.search(heading)
        if "(recharge" in heading.lower() and not (uses or rest):
            self._remarks.append(f"Refill by hand: {entry.name}")
            return self._count(name, 1, "short")
        if uses or rest:
            self._lair_uses[name] = lairs.uses_in(entry.name)
            refill = "short" if "encounter" in heading.lower() else "long"
            return self._count(name, int(uses[1]) if uses else 1, rest[1].lower() if rest else refill)
        if _ONCE_A_ROUND.search(entry.text):
            self._recharge[name] = 1
            return self._count(name, 1, "short")
        is_an_option = entry.section == "actions" and _IS_EXHALED.search(entry.text[:100])
        return self._shared_counter if name.endswith("Breath") or is_an_option else ""

    def _read_entry(self, entry: Entry) -> None:
        name = _bare(entry.name)
        counter = self._limit(entry, name)
        if _SHARES_ITS_USE.search(entry.text) and counter:
            self._shared_counter = counter
            return
        lists_spells = name != parts.MULTIATTACK and entry.section not in ("lair", "other")
        spells = spellcasting.read(entry.text, self._casting, counter) if lists_spells else []
        reading = effects.read(entry.text) if entry.section != "other" else effects.Reading()
        if "spellcasting" in name.lower() and not reading.activity:
            is_whole = bool(spells) and not unplayed.is_a_rule(text.sentences(entry.text)[-1].partition(":")[2])
            self._traits += [] if spells else [name]
        elif entry.section in ("traits", "reactions", "other") and name != parts.MULTIATTACK:
            is_whole = self._read_trait(entry, name, reading, counter, spells)
        else:
            is_whole = self._read_action(entry, name, reading, counter, spells)
        if not is_whole:
            self.texts[entry.name[: limits.DETAIL_LENGTH]] = entry.text

    def _read_trait(self, entry: Entry, name: str, reading: effects.Reading, counter: str, spells: list[str]) -> bool:
        """Record a trait or a reaction, and return whether it is played in full."""
        if name == REGENERATION:
            self._read_regeneration(entry.text)
            return False
        if name == _FORTITUDE:
            self._read_fortitude(entry.text)
        if name in _KNOWN_TRAITS and not (name == _MAGIC_RESISTANCE and _ONLY_WHILE.search(entry.text)):
            self._traits.append(name)
            return name in _PLAYED_IN_FULL
        trait = traits.Trait()
        if entry.section != "other" and not spells and not (reading.activity and reading.activity.attack):
            words = f"Once per turn, {entry.text}" if "1/turn" in entry.name.lower() else entry.text
            trait = traits.read(words, self._attacks, is_reaction=entry.section == "reactions", has_uses=bool(counter))
        is_an_action = not trait.takes_its_action and _stands_alone(reading.activity, entry)
        self._give(name, trait.does)
        if is_an_action:
            return self._read_action(entry, name, reading, "" if trait.is_played else counter, spells)
        self._traits += [] if name == "Magic Weapons" else [name]
        return trait.is_whole

    def _read_action(self, entry: Entry, name: str, reading: effects.Reading, counter: str, spells: list[str]) -> bool:
        """Record an action, and return whether it is played in full."""
        if reading.activity and reading.activity.attack:
            what = "charge" if effects.HAS_CHARGED.search(entry.text) else "miss" if "Miss:" in entry.text else "edge"
            self._give(f"{name} {what}", traits.of_an_attack(name, entry.text))
        if reading.activity and name != parts.MULTIATTACK:
            actions = self._with_an_activity(entry, name, reading, reading.activity)
        elif len(spells) == 1:
            actions = [MonsterAction(name=name, casts=spells[0], left_to_gm=_besides_the_casting(entry))]
        else:
            actions = combined.actions(entry, name, self._actions, self._casting)
        cost = _cost(entry)
        takes = entry.section if entry.section in ("bonus", "lair") else ""
        is_never_twice = takes == "lair" and lairs.NEVER_TWICE_RUNNING.search(self._layout.lair_preface)
        for action in actions:
            notes = (*action.left_to_gm, *(["it cannot be used two rounds in a row"] if is_never_twice else []))
            own = {"counter": action.counter or counter, "cost": cost, "takes": takes, "left_to_gm": notes}
            self._actions.append(action.but(name=self._free_name(action.name, cost), **own))
        return actions[0].is_played and not actions[0].left_to_gm and not reading.unread

    def _give(self, name: str, does: str) -> None:
        if does and len(does) + sum(len(one.does) for one in self._features.values()) <= _MOST_IN_FEATURES:
            name = re.sub("[,;·]", "", name)[: limits.NAME_LENGTH].strip()
            self._features[names.key(name)] = GivenFeature(name=name, does=does, innate=True)

    def _free_name(self, name: str, cost: int) -> str:
        candidates = [name, *([f"{name} (legendary)"] if cost else []), *(f"{name} {n}" for n in range(2, 200))]
        return next(free for free in candidates if not names.among(self._actions, free))

    def _with_an_activity(
        self, entry: Entry, name: str, reading: effects.Reading, activity: Activity
    ) -> list[MonsterAction]:
        if self._has_magical_attacks and activity.attack:
            activity = activity.but(qualities=("magical",))
        notes = list(reading.left_to_gm)
        if entry.section in ("traits", "reactions") and not activity.attack:
            notes.insert(0, unplayed.note(text.sentences(entry.text)[0]))
        # A book's description of the monster often follows its last action, and is no part of that.
        notes += reading.unread if entry is not self._layout.entries[-1] else []
        action = MonsterAction(
            name=name, activity=activity, ranged=reading.ranged, left_to_gm=tuple(notes[: parts.MOST_PARTS])
        )
        if not activity.attack:
            action = action.but(
                area=areas.shape_in(entry.text.partition("Failure")[0]), times=areas.times_in(entry.text)
            )
        if not reading.in_two_hands:
            return [action]
        return [action, action.but(name=f"{name} (two hands)", activity=activity.but(damage=reading.in_two_hands))]

    def _read_fortitude(self, words: str) -> None:
        """It gets rules of its own if other damage than the usual gets past it."""
        unless = _UNLESS_OF_A_TYPE.search(words.lower())
        types = [type_ for type_ in defences.TYPES.names if unless and type_ in unless[1]]
        if types and types != ["radiant"] and (usual := TABLES["2014"].named(_FORTITUDE)):
            self._give(_FORTITUDE, usual.row.does.replace("radiant", " or ".join(types)))

    def _read_regeneration(self, words: str) -> None:
        regains = _REGAINS.search(words)
        if not (regains and int(regains[1])):
            self._remarks.append(REGENERATION)
            return
        stopping = _STOPPED_BY.search(words)
        numbers = Regeneration(
            hp=int(regains[1]),
            stopped_by=tuple(type_ for type_ in defences.TYPES.names if stopping and type_ in stopping[1].lower()),
            even_at_zero=bool(re.search(r"(?:dies|destroyed) only if", words)),
            not_in=tuple(dict.fromkeys(_STOPS_REGENERATION.findall(words))),
            is_asked=bool(_ONLY_WHILE.search(words) or _ONLY_SOMEWHERE.search(words)),
        )
        self._give(REGENERATION, numbers.feature.does)
        self._traits.append(REGENERATION)
        if stoppers := dict.fromkeys(re.findall(r"holy water|silver", words)):
            self._remarks.append(f"Take back its Regeneration after {', '.join(stoppers)}")


def _usual_first(action: MonsterAction) -> tuple[bool, bool, bool, bool]:
    """A sort key that puts Multiattack and attacks first, and legendary actions last.

    A monster's first action is the one that it makes by default.
    """
    is_attack = bool(action.activity and action.activity.attack)
    return action.occasion != "turn", not action.is_played, not action.strikes, not is_attack


def _stands_alone(activity: Activity | None, entry: Entry) -> bool:
    """Whether a trait is an attack under no heading, or a save that the GM can call for, such as a burst at death."""
    if not activity:
        return False
    return bool(activity.attack or ((activity.damage or activity.conditions) and "extra" not in entry.text))


def _cost(entry: Entry) -> int:
    if entry.section != "legendary":
        return 0
    stated = _COST.search(entry.name)
    return text.number(stated[1]) if stated else 1


def _besides_the_casting(entry: Entry) -> tuple[str, ...]:
    others = [one for one in text.sentences(entry.text)[1:] if not _ONCE_A_ROUND.search(one)]
    return tuple(map(unplayed.note, others[: parts.MOST_PARTS]))
