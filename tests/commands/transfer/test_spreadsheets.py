"""Spreadsheets as GMs keep them. `¶` is a new row."""

import csv
import datetime
import io
import json
import re
import time
import zipfile

import openpyxl
import pytest

from tests.reading import refused, says
from tests.simulator.helpers import export_and_import, exported, workbook

SHEET = "xl/worksheets/sheet1.xml"


def rewritten(data, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return out.getvalue()


@pytest.fixture(params=["csv", "xlsx"])
def send(request, game):
    async def send(text, **options):
        data = text.replace("¶", "\n").encode()
        if request.param == "xlsx":
            rows = csv.reader(text.split("¶"))
            data = workbook(
                [int(cell) if re.fullmatch(r"[+-]?\d+", cell) else cell or None for cell in r] for r in rows
            )
        return await game.gm("gm import", file=(f"a.{request.param}", data), **options)

    return send


def kind(sheet):
    if sheet["rules"] == "triage":
        return "hostile" if sheet["hostile"] else "operator"
    return "adventurer" if sheet["role"] == "player" else "creature"


async def test_the_usual_columns_make_what_they_describe(game, send):
    for text, made, values in [
        ("Character,Constitution,Level¶Yan,12,3", "operator", {"con": 12, "level": 3, "hp": 36}),
        ("Name,Hit Points¶Yan,7", "hostile", {"max_hp": 7}),
        ("Name,HP,Initiative¶Yan,7,+3", "hostile", {"initiative": 3}),
        ("Name,HP,Armor Class,Dexterity¶Yan,7,15,14", "hostile", {"ac": 15, "dex": 14}),
        ("Name,CON,Level,HP¶Yan,12,3,20/36", "operator", {"hp": 20, "max_hp": 36}),
        ("Name,CON,Level,HP¶Yan,12,3,20 / 31", "operator", {"hp": 20, "max_hp": 31}),
        ("Name,CON,Level,Current HP,Max HP¶Yan,12,3,20,31", "operator", {"hp": 20, "max_hp": 31}),
        ("Name,CON,Level,HP¶Yan,12,3,36", "operator", {"hp": 36, "max_hp": 36}),
        ("Name,CON,Level,HP¶Yan,12,3,31", "operator", {"hp": 31, "max_hp": 31}),
        ("Name,CON,AC¶Yan,12,15", "operator", {"ac": 15, "hp": 22}),
        ("Name,HP,Healing¶Yan,9,-1", "adventurer", {"hp": 9, "healing": -1}),
        ("Name,Role¶Yan,Strong", "creature", {"hp": 20}),
    ]:
        card = await send(text)
        assert "Yan" in game.sheets(), (text, card)
        sheet = (await exported(game))["Yan"]
        assert (kind(sheet), {key: sheet[key] for key in values}) == (made, values), text
        await game.gm("undo")


async def test_a_column_that_means_nothing_is_left_out_and_named(game, send):
    card = await send("Name,HP,AC,Notes,Loot¶Guard,12,13,at the gate,keys")
    assert game.stored("Guard", "hp", "ac") == (12, 13) and says(card, "Notes", "Loot")


async def test_what_is_probably_a_slip_is_refused_whole_with_its_cause(game, send):
    for text, words in [
        ("Name,CON,Levle¶Yan,12,3", ("Levle", "level")),
        ("Name,HP,Initative¶Yan,12,3", ("Initative", "initiative")),
        ("Name,CON,Constitution¶Yan,12,13", ("con",)),
        ("Name,CON,HP¶Ann,12,20¶Yan,12,40/36", ("Row 3",)),
        ("Name,HP¶Ann,7¶Yan,lots", ("Row 3", "hp")),
        ("Name,HP¶Ann,7¶Yan,999d999", ("Row 3",)),
    ]:
        answer = await send(text)
        assert refused(answer) and says(answer, *words) and not game.sheets(), (text, answer)


async def test_a_last_row_that_looks_like_a_sum_is_pointed_out(game, send):
    assert says(await send("Name,HP¶Rat,4¶Dog,6¶Total,10"), "Row 4", "Total", "sum")


async def test_hp_as_dice_is_rolled_for_each(game, send):
    game.roll(1, 2, 4, 4, 6)
    await send("Name,HP,Count¶Rat,2d4,2¶Dog,1d6+3,")
    assert {name: sheet["max_hp"] for name, sheet in game.sheets().items()} == {"Rat 1": 3, "Rat 2": 8, "Dog": 9}


async def test_a_repeated_enemy_is_numbered(game, send):
    await send("Name,HP¶Goon,7¶Boss,30¶Goon,8")
    assert {name: sheet["hp"] for name, sheet in game.sheets().items()} == {"Goon 1": 7, "Boss": 30, "Goon 2": 8}


async def test_a_player_is_found_by_name_where_exactly_one_member_fits(game, send):
    for name in ("Samuel", "Alex", "alex"):
        game.member(name)
    await send("Name,CON,Player¶One,10,Sam¶Two,10,@Ana¶Three,10,ALEX¶Four,10,Nobody")
    players = [sheet["player"] for sheet in (await exported(game)).values()]
    assert players == [f"<@{who.id}>" for who in (game.sam, game.ana, game.gm, game.gm)]


async def test_the_card_says_what_the_rows_became_and_make_chooses(game, send):
    card = await send("Name,HP,DR¶Yan,12,2")
    assert says(card, "hostile", "make") and card.private
    for text, make in [
        ("Name,HP,DR¶Yan,12,2", "operator"),
        ("Name,CON,HP¶Yan,14,12", "hostile"),
        ("Name,HP¶Yan,12", "adventurer"),
        ("Name,HP,Role¶Yan,12,strong", "creature"),
    ]:
        await game.gm("undo")
        card = await send(text, make=make)
        assert "Yan" in game.sheets(), (make, card)
        sheet = (await exported(game))["Yan"]
        assert (kind(sheet), sheet["hp"], sheet["max_hp"]) == (make, 12, 12)


async def test_a_file_reads_the_same_however_it_was_saved(game):
    text = "Character,Constitution,Hit Points,Notes\nZoë,12,20/36,scout\n"
    rows = [["Character", "Constitution", "Hit Points", "Notes"], ["Zoë", 12, "20/36", "scout"]]
    for name, data in [
        ("windows.csv", text.replace("\n", "\r\n").encode("utf-8-sig")),
        ("german.csv", ("sep=;\n" + text.replace(",", ";").replace(";12", ";12,0")).encode()),
        ("sheets.csv", text.replace("scout", '"scout,\nand cook"').rstrip().encode()),
        ("sheets.tsv", text.replace(",", "\t").encode()),
        ("PARTY.XLSX", workbook(rows)),
        ("typed.xlsx", workbook([rows[0], [" Zoë ", "12", "20/36", datetime.date(2026, 1, 2)]])),
        ("titled.xlsx", workbook([["My party"], [], [None, *rows[0]], [], [None, *rows[1]], [None, ""]])),
        ("floats.xlsx", rewritten(workbook(rows), lambda xml: xml.replace(b"<v>12</v>", b"<v>12.0</v>"))),
        ("formula.xlsx", rewritten(workbook(rows), lambda xml: xml.replace(b"<v>12</v>", b"<f>6*2</f><v>12</v>"))),
        ("wrong-size.xlsx", rewritten(workbook(rows), lambda xml: xml.replace(b'ref="A1:D2"', b'ref="A1:A1"'))),
    ]:
        card = await game.gm("gm import", file=(name, data))
        assert list(game.sheets()) == ["Zoë"], (name, card)
        assert game.stored("Zoë", "con", "hp", "max_hp") == (12, 20, 36), name
        await game.gm("undo")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
async def test_another_encoding_never_garbles_a_name(game, encoding):
    answer = await game.gm("gm import", file=("a.csv", "Name\tCON\r\nZoë\t12\r\n".encode(encoding)))
    assert list(game.sheets()) == ["Zoë"] or (answer.refuses("UTF-8") and not game.sheets())


async def test_a_broken_workbook_is_refused(game):
    good, archive = workbook([["Name", "HP"], ["Rat", 4]]), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as other:
        other.writestr("notes.txt", "Name,HP")
    for data in (
        b"",
        good[: len(good) // 2],
        archive.getvalue(),
        rewritten(good, lambda xml: xml[: xml.index(b"</sheetData>") - 9]),
        workbook([]),
        workbook([["Name", "CON", "HP"], ["Yan", 12, datetime.date(2026, 3, 12)]]),
        workbook([["Name", "HP"], ["Rat", "#REF!"]]),
        workbook([["Name", "HP"], ["Rat", 4.5]]),
    ):
        answer = await game.gm("gm import", file=("a.xlsx", data))
        assert refused(answer) and not game.sheets(), answer


async def timed(game, name, data):
    assert len(data) < 1_000_000
    started = time.process_time()
    answer = await game.gm("gm import", file=(name, data))
    assert time.process_time() - started < 3
    return answer


async def test_a_workbook_that_unpacks_to_a_huge_size_is_refused(game):
    good = workbook([["Name", "HP"], ["Rat", 4]])
    huge = rewritten(good, lambda xml: xml.replace(b"<sheetData>", b" " * 100_000_000 + b"<sheetData>"))
    assert refused(await timed(game, "a.xlsx", huge)) and not game.sheets()


async def test_a_stray_cell_in_a_workbooks_far_corner_takes_no_time(game):
    corner = b'<row r="1048576"><c r="XFD1048576" t="n"/></row></sheetData>'
    good = workbook([["Name", "HP"], ["Rat", 4]])
    data = rewritten(good, lambda xml: xml.replace(b"</sheetData>", corner).replace(b"A1:B2", b"A1:XFD1048576"))
    await timed(game, "a.xlsx", data)
    assert game.hp("Rat") == 4


async def test_209_000_rows_are_refused_at_once(game):
    assert (await timed(game, "a.csv", b"name,hp\n" + b"a,1\n" * 209_000)).refuses("500")


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_the_fullest_roster_that_is_exported_imports(game, format_):
    held = [{"name": f"Condition {n:022}", "rounds": 9} for n in range(20)]
    sheets = [{"name": f"Foe {n}", "rules": "triage", "hp": 9, "max_hp": 9, "conditions": held} for n in range(500)]
    await game.gm("gm import", file=("a.json", json.dumps({"format": 1, "characters": sheets}).encode()))
    before = await exported(game)
    await export_and_import(game, format_)
    assert len(before) == 500 and await exported(game) == before


async def test_an_export_that_went_through_excel_imports(squad):
    await squad.gm("create adventurer", name="=1+1", hp=9, healing=-2, player=squad.sam.actor)
    await squad.gm("condition add", target="Doc", name="Pinned", rounds=2)
    before = await exported(squad)
    rows = csv.reader(io.StringIO((await squad.gm("gm export", format="csv")).file.decode("utf-8-sig")))
    typed = {"": None, "true": True, "false": False}
    data = workbook([int(cell) if re.fullmatch(r"-?\d+", cell) else typed.get(cell, cell) for cell in r] for r in rows)
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    await squad.gm("gm import", file=("a.xlsx", data))
    assert await exported(squad) == before


async def gm_import(game, text):
    return await game.gm("gm import", file=("a.csv", text.encode()))


STAT_BLOCK = "Name,HP,AC,STR,DEX,CON,INT,WIS,CHA{}\nOgre,59,11 (hide armor),19,8,16 (+3),5,7,7{}"


@pytest.mark.parametrize(("column", "cell"), [("CR", "2"), ("Count", "1"), ("Encounter", "Cave")])
async def test_a_row_with_a_cr_a_count_or_an_encounter_is_the_gms(game, column, cell):
    await gm_import(game, STAT_BLOCK.format(f",{column}", f",{cell}"))
    if column == "Encounter":
        await game.gm("encounter load", name="Cave")
    (sheet,) = (await exported(game)).values()
    assert (sheet["hostile"], sheet["ac"], sheet["con"], sheet["str"]) == (True, 11, 16, 19)


@pytest.mark.parametrize(("label", "hostile"), [("Enemies (hostile)", True), ("Player characters (operator)", False)])
async def test_a_row_that_could_be_either_is_asked_about(game, label, hostile):
    question = await gm_import(game, STAT_BLOCK.format("", ""))
    assert question.private and not game.sheets()
    await game.gm.tap(question, label)
    assert game.stored("Ogre", "hostile") is hostile
    assert (await game.gm.tap(question, label)).refuses("has been answered")


async def test_weapon_columns_arm_and_never_refuse(game):
    card = await gm_import(game, "Name,HP,Weapon,Damage,To hit\nAl,9,Club,1d6+2,+4\nBo,9,Words,hurtful,")
    (club,) = game.stored("Al", "weapons")
    assert (club["to_hit"], club["damage_bonus"], game.stored("Bo", "weapons")) == (4, 0, []) and "Words" in card


@pytest.mark.parametrize("text", ["n/a", "#DIV/0!", "#N/A"])
async def test_a_cell_with_no_value_is_named(game, text):
    assert (await gm_import(game, f"Name,HP,Notes\nAl,9,{text}\nBo,{text},")).refuses(f"cell B3 (hp) holds “{text}”")


async def test_a_workbooks_formulas_merged_cells_and_hidden_rows(game):
    async def send_book(rows, prepare=lambda sheet: None):
        book, out = openpyxl.load_workbook(io.BytesIO(workbook(rows))), io.BytesIO()
        prepare(book.active)
        book.save(out)
        return await game.gm("gm import", file=("a.xlsx", out.getvalue()))

    def merge_and_hide(sheet):
        sheet.merge_cells("A2:A4")
        sheet.row_dimensions[3].hidden = True

    assert (await send_book([["Name", "HP", "DR"], ["Al", 9, "=1+1"]])).refuses("cell C2 (dr) is a formula")
    rows = [["Encounter", "Name", "HP", "Sum"], ["Cave", "Al", 9, "=C2"], [None, "Bo", 9], [None, "Cy", 9]]
    assert says(await send_book(rows, merge_and_hide), "Cave holds Al, Bo and Cy", "Hidden rows were imported too: 3")
