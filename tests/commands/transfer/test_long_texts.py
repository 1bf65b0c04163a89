"""Text is bounded before any work on it, whatever it came in. `make bench` has what each file costs."""

import json
import unicodedata

import pytest

from benchmarks import extremes, texts
from benchmarks.texts import ACCENTS, STAT_BLOCK
from bot.transfer import grid, pdf, upload
from rules.classic.readers.paper.form import Form
from rules.classic.readers.stat_blocks.text import plain_lines
from rules.core import limits, names
from rules.core.refusal import Refused
from tests.simulator.helpers import paste


@pytest.fixture(autouse=True)
def only_short_text_is_normalized(monkeypatch):
    real = unicodedata.normalize

    def normalize(form, text):
        assert len(text) < 200
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)


@pytest.mark.parametrize("case", texts.CASES)
async def test_a_costly_text_is_read_or_refused_by_its_limit(game, case):
    command, filename, make, expected = texts.CASES[case]
    assert expected in await game.gm(command, file=(filename, make()))


async def test_a_paste_that_would_grow_too_much_is_refused(game):
    card = await paste(game, STAT_BLOCK + texts.LIGATURE * 3500, more=texts.LIGATURE * 3500)
    assert card.refuses("spelling them out")


def test_text_that_is_too_long_for_a_name_is_not_folded():
    assert names.key("É" * 100) == "e" * 100
    assert names.key("É" * 101) == "É" * 101


def test_a_very_long_line_is_wrapped_and_loses_nothing():
    lines = plain_lines("Zoe\u0308 \ufb01ghts &amp; wins. " * 3000)
    assert max(map(len, lines)) <= limits.STAT_BLOCK
    assert " ".join(lines) == ("Zoë fights & wins. " * 3000).strip()


def test_a_sheets_box_is_cut_unless_it_is_read_as_prose():
    form = Form([("SlotsTotal 19", "1" * 8000)])
    ((_, matched),) = form.matching("slots.*")
    assert form.text("slotstotal19") == matched == "1" * limits.TEXT_LENGTH


def test_a_pdfs_boxes_hold_only_so_much_in_all():
    with pytest.raises(Refused, match="over 500,000 characters"):
        pdf.boxes(texts.pdf([texts.box("Notes", "a" * 8000)] * 63))


def test_a_long_cell_that_is_not_read_refuses_nothing():
    (arrival,) = upload.read("a.csv", f"Name,CON,Notes\nYan,12,{ACCENTS * 25_000}".encode()).arrivals
    assert arrival.source.con == 12


def test_all_the_cells_together_hold_only_so_much(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", grid.MEGABYTE)
    with pytest.raises(Refused, match="over 1 MB of text"):
        grid.from_csv(f"{'a' * 90_000}\n" * 12, len)


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ({"characters": [extremes.plain("A", conditions=[{"name": "a" * 401}])]}, "Character 1: “name” is over 400"),
        ({"characters": [extremes.plain("A") | {"a" * 401: 1}]}, "Character 1: A key is over 400"),
        ({"encounters": [{"name": "a" * 401, "characters": [extremes.plain("A")]}]}, "its name is over 400"),
        ({"library": [{"shelf": "weapon", "name": "a" * 20_001}]}, "item 1: “name” is over 20,000"),
        ({"settings": {"confirm": "a" * 401}}, "“confirm” is over 400"),
    ],
)
def test_every_part_of_an_export_is_bounded(rest, why):
    with pytest.raises(Refused, match=why):
        upload.read("a.json", json.dumps({"format": 1, "characters": [], **rest}).encode())


@pytest.mark.parametrize("column", ["Player", "Encounter", "Class", "Weapons", "Resist"])
def test_every_cell_that_is_read_is_bounded(column):
    with pytest.raises(Refused, match=f"Row 2: {column.lower()} is over"):
        upload.read("a.csv", f"Name,HP,{column}\nYan,12,{'a' * 3501}".encode())
