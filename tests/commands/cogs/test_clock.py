import pytest


@pytest.fixture(params=["operator", "adventurer"])
async def table(request, game):
    """Sam's turn, then Ana's, with 24 hours each."""
    options = {"con": 10} if request.param == "operator" else {"hp": 20}
    await game.sam(f"create {request.param}", name="One", **options)
    await game.ana(f"create {request.param}", name="Two", **options)
    await game.gm("gm settings", turn_hours=24)
    await game.fight("One", "Two")
    game.turn = await game.gm("fight next")
    return game


async def new_posts(game, hours):
    before = len(game.posts())
    await game.hours(hours)
    return game.posts()[before:]


def deadline(game, hours):
    return f"<t:{int(game.env.now().timestamp() + hours * 3600)}:R>"


async def test_one_reminder_at_half_time_then_the_turn_passes_across_restarts(table):
    assert deadline(table, 24) in table.turn
    assert await new_posts(table, 11) == []
    await table.restart()
    (reminder,) = await new_posts(table, 1)
    assert (reminder.pings, reminder.buttons) == ([table.sam.id], ["End turn"])
    await table.restart()
    (turn,) = await new_posts(table, 12)
    assert "Two's turn" in turn and turn.pings == [table.ana.id]
    assert "automatic" in await table.sam("log")


async def test_pause_and_resume_by_hand(table):
    await table.gm("fight pause")
    await table.sam("fight next")
    assert await new_posts(table, 100) == []
    assert deadline(table, 24) in await table.gm("fight resume")
    assert len(await new_posts(table, 24)) == 2


async def test_after_an_outage_an_overdue_turn_gets_a_reminder_and_half_a_period(table):
    before = len(table.posts())
    await table.restart(away=200 * 3600)
    (reminder,) = table.posts()[before:]
    assert deadline(table, 12) in reminder and await new_posts(table, 11) == []
    assert "Two's turn" in (await new_posts(table, 1))[0]


@pytest.mark.parametrize(("mode", "failures"), [("all", 1), ("off", 2)])
async def test_a_missed_turn_dodges_neither_bleed_nor_the_save(squad, mode, failures):
    await squad.gm("gm settings", turn_hours=2, confirm=mode)
    await squad.gm("gm set", target="Falke", hp=0, bleed="bleed")
    await squad.fight("Falke", "Guard 1")
    await squad.gm("fight next")
    (reminder,) = await new_posts(squad, 1)
    assert "Roll death save" in reminder.buttons
    squad.roll(4)
    save, _ = sorted(await new_posts(squad, 1), key=lambda post: post.number)
    assert "automatic" in save and bool(save.reactions) == (mode == "all")
    assert squad.stored("Falke", "failures") == failures and "Roll death save" not in reminder.buttons


async def test_catchup_says_what_happened_since_and_what_is_owed(squad):
    await squad.gm("damage", target="Doc", amount="2")
    squad.roll(1)
    await squad.sam("roll", dice="d6")
    await squad.gm("damage", target="Falke", amount="40")
    await squad.fight("Falke")
    await squad.gm("fight next")
    card = await squad.sam("catchup")
    assert card.private and "Falke takes 40" in card and "Doc takes 2" not in card and "Doc 20/22" in card
    assert "It is Falke's turn" in card and "Death save due" in card
    await squad.ana("fight join", initiative=1)
    assert "not holding anyone up" in await squad.ana("catchup")
