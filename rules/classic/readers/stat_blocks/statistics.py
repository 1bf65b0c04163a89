"""The numbers at the head of a stat block."""

import re
from collections import deque
from contextlib import suppress
from typing import Any

from rules.classic import conditions, defences, weapons
from rules.classic.readers.stat_blocks.labels import ABILITY, SIZES, TYPES
from rules.classic.readers.stat_blocks.layout import Layout
from rules.classic.sheet import ABILITIES
from rules.core.refusal import Refused
from rules.fifth import abilities, skills

Values = dict[str, Any]

_WHOLE_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})(?![0-9])|[0-9]+")
_HP_DICE = re.compile(r"[0-9]{1,3} ?d ?[0-9]{1,3}(?: ?[+-] ?[0-9]{1,4})?")
_SIGNED = re.compile(r"[+-]? ?[0-9]{1,2}")
_ABILITY_OR_NUMBER = re.compile(rf"(?P<ability>{ABILITY})|(?P<number>[+-]?[0-9]{{1,2}})", re.IGNORECASE)
_SAVE = re.compile(rf"({'|'.join(ABILITIES)})[a-z]{{0,9}}[.:,]? ?([+-] ?[0-9]{{1,2}})", re.IGNORECASE)
_SKILL = re.compile(rf"({'|'.join(skills.SKILLS)})[.:,]? ?([+-] ?[0-9]{{1,2}})", re.IGNORECASE)
_CHALLENGE = re.compile(r"1 ?/ ?[248]|0?\.[0-9]{1,3}|[0-9]{1,2}")
_FRACTIONS = {".125": "1/8", ".25": "1/4", ".5": "1/2"}
_NONMAGICAL = re.compile(r"non-? ?magic|(?:aren't|not) magic|mundane")
_FROM_SPECIAL_WEAPONS = re.compile(r"from (?:magic(?:al)?|silver(?:ed)?|adamantine) (?:weapons|attacks)$")
_PLAIN_WORDS = {
    "and", "or", "damage", "from", "attacks", "weapons", "that", "aren't", "are", "not", "made", "with", "non",
    "magical", "nonmagical", "nonmagic", "silvered", "silver", "nonsilvered", "adamantine", "none", "condition",
    "conditions", "to", "mundane",
}  # fmt: skip
_CONDITIONS = {name.lower() for name in conditions.FIFTEEN}
_OTHER_SPELLINGS = {"exhausted": "exhaustion", "paralysed": "paralyzed", "electricity": "lightning"}
_DEFENCE_NAMES = {"resist": "resistance", "immune": "immunity", "vulnerable": "vulnerability"}


def _signed(text: str) -> int:
    return int(text.replace(" ", ""))


def read(layout: Layout, remarks: list[str]) -> Values:
    """The sheet's fields. Whatever is not played, or not there, is added to `remarks`."""
    labelled = layout.labelled
    values: Values = {
        **_armor_and_hit_points(labelled["ac"], labelled["hp"], remarks),
        **_size_and_type(layout.size_and_type or f"{labelled.get('size', '')} {labelled.get('type', '')}"),
        **_abilities(layout.abilities, remarks),
        **_challenge(labelled),
        "skill_bonuses": {name.lower(): _signed(bonus) for name, bonus in _SKILL.findall(labelled.get("skills", ""))},
    }
    for ability, bonus in _SAVE.findall(labelled.get("saves", "")):
        values["save_bonuses"][ability.lower()] = _signed(bonus)
    if initiative := _SIGNED.match(labelled.get("initiative", "")):
        values["initiative"] = _signed(initiative[0])
    for kind in _DEFENCE_NAMES:
        values[kind] = _defences(kind, labelled.get(kind, ""), remarks)
    return values


def _whole_number(text: str) -> int:
    match = _WHOLE_NUMBER.match(text)
    return int(match[0].replace(",", "")[:9]) if match else 0


def _armor_and_hit_points(armor: str, hit_points: str, remarks: list[str]) -> Values:
    if re.match(r"[0-9]{1,4} ?\+", hit_points) or re.match(r"[0-9]{1,2} ?\+", armor):
        raise Refused("its AC or HP depends on a level. Put the numbers in their place.")
    if re.search(r"(?<![+0-9-])[12][0-9](?![0-9])", armor[2:80]):
        remarks.append(f"Its AC is {armor[:80]}: change it with /character edit")
    dice = _HP_DICE.search(hit_points[:60])
    rolled = None
    with suppress(Refused):
        rolled = weapons.read_dice(dice[0].replace(" ", "")) if dice else None
    hp = _whole_number(hit_points)
    if dice and dice.start() == 0:
        raise Refused("its HP are only dice. Put the number before them, as in 22 (4d8 + 4).")
    level = min(rolled.dice, abilities.TOP_LEVEL) if rolled else 1
    hp_values = {"hp": hp, "max_hp": hp, "full_max_hp": hp, "hp_dice": rolled, "level": level, "hit_dice": level}
    return {"ac": _whole_number(armor), **hp_values}


def _size_and_type(line: str) -> Values:
    size = re.search(SIZES, line, re.IGNORECASE)
    types = [word for word in re.findall(TYPES, line.lower()) if word != "swarm"]
    values = {"size": size[0].lower()} if size else {}
    return values | ({"creature_type": types[0].replace("monstrosit", "monstrosity")} if types else {})


def _abilities(text: str, remarks: list[str]) -> Values:
    rows = _ability_rows(text)
    if any(row[0] is None for row in rows.values()):
        remarks.append("Where it gives only a modifier, the score is the lowest that has that modifier")
    if missing := [ability.upper() for ability in ABILITIES if ability not in rows]:
        remarks.append(f"No score was read for {', '.join(missing)}, so it rolls at +0. Give it with /character edit")
    scores = dict.fromkeys(map(str, ABILITIES), 10)
    saves = {}
    for ability, (score, *bonuses) in rows.items():
        scores[ability] = score or max(10 + 2 * (bonuses[0] or 0), 1)
        # A copy may lose minus signs, so a save that is printed like the modifier is left to follow the score.
        if len(bonuses) > 1 and bonuses[1] not in (bonuses[0], abilities.modifier(scores[ability])):
            saves[ability] = bonuses[1]
    return {"scores": scores, "save_bonuses": saves}


def _ability_rows(text: str) -> dict[str, list[int | None]]:
    """Each ability's score, and then its modifier and save if they are given.

    A score goes to the earliest name that has none yet, so the names may stand beside their scores or above them.
    """
    tokens = list(_ABILITY_OR_NUMBER.finditer(text))
    numbers = [token["number"] for token in tokens if token["number"]]
    only_modifiers = len(numbers) == len(ABILITIES) and all(number[0] in "+-0" for number in numbers)
    waiting = deque[str](ABILITIES if len(numbers) == len(tokens) else [])
    rows: dict[str, list[int | None]] = {}
    row: list[int | None] = []
    follows_name = False
    for token in tokens:
        name, number = (token["ability"] or "").replace(" ", "")[:3].lower(), token["number"]
        if name:
            waiting.extend([] if name in waiting else [name])
        elif waiting and number[0].isdigit() and int(number):
            row = rows[waiting.popleft()] = [int(number)]
        elif waiting and (only_modifiers or follows_name):
            row = rows[waiting.popleft()] = [None, int(number)]
        else:
            row.append(int(number))
        follows_name = bool(name)
    return rows


def _challenge(labelled: dict[str, str]) -> Values:
    match = _CHALLENGE.match(labelled.get("cr", ""))
    rating = match[0].replace(" ", "") if match else ""
    rating = _FRACTIONS.get(rating.lstrip("0"), rating)[:4]
    stated = _SIGNED.match(labelled.get("proficiency", ""))
    from_rating = abilities.proficiency(max(int(rating), 1) if rating.isdigit() else 1)
    return {"cr": rating, "proficiency_bonus": abs(_signed(stated[0])) if stated else from_rating}


def _defences(kind: str, text: str, remarks: list[str]) -> list[str]:
    found: list[str] = []
    for part in text.lower().split(";"):
        found += _defences_in(kind, part, remarks)
    return found


def _defences_in(kind: str, part: str, remarks: list[str]) -> list[str]:
    """Read the damage types and conditions in one part of a line of defences.

    A defence with an "if" that the bot cannot judge is left out, and named.
    """
    if _FROM_SPECIAL_WEAPONS.search(part):
        remarks.append(f"Apply by hand its {_DEFENCE_NAMES[kind]} to {part.strip()}")
        others = [one for one in part.split(",") if not any(type_ in one for type_ in defences.PHYSICAL)]
        return _defences_in(kind, ",".join(one for one in others if not _FROM_SPECIAL_WEAPONS.search(one)), remarks)
    limit = "nonmagical" if _NONMAGICAL.search(part) else ""
    if "silver" in part:
        limit = "nonsilvered"
    if "adamantine" in part:
        remarks.append(f"Adamantine gets past its {_DEFENCE_NAMES[kind]}: give such a weapon the magical property")
    if "cold iron" in part or "cold-iron" in part:
        remarks.append(f"Cold iron gets past its {_DEFENCE_NAMES[kind]}: give such a weapon the magical property")
        limit, part = limit or "nonmagical", re.sub(r"\b(?:not|that)\b.*", "", part)
    if limit and part.strip().startswith(("damage from", "nonmagical weapons", "nonmagical attacks")):
        part = f"bludgeoning, piercing, slashing {part}"
    if kind != "immune" and (listed := [word for word in re.findall(r"[a-z]+", part) if word in _CONDITIONS]):
        remarks.append(f"Apply by hand its {_DEFENCE_NAMES[kind]} to being {', '.join(listed)}")
    held: list[str] = []
    for item in part.split(","):
        words = [_OTHER_SPELLINGS.get(word, word) for word in re.findall(r"[a-z']+", item)]
        types = [defences.TYPES.resolve(word) for word in words if defences.TYPES.knows(word)]
        named = types + [word for word in words if word in _CONDITIONS and kind == "immune"]
        if all(word in _PLAIN_WORDS or word in _CONDITIONS or defences.TYPES.knows(word) for word in words):
            held += named
            continue
        # An "if" after the last of the physical types is about all three.
        while named and named[0] in defences.PHYSICAL and held and held[-1] in defences.PHYSICAL:
            named.insert(0, held.pop())
        remarks.append(f"Apply by hand its {_DEFENCE_NAMES[kind]} to {', '.join([*named[:-1], item.strip()])}")
    return [f"{limit}-{name}" if limit and name in defences.PHYSICAL else name for name in held]
