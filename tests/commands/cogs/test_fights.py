import pytest

from tests.dice import every_die
from tests.simulator.helpers import told_privately


@pytest.fixture
async def prompt(squad):
    """The turn card of Falke, dying, with Doc and Guard 1 to follow."""
    await squad.gm("gm set", target="Falke", hp=0)
    await squad.fight("Falke", "Doc", "Guard 1")
    return await squad.gm("fight next")


async def test_a_turn_is_a_new_message_that_pings_and_only_its_player_or_a_gm_ends_it(squad):
    board = await squad.fight("Falke", "Guard 1")
    assert (await squad.sam("fight next")).refuses("Only a GM")
    first = await squad.gm.tap(board, "Next")
    assert first.pings == [squad.sam.id] and "Round 1: Falke's turn" in board
    assert (await squad.ana.tap(first, "End turn")).refuses("not your character")
    second = await squad.sam.tap(first, "End turn")
    assert second.pings == [squad.gm.id]
    assert (await squad.gm.tap(first, "End turn")).refuses("already over. It is Guard 1's turn")
    assert "Round 2: Falke's turn" in await squad.gm("fight next")


async def test_the_prompt_shows_the_odds_and_one_save_is_paid_once_by_either_route(squad, prompt):
    assert "59.5% (4761/8000)" in prompt and "✓○○○ ✗○○○" in prompt
    assert (await squad.ana.tap(prompt, "Roll death save")).refuses("not your character")
    squad.roll(12)
    save = await squad.sam.tap(prompt, "Roll death save")
    assert (await squad.sam("deathsave")).refuses("already waiting") and prompt.buttons == ["End turn"]
    await squad.gm.react(save)
    assert (await squad.sam("deathsave")).refuses("No death save is due")
    assert squad.stored("Falke", "successes") == 1


async def test_a_real_die_and_a_rejection_that_asks_again(squad, prompt):
    assert (await squad.sam.fill(await squad.sam.tap(prompt, "Enter a real die"), roll="21")).refuses("up to 20")
    save = await squad.sam.fill(await squad.sam.tap(prompt, "Enter a real die"), roll="20")
    await squad.gm.react(save, "❌")
    squad.roll(4)
    assert "rolled by Kit" in await squad.gm.tap(prompt, "Roll death save")
    assert squad.stored("Falke", "hp", "failures") == (0, 1)


async def test_healing_closes_the_prompt_and_undoing_it_reopens_it(squad, prompt):
    form = await squad.sam.tap(prompt, "Enter a real die")
    await squad.gm("heal", target="Falke", amount="12")
    assert "Closed: Falke regains 12 HP" in prompt and prompt.buttons == ["End turn"]
    assert (await squad.sam.fill(form, roll="3")).refuses("closed: Falke regains 12 HP")
    await squad.gm("undo")
    assert "Roll death save" in prompt.buttons


async def test_a_player_joins_once_and_one_fight_only(squad):
    board = await squad.fight()
    await squad.gm("gm set", target="Falke", hp=17)
    squad.roll(18, 7)
    assert "disadvantage (18, 7) = 7" in await squad.sam.tap(board, "Join")
    assert (await squad.sam("fight join", initiative=30)).refuses("Only a GM can change")
    other = squad.guild.create_text_channel("other")
    await squad.gm("fight start", channel=other)
    assert (await squad.sam("fight join", channel=other)).refuses("another channel")
    await squad.gm("fight remove", target="Falke")
    assert (await squad.sam("fight join", initiative=30)).refuses("Only a GM can bring")


async def test_the_boards_buttons_run_a_fight_without_typing_a_command(squad):
    await squad.gm("create hostile", name="Guard", hp=20, count=25)
    board = await squad.fight("Falke")
    squad.roll(3, 4)
    await squad.gm.pick(await squad.gm.tap(board, "Join"), "Guard 1", "Guard 2")
    await squad.gm("fight join", target="Guard 3-27", initiative=1)
    form = await squad.gm.tap(board, "Damage")
    await squad.gm.fill(form, amount="21", flags=["half"], picked=["Guard 3"], target="Guard 26, Guard 27")
    assert (squad.hp("Guard 3"), squad.hp("Guard 27"), "Guard 27 Orange" in board) == (12, 10, True)
    await squad.gm.fill(await squad.gm.tap(board, "Heal"), amount="4", target="Guard 27")
    assert "Guard 27 14/20" in await squad.gm.tap(board, "My sheet")
    assert "34/34" in await squad.sam.tap(board, "My sheet")


async def test_show_moves_the_board_and_the_end_warns_and_clears_away(squad, prompt):
    board = await squad.sam("fight show")
    assert [post.id for post in squad.posts() if "⚔️" in post] == [board.id]
    await squad.gm("damage", target="Guard 1-2", amount="99")
    assert "⚫ ~~Guard 1~~" in board and "Dying" in board
    end = await squad.gm("fight end")
    assert "Falke is still dying" in end and "over" in board and prompt.buttons == ["End turn"]
    assert (await squad.sam.tap(end, "Clear away the defeated")).refuses("Only a GM")
    await squad.gm.tap(end, "Clear away the defeated")
    assert list(squad.sheets()) == ["Falke", "Doc", "Guard 2", "Guard 3"]
    squad.roll(11)
    assert "passes a death save" in await squad.sam("deathsave")
    assert (await squad.sam("deathsave")).refuses("already waiting")


async def test_one_rest_card_offers_hit_dice_until_the_next_hit_turn_or_rest(squad):
    await squad.gm("gm set", target="Falke", hp=16)
    await squad.gm("gm set", target="Doc", hp=15)
    card = await squad.gm("rest short")
    assert "÷ 5 at Orange" in card
    squad.roll(10, 8, 5)
    die = await squad.sam.tap(card, "Spend a Hit Die")
    assert (squad.hp("Falke"), "Waiting" in die, "÷ 5" in card) == (18, False, False)
    await squad.sam.tap(die, "Spend another")
    await squad.gm.pick(await squad.gm.tap(card, "Spend a Hit Die"), "2")
    assert (squad.hp("Falke"), squad.hp("Doc")) == (22, 18)
    assert (await squad.ana.tap(card, "Spend a Hit Die")).refuses("none are left")
    await squad.gm("damage", target="Falke", amount="1")
    assert (await squad.sam.tap(die, "Spend another")).refuses("closed") and card.buttons == ["Undo"]
    card = await squad.gm("rest short")
    assert "Spend a Hit Die" in card.buttons
    await squad.gm("rest wait", hours=1)
    assert card.buttons == ["Undo"]
    card = await squad.gm("rest short")
    await squad.fight("Falke")
    await squad.gm("fight next")
    assert card.buttons == ["Undo"]


async def test_a_party_rest_names_those_who_cannot(squad):
    await squad.gm("gm set", target="Falke", hp=5, bleed="bleed")
    await squad.gm("gm set", target="Doc", hp=5)
    assert (await squad.gm("rest long", target="Falke")).refuses("bleeding")
    assert "Falke is bleeding" in await squad.gm("rest long")
    assert (squad.hp("Falke"), squad.hp("Doc")) == (5, 22)


async def test_fight_show_gives_the_gm_no_old_initiative(squad):
    await squad.gm("create hostile", name="Sniper", hp=15)
    await squad.gm("encounter save", name="Roof", target="Sniper")
    with every_die(squad, 17):
        board = await squad.gm("fight start", encounter="Roof", hide="Sniper")
    assert told_privately(board, "Sniper", "17")
    await squad.gm("fight join", target="Sniper", initiative=4)
    assert not told_privately(await squad.gm("fight show"), "17")
