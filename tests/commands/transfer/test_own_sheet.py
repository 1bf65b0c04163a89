"""A character in one command, from a PDF or a spreadsheet."""

import time

import pytest

from bot.store import codec
from rules.core import limits
from tests.pdfs import BEYOND, FILLABLE, pdf
from tests.reading import says
from tests.rules.shooting import TABLE
from tests.simulator.helpers import exported, paste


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


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("me.json", b'{"data": {"baseHitPoints": 9, "stats": []}}', "D&D Beyond's JSON"),
        ("me.json", b'{"name": "A", "img": "", "system": {"abilities": {}}, "items": []}', "Foundry's JSON"),
        ("me.dnd5e", b'<?xml version="1.0"?><character version="1"><build></build></character>', "Aurora's XML"),
    ],
)
async def test_another_programs_file_is_named(game, name, data, kind):
    assert says(await send(game.sam, data, name), kind, "D&D Beyond's PDF")


async def test_a_feature_that_the_table_has_taught_is_picked_up_and_changes_are_listed(game):
    await game.ana("create hero", name="Ash", **{"class": "Fighter"})
    await game.gm("feature add", target="Ash", name="Winter's Step", does="when I hit: +1d4 cold damage")
    assert "Not played" not in await send(game.sam, pdf(BEYOND))
    card = await send(game.sam, pdf(BEYOND | {"Wpn Name": "Warhammer, +2", "Wpn1 AtkBonus": "+9"}))
    assert says(card, "Weapons: Warhammer +2", "no longer: Warhammer +1")


async def test_a_change_to_a_heros_only_weapon_names_that_weapon(game):
    sheet = {"CharacterName": "Tuf", "ClassLevel": "Fighter 1", "STR": "16", "HPMax": "12", "Wpn Name": "Maul"}
    await send(game.sam, pdf(sheet | {"Wpn1 AtkBonus": "+5", "Wpn1 Damage": "2d6+3"}))
    card = await send(game.sam, pdf(sheet | {"Wpn1 AtkBonus": "+6", "Wpn1 Damage": "2d6+3"}))
    assert says(card, "Weapons: Maul · +6 to hit", "no longer: Maul · +5 to hit")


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


async def gm_import(game, text):
    return await game.gm("gm import", file=("a.csv", text.encode()))
