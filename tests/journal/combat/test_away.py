import pytest

from tests.reading import says


@pytest.fixture
async def file(squad):
    """Guard 1 is acting, with Falke and then Doc to come."""
    squad.board = await squad.fight("Guard 1", "Falke", "Doc")
    await squad.gm.fight_next()
    return squad


async def new_posts(game, hours):
    before = len(game.posts())
    await game.hours(hours)
    return game.posts()[before:]


async def test_an_absent_players_turn_passes_with_its_tick_and_save_until_the_days_are_up(file):
    await file.gm.gm_settings(confirm="off")
    await file.gm.gm_set(target="Falke", hp=0, bleed="bleed")
    assert says(await file.sam.away(days=2), "Sam", "2 days")
    file.roll(15)
    turn = await file.gm.fight_next()
    assert "Doc's turn" in turn and turn.pings == [file.ana.id]
    assert file.stored("Falke", "failures", "successes") == (1, 1)
    await file.gm.gm_set(target="Falke", hp=9)
    await file.restart(away=49 * 3600)
    await file.gm.fight_next()
    assert (await file.gm.fight_next()).pings == [file.sam.id]


async def test_a_bare_undo_takes_back_a_passed_turn_with_its_tick_and_save(file):
    await file.gm.gm_settings(confirm="off")
    await file.gm.gm_set(target="Falke", hp=0, bleed="bleed")
    await file.sam.away(days=2)
    file.roll(15)
    await file.gm.fight_next()
    await file.gm.undo()
    assert file.stored("Falke", "failures", "successes") == (0, 0) and "Guard 1's turn" in file.board


async def test_going_away_on_ones_turn_passes_it_and_acting_or_zero_days_ends_the_absence(file):
    assert (await file.sam.away(days=0)).refuses("not away")
    assert (await file.sam.away(days=1, deputy=file.sam.id)).refuses("own deputy")
    await file.gm.fight_next()
    for command, options in (("away", {"days": 0}), ("damage", {"target": "Guard 2", "amount": "1"})):
        await file.sam.away(days=5)
        assert "Doc's turn" in file.board
        await getattr(file.sam, command)(**options)
        await file.gm.fight_next()
        assert (await file.gm.fight_next()).pings == [file.sam.id]


async def test_a_fight_whose_players_are_away_or_silent_still_pauses(squad):
    await squad.gm.gm_settings(turn_hours=24)
    await squad.gm.gm_set(target="Falke", bleed="bleed")
    await squad.fight("Doc", "Falke")
    await squad.gm.fight_next()
    await squad.sam.away(days=60)
    posts = await new_posts(squad, 24 * 20)
    assert "paused" in posts[-1] and len(posts) <= 5 and squad.hp("Falke") == 33


async def test_a_fight_where_everyone_is_away_does_not_run_on_by_itself(squad):
    await squad.gm.gm_settings(turn_hours=24)
    await squad.gm.gm_set(target="Falke", bleed="bleed")
    await squad.fight("Doc", "Falke")
    await squad.gm.fight_next()
    await squad.sam.away(days=60)
    await squad.ana.away(days=60)
    assert "paused" in (await new_posts(squad, 24 * 20))[-1] and squad.hp("Falke") >= 32
