import csv
import io
import json

import pytest

from bot.transfer import upload
from rules.core.refusal import Refused

CLEAN = "name,con,level,resist\nFalke,11,3,fire cold\nZoë,12,,\n"
AWKWARD = ["@everyone", "**x**", "[a](http://b)", "=1+1", "'quoted", "-1", "12.0", 'a"b;c', "<@1>", "{x}"]


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_an_export_comes_back_whole(squad, format_):
    for name in AWKWARD:
        await squad.gm("create adventurer", name=name, hp=9, healing=-2, player=squad.sam.actor)
    await squad.gm("wound add", target="=1+1", kind="custom", name="=Bad, knee", hit=1, drain=2)
    await squad.gm("damage", target="-1", amount="8")
    await squad.gm("gm set", target="Falke", hp=0, failures=1, bleed="major", exhaustion=2, temp_hp=3)
    await squad.gm("character edit", target="Doc", resist="fire cold", medicine=-1)
    await squad.gm("character stock", target="Doc", item="ifak", count=2)
    await squad.gm("condition add", target="Doc", name="+Blessed", rounds=3)
    await squad.gm("gm settings", natural_20="yellow", role=squad.guild.roles["GM"])
    before, exported = json.loads((await squad.gm("gm export")).file), await squad.gm("gm export", format=format_)
    assert exported.private
    if format_ == "csv":
        cells = [cell for row in csv.reader(io.StringIO(exported.file.decode())) for cell in row]
        assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-2", "-1"}
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    assert "Imported 15 characters" in await squad.gm("gm import", file=(f"x.{format_}", exported.file))
    after = json.loads((await squad.gm("gm export")).file)
    assert after["characters"] == before["characters"]
    assert (after["settings"] == before["settings"]) == (format_ == "json")
    assert "Lasting Wound for" in await squad.gm("gm inbox")
    await squad.gm("undo")
    assert squad.sheets() == {} and "`natural_20` one_hp" in await squad.gm("gm settings")


async def test_a_name_pings_nobody_and_formats_nothing(game):
    shown = {
        "@everyone": "@\u200beveryone",
        "**x**": r"\*\*x\*\*",
        "[a](http://b)": r"\[a\](http\://b)",
        "<@1>": r"\<@1>",
    }
    for name, escaped in shown.items():
        card = await game.sam("create adventurer", name=name, hp=9)
        refusal = await game.ana("rest long", target=name)
        assert escaped in card.message.embeds[0].title and escaped in refusal.message.content
        assert not card.pings and not card.message.mention_everyone


async def test_a_gms_own_sheet_is_all_or_nothing_and_strays_go_to_the_gm(squad):
    sheet = (
        f"Name,CON,HP,Count,Role,Player\nNew,10,,,,<@{squad.sam.id}>\n"
        "Stray,12,,,,<@123456789012345678>\nRat,,4,2,,\nOgre,,,,Strong,\n"
    )
    answer = await squad.gm("gm import", file=("a.csv", f"{sheet}falke,10,,,,\n".encode()))
    assert answer.refuses("Row 6: There is already a character named Falke") and len(squad.sheets()) == 5
    assert (await squad.sam("gm import", file=("a.csv", sheet.encode()))).refuses("Only a GM")
    card = await squad.gm("gm import", file=("a.csv", sheet.encode()))
    assert "1 player character had no player" in card and "Rat 2 4/4" in card and "Ogre 20/20" in card
    assert "2 player characters and 3 of the GM's" in card
    assert f"<@{squad.gm.id}>" in await squad.sam("sheet", target="Stray")
    assert f"<@{squad.sam.id}>" in await squad.sam("sheet", target="New")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("name,con,level", " NAME , Con,LeVel "),
        "My party, by name,,\n,,,\n" + CLEAN.replace("\nZ", "\n,,,\n\nZ"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("11", "11,0"),
        CLEAN.replace("12", "12.0").replace("fire cold", '"Fire, Cold"'),
        CLEAN.replace("\n", ",,\n"),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    def forms(text):
        return [arrival.source for arrival in upload.read("a.csv", text.encode()).arrivals]

    assert forms(saved) == forms(CLEAN)
    assert [(form.name, form.con, form.level) for form in forms(saved)] == [("Falke", 11, 3), ("Zoë", 12, 1)]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"name,con\nA,10.5", "Row 2: con must be a whole number"),
        (b"name,con\nA,31", "Row 2: con should be less than or equal to 30"),
        (b"name,con\nA,10\nB,", "Row 3: con is missing"),
        (b"name,hp\nA,1.000", "Row 2: hp .* thousands or decimals"),
        (b"name,con,role\nA,10,5", "Row 2: I can't tell .* operator is nearest, and has no role.* use .* max_hp"),
        (b"name\nA", "Row 2: I can't tell .* hostile: name"),
        (b"name,con,Levle\nA,10,5", "Row 1: I don't know the column “Levle”"),
        (b"name,con,CON\nA,10,5", "two columns for con"),
        (b"name,con\nA,10,5", "Row 2: “5” is under no heading"),
        (b'name,con\n"A,10\nB,11\n', "never closed"),
        (b"who,con\nA,10", "headed “name”"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (b'{"format": 2, "characters": []}', "this version reads 1"),
        (
            b'{"format": 1, "characters": [{"name": "A", "rules": "wounds", "hp": 5, "max_hp": 4}]}',
            "Character 1: hp is above",
        ),
        (b'{"format": 1', "not valid JSON"),
    ],
)
def test_an_unclear_file_is_refused_with_the_row_and_cause(data, why):
    with pytest.raises(Refused, match=why):
        upload.read("a.csv", data)


def one_adventurer(**more):
    sheet = {"name": "Bob", "rules": "wounds", "hp": 4, "max_hp": 4, **more}
    return upload.read("a.json", json.dumps({"format": "1", "characters": [sheet]}).encode()).arrivals[0].source


@pytest.mark.parametrize(("key", "rest"), [("conditions", {}), ("wounds", {"kind": "custom"})])
def test_imported_conditions_and_wounds_keep_to_the_rules_for_typed_ones(key, rest):
    assert getattr(one_adventurer(**{key: [{**rest, "name": " Bad\xa0knee\n"}]}), key)[0].name == "Bad knee"
    for name, why in (("", "1 to 32"), ("x" * 33, "1 to 32"), ("\x1b[32mKnee", "control characters")):
        with pytest.raises(Refused, match=f"Character 1: .*{why}"):
            one_adventurer(**{key: [{**rest, "name": name}]})
    with pytest.raises(Refused, match=r"Character 1: .*at most 20"):
        one_adventurer(**{key: [{**rest, "name": f"Knee {n}"} for n in range(41)]})


async def test_each_imported_adventurers_roll_is_under_their_name(game):
    game.roll(1, 2, 3, 4, 6, 6, 6, 5)
    lines = (await game.gm("gm import", file=("a.csv", b"name,strength\nBob,0\nIvy,0"))).text.splitlines()
    assert "Bob 9/9" in lines[1] and "2, 3, 4" in lines[2] and "Ivy 18/18" in lines[3] and "6, 6, 6" in lines[4]


async def test_the_export_has_the_promised_keys(squad):
    await squad.sam("create adventurer", name="Bob", hp=9)
    export = json.loads((await squad.gm("gm export")).file)
    falke, *_, bob = export["characters"]
    common = {"name", "rules", "hp", "max_hp", "state"}
    assert common | {"level", "temp_hp", "hit_dice", "exhaustion", "successes", "failures", "bleed"} <= falke.keys()
    assert common | {"role", "wounds"} <= bob.keys()
    assert (export["format"], export["settings"]["confirm"]) == (1, "all")
