import pytest

from tests.reading import conditions, refused, says


def lines(board, word):
    return [line for line in board.card.embeds[0].description.splitlines() if word in line]


@pytest.fixture
async def party(squad):
    """Falke and Doc share the first turn, and the Guards the second. Round 1 has not begun."""
    squad.board = await squad.gm.fight_start()
    await squad.gm.fight_join(target="party", initiative=15, together=True)
    await squad.gm.fight_join(target="Guard 1-3", initiative=5, together=True)
    return squad


async def new_posts(game, hours):
    before = len(game.posts())
    await game.hours(hours)
    return game.posts()[before:]


async def test_enemies_roll_one_initiative_and_are_one_line_until_they_differ(squad):
    board = await squad.fight("Falke")
    squad.roll(17)
    await squad.gm.fight_join(target="Guard 1-3", together=True)
    (line,) = lines(board, "Guard")
    assert "17" in line and "Guard 1-3" in line
    await squad.gm.damage(target="Guard 2", amount="3")
    assert len(lines(board, "Guard")) == 1
    await squad.gm.damage(target="Guard 2", amount="12")
    assert len(lines(board, "Guard")) > 1 and "Guard 2" in lines(board, "Orange")[0]
    await squad.gm.gm_set(target="Guard 2", bleed="bleed")
    turn = await squad.gm.fight_next()
    assert turn.pings == [squad.gm.id] and squad.hp("Guard 2") == 8
    assert refused(await squad.sam.tap(turn, "End turn"))
    assert "Falke's turn" in await squad.gm.tap(turn, "End turn")


async def test_a_player_cannot_join_anothers_character_to_their_group(squad):
    board = await squad.gm.fight_start()
    assert refused(await squad.sam.fight_join(target="party", together=True)) and "Falke" not in board


async def test_one_deadline_covers_a_party_and_only_the_late_are_reminded(party):
    await party.gm.gm_settings(turn_hours=24)
    turn = await party.gm.fight_next()
    await party.hours(6)
    await party.sam.tap(turn, "End turn")
    (reminder,) = await new_posts(party, 6)
    assert reminder.pings == [party.ana.id] and "Falke" not in reminder
    (passed,) = await new_posts(party, 12)
    assert says(passed, "Doc's time ran out", "Guard 1-3's turn")


async def test_each_of_a_dying_party_owes_their_own_save_and_ending_a_part_rolls_it(party):
    await party.gm.gm_settings(confirm="off")
    for name in ("Falke", "Doc"):
        await party.gm.gm_set(target=name, hp=0)
    turn = await party.gm.fight_next()
    assert says(turn, "Death save for Falke", "Death save for Doc") and len(set(turn.buttons)) == len(turn.buttons)
    party.roll(4)
    await party.sam.tap(turn, "End turn")
    assert (party.stored("Falke", "failures"), party.stored("Doc", "failures", "saves_due")) == (1, (0, 1))
    party.roll(15)
    await party.ana.deathsave()
    assert "Guard 1-3's turn" in await party.ana.tap(turn, "End turn") and party.stored("Doc", "successes") == 1


async def test_a_shared_turn_goes_on_when_the_last_who_was_acting_leaves(party):
    turn = await party.gm.fight_next()
    await party.sam.tap(turn, "End turn")
    await party.gm.fight_remove(target="Doc")
    assert "Guard 1-3's turn" in party.board
    assert "Round 2: Falke's turn" in await party.gm.fight_next()


async def test_the_surprised_lose_one_turn_unpinged_but_still_bleed(squad):
    await squad.gm.gm_set(target="Falke", bleed="bleed")
    await squad.gm.fight_start(surprised="party")
    await squad.gm.fight_join(target="party", initiative=15, together=True)
    await squad.gm.fight_join(target="Guard 1", initiative=5)
    turn = await squad.gm.fight_next()
    assert says(turn, "Guard 1's turn", "surprised") and turn.pings == [squad.gm.id]
    assert squad.hp("Falke") == 33 and not conditions(squad, "Falke") and not conditions(squad, "Doc")
    assert set((await squad.gm.fight_next()).pings) == {squad.sam.id, squad.ana.id}


async def test_one_surprised_member_sits_out_a_shared_turn(party):
    await party.gm.condition_add(target="Doc", name="Surprised")
    turn = await party.gm.fight_next()
    assert turn.pings == [party.sam.id] and not conditions(party, "Doc")
    assert "Guard 1-3's turn" in await party.sam.tap(turn, "End turn")
