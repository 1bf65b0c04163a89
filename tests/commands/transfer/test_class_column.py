"""What a spreadsheet's Class column makes of its rows. `¶` is a new row."""

import pytest

from bot.transfer import own_sheet, upload
from rules.core.house import House
from rules.core.refusal import Refused
from tests.reading import says
from tests.simulator.helpers import exported


def data(text):
    return text.replace("¶", "\n").encode()


async def test_each_row_is_of_the_game_that_has_its_class(game):
    text = "Name,Class,Level,CON,Weapons,Spells¶Mira,Wizard,5,14,Dagger,Sleep¶Tor,Cleric,1,12,Mace,¶Doc,Medic,3,12,,"
    card = await game.gm("gm import", file=("a.csv", data(text)))
    mira, tor, doc = (await exported(game)).values()
    assert (mira["rules"], mira["max_hp"], mira["spells"]) == ("classic", 32, ["Sleep"])
    assert (tor["rules"], tor["max_hp"], tor["weapons"][0]["name"]) == ("classic", 9, "Mace")
    assert (doc["rules"], doc["designation"]) == ("triage", "Combat Medic")
    assert says(card, "heroes: Mira and Tor", "operators: Doc") and "Left out" not in card


async def test_a_hero_can_share_a_file_with_monsters_by_kind(game):
    card = await game.gm("gm import", file=("a.csv", data("Kind,Name,Class,Level,CON¶Troll,,,,¶,Mira,Wizard,5,14")))
    assert game.hp("Mira") == 32 and "Troll" in game.sheets() and "Left out" not in card


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("Name,Class¶A,wizard", "hero"),
        ("Character,Class & Level,HP,AC¶A,Life Cleric 3 / Rogue 1,30,15", "hero"),
        ("Name,Class,CON¶A,Tinker d8,12", "hero"),
        ("Name,Class,Level,CON,Role¶A,Fighter,2,12,Tank", "hero"),
        ("Name,Class,HP,STR,DEX,CON,INT¶A,Wizard,9,8,14,12,16", "hero"),
        ("Name,Class,CON,HP,Encounter¶A,Rogue,12,9,¶B,Wizard,12,9,Cave", "hero hostile"),
        ("Name,Class,CON,HP¶A,Rogue,12,¶B,,,4", "hero hostile"),
        ("Name,Class,CON,DR¶A,Marksman,12,2¶B,Sniper,12,2", "operator operator"),
        ("Name,Class,HP¶A,Brute,9¶B,Rifleman,9", "hostile hostile"),
        ("Name,Class,HP,Count¶A,Fighter,9,3¶B,Wizard,30,", "hostile hostile"),
        ("Name,Class,HP,Hidden¶A,Wizard,30,true", "hostile"),
        ("Enemy,Class,HP¶A,Wizard,30", "hostile"),
        ("Name,Class,Role¶A,Wizard,strong", "creature"),
        ("Name,HP,CHA,STR,Skills¶A,9,12,8,Stealth", "hostile"),
    ],
)
def test_what_the_rows_become(text, nouns):
    parcel = upload.read("a.csv", data(text))
    assert [arrival.source.noun for arrival in parcel.arrivals] == nouns.split() and not parcel.could_be


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("A,Wizzard,12", "Row 2: I don't know the class “Wizzard”. Did you mean Wizard?"),
        ("A,Artificer,12", "Tinker d8"),
        ("A,Wizard,12¶B,Gunslinger,12", "Row 3: I don't know the class"),
        ("A,Wizard,12¶B,,12", "Row 3: class is missing"),
    ],
)
async def test_a_hero_whose_class_is_unclear_never_becomes_an_operator(game, rows, why):
    assert (await game.gm("gm import", file=("a.csv", data(f"Name,Class,CON¶{rows}")))).refuses(why)


def test_a_class_that_no_game_has_is_pointed_out():
    notes = " ".join(upload.read("a.csv", data("Name,Class,CON¶A,Sniper,12")).notes)
    assert "“Sniper”" in notes and "make:hero" in notes


def test_make_overrides_the_class():
    (arrival,) = upload.read("a.csv", data("Name,Class,CON¶A,Ranger,12"), "operator").arrivals
    assert arrival.source.noun == "operator"


@pytest.mark.parametrize(("class_", "noun"), [("Wizard", "hero"), ("Marksman", "operator")])
def test_a_players_own_row_follows_the_same_rule(class_, noun):
    arrival, notes = own_sheet.read("me.csv", data(f"Name,Class,Level,CON¶A,{class_},3,12"), House(), None)
    assert (arrival.source.noun, notes) == (noun, [])


def test_a_players_unknown_class_is_not_left_out():
    arrival, _ = own_sheet.read("me.csv", data("Name,Class,CON¶A,Gunslinger,12"), House(), None)
    assert arrival.source.noun == "hero"
    with pytest.raises(Refused, match="class is missing"):
        own_sheet.read("me.csv", data("Name,Class,CON¶A,,12"), House(), None)
