"""The JSON export, and the shape of one exported character."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from bot.journal.importing import Parcel
from bot.journal.roster import Arrival
from bot.records import Campaign, Character, Encounter, Settings
from rules import limits
from rules.games import GAMES
from rules.refusal import Refused
from rules.sheet import Sheet
from rules.values import Value
from rules.wording import quoted, series

FORMAT = 1
BESIDE_THE_SHEET = ("player", "hidden")


class _Seen(Value):
    hidden: bool | None = None


def _sheet(sheet: Sheet) -> dict[str, object]:
    return sheet.model_dump(mode="json", exclude=set(sheet.fleeting))


def record(character: Character) -> dict[str, object]:
    # As a mention, which a spreadsheet or JavaScript would not round as it does an 18-digit number.
    player = f"<@{character.owner}>" if character.owner else None
    return {**_sheet(character.sheet), "player": player, "hidden": character.unseen}


def player_id(value: object) -> int:
    match = re.fullmatch(r"(?:<@!?)?([0-9]{15,19})>?", str(value).strip())
    return int(match[1]) if match and int(match[1]) < 2**63 else 0


def arrival(values: Mapping[str, object], where: str) -> Arrival:
    game = GAMES.get(str(values.get("rules")))
    if not game:
        raise Refused(f"rules must be {series(GAMES, 'or')}, not {quoted(str(values.get('rules', '')))}.")
    foreign = (*BESIDE_THE_SHEET, *game.sheet.fleeting)
    sheet = game.sheet.checked({key: value for key, value in values.items() if key not in foreign})
    # Hits can inflict a few beyond the limit, and such a sheet must still come back.
    if len(sheet.conditions) > 2 * limits.CONDITIONS:
        raise Refused(f"it has {len(sheet.conditions)} conditions. Keep at most {limits.CONDITIONS}.")
    hidden = bool(_Seen.checked({"hidden": values.get("hidden")}).hidden)
    return Arrival(sheet, player_id(values.get("player")), where, hidden=hidden)


def shelved(encounter: Encounter) -> dict[str, object]:
    members = [{**_sheet(member.sheet), "hidden": member.unseen} for member in encounter.members]
    return {"name": encounter.name, "characters": members}


def write(characters: list[Character], campaign: Campaign, encounters: list[dict[str, object]]) -> bytes:
    settings = campaign.settings
    document = {
        "format": FORMAT,
        "settings": {**settings.model_dump(exclude={"screen"}), "role": str(settings.role) if settings.role else None},
        "characters": [record(character) for character in characters],
        "current": {f"<@{one.owner}>": one.name for one in characters if campaign.current.get(one.owner) == one.id},
        "encounters": encounters,
    }
    return json.dumps(document, indent=2, ensure_ascii=False).encode()


def read(text: str) -> Parcel:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file is not valid JSON: {error}.") from error
    if not isinstance(document, dict) or not isinstance(document.get("characters"), list):
        raise Refused("The file has no list of characters. Import a file made by /gm export.")
    if document.get("format") not in (FORMAT, str(FORMAT)):
        raise Refused(f"The file's format is {quoted(str(document.get('format')))}, and this version reads {FORMAT}.")
    if unknown := document.keys() - {"format", "settings", "characters", "current", "encounters"}:
        raise Refused(f"The file has an unknown key, {quoted(min(unknown))}. Correct or remove it.")
    current, encounters = document.get("current") or {}, document.get("encounters") or []
    if not isinstance(current, dict) or not isinstance(encounters, list):
        raise Refused("current or encounters is not as /gm export wrote it. Correct or remove it.")
    try:
        parcel = Parcel([], Settings.checked(document["settings"]) if document.get("settings") else None)
    except Refused as refusal:
        raise Refused(f"Settings: {refusal}") from refusal
    for one in _arrivals(document["characters"], "Character", limits.CHARACTERS):
        parcel.arrivals.append(replace(one, current=current.get(f"<@{one.player}>") == one.source.name))
    if len(encounters) > limits.ENCOUNTERS:
        raise Refused(f"A campaign holds at most {limits.ENCOUNTERS} encounters.")
    for place, encounter in enumerate(encounters, 1):
        match encounter:
            case {"name": str(name), "characters": [_, *_] as members} if name.strip():
                arrivals = _arrivals(members, f"Encounter {place}, character", limits.COMBATANTS)
                parcel.arrivals += [replace(one, encounter=name) for one in arrivals]
            case _:
                raise Refused(f"Encounter {place}: it needs a name and a list of characters.")
    return parcel


def _arrivals(records: list[Any], noun: str, most: int) -> Iterator[Arrival]:
    if len(records) > most:
        raise Refused(f"{noun} {most + 1}: there can be at most {most} characters.")
    for place, values in enumerate(records, 1):
        try:
            if not isinstance(values, dict):
                raise Refused("it is not a JSON object.")
            yield arrival(values, f"{noun} {place}")
        except Refused as refusal:
            raise Refused(f"{noun} {place}: {refusal}") from refusal
