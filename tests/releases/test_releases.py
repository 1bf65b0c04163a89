"""Each folder here is what one release stored and offered, which every later version must honour."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.schema import MIGRATIONS
from tests.releases import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sqlite"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def campaign(game, release):
    """An hour later. simcord gives its server, people and channel the same ids in every run."""
    await game.bot.journal.database.close()
    shutil.copyfile(release / "database.sqlite", game.database)
    await game.restart(away=3600)
    return game


def stored(release, sql):
    with closing(sqlite3.connect(f"{(release / 'database.sqlite').as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(sql).fetchall()


def kept(old, new):
    """`new`, without the keys that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: kept(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(kept, old, new))
    return new


def without_layout(card):
    """A dying character's turn now has its death save in the same embed, and nothing about speed or Hit Dice."""
    number, lines = card
    if not any("Death save for" in line for line in lines) or not any("Round " in line for line in lines):
        return card
    return number, sorted(line.strip("*") for line in lines if not line.endswith("no Hit Dice"))


async def whole_log(gm):
    page = await gm("log")
    pages = [page.text]
    while "Older" in page.buttons:
        await gm.tap(page, "Older")
        pages.append(page.text)
    return "\n".join(pages)


def test_every_version_of_the_schema_has_a_recorded_database():
    assert {stored(folder, "PRAGMA user_version")[0][0] for folder in RELEASES} == set(range(1, len(MIGRATIONS) + 1))


async def test_its_sheets_and_settings_are_whole(campaign, release):
    old = json.loads((release / "export.json").read_bytes())
    new = json.loads((await campaign.gm("gm export")).file)
    for character in (*old["characters"], *new["characters"]):
        # A wizard gains this with the feature.
        if "counters" in character:
            character["counters"] = [one for one in character["counters"] if one["name"] != "Arcane Recovery"]
    assert kept(old, new) == old


async def test_its_whole_history_can_be_read(campaign, release):
    entries = stored(release, f"SELECT number, audience FROM entries WHERE channel = {campaign.channel.id}")
    recorded = json.loads((release.parent / "cards" / f"{release.name}.json").read_bytes())
    shown = await surface.cards(campaign, [number for number, _ in entries])
    assert list(map(without_layout, shown.items())) == [without_layout((key, recorded[key])) for key in shown]
    assert shown.keys() == recorded.keys()
    logged = set(map(int, re.findall(r"#(-?\d+)", await whole_log(campaign.gm))))
    assert logged >= {number for number, audience in entries if audience != "nobody"}
    assert (await campaign.sam("recap")).file.startswith(b"\x89PNG")


async def test_its_fight_goes_on_where_it_stopped(campaign):
    gm = campaign.gm
    inbox = await gm("gm inbox")
    assert "Lasting Wound for Bob" in inbox and "Lasting Wound for Wolf 1" in inbox
    await gm("undo")
    assert campaign.stored("Zoë 龍", "temp_hp") == 4
    await gm.react(next(post for post in campaign.posts() if post.reactions))
    assert campaign.hp("Wolf 2") == 7
    await gm.react(await campaign.sam("deathsave", roll=12))
    assert campaign.stored("Falke", "successes", "failures") == (1, 1)
    await campaign.hours(48)
    assert any("Falke's time ran out" in post for post in campaign.posts())


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_its_exports_can_be_imported(game, release, format_):
    await game.gm("gm import", file=(f"old.{format_}", (release / f"export.{format_}").read_bytes()))
    old = json.loads((release / "export.json").read_bytes())["characters"]
    assert kept(old, json.loads((await game.gm("gm export")).file)["characters"]) == old


async def test_its_commands_and_buttons_are_still_there(game, release):
    old = json.loads((release / "surface.json").read_bytes())
    commands, buttons = surface.commands(game.bot), surface.buttons(game.bot)
    for name, options in old["commands"].items():
        for option, was in options.items():
            now = commands[name][option]
            assert now["type"] == was["type"], (name, option)
            assert not now["choices"] or set(now["choices"]) >= set(was["choices"]) != set(), (name, option)
        assert all(options.get(key, {}).get("required") for key, now in commands[name].items() if now["required"]), name
    for id_, counts in old["buttons"].items():
        assert set(buttons[id_]) >= set(counts), id_


async def test_none_of_its_rows_is_lost_or_set_aside(campaign, release):
    rows = "SELECT name, json_extract(data, '$.sheet.hp') FROM characters ORDER BY id"
    assert campaign.query(rows) == stored(release, rows)
    assert campaign.query("SELECT count(*) FROM entries") >= stored(release, "SELECT count(*) FROM entries")
    assert campaign.query("SELECT * FROM set_aside") == []
