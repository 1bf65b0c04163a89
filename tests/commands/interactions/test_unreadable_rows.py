"""A stored row that no longer parses, and a clock that is set back."""

import logging
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

TEARS = {
    "a character": "UPDATE characters SET data = '{torn' WHERE name = 'Guard 1'",
    "a character of the wrong shape": """UPDATE characters SET data = '{"torn": 1}' WHERE name = 'Guard 1'""",
    "a character with control characters": (
        "UPDATE characters SET data = char(31) || '{torn' || char(30, 31, 31, 30) WHERE name = 'Guard 1'"
    ),
    "a fight": "UPDATE fights SET data = '{torn'",
    "a waiting roll": "UPDATE entries SET data = CAST('torn' AS BLOB) WHERE state = 'waiting'",
    "a past entry": "UPDATE entries SET data = CAST('torn' AS BLOB) WHERE kind = 'damage' AND state = 'applied'",
    "the settings": "UPDATE servers SET data = '{torn'",
}


@pytest.fixture(params=TEARS)
async def torn(request, squad):
    """Mid-fight, with Doc at 20 HP and a roll waiting."""
    await squad.fight("Falke", "Guard 1", "Doc")
    await squad.gm("fight next")
    await squad.gm("damage", target="Doc", amount="2")
    await squad.sam("damage", target="Guard 1", amount="3")
    with closing(sqlite3.connect(squad.database)) as db, db:
        assert db.execute(TEARS[request.param]).rowcount == 1
    await squad.restart()
    return squad


def notices(card):
    return [followup for followup in card.followups if "set aside" in followup]


async def test_an_unreadable_row_is_set_aside_and_named_and_all_else_goes_on(torn, caplog):
    for command in ("squad", "log", "catchup"):
        card = await torn.sam(command)
        assert "Doc" in card and not notices(card)
    (notice,) = notices(await torn.gm("squad"))
    assert notice.private
    records = [*caplog.get_records("setup"), *caplog.records]
    assert any(r.levelno == logging.WARNING and str(torn.guild.id) in r.getMessage() for r in records)
    assert "torn" in repr(torn.query("SELECT * FROM set_aside"))

    assert not notices(await torn.gm("damage", target="Doc", amount="1")) and torn.hp("Doc") == 19
    await torn.gm("create hostile", name="Dog", hp=5)
    assert {"Falke", "Doc", "Guard 2", "Guard 3", "Dog"} <= torn.sheets().keys()
    if torn.query("SELECT 1 FROM fights"):
        assert "turn" in await torn.gm("fight next") and torn.last.buttons
    assert b"Falke" in (await torn.gm("gm export")).file
    await torn.gm.tap(await torn.gm("gm erase"), "Erase everything")
    assert torn.sheets() == {} and torn.query("SELECT * FROM set_aside") == []


async def test_a_clock_set_back_an_hour_slows_nobody_down_and_still_stops_a_flood(game, monkeypatch):
    async def slowed(rolls):
        return sum([(await game.sam("roll", dice="7")).refuses("Slow down") for _ in range(rolls)])

    assert await slowed(15) == 0
    utcnow = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() - timedelta(hours=1))
    await game.env.advance_time(11)
    assert await slowed(21) == 1
