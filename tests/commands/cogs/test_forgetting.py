import pytest

from tests.reading import refused

DAY = 24 * 3600


def on_disk(game):
    return b"".join(path.read_bytes() for path in game.database.parent.iterdir())


async def test_forget_asks_first_then_leaves_no_trace_of_the_member(squad):
    quiet = squad.member("Quennell")
    await quiet("create operator", name="Ghost", con=10)
    await squad.gm.react(await quiet("damage", target="Doc", amount="2"))
    waiting = await quiet("damage", target="Doc", amount="3")
    await squad.fight("Ghost", "Falke")
    await squad.gm("fight next")
    await quiet.tap(await quiet("forget"), "Cancel")
    assert "Ghost" in squad.sheets()
    await quiet.tap(await quiet("forget"), "Forget me")
    assert "Ghost" not in squad.sheets() and squad.hp("Doc") == 20 and "Withdrawn" in waiting
    assert "Falke's turn" in squad.last and "a former member" in await squad.gm("log", target="Doc")
    assert not any(trace in on_disk(squad) for trace in (b"Quennell", str(quiet.id).encode()))
    assert squad.query("SELECT 1 FROM entries WHERE actor = ?", quiet.id) == []
    await squad.gm("undo")
    assert "Ghost" not in squad.sheets()


async def test_erase_asks_first_and_old_buttons_never_reach_the_next_game(squad):
    old = await squad.gm("damage", target="Falke", amount="5")
    await squad.fight("Falke")
    question = await squad.gm("gm erase")
    assert squad.sheets()
    await squad.gm.tap(question, "Erase everything")
    assert b"Falke" not in on_disk(squad)
    assert [squad.query(f"SELECT * FROM {name}") for name in ("characters", "fights", "entries", "concerns")] == [
        []
    ] * 4
    await squad.sam("create operator", name="New", con=10)
    for _ in range(4):
        await squad.gm("damage", target="New", amount="1")
    assert (await squad.gm.tap(old, "Undo")).refuses("no entry")


async def test_data_is_purged_30_days_after_the_bot_is_removed(squad):
    squad.env.backend.remove_guild(squad.guild.id)
    await squad.env.settle()
    await squad.env.advance_time(29 * DAY)
    await squad.restart()
    assert squad.sheets()
    await squad.env.advance_time(DAY + 1)
    assert squad.sheets() == {} and squad.query("SELECT * FROM servers") == []


async def test_an_outage_is_no_removal(squad):
    squad.env.backend.emit("GUILD_DELETE", {"id": str(squad.guild.id), "unavailable": True})
    await squad.env.settle()
    await squad.env.advance_time(90 * DAY)
    assert squad.sheets() and squad.query("SELECT left_at FROM servers") == [(None,)]


async def test_erasing_closes_the_live_cards(squad):
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.gm("gm settings", turn_hours=2)
    board = await squad.fight("Falke", "Doc")
    turn = await squad.gm("fight next")
    waiting = await squad.ana("damage", target="Guard 1", amount="3")
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    assert board.controls == [] and "Falke's turn" not in board
    assert "Roll death save" not in turn.buttons and "<t:" not in turn and "Waiting for the GM" not in waiting


@pytest.mark.parametrize("erased_between", [False, True])
async def test_an_erase_button_from_before_an_import_is_stale(squad, erased_between):
    old = await squad.gm("gm erase")
    if erased_between:
        await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    await squad.gm("gm import", file=("a.csv", b"name,con\nNew,10"))
    answer = await squad.gm.tap(old, "Erase everything")
    assert "New" in squad.sheets() and refused(answer)
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    assert not squad.sheets()
