"""What was rolled first counts first."""

import pytest

from tests.reading import INSIST, hold, holds, refused


def falkes_turn(game, after):
    (turn,) = [post for post in game.posts() if post.id > after.id and post.pings == [game.sam.id]]
    assert "Falke" in turn and not holds(game)
    return turn


async def docs_turn(game, **falke):
    await game.gm("gm set", target="Falke", **falke)
    await game.fight("Doc", "Falke", "Guard 1")
    return await game.gm("fight next")


@pytest.fixture
async def patch(squad):
    """Doc's waiting patch for 7 HP, on Doc's turn. Falke is next, and one tick from death."""
    squad.turn = await docs_turn(squad, hp=0, failures=2, bleed="bleed")
    squad.roll(3, 4)
    return await squad.ana("heal", target="Falke", source="liquid_skin_patch")


@pytest.mark.parametrize("route", ["reaction", "button", "inbox", "after a restart"])
async def test_a_turn_is_held_for_a_rescue_and_starts_by_itself_once_it_is_confirmed(squad, patch, route):
    await squad.ana.tap(squad.turn, "End turn")
    held = hold(squad, patch)
    assert squad.stored("Falke", "state", "failures") == ("dying", 2) and "Waiting" in patch
    if route == "after a restart":
        await squad.restart()
        assert hold(squad, patch).id == held.id
    if route == "reaction":
        await squad.gm.react(patch)
    else:
        await squad.gm.tap(await squad.gm("gm inbox") if route == "inbox" else held, f"Confirm #{patch.number}")
    assert squad.stored("Falke", "hp", "state", "bleed") == (7, "conscious", "none") and "confirmed by Kit" in patch
    turn = falkes_turn(squad, held)
    assert turn.buttons == ["End turn"] and "Guard 1's turn" in await squad.sam.tap(turn, "End turn")


@pytest.mark.parametrize("route", ["reaction", "button", "insisting"])
async def test_the_tick_happens_if_the_gm_rejects_the_rescue_or_goes_on(squad, patch, route):
    await squad.ana("fight next")
    held = hold(squad, patch)
    if route == "reaction":
        await squad.gm.react(patch, "❌")
    else:
        await squad.gm.tap(held, INSIST if route == "insisting" else f"Reject #{patch.number}")
    assert squad.stored("Falke", "state") == "dead" and "dead" in falkes_turn(squad, held)
    assert ("Void" if route == "insisting" else "rejected by Kit") in patch


@pytest.mark.parametrize("target", ["party", "Falke"])
async def test_a_short_rest_is_held_for_a_tourniquet(squad, target):
    await squad.gm("gm set", target="Falke", hp=30, bleed="bleed")
    tourniquet = await squad.ana("heal", target="Falke", source="tourniquet")
    await squad.gm("rest short", target=target)
    held = hold(squad, tourniquet)
    await squad.gm.react(tourniquet)
    squad.roll(3)
    await squad.sam.tap(held, "Spend a Hit Die")
    assert squad.hp("Falke") == 33


async def test_a_member_may_have_15_rolls_waiting(squad):
    elsewhere = squad.guild.create_text_channel("other")
    cards = [await squad.sam("damage", target="Guard 1", amount="3") for _ in range(15)]
    assert all("Waiting" in card for card in cards)
    await squad.env.advance_time(11)
    assert (await squad.sam("damage", target="Guard 2", amount="3")).refuses("waiting")
    assert (await squad.sam("heal", channel=elsewhere, target="Doc", amount="3")).refuses("waiting")
    assert "Waiting" in await squad.ana("damage", target="Guard 2", amount="3")
    assert not refused(await squad.sam("condition add", target="Falke", name="Patient"))
    await squad.gm.react(cards[0], "❌")
    assert "Waiting" in await squad.sam("damage", target="Guard 2", amount="3")


@pytest.fixture
async def morphine(squad):
    """It is Falke's turn, and one more failure kills him. Doc's morphine, for 6 HP, waits."""
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    await squad.fight("Falke", "Doc")
    squad.turn = await squad.gm("fight next")
    squad.roll(*[1] * 6)
    return await squad.ana("heal", target="Falke", source="morphine")


@pytest.mark.parametrize("ruling", ["Reject", INSIST])
async def test_the_save_is_rolled_as_the_players_once_the_rescue_no_longer_holds_it(squad, morphine, ruling):
    held = await squad.sam.tap(squad.turn, "End turn")
    assert refused(await squad.sam("fight next"))
    squad.roll(12)
    await squad.gm.tap(held, ruling if ruling == INSIST else f"Reject #{morphine.number}")
    save = next(post for post in squad.posts() if "passes a death save" in post and post.reactions)
    assert "Waiting" in save and any("Doc's turn" in post and post.pings for post in squad.posts())
