"""A hidden character's turn shows nothing and holds nobody up, and the GM can still play it."""

import re

import pytest

from tests.dice import Fixed, every_die
from tests.reading import conditions, says
from tests.simulator.forms import submit
from tests.simulator.game import Game
from tests.simulator.helpers import private_channel, told_privately


@pytest.fixture
async def ambush(squad):
    """It is Falke's turn, then that of a hidden Sniper with a Rifle, then Doc's and Guard 1's."""
    await squad.gm("create hostile", name="Sniper", hp=15, hidden=True)
    await squad.gm("weapon add", target="Sniper", name="Rifle", damage="1d4", damage_bonus=0, to_hit=5)
    squad.board = await squad.fight("Falke", "Sniper", "Doc", "Guard 1")
    squad.turn = await squad.gm("fight next")
    return squad


def table_sees(game):
    return [(post.text, post.buttons) for post in game.posts()]


async def test_a_players_end_of_turn_goes_on_to_the_next_whom_they_see(ambush):
    await ambush.gm("gm set", target="Sniper", bleed="bleed")
    await ambush.gm("condition add", target="Sniper", name="Marked", rounds=1)
    turn = await ambush.sam.tap(ambush.turn, "End turn")
    assert "Doc's turn" in turn and turn.pings == [ambush.ana.id] and not turn.followups
    assert turn.number == ambush.turn.number + 1
    assert (ambush.hp("Sniper"), conditions(ambush, "Sniper")) == (14, {})


async def test_the_gm_is_told_once_with_their_next_reply_and_plays_the_turn_from_there(ambush):
    await ambush.sam("fight next")
    reply = await ambush.gm("squad")
    note = reply.followups[-1]
    assert note.private and says(note, "Sniper's turn went by")
    assert not told_privately(await ambush.gm("squad"), "went by")
    with every_die(ambush, 12):
        shot = await submit(ambush.gm, await ambush.gm.tap(note, "Sniper: Attack"))
    assert "Sniper hits Falke" in shot and "out of turn" not in shot and shot.taps == 2


async def test_gm_view_and_the_screen_offer_the_turn_until_that_characters_next(ambush):
    den = await private_channel(ambush)
    await ambush.gm("gm settings", screen=den)
    await ambush.sam("fight next")
    await ambush.restart()
    view = await ambush.gm.tap(ambush.board, "GM view")
    for card in (view, ambush.posts(den)[0]):
        assert "Sniper's turn went by" in card and "Sniper: Attack" in card.buttons
    assert not view.followups
    for _ in range(3):
        await ambush.gm("fight next")
    assert "Sniper's turn" in ambush.posts(den)[0] and "went by" not in ambush.posts(den)[0]


async def test_a_hidden_group_is_played_late_with_one_form(ambush):
    await ambush.gm("weapon add", target="Guard 2-3", name="AK", damage="1d4")
    await ambush.gm("character hide", target="Guard 2-3")
    await ambush.gm("fight join", target="Guard 2-3", initiative=11, together=True)
    await ambush.sam("fight next")
    view = await ambush.gm.tap(ambush.board, "GM view")
    with every_die(ambush, 12):
        volley = await submit(ambush.gm, await ambush.gm.tap(view, "Guard 2-3: Attack"))
    assert "Guard 2-3 attack" in volley and "out of turn" not in volley


async def test_the_fight_waits_for_the_gm_who_began_the_turn_and_the_table_sees_no_change(ambush):
    before = table_sees(ambush)
    turn = await ambush.gm.tap(ambush.turn, "End turn")
    assert turn.private and says(turn, "Sniper's turn") and "Attack" in turn.buttons
    assert (await ambush.gm.tap(ambush.turn, "End turn")).refuses("It is Sniper's turn now")
    await ambush.restart()
    assert table_sees(ambush) == before and "It is Falke's turn" in await ambush.sam("catchup")
    with every_die(ambush, 12):
        shot = await submit(ambush.gm, await ambush.gm.tap(turn, "Attack"))
    assert "Sniper's turn" in ambush.board
    assert "Doc's turn" in await ambush.gm.tap(shot, "End turn")


async def test_a_player_can_end_what_looks_like_their_turn_while_the_gm_waits(ambush):
    await ambush.gm("fight next")
    assert "Doc's turn" in await ambush.sam.tap(ambush.turn, "End turn")
    assert "Sniper: Attack" in (await ambush.gm.tap(ambush.board, "GM view")).buttons


async def test_the_fight_does_not_wait_if_players_have_to_be_told_of_something(ambush):
    await ambush.gm("fight next")
    await ambush.gm("fight next")
    await ambush.gm("condition add", target="Falke", name="Marked", rounds=1)
    await ambush.gm("fight next")
    await ambush.gm("fight next")
    turn = await ambush.gm("fight next")
    assert says(turn, "Doc's turn", "Falke is no longer Marked") and told_privately(turn, "Sniper's turn went by")


async def test_the_fight_waits_with_no_card_when_everyone_left_is_hidden(ambush):
    await ambush.gm("fight remove", target="Doc, Guard 1")
    await ambush.gm("gm set", target="Falke", state="dead")
    posts = len(ambush.posts())
    reply = await ambush.sam("fight next")
    assert reply.private and "Sniper" not in reply and len(ambush.posts()) == posts
    turn = await ambush.gm("fight next")
    assert turn.private and "Round 2: Sniper's turn" in turn and "Round 1" in ambush.board


async def two_rounds(path, order):
    game = Game(path)
    await game.start()
    try:
        game.dice.otherwise = Fixed(3)
        await game.gm("gm settings", turn_hours=4)
        await game.sam("create adventurer", name="Bob", hp=12)
        await game.ana("create adventurer", name="Mira", hp=12)
        await game.gm("create creature", name="Wolf", role="common")
        await game.gm("fight start")
        for place, name in enumerate(order):
            if name.startswith("Shade"):
                await game.gm("create creature", name=name, role="common", hidden=True)
                await game.gm(
                    "fight join", target=name, initiative=21 - 2 * sum(one[0] != "S" for one in order[:place])
                )
            else:
                await game.gm("fight join", target=name, initiative={"Bob": 20, "Wolf": 18, "Mira": 16}[name])
        seen = []
        for who in (game.gm, game.sam, game.gm, game.ana, game.sam, game.gm):
            while (await who("fight next")).private:
                assert not seen or table_sees(game) == seen[-1][0]
            seen.append((table_sees(game), [(await game.ana(name)).text for name in ("log", "catchup", "help")]))
        return re.sub(r"\d{9,}", "id", repr(seen))
    finally:
        await game.stop()


async def test_players_see_the_same_fight_wherever_the_hidden_stand_in_it_and_with_none(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.posting.FOLD", 0)
    expected = await two_rounds(tmp_path / "none", ["Bob", "Wolf", "Mira"])
    orders = (["Shade", "Bob", "Wolf", "Mira", "Shade B"], ["Bob", "Shade", "Wolf", "Shade B", "Shade C", "Mira"])
    for number, order in enumerate(orders):
        assert await two_rounds(tmp_path / str(number), order) == expected


@pytest.mark.parametrize(("command", "options"), [("damage", {"amount": "999"}), ("character delete", {})])
async def test_a_hero_who_is_freed_by_a_hidden_casters_end_is_told(casters, command, options):
    await casters.gm("create monster", kind="Mage")
    with every_die(casters, 1):
        await casters.gm("cast", by="Mage", spell="Hold Person", target="Tor")
    await casters.gm("character hide", target="Mage")
    assert (await casters.gm(command, target="Mage", **options)).private
    assert says(casters.last, "Tor is no longer Paralyzed") and "Mage" not in casters.last
    assert "Tor is no longer Paralyzed" in await casters.sam("catchup")
    await casters.gm("undo")
    assert "Tor is Paralyzed" in casters.last


async def test_a_public_card_tells_of_a_spell_that_ends_with_a_hidden_target_of_it(casters):
    await casters.gm("create monster", kind="Mage")
    with every_die(casters, 1):
        await casters.gm("cast", by="Mage", spell="Hold Person", target="Tor")
    await casters.gm("character hide", target="Mage")
    card = await casters.gm("damage", target="Bandit 1, Mage", amount="999")
    assert "Hold Person ends on Tor" in card and "Mage" not in card
