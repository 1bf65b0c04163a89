import pytest


@pytest.fixture(params=["operator", "adventurer"])
async def table(request, game):
    """Sam's turn, then Ana's, with 24 hours each."""
    options = {"con": 10} if request.param == "operator" else {"hp": 20}
    await getattr(game.sam, f"create_{request.param}")(name="One", **options)
    await getattr(game.ana, f"create_{request.param}")(name="Two", **options)
    await game.gm.gm_settings(turn_hours=24)
    await game.fight("One", "Two")
    game.turn = await game.gm.fight_next()
    return game


async def new_posts(game, hours):
    before = len(game.posts())
    await game.hours(hours)
    return game.posts()[before:]


def deadline(game, hours):
    return f"<t:{int(game.time + hours * 3600)}:R>"


async def test_a_round_with_nobody_acting_pauses_the_clock_until_someone_does(table):
    posts = await new_posts(table, 24 * 30)
    assert len(posts) == 5 and "paused" in posts[-1] and "Round 2: One's turn" in posts[-2]
    await table.ana.damage(target="One", amount="1")
    assert deadline(table, 24) in posts[-2]


async def test_undoing_a_turn_gives_it_a_fresh_deadline_and_zero_turns_the_clock_off(table):
    await table.hours(24)
    assert deadline(table, 24) in await table.gm.undo()
    await table.gm.gm_settings(turn_hours=0)
    assert await new_posts(table, 100) == [] and "<t:" not in table.turn


async def test_a_gms_turn_gets_one_reminder_and_is_never_passed(squad):
    await squad.gm.gm_settings(turn_hours=2)
    await squad.fight("Guard 1", "Falke")
    await squad.gm.fight_next()
    (reminder,) = await new_posts(squad, 100)
    assert reminder.pings == [squad.gm.id] and "still Guard 1's turn" in reminder


async def test_all_that_waits_gets_one_reminder_together(band):
    await band.gm.gm_settings(turn_hours=4)
    await band.gm.damage(target="Bob", amount="11")
    await band.gm.damage(target="Wolf", amount="9")
    await band.hours(1)
    await band.sam.damage(target="Mira", amount="2")
    (reminder,) = await new_posts(band, 100)
    assert reminder.pings == [band.gm.id] and "Bob" in reminder and "Mira" in reminder and "Wolf" not in reminder
