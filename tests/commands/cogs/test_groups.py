import pytest

from tests.reading import conditions, refused, says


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


async def new_posts(game, hours):
    before = len(game.posts())
    await game.hours(hours)
    return game.posts()[before:]


def lines(board, word):
    return [line for line in board.message.embeds[0].description.splitlines() if word in line]


async def test_enemies_roll_one_initiative_and_are_one_line_until_they_differ(squad):
    board = await squad.fight("Falke")
    squad.roll(17)
    await squad.gm("fight join", target="Guard 1-3", together=True)
    (line,) = lines(board, "Guard")
    assert "17" in line and "Guard 1-3" in line
    await squad.gm("damage", target="Guard 2", amount="3")
    assert len(lines(board, "Guard")) == 1
    await squad.gm("damage", target="Guard 2", amount="12")
    assert len(lines(board, "Guard")) > 1 and "Guard 2" in lines(board, "Orange")[0]
    await squad.gm("gm set", target="Guard 2", bleed="bleed")
    turn = await squad.gm("fight next")
    assert turn.pings == [squad.gm.id] and squad.hp("Guard 2") == 8
    assert refused(await squad.sam.tap(turn, "End turn"))
    assert "Falke's turn" in await squad.gm.tap(turn, "End turn")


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


async def test_a_player_cannot_join_anothers_character_to_their_group(squad):
    board = await squad.gm("fight start")
    assert refused(await squad.sam("fight join", target="party", together=True)) and "Falke" not in board


async def test_one_deadline_covers_a_party_and_only_the_late_are_reminded(party):
    await party.gm("gm settings", turn_hours=24)
    turn = await party.gm("fight next")
    await party.hours(6)
    await party.sam.tap(turn, "End turn")
    (reminder,) = await new_posts(party, 6)
    assert reminder.pings == [party.ana.id] and "Falke" not in reminder
    (passed,) = await new_posts(party, 12)
    assert says(passed, "Doc's time ran out", "Guard 1-3's turn")


async def test_each_of_a_dying_party_owes_their_own_save_and_ending_a_part_rolls_it(party):
    await party.gm("gm settings", confirm="off")
    for name in ("Falke", "Doc"):
        await party.gm("gm set", target=name, hp=0)
    turn = await party.gm("fight next")
    assert says(turn, "Death save for Falke", "Death save for Doc") and len(set(turn.buttons)) == len(turn.buttons)
    party.roll(4)
    await party.sam.tap(turn, "End turn")
    assert (party.stored("Falke", "failures"), party.stored("Doc", "failures", "saves_due")) == (1, (0, 1))
    party.roll(15)
    await party.ana("deathsave")
    assert "Guard 1-3's turn" in await party.ana.tap(turn, "End turn") and party.stored("Doc", "successes") == 1


async def test_a_shared_turn_goes_on_when_the_last_who_was_acting_leaves(party):
    turn = await party.gm("fight next")
    await party.sam.tap(turn, "End turn")
    await party.gm("fight remove", target="Doc")
    assert "Guard 1-3's turn" in party.board
    assert "Round 2: Falke's turn" in await party.gm("fight next")


async def test_on_a_shared_card_each_player_moves_only_their_own_character(party):
    await party.gm("weapon add", target="party", name="M4", damage="1d6")
    turn = await party.gm("fight next")
    assert (await party.ana.tap(turn, "Attack")).modal["title"] == "Doc attacks"
    await party.sam.pick(turn, "+Half cover")
    assert (list(conditions(party, "Falke")), conditions(party, "Doc")) == (["Half cover"], {})
    await party.ana.tap(turn, "End turn")
    assert refused(await party.ana.tap(turn, "Attack"))


async def test_the_surprised_lose_one_turn_unpinged_but_still_bleed(squad):
    await squad.gm("gm set", target="Falke", bleed="bleed")
    await squad.gm("fight start", surprised="party")
    await squad.gm("fight join", target="party", initiative=15, together=True)
    await squad.gm("fight join", target="Guard 1", initiative=5)
    turn = await squad.gm("fight next")
    assert says(turn, "Guard 1's turn", "surprised") and turn.pings == [squad.gm.id]
    assert squad.hp("Falke") == 33 and not conditions(squad, "Falke") and not conditions(squad, "Doc")
    assert set((await squad.gm("fight next")).pings) == {squad.sam.id, squad.ana.id}


async def test_one_surprised_member_sits_out_a_shared_turn(party):
    await party.gm("condition add", target="Doc", name="Surprised")
    turn = await party.gm("fight next")
    assert turn.pings == [party.sam.id] and not conditions(party, "Doc")
    assert "Guard 1-3's turn" in await party.sam.tap(turn, "End turn")


async def test_an_absent_players_turn_passes_with_its_tick_and_save_until_the_days_are_up(file):
    await file.gm("gm settings", confirm="off")
    await file.gm("gm set", target="Falke", hp=0, bleed="bleed")
    assert says(await file.sam("away", days=2), "Sam", "2 days")
    file.roll(15)
    turn = await file.gm("fight next")
    assert "Doc's turn" in turn and turn.pings == [file.ana.id]
    assert file.stored("Falke", "failures", "successes") == (1, 1)
    await file.gm("gm set", target="Falke", hp=9)
    await file.restart(away=49 * 3600)
    await file.gm("fight next")
    assert (await file.gm("fight next")).pings == [file.sam.id]


async def test_a_bare_undo_takes_back_a_passed_turn_with_its_tick_and_save(file):
    await file.gm("gm settings", confirm="off")
    await file.gm("gm set", target="Falke", hp=0, bleed="bleed")
    await file.sam("away", days=2)
    file.roll(15)
    await file.gm("fight next")
    await file.gm("undo")
    assert file.stored("Falke", "failures", "successes") == (0, 0) and "Guard 1's turn" in file.board


async def test_going_away_on_ones_turn_passes_it_and_acting_or_zero_days_ends_the_absence(file):
    assert (await file.sam("away", days=0)).refuses("not away")
    assert (await file.sam("away", days=1, deputy=file.sam.actor)).refuses("own deputy")
    await file.gm("fight next")
    for command, options in (("away", {"days": 0}), ("damage", {"target": "Guard 2", "amount": "1"})):
        await file.sam("away", days=5)
        assert "Doc's turn" in file.board
        await file.sam(command, **options)
        await file.gm("fight next")
        assert (await file.gm("fight next")).pings == [file.sam.id]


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


async def test_a_fight_whose_players_are_away_or_silent_still_pauses(squad):
    await squad.gm("gm settings", turn_hours=24)
    await squad.gm("gm set", target="Falke", bleed="bleed")
    await squad.fight("Doc", "Falke")
    await squad.gm("fight next")
    await squad.sam("away", days=60)
    posts = await new_posts(squad, 24 * 20)
    assert "paused" in posts[-1] and len(posts) <= 5 and squad.hp("Falke") == 33


async def test_a_fight_where_everyone_is_away_does_not_run_on_by_itself(squad):
    await squad.gm("gm settings", turn_hours=24)
    await squad.gm("gm set", target="Falke", bleed="bleed")
    await squad.fight("Doc", "Falke")
    await squad.gm("fight next")
    await squad.sam("away", days=60)
    await squad.ana("away", days=60)
    assert "paused" in (await new_posts(squad, 24 * 20))[-1] and squad.hp("Falke") >= 32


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
