"""What was rolled first counts first."""

import pytest

from tests.dice import every_die
from tests.reading import INSIST, hold, holds, refused, says


def falkes_turn(game, after):
    (turn,) = [post for post in game.posts() if post.id > after.id and post.pings == [game.sam.id]]
    assert "Falke" in turn and not holds(game)
    return turn


async def docs_turn(game, **falke):
    await game.gm.gm_set(target="Falke", **falke)
    await game.fight("Doc", "Falke", "Guard 1")
    return await game.gm.fight_next()


@pytest.fixture
async def patch(squad):
    """Doc's waiting patch for 7 HP, on Doc's turn. Falke is next, and one tick from death."""
    squad.turn = await docs_turn(squad, hp=0, failures=2, bleed="bleed")
    squad.roll(3, 4)
    return await squad.ana.heal(target="Falke", source="liquid_skin_patch")


@pytest.fixture
async def cy(band):
    """Sam's Cy would die tonight, and Bob would gain 1 HP."""
    await band.sam.create_adventurer(name="Cy", hp=8)
    await band.gm.gm_set(target="Cy", hp=1)
    await band.gm.gm_set(target="Bob", hp=9)
    await band.gm.wound_add(target="Cy", kind="ruptured_organ")
    return band


@pytest.fixture
async def morphine(squad):
    """It is Falke's turn, and one more failure kills him. Doc's morphine, for 6 HP, waits."""
    await squad.gm.gm_set(target="Falke", hp=0, failures=2)
    await squad.fight("Falke", "Doc")
    squad.turn = await squad.gm.fight_next()
    squad.roll(*[1] * 6)
    return await squad.ana.heal(target="Falke", source="morphine")


async def fatal_save(game, roller):
    await game.gm.gm_set(target="Falke", hp=0, failures=2)
    game.roll(3)
    return await roller.deathsave(target="Falke")


async def test_no_player_gets_past_a_hold(squad, patch):
    await squad.ana.fight_next()
    held, before = hold(squad, patch), squad.sheets()
    for player in (squad.ana, squad.sam):
        for label in (INSIST, f"Confirm #{patch.number}", f"Reject #{patch.number}"):
            assert (await player.tap(held, label)).refuses("GM")
        await player.tap(squad.turn, "End turn")
        await player.fight_next()
    assert hold(squad, patch).id == held.id and squad.sheets() == before
    await squad.gm.confirm(patch)
    assert "Round 1" in falkes_turn(squad, held)


@pytest.mark.parametrize("command", ["fight_remove", "character_delete"])
async def test_a_turn_that_comes_by_a_removal_is_held(squad, command):
    await squad.gm.gm_set(target="Falke", hp=0, failures=2, bleed="bleed")
    await squad.fight("Guard 1", "Falke")
    await squad.gm.fight_next()
    heal = await squad.ana.heal(target="Falke", amount="5")
    await getattr(squad.gm, command)(target="Guard 1")
    held = hold(squad, heal)
    await squad.gm.confirm(heal)
    assert squad.hp("Falke") == 4 and falkes_turn(squad, held)


async def test_the_first_turn_of_a_fight_is_held_to_spare_a_conscious_bleeder_a_tick(squad):
    await squad.gm.gm_set(target="Falke", hp=20, bleed="bleed")
    await squad.fight("Falke", "Doc")
    tourniquet = await squad.ana.heal(target="Falke", source="tourniquet")
    await squad.gm.fight_next()
    held = hold(squad, tourniquet)
    await squad.gm.confirm(tourniquet)
    assert squad.hp("Falke") == 20 and "Round 1" in falkes_turn(squad, held)


@pytest.mark.parametrize(
    ("falke", "faces", "after"),
    [
        ({}, (20,), (1, "conscious", 0)),
        ({"successes": 2}, (12, 3), (0, "stable", 0)),
        ({"failures": 1, "bleed": "bleed"}, (20,), (0, "dying", 0)),
    ],
    ids=["a natural 20", "a third success", "a natural 20 before a fatal tick"],
)
async def test_ones_own_waiting_save_holds_the_turn_that_it_would_change(squad, falke, faces, after):
    await squad.gm.gm_set(target="Falke", hp=0, **falke)
    await squad.fight("Falke", "Doc")
    await squad.gm.fight_next()
    squad.roll(*faces)
    save = await squad.sam.deathsave()
    assert "Doc's turn" in await squad.sam.fight_next()
    await squad.ana.fight_next()
    held = hold(squad, save)
    await squad.gm.confirm(save)
    assert squad.stored("Falke", "hp", "state", "failures") == after
    assert falkes_turn(squad, held).buttons == ["End turn"]


@pytest.mark.parametrize(("confirm", "state"), [(True, "stable"), (False, "dying")])
async def test_a_successful_stabilize_holds_the_turn_that_would_ask_for_a_save(squad, confirm, state):
    await docs_turn(squad, hp=0)
    squad.roll(15, 2)
    aid = await squad.ana.stabilize(target="Falke")
    await squad.ana.fight_next()
    held = hold(squad, aid)
    await squad.gm.rule(aid, confirm=confirm)
    assert squad.stored("Falke", "state") == state
    assert ("Roll death save" in falkes_turn(squad, held).buttons) == (state == "dying")


async def test_a_roll_that_the_gm_went_past_still_waits_if_it_can_still_help(squad):
    await docs_turn(squad, hp=0)
    heal = await squad.ana.heal(target="Falke", amount="5")
    await squad.ana.fight_next()
    held = hold(squad, heal)
    await squad.gm.tap(held, INSIST)
    turn = falkes_turn(squad, held)
    assert "Roll death save" in turn.buttons and "Waiting" in heal
    await squad.gm.confirm(heal)
    assert squad.hp("Falke") == 5 and turn.buttons == ["End turn"]


async def test_withdrawing_the_roll_releases_the_turn(squad):
    await docs_turn(squad, hp=0)
    heal = await squad.ana.heal(target="Falke", amount="5")
    await squad.ana.fight_next()
    held = hold(squad, heal)
    assert "Withdrawn" in await squad.ana.undo(entry=heal.number)
    assert "Roll death save" in falkes_turn(squad, held).buttons


async def test_the_gms_own_rescue_releases_the_turn(squad):
    await docs_turn(squad, hp=0)
    squad.roll(15, 2)
    aid = await squad.ana.stabilize(target="Falke")
    await squad.ana.fight_next()
    held = hold(squad, aid)
    await squad.gm.heal(target="Falke", amount="9")
    assert "Void" in aid and falkes_turn(squad, held).buttons == ["End turn"]


async def test_rejecting_one_of_two_rescues_leaves_the_turn_held_for_the_other(squad, patch):
    lee = squad.member("Lee")
    await lee.create_operator(name="Moss", con=10)
    second = await lee.heal(target="Falke", amount="5")
    await squad.ana.fight_next()
    await squad.gm.reject(patch)
    held = hold(squad, second)
    await squad.gm.confirm(second)
    assert squad.hp("Falke") == 4 and falkes_turn(squad, held)


async def test_ending_the_fight_closes_the_hold_and_starts_no_turn(squad, patch):
    await squad.ana.fight_next()
    held = hold(squad, patch)
    await squad.gm.fight_end()
    await squad.gm.confirm(patch)
    assert squad.hp("Falke") == 7 and not holds(squad)
    assert not any(post.pings == [squad.sam.id] for post in squad.posts() if post.id > held.id)


async def test_a_roll_that_would_spare_nothing_holds_nothing_up(squad):
    await squad.gm.gm_set(target="Doc", hp=20)
    await docs_turn(squad, hp=0)
    waiting = [
        await squad.ana.stabilize(target="Falke", roll=2),
        await squad.ana.damage(target="Falke", amount="1"),
        await squad.ana.damage(target="Guard 1", amount="5"),
        await squad.ana.heal(target="Doc", amount="2"),
    ]
    turn = await squad.ana.fight_next()
    assert "Roll death save" in turn.buttons and not holds(squad) and all("Waiting" in card for card in waiting)


async def test_a_rescue_holds_only_the_turn_of_whoever_it_is_for(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.fight("Doc", "Guard 1", "Falke")
    await squad.gm.fight_next()
    heal = await squad.ana.heal(target="Falke", amount="5")
    assert "Guard 1's turn" in await squad.ana.fight_next() and not holds(squad)
    await squad.gm.fight_next()
    assert hold(squad, heal)


@pytest.mark.parametrize(
    ("ruling", "length", "after"),
    [
        ("Confirm", "long", (3, 10)),
        ("Confirm", "sleepless", (2, 9)),
        ("Reject", "long", (0, 10)),
        (INSIST, "long", (0, 10)),
    ],
)
async def test_a_night_is_held_for_a_treatment_and_its_card_becomes_the_result(cy, ruling, length, after):
    cy.roll(15)
    care = await cy.ana.treat(target="Cy")
    before = cy.sheets()
    await getattr(cy.gm, f"rest_{length}")()
    held = hold(cy, care)
    await cy.restart()
    assert cy.sheets() == before and "Waiting" in care
    await cy.gm.tap(held, ruling if ruling == INSIST else f"{ruling} #{care.number}")
    assert (cy.hp("Cy"), cy.hp("Bob")) == after and not holds(cy)
    assert f"{after[1]}/12" in held and "Held" not in held and not says(held, "still waiting")


async def test_a_night_is_held_for_magic_and_one_undo_takes_back_only_the_night(cy):
    magic = await cy.ana.heal(target="Cy", amount="2")
    await cy.gm.rest_long()
    held = hold(cy, magic)
    await cy.gm.confirm(magic)
    assert (cy.hp("Cy"), cy.hp("Bob")) == (4, 10)
    await cy.gm.tap(held, "Undo")
    assert (cy.hp("Cy"), cy.hp("Bob")) == (3, 9)


async def test_withdrawing_the_treatment_lets_the_night_pass_once(cy):
    care = await cy.ana.treat(target="Cy", roll=15)
    await cy.gm.rest_long()
    hold(cy, care)
    await cy.ana.undo(entry=care.number)
    assert (cy.hp("Cy"), cy.hp("Bob")) == (0, 10) and not holds(cy)


async def test_a_held_night_that_is_taken_back_never_passes(cy):
    care = await cy.ana.treat(target="Cy", roll=15)
    await cy.gm.rest_long()
    assert not refused(await cy.gm.undo(entry=hold(cy, care).number))
    await cy.gm.confirm(care)
    assert (cy.stored("Cy", "hp", "treated"), cy.hp("Bob")) == ((1, True), 9) and not holds(cy)


async def test_confirming_a_players_night_does_not_overtake_an_earlier_treatment(cy):
    care = await cy.ana.treat(target="Cy", roll=15)
    await cy.gm.confirm(await cy.sam.rest_long(target="Cy"))
    assert cy.hp("Cy") == 1
    await cy.gm.confirm(care)
    assert cy.hp("Cy") == 3


async def test_a_failed_treatment_holds_no_night_and_is_not_called_waiting_once_void(cy):
    care = await cy.ana.treat(target="Cy", roll=2)
    night = await cy.gm.rest_long()
    assert cy.hp("Cy") == 0 and "Void" in care and not says(night, "still waiting") and not holds(cy)


async def test_a_night_for_someone_else_is_not_held(cy):
    await cy.ana.treat(target="Cy", roll=15)
    await cy.gm.rest_long(target="Bob")
    assert cy.hp("Bob") == 10 and not holds(cy)


async def test_a_long_rest_is_held_for_a_stabilize(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.gm.gm_set(target="Doc", hp=20)
    squad.roll(15, 2)
    aid = await squad.ana.stabilize(target="Falke")
    await squad.gm.rest_long()
    assert hold(squad, aid) and squad.hp("Doc") == 20
    await squad.gm.confirm(aid)
    assert (squad.hp("Falke"), squad.hp("Doc")) == (34, 22)


@pytest.mark.parametrize("blow", ["17", "22", "99"], ids=["Red", "downed", "killed"])
async def test_a_roll_stands_whatever_then_befalls_its_helper(squad, blow):
    await squad.gm.gm_set(target="Falke", hp=12)
    squad.roll(12, 4)
    heal = await squad.ana.heal(target="Falke", source="ifak")
    with every_die(squad, 1):
        await squad.gm.damage(target="Doc", amount=blow)
        await squad.restart()
        await squad.gm.confirm(heal)
    assert squad.hp("Falke") == 19


async def test_a_treatment_stands_though_its_healer_is_hurt_afterwards(band):
    band.roll(7)
    care = await band.ana.treat(target="Bob")
    await band.gm.damage(target="Mira", amount="6")
    await band.gm.confirm(care)
    assert band.stored("Bob", "treated")


@pytest.mark.parametrize("enemy", ["Guard 1", "Wolf"])
async def test_the_turn_card_of_an_enemy_killed_by_an_earlier_roll_says_that_it_is_dead(squad, band, enemy):
    await squad.fight("Falke", enemy, "Doc")
    await squad.gm.fight_next()
    shot = await squad.sam.damage(target=enemy, amount="99")
    turn = await squad.sam.fight_next()
    assert f"{enemy}'s turn" in turn
    await squad.gm.confirm(shot)
    assert says(turn, "dead") and "Green" not in turn and "Healthy" not in turn


async def test_a_held_turn_still_goes_on_after_one_who_shared_the_last_is_removed(squad):
    await squad.gm.gm_set(target="Falke", hp=0, failures=2, bleed="bleed")
    await squad.gm.fight_start()
    await squad.gm.fight_join(target="Guard 1-2", initiative=12, together=True)
    await squad.gm.fight_join(target="Falke", initiative=10)
    await squad.gm.fight_next()
    squad.roll(3, 4)
    patch = await squad.ana.heal(target="Falke", source="liquid_skin_patch")
    await squad.gm.fight_next()
    assert holds(squad)
    await squad.gm.fight_remove(target="Guard 2")
    await squad.gm.confirm(patch)
    assert "Falke's turn" in squad.last


async def test_a_held_rest_of_a_hidden_creature_tells_players_nothing(band):
    await band.gm.gm_set(target="Wolf", hp=1)
    await band.gm.wound_add(target="Wolf", kind="ruptured_organ")
    heal = await band.ana.heal(target="Wolf", amount="5")
    await band.gm.character_hide(target="Wolf")
    rest = await band.gm.rest_long(target="Wolf")
    await band.gm.confirm(heal)
    assert rest.private, rest


@pytest.mark.parametrize("how", ["End turn", "the deadline", "going away"])
async def test_the_end_of_a_turn_is_held_for_a_roll_that_would_spare_its_save(squad, morphine, how):
    if how == "End turn":
        await squad.sam.tap(squad.turn, "End turn")
    elif how == "the deadline":
        await squad.gm.gm_settings(turn_hours=4)
        await squad.hours(2)
        await squad.hours(2)
    else:
        await squad.sam.away(days=1)
    await squad.restart()
    await squad.gm.tap(hold(squad, morphine), f"Confirm #{morphine.number}")
    assert squad.hp("Falke") == 6 and "Doc's turn" in squad.last and not holds(squad)


async def test_a_held_end_does_not_keep_others_from_ending_their_part_of_a_shared_turn(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.fight("Guard 1")
    await squad.gm.fight_join(target="party", initiative=20, together=True)
    await squad.gm.fight_next()
    heal = await squad.ana.heal(target="Falke", amount="3")
    assert "Held" in await squad.sam.fight_next()
    assert "Doc is done" in await squad.ana.fight_next()
    await squad.gm.confirm(heal)
    assert squad.hp("Falke") == 3 and "Guard 1's turn" in squad.last


@pytest.mark.parametrize("blow", ["a save", "a player's hit", "the GM's hit"])
@pytest.mark.parametrize(("confirm", "state"), [(True, "conscious"), (False, "dead")])
async def test_a_later_roll_that_would_kill_is_held_for_an_earlier_one_that_would_save(
    squad, morphine, blow, confirm, state
):
    if blow == "a save":
        squad.roll(3)
        await squad.gm.confirm(await squad.sam.deathsave())
        assert (await squad.sam.deathsave()).refuses("already waiting")
    elif blow == "a player's hit":
        await squad.gm.confirm(await squad.ana.damage(target="Falke", amount="2"))
    else:
        await squad.gm.damage(target="Falke", amount="2")
    assert hold(squad, morphine) and squad.stored("Falke", "state") == "dying"
    await squad.gm.rule(morphine, confirm=confirm)
    assert squad.stored("Falke", "state") == state and not holds(squad)


async def test_neither_a_blow_that_kills_either_way_nor_a_correction_is_held(squad, morphine):
    await squad.gm.damage(target="Falke", amount="99")
    assert "Void" in morphine
    await squad.gm.undo()
    await squad.gm.gm_set(target="Falke", state="dead")
    assert "Void" in morphine and not holds(squad)


async def test_a_second_character_cannot_heal_a_fatal_save_away(squad):
    await squad.gm.gm_settings(confirm="key")
    save = await fatal_save(squad, squad.sam)
    await squad.sam.create_operator(name="Spare", con=10)
    heal = await squad.sam.heal(target="Falke", amount="1")
    assert "Waiting" in heal and "Waiting" in save
    await squad.gm.confirm(save)
    assert squad.stored("Falke", "state") == "dead" and "Void" in heal


async def test_passing_turns_until_a_drip_wakes_someone_does_not_cancel_their_fatal_save(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm.damage(target="Falke", amount="5")
    await squad.gm.heal(target="Falke", source="iv")
    await squad.gm.gm_set(target="Falke", hp=0, failures=2)
    await squad.gm.fight_next()
    squad.roll(3)
    save = await squad.sam.deathsave()
    await squad.sam.fight_next()
    await squad.ana.fight_next()
    assert hold(squad, save) and "Waiting" in save


async def test_going_on_past_one_roll_does_not_kill_someone_whom_another_would_save(squad):
    await squad.gm.create_operator(name="Medic", con=10, player=squad.ana.id)
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.gm.gm_set(target="Doc", hp=0, failures=2, bleed="bleed")
    await squad.fight("Falke", "Doc", "Medic")
    await squad.gm.fight_next()
    with every_die(squad, 12):
        await squad.ana.heal(target="Falke", amount="3", by="Medic")
        patch = await squad.ana.heal(target="Doc", source="liquid_skin_patch", by="Medic")
        held = await squad.sam.fight_next()
        assert f"#{patch.number}" not in held
        await squad.gm.tap(held, INSIST)
    assert squad.stored("Doc", "state") == "dying"


async def test_a_players_undo_cannot_cancel_a_held_fatal_save(squad):
    await squad.gm.gm_set(target="Falke", hp=0, failures=2)
    await squad.fight("Doc", "Falke")
    await squad.gm.fight_next()
    turn = await squad.ana.fight_next()
    await squad.ana.heal(target="Falke", amount="5")
    squad.roll(3)
    save = await squad.sam.deathsave()
    await squad.gm.confirm(save)
    assert "Held" in save
    answer = await squad.ana.undo(entry=turn.number)
    assert refused(answer) and "Held" in save, (answer, save)


async def test_undoing_the_heal_brings_back_the_held_save_that_it_voided(squad, morphine):
    squad.roll(3)
    save = await squad.sam.deathsave()
    await squad.gm.confirm(save)
    await squad.gm.confirm(morphine)
    await squad.gm.undo(entry=morphine.number)
    assert "Void" not in save


async def test_going_away_during_a_held_shared_turn_does_not_stall_the_fight(squad):
    await squad.gm.gm_set(target="Falke", hp=0)
    await squad.fight("Guard 1")
    await squad.gm.fight_join(target="party", initiative=20, together=True)
    await squad.gm.fight_next()
    heal = await squad.ana.heal(target="Falke", amount="3")
    await squad.sam.fight_next()
    await squad.ana.away(days=3)
    await squad.gm.confirm(heal)
    assert "Guard 1's turn" in squad.last


async def test_someone_who_dies_as_a_shared_turn_starts_is_not_told_to_play(squad):
    await squad.gm.gm_settings(turn_hours=4)
    await squad.gm.gm_set(target="Falke", hp=0, failures=2, bleed="bleed")
    await squad.fight("Guard 1")
    await squad.gm.fight_join(target="party", initiative=20, together=True)
    await squad.gm.fight_next()
    await squad.hours(2)
    assert squad.last.pings == [squad.ana.id], squad.last


async def test_the_clock_holds_too_and_never_passes_a_held_turn(squad, patch):
    await squad.gm.gm_settings(turn_hours=2)
    await squad.hours(2)
    held = hold(squad, patch)
    await squad.hours(50)
    await squad.restart(away=50 * 3600)
    later = [post for post in squad.posts() if post.id > held.id]
    assert later and all(post.pings == [squad.gm.id] for post in later)
    assert squad.stored("Falke", "state", "failures") == ("dying", 2)
    await squad.gm.confirm(patch)
    assert f"<t:{int(squad.time + 2 * 3600)}:R>" in falkes_turn(squad, held)
