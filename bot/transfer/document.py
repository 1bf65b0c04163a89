"""The JSON export, and the shape of one exported character."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.journal.roster import Arrival
from bot.records import Character, Settings
from rules import limits
from rules.games import GAMES
from rules.refusal import Refused
from rules.sheet import Sheet
from rules.wording import quoted, series

FORMAT = 1


@dataclass
class Parcel:
    arrivals: list[Arrival]
    settings: Settings | None = None


def record(character: Character) -> dict[str, object]:
    # As a mention, which a spreadsheet or JavaScript would not round as it does an 18-digit number.
    player = f"<@{character.owner}>" if character.owner else None
    return {**character.sheet.model_dump(mode="json", exclude=set(character.sheet.fleeting)), "player": player}


def player_id(value: object) -> int:
    match = re.fullmatch(r"(?:<@!?)?([0-9]{15,19})>?", str(value).strip())
    return int(match[1]) if match and int(match[1]) < 2**63 else 0


def sheet_from(values: Mapping[str, object]) -> Sheet:
    game = GAMES.get(str(values.get("rules")))
    if not game:
        raise Refused(f"rules must be {series(GAMES, 'or')}, not {quoted(str(values.get('rules', '')))}.")
    sheet = game.sheet.checked(
        {key: value for key, value in values.items() if key not in ("player", *game.sheet.fleeting)}
    )
    # Hits can inflict a few beyond the limit, and such a sheet must still come back.
    if len(sheet.conditions) > 2 * limits.CONDITIONS:
        raise Refused(f"it has {len(sheet.conditions)} conditions. Keep at most {limits.CONDITIONS}.")
    return sheet


def write(characters: list[Character], settings: Settings) -> bytes:
    role = str(settings.role) if settings.role else None
    document = {
        "format": FORMAT,
        "settings": {**settings.model_dump(), "role": role},
        "characters": [record(character) for character in characters],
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
    if unknown := document.keys() - {"format", "settings", "characters"}:
        raise Refused(f"The file has an unknown key, {quoted(min(unknown))}. Correct or remove it.")
    parcel = Parcel([])
    where = "Settings"
    try:
        if document.get("settings"):
            parcel.settings = Settings.checked(document["settings"])
        for place, values in enumerate(document["characters"], 1):
            where = f"Character {place}"
            if not isinstance(values, dict):
                raise Refused("it is not a JSON object.")
            parcel.arrivals.append(Arrival(sheet_from(values), player_id(values.get("player")), where))
    except Refused as refusal:
        raise Refused(f"{where}: {refusal}") from refusal
    return parcel
