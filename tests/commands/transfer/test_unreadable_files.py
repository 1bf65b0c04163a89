"""Files that are locked, and files on which a library gives up."""

import openpyxl
import pypdf
import pytest

from tests.pdfs import BEYOND, pdf
from tests.simulator.helpers import workbook

CIPHERS = ["RC4-128", "AES-128", "AES-256"]
PRIVATE = "Raised by herons"


@pytest.mark.parametrize("cipher", CIPHERS)
async def test_a_pdf_with_only_an_owners_password_is_read(game, cipher):
    await game.sam("character import", file=("a.pdf", pdf(BEYOND, password="", cipher=cipher)))
    assert game.hp("Wren Ashgrove") == 47


@pytest.mark.parametrize("cipher", CIPHERS)
async def test_a_pdf_that_needs_a_password_says_so(game, cipher, caplog):
    card = await game.sam("character import", file=("a.pdf", pdf(BEYOND, password="secret", cipher=cipher)))
    assert card.refuses("needs a password to open") and "could not be read" not in caplog.text


@pytest.mark.parametrize(
    ("library", "reader", "filename", "why"),
    [(pypdf.PdfReader, "read", "a.pdf", "damaged"), (openpyxl, "load_workbook", "a.xlsx", "cannot be read")],
)
async def test_a_librarys_surprise_is_logged_without_the_files_words(
    game, monkeypatch, caplog, library, reader, filename, why
):
    def surprise(*arguments, **options):
        raise AttributeError(PRIVATE) from KeyError(PRIVATE)

    data = pdf(BEYOND) if filename == "a.pdf" else workbook([["Name", "CON"], ["Yan", 12]])
    monkeypatch.setattr(library, reader, surprise)
    assert (await game.sam("character import", file=(filename, data))).refuses(why)
    (record,) = [record for record in caplog.records if record.name == "bot.transfer.faults"]
    assert record.levelname == "WARNING" and PRIVATE not in caplog.text
    assert all(words in caplog.text for words in ("AttributeError", "KeyError", "in surprise"))
