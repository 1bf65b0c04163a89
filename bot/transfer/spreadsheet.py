"""The roster as CSV, and the rows of that or of a GM's own sheet as characters."""

import csv
import io
import json
import re
from collections.abc import Collection
from dataclasses import replace
from typing import get_origin

from bot.journal.importing import Parcel
from bot.journal.roster import Arrival
from bot.records import Character
from bot.transfer import columns, document
from bot.transfer.grid import Rows
from rules import names
from rules.amount import Amount, parse
from rules.game import Form
from rules.games import FORMS, GAMES
from rules.refusal import Refused
from rules.values import Value
from rules.wording import quoted, series

# A spreadsheet would run these as a formula. The apostrophe is guarded too, so that the guard comes off exactly.
_RISKY = tuple("=+-@'")
_HP = ("hp", "current_hp", "max_hp")


def write(characters: list[Character]) -> bytes:
    records = [document.record(character) for character in characters]
    out = io.StringIO()
    writer = csv.DictWriter(out, [name for name in columns.EXPORTED if not records or any(name in r for r in records)])
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in values.items()} for values in records)
    # Excel reads a file without the BOM in a local encoding.
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    match value:
        case str():
            return f"'{value}" if value.startswith(_RISKY) else value
        case bool():
            return str(value).lower()
        case [str(), *_]:
            return " ".join(map(str, value))
        case list() | dict():
            return json.dumps(value, ensure_ascii=False) if value else ""
    return value


def read(rows: Rows, make: str | None = None) -> Parcel:
    scores = [min(columns.sense(row), 2) for _, row in rows]
    if not any(scores):
        raise Refused("No row has a column headed “name”. The header needs name and the options of a /create command.")
    start = scores.index(max(scores))
    parcel, number = Parcel([]), rows[start][0]
    try:
        header = columns.header(rows[start][1])
        left_out = dict.fromkeys(header.left_out)
        for number, row in rows[start + 1 :]:
            if cells := _cells(header.columns, row):
                encounter, player = cells.pop("encounter", ""), cells.get("player", "")
                if "rules" in header.columns:
                    one = _from_export(cells, f"Row {number}")
                else:
                    one = _from_form(cells, set(filter(None, header.columns)) - {"encounter"}, make, left_out)
                id_ = document.player_id(player)
                named = "" if id_ else player.removeprefix("@")
                parcel.arrivals.append(
                    replace(one, where=f"Row {number}", player=id_, player_name=named, encounter=encounter)
                )
    except Refused as refusal:
        raise Refused(f"Row {number}: {refusal}") from refusal
    for one in parcel.arrivals[-1:]:
        if names.key(one.source.name) in ("total", "totals", "sum", "average"):
            parcel.notes.append(
                f"⚠️ {one.where}, {quoted(one.source.name)}, became a character. If it is a sum, delete it."
            )
    if left_out:
        parcel.notes.append(f"Left out: {series([quoted(heading) for heading in left_out][:20])}.")
    if make and "con" not in header.columns and "con" in _required(FORMS[make]):
        parcel.notes.append("The file has no CON, so each has 10. /character edit changes it.")
    return parcel


def _cells(header: list[str | None], row: list[str]) -> dict[str, str]:
    cells = {}
    for at, cell in enumerate(row):
        column = header[at] if at < len(header) else None
        if cell and column is None:
            raise Refused(f"{quoted(cell)} is under no heading. Remove it, or put a value with commas in quotes.")
        if cell and column:
            cells[column] = cell[1:] if cell.startswith("'") and cell[1:].startswith(_RISKY) else cell
    return cells


def _values(model: type[Value], cells: dict[str, str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for column, cell in cells.items():
        field = model.model_fields.get(column)
        if column in ("name", "player"):
            values[column] = cell
        elif cell[0] in "[{":
            try:
                values[column] = json.loads(cell)
            except (ValueError, RecursionError) as error:
                raise Refused(f"{column} is not as /gm export wrote it: {error}.") from error
        elif field and get_origin(field.annotation) is tuple:
            values[column] = names.words(cell)
        elif re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", cell):
            raise Refused(f"{column} is {quoted(cell)}, which may be thousands or decimals. Write it without the mark.")
        elif re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", cell):
            raise Refused(
                f"{column} is a date, as a spreadsheet makes of 3/12. Format the column as text, and retype it."
            )
        else:
            values[column] = re.sub(r"(?<=[0-9])[.,]0+$", "", cell.lower().replace("−", "-"))
    return values


def _from_export(cells: dict[str, str], where: str) -> Arrival:
    game = GAMES.get(cells.get("rules", "").lower())
    return document.arrival(_values(game.sheet, cells) if game else cells, where)


def _options(form: type[Form]) -> list[str]:
    return [*form.model_fields, *([] if form.for_gm else ["player"])]


def _required(form: type[Form]) -> set[str]:
    return {name for name, field in form.model_fields.items() if field.is_required()}


def _plain(given: Collection[str]) -> set[str]:
    return {"hp" if column in _HP else column for column in given}


def _foreign(given: Collection[str], form: type[Form]) -> list[str]:
    return sorted(_plain(given).difference(_options(form)))


def _fitting(given: Collection[str]) -> list[type[Form]]:
    """The forms that have all of these columns, first the one whose required options they match best."""
    forms = (form for form in FORMS.values() if not _foreign(given, form))
    return sorted(forms, key=lambda form: (len(_required(form) - _plain(given)), -len(_required(form))))


def _form_for(cells: dict[str, str], header: set[str]) -> type[Form]:
    """A sheet that mixes kinds of character is read row by row."""
    of_all, of_row = _fitting(header)[:1], [] if cells.keys() <= {"name", "player"} else _fitting(cells)[:1]
    complete = [form for form in (*of_all, *of_row) if _required(form) <= _plain(cells)]
    given = header if of_all else cells.keys()
    unclear = f"I can't tell what has {series(sorted(given))}."
    if set(given) <= {"name", "player"}:
        kinds = "; ".join(f"{noun}: {', '.join(_options(form))}" for noun, form in FORMS.items())
        raise Refused(f"{unclear} Choose with make, or use the columns of one of these. {kinds}.")
    if not (forms := complete or of_all or of_row):
        nearest = min(FORMS.values(), key=lambda form: len(_foreign(given, form)))
        foreign = series(_foreign(given, nearest), "or")
        raise Refused(
            f"{unclear} /create {nearest.noun} is nearest, and has no {foreign}. "
            f"Give make:{nearest.noun} to leave that out, or use {series(_options(nearest))}."
        )
    return forms[0]


def _from_form(cells: dict[str, str], header: set[str], make: str | None, left_out: dict[str, None]) -> Arrival:
    if "name" not in cells:
        raise Refused("name is missing.")
    form = FORMS[make] if make else _form_for(cells, header)
    left_out |= dict.fromkeys(_foreign(cells, form))
    own = {column: cell for column, cell in cells.items() if column in form.model_fields and column not in _HP}
    hp, dice = _hit_points(cells, form)
    if make and hp and "con" not in header and "con" in _required(form):
        own["con"] = "10"
    return Arrival(form.checked(_values(form, own | hp)), hp=dice)


def _hit_points(cells: dict[str, str], form: type[Form]) -> tuple[dict[str, str], Amount | None]:
    """HP by itself is the maximum. Beside a maximum, or before a slash, it is what is left."""
    hp, now, most = (cells.get(column, "") for column in _HP)
    left, slash, right = (part.strip() for part in hp.partition("/"))
    given = (left, right) if slash else (hp, "") if most and not now else ("", hp)
    if (given[0] and now and given[0] != now) or (given[1] and most and given[1] != most):
        raise Refused(f"hp is {quoted(hp)}, and another column says otherwise. Keep one of them.")
    now, most = now or given[0], most or given[1]
    if "max_hp" in form.model_fields:
        return {column: cell for column, cell in (("hp", now), ("max_hp", most)) if cell}, None
    if now and most and now != most:
        raise Refused(f"hp is {now}/{most}, but a new {form.noun} is unhurt. Give one number, then use /gm set.")
    if not re.search(r"(?<![a-z])d[0-9]", most := most or now, re.IGNORECASE):
        return {"hp": most} if most else {}, None
    return {"hp": "1"}, parse(most)
