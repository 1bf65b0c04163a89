"""Actions that are made of a monster's other actions or spells: its Multiattack, and most legendary actions."""

import re

from rules.classic.creatures.parts import MOST_PARTS, MULTIATTACK, MonsterAction
from rules.classic.readers.stat_blocks import multiattack, swaps, text, unplayed
from rules.classic.readers.stat_blocks.layout import Entry
from rules.classic.readers.stat_blocks.spellcasting import Spellcasting
from rules.classic.readers.stat_blocks.swaps import Swap
from rules.classic.spells import tables
from rules.core import limits

_MOST_WAYS = 7
_MOST_CANTRIPS = 3
_LONGEST_NAME = limits.DETAIL_LENGTH - len(" (legendary) 9")
_MORE_THAN_ATTACKS = re.compile(
    r"\b(?:moves?|teleports?|regains|(?:dis)?advantage|extra|additional|DC|push\w*|prone)\b", re.IGNORECASE
)
_CASTS_A_CANTRIP = re.compile(r"casts (?:a|one) cantrip", re.IGNORECASE)


def actions(entry: Entry, name: str, others: list[MonsterAction], casting: Spellcasting) -> list[MonsterAction]:
    """The actions that an entry comes to. `others` are those that have been read so far."""
    if _CASTS_A_CANTRIP.search(entry.text):
        return [MonsterAction(name=name, left_to_gm=_every_sentence(entry)), *_cantrips(name, casting)]
    is_multiattack = name == MULTIATTACK
    basic = [one for one in others if one.activity and "(two hands)" not in one.name and one.occasion == "turn"]
    usable = [one for one in basic if not (is_multiattack and one.counter)]
    is_made_of_others = usable and (is_multiattack or entry.section == "legendary")
    routines = multiattack.read(entry.text, usable) if is_made_of_others else multiattack.Routines()
    if not routines.ways:
        return [MonsterAction(name=name, left_to_gm=_every_sentence(entry))]
    if is_multiattack:
        return _multiattacks(entry.text, routines, [one for one in others if one.occasion == "turn"], casting)
    notes = _every_sentence(entry) if _MORE_THAN_ATTACKS.search(entry.text) else tuple(routines.left_to_gm)
    return _each_way(MonsterAction(name=name, left_to_gm=notes), [Swap(way) for way in routines.ways])


def _every_sentence(entry: Entry) -> tuple[str, ...]:
    return tuple(map(unplayed.note, text.sentences(entry.text)[:MOST_PARTS]))


def _cantrips(name: str, casting: Spellcasting) -> list[MonsterAction]:
    spells = [tables.find(own, "2014") for own in casting.spells]
    harmful = [spell.name for spell in spells if spell and not spell.level and spell.is_harmful]
    return [MonsterAction(name=f"{name} ({one})"[:_LONGEST_NAME], casts=one) for one in harmful[:_MOST_CANTRIPS]]


def _multiattacks(
    words: str, routines: multiattack.Routines, others: list[MonsterAction], casting: Spellcasting
) -> list[MonsterAction]:
    """Each way to make the attacks, and then an action for each spell that can go with them."""
    ways, also, notes = [Swap(way) for way in routines.ways], [], []
    mentioned = [(name, use) for name, use in casting.spells.items() if f" {name}" in words]
    spells = [MonsterAction(name=name, casts=name, counter=(use and use.counter) or "") for name, use in mentioned]
    for sentence in routines.left_to_gm:
        choices = [swaps.read(sentence, way, [*others, *spells]) for way in routines.ways[:2]]
        ways += [swap for choice in choices for swap in choice.swaps if swap not in ways]
        also += choices[0].also
        notes += [] if choices[0].is_whole else [sentence]
    played = {name for way in ways for name in (*way.strikes, way.then)}
    left_over = [one.name for one in (*others, *spells) if re.search(rf"\b{re.escape(one.name)}\b", words)]
    also += [name for name in left_over if name not in (*played, *also) and name not in " ".join(notes)]
    also = [name for name in also if not re.search(rf"attacks?,? or (?:it )?uses (?:its )?{re.escape(name)}", words)]
    usual = MonsterAction(name=MULTIATTACK, also=tuple(also[:MOST_PARTS]), left_to_gm=tuple(notes))
    needed = {*also, *(way.then for way in ways)}
    return [*_each_way(usual, ways[:_MOST_WAYS]), *(spell for spell in spells if spell.name in needed)]


def _each_way(action: MonsterAction, ways: list[Swap]) -> list[MonsterAction]:
    usual, *others = ways
    found = [action.but(strikes=usual.strikes)]
    for strikes, then in others:
        different = then or next((strike for strike in strikes if strike not in usual.strikes), strikes[0])
        if any(one.name == f"{action.name} ({different})" for one in found):
            different = f"{strikes.count(different)} {different}"
        found.append(action.but(name=f"{action.name} ({different})"[:_LONGEST_NAME], strikes=strikes, swaps_for=then))
    return found
