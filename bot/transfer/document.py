"""The JSON export, and the shape of one exported character."""

import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.journal.characters.roster import Arrival
from bot.journal.imports.importing import Parcel
from bot.journal.library import shelves, templates
from bot.journal.library.shelves import LIBRARY_FULL
from bot.records.table import Campaign, Character, Encounter, Settings, Template
from bot.transfer import bounds
from rules.core import export, limits
from rules.core.refusal import Refused
from rules.core.sheet import Sheet
from rules.core.values import Value
from rules.core.wording import quoted, series
from rules.games import GAMES

FORMAT = 1
PACKED_ABOVE = 8 * 1024 * 1024  # Discord takes 10 MB from a bot.
BESIDE_THE_SHEET = ("player", "hidden")  # An exported character has these keys as well as those of its sheet.
_LISTS = ("characters", "encounters", "library")


class _Visibility(Value):
    """Reads an exported `hidden`, or refuses it, in the same way as a sheet's own fields."""

    hidden: bool | None = None


def _sheet(sheet: Sheet) -> dict[str, object]:
    return export.exported(sheet)


def record(character: Character) -> dict[str, object]:
    # The player is written as a mention, since a spreadsheet or JavaScript would round an 18-digit number.
    player = f"<@{character.owner}>" if character.owner else None
    return {**_sheet(character.sheet), "player": player, "hidden": character.hidden}


def player_id(value: object) -> int:
    """The Discord id in a mention or a bare number. It is 0 if there is none that the database could hold."""
    match = re.fullmatch(r"(?:<@!?)?([0-9]{15,19})>?", str(value).strip())
    if not match:
        return 0
    id_ = int(match[1])
    return id_ if id_ < 2**63 else 0


def arrival(values: Mapping[str, object], where: str) -> Arrival:
    bounds.require_small(values)
    game = GAMES.get(str(values.get("rules")))
    if not game:
        raise Refused(f"rules must be {series(GAMES, 'or')}, not {quoted(str(values.get('rules', '')))}.")
    ignored = (*BESIDE_THE_SHEET, *game.sheet.not_exported)
    sheet = export.imported(game.sheet_for(values), {key: value for key, value in values.items() if key not in ignored})
    # Hits can inflict a few beyond the limit, and such a sheet must still come back.
    if len(sheet.conditions) > 2 * limits.CONDITIONS:
        raise Refused(f"it has {len(sheet.conditions)} conditions. Keep at most {limits.CONDITIONS}.")
    visibility = _Visibility.checked({"hidden": values.get("hidden")})
    player = player_id(values.get("player"))
    return Arrival(sheet.without_sources(), player, where, hidden=bool(visibility.hidden))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _lines(records: Iterable[object]) -> str:
    """A JSON list with one record on each line, which is easy to read and a third the size of an indented one."""
    return "[\n" + ",\n".join(f"  {_json(one)}" for one in records) + "\n]"


def _template_record(template: Template) -> dict[str, object]:
    values = template.model_dump(mode="json", exclude={"sheet"})
    return values | ({"sheet": _sheet(template.sheet)} if template.sheet else {})


def _templates(records: object) -> Iterator[Template]:
    if not isinstance(records, list) or not all(isinstance(values, dict) for values in records):
        raise Refused("library is not as /gm export wrote it. Correct or remove it.")
    if len(records) > len(shelves.OF_TEMPLATES) * limits.SHELF:
        raise Refused(f"A library holds at most {limits.SHELF} monsters, and as many weapons and features.")
    for place, values in enumerate(records, 1):
        try:
            bounds.require_small(values, limits.STAT_BLOCK)
            given = values.get("sheet")
            sheet = arrival(given, "").source if isinstance(given, dict) else None
            yield templates.checked(Template.checked({**values, "sheet": sheet}))
        except Refused as refusal:
            raise Refused(f"Library, item {place}: {refusal}") from refusal


class Export:
    """The file is written and compressed an encounter at a time, so that a large library takes little memory."""

    def __init__(self, characters: list[Character], campaign: Campaign) -> None:
        self._packed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=3)
        self._encounters = 0
        role = campaign.settings.role
        settings = campaign.settings.model_dump(exclude={"screen"})
        settings["role"] = str(role) if role else None
        current = {}
        for character in characters:
            if campaign.current.get(character.owner) == character.id:
                current[f"<@{character.owner}>"] = character.name
        self._write(f'{{"format": {FORMAT},\n"settings": {_json(settings)},\n"characters": ')
        self._write(_lines(map(record, characters)))
        self._write(f',\n"current": {_json(current)},\n"encounters": [')

    def add(self, encounter: Encounter) -> None:
        members = ({**_sheet(member.sheet), "hidden": member.hidden} for member in encounter.members)
        comma = "," if self._encounters else ""
        self._write(f'{comma}\n{{"name": {_json(encounter.name)}, "characters": {_lines(members)}}}')
        self._encounters += 1

    def finish(self, templates: Sequence[Template] = ()) -> tuple[str, bytes]:
        """The file's name and contents. It stays packed only if Discord would not take it otherwise."""
        library = f',\n"library": {_lines(map(_template_record, templates))}' if templates else ""
        self._write(f"]{library}}}\n")
        size = self._file.tell()
        self._file.close()
        packed = self._packed.getvalue()
        if size > PACKED_ABOVE:
            return "corpsman.json.gz", packed
        return "corpsman.json", gzip.decompress(packed)

    def _write(self, text: str) -> None:
        self._file.write(text.encode())


def read(text: str) -> Parcel:
    document = _document(text)
    current = document.get("current") or {}
    encounters = document.get("encounters") or []
    if not isinstance(current, dict) or not isinstance(encounters, list):
        raise Refused("current or encounters is not as /gm export wrote it. Correct or remove it.")
    parcel = Parcel([], _settings(document), templates=list(_templates(document.get("library") or [])))

    for character in _arrivals(document["characters"], "Character", limits.CHARACTERS):
        chosen_name = current.get(f"<@{character.player}>")
        is_chosen = chosen_name == character.source.name
        parcel.arrivals.append(replace(character, current=is_chosen))

    if len(encounters) > limits.ENCOUNTERS:
        raise Refused(f"A campaign holds at most {limits.ENCOUNTERS} encounters.")
    for place, encounter in enumerate(encounters, 1):
        if len(parcel.arrivals) > limits.CHARACTERS + limits.LIBRARY_CHARACTERS:
            raise Refused(LIBRARY_FULL)
        parcel.arrivals += _encounter_members(encounter, place)
    return parcel


def _document(text: str) -> dict[str, Any]:
    """The file's JSON, once it is known to be an export that this version reads."""
    bounds.require_short_records(text)
    try:
        # With a hook written in Python, other threads get a turn after each record.
        document = json.loads(text, object_hook=bounds.Scales().weigh)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file is not valid JSON: {error}.") from error
    if not isinstance(document, dict) or not isinstance(document.get("characters"), list):
        raise Refused("The file has no list of characters. Import a file made by /gm export.")
    bounds.require_small({key: value for key, value in document.items() if key not in _LISTS})
    if document.get("format") not in (FORMAT, str(FORMAT)):
        raise Refused(f"The file's format is {quoted(str(document.get('format')))}, and this version reads {FORMAT}.")
    if unknown := document.keys() - {"format", "settings", "characters", "current", "encounters", "library"}:
        raise Refused(f"The file has an unknown key, {quoted(min(unknown))}. Correct or remove it.")
    return document


def _settings(document: dict[str, Any]) -> Settings | None:
    if not document.get("settings"):
        return None
    try:
        return Settings.checked(document["settings"])
    except Refused as refusal:
        raise Refused(f"Settings: {refusal}") from refusal


def _encounter_members(encounter: object, place: int) -> list[Arrival]:
    match encounter:
        case {"name": str(name), "characters": list(records)} if name.strip() and records:
            bounds.require_short(name, f"Encounter {place}: its name")
            members = _arrivals(records, f"Encounter {place}, character", limits.COMBATANTS)
            return [replace(member, encounter=name) for member in members]
    raise Refused(f"Encounter {place}: it needs a name and a list of characters.")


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
