"""Every input has a limit, past which the refusal names it. `make bench` has what each costs."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from discord import AppCommandOptionType, app_commands

from benchmarks import extremes, texts
from benchmarks.extremes import laden, plain
from bot.records.table import Encounter
from bot.store import codec
from rules.core import limits
from tests.dice import every_die
from tests.reading import refused


async def test_every_option_has_a_greatest_length_or_value(game):
    commands = [command for command in game.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    kinds = (AppCommandOptionType.string, AppCommandOptionType.integer)
    options = [(command.qualified_name, option) for command in commands for option in command.parameters]
    free = [(name, option) for name, option in options if option.type in kinds and not option.choices]
    assert len(free) > 150 and [(name, option.name) for name, option in free if option.max_value is None] == []


async def test_every_text_field_of_a_form_has_a_greatest_length(squad):
    form = await squad.sam.tap(await squad.fight("Falke"), "Damage")
    boxes = [row["component"] for row in form.modal["components"] if row["component"]["type"] == 4]
    assert [box["max_length"] for box in boxes] == [limits.TEXT_LENGTH, limits.LIST_LENGTH]


async def test_a_long_list_is_refused_before_any_name_in_it_is_looked_up(squad):
    assert (await squad.sam("damage", target="Nobody 1-3, " * 101, amount="1")).refuses("at most 100 names or ranges")
    assert await squad.sam.suggest("damage", "target", "Guard 1-3, " * 40) == {}


@pytest.mark.parametrize(
    ("filename", "make", "why"),
    [
        ("a.xlsx", extremes.with_far_row, "more than 1,048,576 rows"),
        ("a.xlsx", extremes.with_entities, "cannot be read as a workbook"),
        ("a.xlsx", lambda: extremes.with_styles(50_000), "over 40,000 XML tags"),
        ("a.xlsx", lambda: extremes.with_rows(b"<row/>" * 250_000), "over 200,000 XML tags"),
        ("a.json.gz", lambda: extremes.empty_records(1_000_000), "1,500,000 values"),
        ("a.json.gz", lambda: texts.export([{"a": [texts.WIDE] * 1000}] * 1400), "far more in it"),
        ("a.json.gz", lambda: gzip.compress(b"{" + b" " * limits.EXPORT_BYTES), "at most 16 MB"),
        ("a.csv", lambda: b"Name,HP,Count\n" + b"Guard,9,25\n" * 21, "at most 500"),
        ("a.csv", lambda: b"Name,HP,Count,Encounter\n" + b"Guard,9,25,Gate\n" * 81, "at most 2,000 characters in all"),
    ],
    ids=["far row", "entities", "styles", "tags", "records", "words", "size", "counts", "library"],
)
async def test_a_costly_file_is_refused_by_its_limit(game, filename, make, why):
    assert (await game.gm("gm import", file=(filename, make()))).refuses(why) and not game.sheets()


async def test_a_server_has_one_file_in_hand_at_a_time(squad):
    with squad.bot.files.one_for(squad.guild.id):
        assert (await squad.gm("gm export")).refuses("still busy with another file")
        assert (await squad.gm("gm import", file=("a.csv", b"Name,HP\nDog,4"))).refuses("still busy")
    assert (await squad.gm("gm export")).file


@pytest.mark.parametrize(("limit", "value"), [("LIBRARY_CHARACTERS", 2), ("LIBRARY_BYTES", 1500)])
async def test_the_library_takes_no_more_than_can_be_imported_again(squad, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert not refused(await squad.gm("encounter save", name="Gate", target="Guard 1-2"))
    assert (await squad.gm("encounter save", name="Moat", target="Guard 3")).refuses("/encounter delete")
    assert "Guard 3" in squad.sheets()


async def test_a_library_that_an_earlier_release_let_grow_still_opens_and_exports(game):
    await game.bring_in(plain("Falke"))
    stored = Encounter(name="Old", sheets=[laden(f"Guard {n}", hostile=True) for n in range(100)]).model_dump_json()
    rows = [(game.guild.id, f"old{n}", f"Old {n}", stored.replace('"Old"', f'"Old {n}"')) for n in range(21)]
    with closing(sqlite3.connect(game.database)) as db, db:
        db.executemany("INSERT INTO encounters VALUES (?, 0, ?, ?, 100, ?)", rows)
    export = await game.gm("gm export")
    encounters = json.loads(gzip.decompress(export.file))["encounters"]
    assert [len(encounter["characters"]) for encounter in encounters] == [100] * 21 and "split it" in export
    assert "100 characters" in await game.gm("encounter load", name="Old 20")


async def test_a_page_of_the_log_opens_only_the_outline_of_a_large_entry(game, monkeypatch):
    await game.bring_in(*(plain(f"Operator {n}", player=f"<@{game.sam.id}>") for n in range(60)))
    hit = await game.gm("damage", target="party", amount="1")
    await game.gm.tap(await game.gm("fix", entry=hit.number, amount="2"), "Apply")
    whole, real = [], codec.decode
    monkeypatch.setattr(codec, "decode", lambda *row: whole.append(row) or real(*row))
    for page in (await game.gm("log"), await game.sam("catchup")):
        assert "60 characters are hit" in page and "Fixed" in page
    assert not whole
    assert "Undone" in await game.gm("undo") and game.hp("Operator 59") == 9998


async def test_forgetting_reaches_an_outline_too(game):
    await game.bring_in(*(plain(f"Operator {n}") for n in range(60)))
    quiet = game.member("Quennell")
    await game.gm.react(await quiet("damage", target="party", amount="1"))
    await quiet.tap(await quiet("forget"), "Forget me")
    assert "a former member" in (page := await game.gm("log")) and "Quennell" not in page


async def test_a_fix_reaches_only_so_many_bytes_back(squad, monkeypatch):
    monkeypatch.setattr(limits, "FIX_BYTES", 5000)
    first, *_, last = [await squad.gm("damage", target="Falke", amount="1") for _ in range(4)]
    assert (await squad.gm("fix", entry=first.number)).refuses("MB of the log")
    assert "Apply" in (await squad.gm("fix", entry=last.number)).buttons


async def test_party_works_at_any_size_that_a_fight_does(game):
    await game.bring_in(*(plain(f"Operator {n}") for n in range(100)), plain("Guard", hostile=True))
    assert "100 characters" in await game.gm("damage", target="party", amount="3")
    assert not refused(await game.gm("rest long")) and game.hp("Operator 99") == 9999
    await game.gm("fight start")
    with every_die(game):
        assert not refused(await game.gm("fight join", target="party"))
    assert (await game.gm("damage", target="party, Guard", amount="3")).refuses("at most 100")
    assert (await game.gm("damage", target="Operator 0-24, Guard", amount="3")).refuses("at most 25")


async def test_the_rolls_that_wait_have_only_so_many_targets_in_all(squad, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_TARGETS", 4)
    assert "Waiting" in await squad.sam("damage", target="Guard 1-3", amount="1")
    assert (await squad.ana("damage", target="Guard 1-2", amount="1")).refuses("at most 4 targets in all")


async def test_a_campaign_has_only_so_many_fights(squad, monkeypatch):
    monkeypatch.setattr(limits, "FIGHTS", 1)
    await squad.gm("fight start")
    assert (await squad.gm("fight start", channel=squad.guild.create_text_channel("other"))).refuses("at most 1 fights")


async def import_sheets(game, sheets):
    return await game.gm("gm import", file=("a.json", json.dumps({"format": 1, "characters": sheets}).encode()))


async def test_the_limits_on_characters_combatants_targets_and_files(game):
    sheets = [{"name": f"G {n}", "rules": "triage", "hostile": True, "hp": 9, "max_hp": 9} for n in range(1, 502)]
    assert (await import_sheets(game, sheets)).refuses("at most 500")
    assert "Imported 500" in await import_sheets(game, sheets[:500])
    assert (await game.sam("create operator", name="x", con=10)).refuses("at most 500")
    assert (await game.gm("damage", target="G 1-25, G 26", amount="1")).refuses("at most 25")
    await game.fight("G 1-25", "G 26-50", "G 51-75", "G 76-100")
    assert (await game.gm("fight join", target="G 101", initiative=1)).refuses("at most 100")
    assert (await game.gm("gm import", file=("a.csv", b" " * (limits.IMPORT_BYTES + 1)))).refuses("over 1 MB")
    for n in range(limits.CONDITIONS + 1):
        answer = await game.gm("condition add", target="G 1", name=f"c{n}")
    assert answer.refuses("the most allowed")


async def test_the_limits_on_wounds_and_reasons(band):
    for _ in range(limits.WOUNDS + 1):
        answer = await band.gm("wound add", target="Wolf", kind="lost_hearing")
    assert answer.refuses("20 wounds, the most allowed")
    assert (await band.gm("gm set", target="Bob", hp=1, reason="x" * 201)).refuses("at most 200")
