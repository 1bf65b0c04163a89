import pytest


@pytest.fixture
async def prompt(squad):
    """The turn card of Falke, dying, with Doc and Guard 1 to follow."""
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.fight("Falke", "Doc", "Guard 1")
    return await squad.gm.fight_next()


async def test_someone_bleeding_is_told_the_cost_and_a_tick_can_kill(squad, prompt):
    await squad.gm.gm_set(target="Falke", bleed="bleed", failures=1)
    assert "kills in 2 more turns" in prompt and "%" not in prompt
    await squad.gm.gm_set(target="Falke", failures=2)
    squad.roll(15)
    turns = [await squad.gm.fight_next() for _ in range(6)]
    assert "Falke is dead" in turns[2] and turns[2].buttons == ["End turn"]
    assert "Round 3: Doc's turn" in turns[5]


async def test_ending_a_turn_rolls_the_save_and_waiting_saves_apply_in_order(squad, prompt):
    squad.roll(5, 20)
    assert "Falke fails a death save, if the GM confirms" in await squad.sam.tap(prompt, "End turn")
    first = squad.last
    await squad.ana.fight_next()
    second = await squad.sam.tap(await squad.gm.fight_next(), "Roll death save")
    await squad.gm.confirm(second)
    assert squad.stored("Falke", "hp", "failures") == (0, 0) and "earlier roll" in second
    await squad.gm.confirm(first)
    assert squad.hp("Falke") == 1
    assert squad.query("SELECT number FROM entries WHERE kind = 'deathsave' ORDER BY moment") == [
        (first.number,),
        (second.number,),
    ]


async def test_undoing_a_turn_takes_back_its_save_and_asks_again(squad, prompt):
    squad.roll(2)
    await squad.gm.fight_next()
    again = await squad.gm.undo()
    assert squad.stored("Falke", "failures") == 0 and "Roll death save" in again.buttons
    await squad.gm.heal(target="Falke", amount="1")
    assert again.buttons == prompt.buttons == ["End turn"]


async def test_joining_mid_round_repeats_no_turn_start(squad, prompt):
    await squad.gm.fight_join(target="Guard 2", initiative=20)
    await squad.gm.fight_join(target="Guard 3", initiative=5)
    await squad.gm.fight_join(target="Falke", initiative=1)
    assert squad.stored("Falke", "saves_due") == 1
    await squad.restart()
    squad.roll(10)
    titles = [(await squad.gm.fight_next()).card.embeds[0].title[2:] for _ in range(4)]
    assert titles == [
        "Round 1: Doc's turn",
        "Round 1: Guard 1's turn",
        "Round 1: Guard 3's turn",
        "Round 2: Guard 2's turn",
    ]


async def test_stepping_back_over_a_bleed_tick(squad):
    await squad.gm.gm_set(target="Falke", hp=13, bleed="bleed")
    await squad.fight("Falke")
    for command, hp in [("fight_next", 12), ("undo", 13), ("fight_next", 12)]:
        await getattr(squad.gm, command)()
        assert squad.hp("Falke") == hp


@pytest.mark.parametrize("command", ["fight_remove", "character_delete"])
async def test_removing_whoever_is_acting_starts_the_next_turn_and_one_undo_takes_back_both(squad, prompt, command):
    await getattr(squad.gm, command)(target="Falke")
    assert "Doc's turn" in squad.last and squad.last.pings == [squad.ana.id]
    assert "Falke's turn" in await squad.gm.undo()
    assert "Roll death save" in prompt.buttons
