import pytest

from tests.reading import conditions, refused


@pytest.fixture
async def party(squad):
    """Falke and Doc share the first turn, and the Guards the second. Round 1 has not begun."""
    squad.board = await squad.gm("fight start")
    await squad.gm("fight join", target="party", initiative=15, together=True)
    await squad.gm("fight join", target="Guard 1-3", initiative=5, together=True)
    return squad


@pytest.fixture
async def file(squad):
    """Guard 1 is acting, with Falke and then Doc to come."""
    squad.board = await squad.fight("Guard 1", "Falke", "Doc")
    await squad.gm("fight next")
    return squad


async def test_a_party_gets_one_card_and_each_ends_their_own_part_which_can_be_undone(party):
    before = len(party.posts())
    turn = await party.gm("fight next")
    assert len(party.posts()) == before + 1 and set(turn.pings) == {party.sam.id, party.ana.id}
    assert refused(await party.member("Lee").tap(turn, "End turn"))
    assert "Doc is done" in await party.ana.tap(turn, "End turn")
    assert refused(await party.ana.tap(turn, "End turn"))
    assert "not holding anyone up" in await party.ana("catchup") and "Falke's turn" in await party.sam("catchup")
    await party.ana("undo")
    await party.restart()
    await party.sam.tap(turn, "End turn")
    assert "Doc's turn" in party.board
    assert "Guard 1-3's turn" in await party.ana.tap(turn, "End turn")
    assert (await party.gm("undo")).pings == [party.ana.id] and "Doc's turn" in party.board


async def test_on_a_shared_card_each_player_moves_only_their_own_character(party):
    await party.gm("weapon add", target="party", name="M4", damage="1d6")
    turn = await party.gm("fight next")
    assert (await party.ana.tap(turn, "Attack")).modal["title"] == "Doc attacks"
    await party.sam.pick(turn, "+Half cover")
    assert (list(conditions(party, "Falke")), conditions(party, "Doc")) == (["Half cover"], {})
    await party.ana.tap(turn, "End turn")
    assert refused(await party.ana.tap(turn, "Attack"))


async def test_looking_at_a_sheet_or_the_log_does_not_end_an_absence(file):
    await file.sam("away", days=5)
    for command in ("sheet", "log", "catchup", "help"):
        await file.sam(command)
    assert "Doc's turn" in await file.gm("fight next")


async def test_a_deputy_is_pinged_and_acts_as_the_owner_until_the_owner_acts_or_time_is_up(file):
    lee = file.member("Lee")
    await file.gm("weapon add", target="Falke", name="M4", damage="1d6")
    assert (await file.sam("away", days=1, deputy=lee.actor)).pings == [lee.id]
    turn = await file.gm("fight next")
    assert lee.id in turn.pings and "Falke's turn" in await lee("catchup")
    assert (await lee.tap(turn, "Attack")).modal and refused(await file.ana.tap(turn, "Attack"))
    file.roll(2)
    assert "Falke" in await lee("attack", target="Guard 1")
    await file.sam.pick(turn, "+Aiming")
    assert refused(await lee.tap(turn, "End turn"))
    await file.sam("away", days=1, deputy=lee.actor)
    assert "Doc's turn" in await lee.tap(turn, "End turn")
    await file.hours(24)
    await file.gm("fight next")
    turn = await file.gm("fight next")
    assert turn.pings == [file.sam.id] and refused(await lee.tap(turn, "End turn"))


async def test_an_earlier_fight_is_recapped_by_the_number_on_its_board_or_any_of_its_cards(file):
    hit = await file.gm("damage", target="Falke", amount="7")
    end = await file.gm("fight end")
    between = await file.gm("damage", target="Doc", amount="1")
    await file.fight("Falke")
    await file.gm("fight next")
    await file.gm("damage", target="Falke", amount="2")
    assert "Falke took 2" in await file.sam("recap")
    choices = await file.sam.actor.autocomplete(file.channel, "recap", "fight", "")
    assert len(choices) == 2
    for number in (choices[1]["value"], hit.number, end.number):
        assert "Falke took 7" in await file.sam("recap", fight=number)
    for number in (between.number, 999):
        assert (await file.sam("recap", fight=number)).refuses(str(choices[1]["value"]))


async def test_a_board_shows_the_number_that_recap_asks_for(file):
    (choice,) = await file.sam.actor.autocomplete(file.channel, "recap", "fight", "")
    assert f"#{choice['value']}" in file.board
    await file.gm("fight end")
    assert f"#{choice['value']}" in file.board


async def test_a_gms_double_tap_on_end_turn_does_not_end_the_players_part_too(squad):
    await squad.gm("fight start")
    await squad.gm("fight join", target="Falke, Guard 1", initiative=12, together=True)
    await squad.gm("fight join", target="Doc", initiative=10)
    turn = await squad.gm("fight next")
    squad.fail_edits(times=2)  # So the card is as it was for both taps.
    await squad.gm.tap(turn, "End turn")
    assert (await squad.gm.tap(turn, "End turn")).refuses("press it again")
    await squad.env.advance_time(11)
    assert "Doc's turn" in await squad.gm.tap(turn, "End turn")
