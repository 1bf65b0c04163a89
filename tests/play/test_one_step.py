"""A character in one command: from a PDF, or with weapons from a pasted table."""

import io
import time

import openpyxl
import pytest

from bot.store import codec
from rules.core import limits
from tests.pdfs import BEYOND, FILLABLE, pdf
from tests.play.helpers import every_die, export_and_import, exported, says
from tests.play.test_monsters import paste
from tests.play.test_spreadsheets import workbook
from tests.rules.triage.test_operators import TABLE


async def send(person, data, name="sheet.pdf", **options):
    return await person("character import", file=(name, data), **options)


async def test_a_pdf_is_a_hero_who_can_attack_and_nothing_private_is_stored(game):
    card = await send(game.sam, pdf(BEYOND, picture=True))
    await send(game.ana, pdf(FILLABLE, indexed=True))
    assert says(card, "Paladin 3 / Warlock 2", "Warhammer +1", "Left out", "disease") and not card.private
    await game.gm("create monster", kind="Ogre")
    game.roll(10, 4)
    assert "10 bludgeoning" in await game.sam("attack", target="Ogre")
    stored = str(game.sheets()) + "".join(codec.unpack(*row) for row in game.query("SELECT people, data FROM entries"))
    assert "uennell" not in stored and "herons" not in stored and game.hp("Tam") == 20


async def test_a_newer_sheet_waits_and_keeps_damage_conditions_and_spent_uses(game):
    await send(game.sam, pdf(BEYOND))
    await game.gm("damage", target="Wren", amount="10")
    await game.gm("condition add", target="Wren", name="Poisoned")
    await game.gm("cast", by="Wren", spell="Cure Wounds", heal="1", slot=1)
    await game.gm("counter use", name="Winter's Step", target="Wren")
    before = game.sheets()
    newer = BEYOND | {"CLASS  LEVEL": "Paladin 4 / Warlock 2", "MaxHP": "55", "Wpn1 AtkBonus": "+9"}
    card = await send(game.sam, pdf(newer))
    assert "Waiting" in card and game.sheets() == before
    await game.gm.react(card)
    (sheet,) = (await exported(game)).values()
    assert (sheet["hp"], sheet["max_hp"], sheet["level"], sheet["pact_slots"]) == (46, 55, 6, 1)
    assert (sheet["weapons"][0]["to_hit"], sheet["conditions"][0]["name"]) == (9, "Poisoned")
    assert {one["name"]: one["left"] for one in sheet["counters"]}["Winter's Step"] == 1
    assert (await send(game.ana, pdf(newer), target="Wren")).refuses("not your character")
    assert (await send(game.ana, pdf(newer))).refuses("already a character")
    await game.gm("undo")
    assert game.sheets() == before


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: pdf({}, picture=True), "a scan"),
        (lambda: pdf({}), "flattened"),
        (lambda: pdf(BEYOND, password="secret"), "encrypted"),
        (lambda: pdf({"Surname": "Ash", "Tax year": "2026"}), "don't know that form"),
        (lambda: pdf(dict.fromkeys(FILLABLE, "")), "blank"),
        (lambda: pdf(BEYOND)[:900], "damaged"),
        (lambda: pdf(BEYOND, pages=limits.PDF_PAGES + 1), "pages"),
        (lambda: b"%PDF-1.4\n" + b"1 0 obj\nendobj\n" * 100_000, "far larger"),
    ],
)
async def test_a_pdf_that_cannot_be_read_says_why_and_what_to_type(game, make, why):
    data, start = make(), time.process_time()
    card = await send(game.sam, data)
    assert card.refuses(why) and "/create hero" in card and not game.sheets()
    assert time.process_time() - start < 2


async def test_a_spreadsheet_of_one_row_makes_or_updates_any_players_character(game):
    await send(game.sam, b"Name,Class,Level,CON\nMira,Wizard,5,14", "me.csv")
    await send(game.ana, b"Name,CON,Level,DR\nDoc,12,1,2", "me.csv")
    await game.gm("damage", target="Doc", amount="7")
    await game.gm.react(await send(game.ana, b"Name,CON,Level\nDoc,12,2", "me.csv"))
    assert (game.hp("Mira"), game.hp("Doc"), game.stored("Doc", "dr"), game.stored("Doc", "hit_dice")) == (32, 24, 2, 2)
    assert (await send(game.sam, b"Name,CON\nA,9\nB,9", "us.csv")).refuses("takes one")
    assert (await send(game.sam, b"Name,HP,Count\nRat,3,2", "rat.csv")).refuses("not a player's")
    assert (await send(game.ana, pdf(BEYOND), target="Doc")).refuses("Modern Warfare")


async def test_an_update_leaves_alone_whatever_its_file_does_not_state(game):
    await send(game.gm, pdf(BEYOND))
    await send(game.gm, pdf(BEYOND | {"AC": "?", "STR": "??", "STRmod": "", "Wpn2 Damage ": "1d10+4 Force"}))
    await send(game.gm, b"Name,Class & Level\nWren Ashgrove,Paladin 4 / Warlock 2", "me.csv")
    await game.gm("create operator", name="Falke", con=14, level=5, dex=16, dr=3)
    await send(game.gm, b"Name,CON,DEX\nFalke,14,10", "me.csv")
    wren, falke = (await exported(game)).values()
    assert (wren["ac"], wren["str"], wren["max_hp"], wren["resist"]) == (19, 16, 47 + 8, ["cold", "necrotic"])
    assert wren["described"]["Eldritch Blast"]["damage"] == "1d10+4 force"
    assert (falke["level"], falke["max_hp"], falke["dex"], falke["dr"]) == (5, 56, 10, 3)


async def test_a_spreadsheets_weapons_come_from_the_library(game):
    await paste(game, TABLE)
    await gm_import(game, 'Name,HP,Weapons,Weapon,Attack,Damage\nBo,9,"Long rifle, Stick bomb",Club,+4,1d6+2')
    weapons = game.stored("Bo", "weapons")
    assert [(one["name"], one["to_hit"]) for one in weapons] == [
        ("Club", 4),
        ("Long rifle", None),
        ("Stick bomb", None),
    ]


async def test_a_pasted_table_arms_a_party_with_one_command_each(game):
    card = await paste(game, TABLE)
    assert says(card, "3 weapons", "Left out", "Smoke can")
    options = {"level": 5, "con": 14, "dex": 16, "designation": "Marksman", "weapons": "Long rifle, stick"}
    assert "Long rifle 5/5" in await game.sam("create operator", name="Falke", **options)
    await game.gm("create hostile", name="Guard", hp=99)
    with every_die(game, 10):
        for _ in range(2):
            assert "hits Guard for 25" in await game.sam("attack", target="Guard")
        assert (await game.sam("attack", target="Guard")).refuses("already waiting")
    assert (await game.ana("create operator", name="Doc", con=9, weapons="Laser")).refuses("no one weapon named")
    assert list(await game.sam.suggest("weapon add", "name", "pat")) == ["Patrol rifle"]
    await game.gm("weapon add", name="patrol", target="Guard", spares=1)
    await export_and_import(game, "json")
    assert "Patrol rifle" in await game.gm("encounter list") and game.stored("Falke", "designation") == "Marksman"
    assert game.stored("Guard", "weapons")[0]["pouch"] == [20]


@pytest.mark.parametrize("name", ["arms.md", "arms.txt", "arms.csv", "arms.xlsx"])
async def test_a_weapon_table_comes_as_a_file_too(game, name):
    rows = [["Weapon", "Damage", "Misfire/Crit", "Properties"], ["Sidearm", "2d6", "1/20", "1H, CQC, Ammo 15"]]
    text = {"md": "|{}|{}|{}|{}|", "txt": "{}\t{}\t{}\t{}", "csv": '{};{};{};"{}"'}.get(name[5:], "")
    data = "\n".join(text.format(*row) for row in rows).encode() if text else workbook(rows)
    assert "1 weapon" in await game.gm("gm import", file=(name, data))


async def test_a_jam_is_cleared_by_a_button(armed):
    await armed.gm("gm settings", misfires="track")
    armed.roll(1, 30)
    card = await armed.sam("attack", target="Guard 1")
    assert (await armed.sam("attack", target="Guard 1")).refuses("jammed")
    assert "clears M4" in await armed.sam.tap(card, "Clear jam")


async def test_weapon_edit_serves_heroes_and_monsters(party):
    await party.gm("create monster", kind="Giant Spider")
    await party.gm("weapon edit", target="Tor", name="longsword", properties="two-handed")
    await party.gm("weapon edit", target="Giant Spider", name="Bite", to_hit=9)
    sheets = await exported(party)
    assert sheets["Tor"]["weapons"][0]["damage"] == "1d10+3 slashing"
    assert sheets["Giant Spider"]["weapons"][0] == {
        "name": "Bite",
        "damage": "1d8+3 piercing + 2d6 poison",
        "to_hit": 9,
    }
    assert (await party.sam("weapon edit", name="Longsword")).refuses("at least one")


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


@pytest.mark.parametrize(("label", "size"), [("Replace", 2), ("Add", 4)])
async def test_saving_a_loaded_encounter_under_its_name_asks(squad, label, size):
    await squad.gm("character delete", target="Guard 3")
    await squad.gm("encounter save", name="Gate", target="Guard 1-2")
    await squad.gm("encounter load", name="Gate")
    await squad.gm.tap(await squad.gm("encounter save", name="gate", target="Guard 1-2"), label)
    assert f"{size} characters" in await squad.gm("encounter list")
